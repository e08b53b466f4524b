package layout

import "fmt"

// MaxDepth is the most levels that a tree may have, the root included.
const MaxDepth = 1024

// MaxTracks is the most tracks that a grid template may have along one axis, and
// the largest line number or span. An automatic repetition stops there. Items
// that are placed automatically may add tracks beyond it.
const MaxTracks = 100_000

// stepsAllowed bounds how many tracks the items of a grid may cross, while they
// search for room and once they have it, so that huge spans cannot stall a pass.
func stepsAllowed(items int) int { return 1<<22 + 256*items }

// One call of Layout lets each run of a grid have ordinaryTracks tracks and steps, and as
// many more for each item. All grids share excessAllowed beyond that, so that
// many huge ones cannot stall a pass either.
const ordinaryTracks, excessAllowed = 1 << 10, 1 << 25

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
