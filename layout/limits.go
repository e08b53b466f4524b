package layout

import "fmt"

// MaxDepth is the most levels that a tree may have, the root included.
const MaxDepth = 1024

// LimitError reports a tree or a style that is past one of the package's limits.
type LimitError struct {
	Node  Node   // 0 when the error comes from [Style.Check]
	Limit string // "depth" or "tracks"
	What  string // what was too large, such as "grid-template-rows"
	Value int64
	Max   int64
}

func (e *LimitError) Error() string {
	text := fmt.Sprintf("%s reaches %d; the limit is %d (layout %s)", e.What, e.Value, e.Max, e.Limit)
	if e.Node == 0 {
		return text
	}
	return fmt.Sprintf("node %d: %s", e.Node, text)
}

// at returns a copy of e that names a node.
func (e *LimitError) at(n Node) *LimitError {
	named := *e
	named.Node = n
	return &named
}
