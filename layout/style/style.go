package style

// Style is the value of every property for one node.
type Style struct {
	Layout Layout
	Text   Text
	Paint  Paint
	Input  Input
	Motion Motion
}

// Default returns the style of a root that declares nothing.
func Default() Style {
	return Style{Layout: DefaultLayout(), Text: DefaultText(), Paint: DefaultPaint()}
}

// State is a set of conditions that the daemon tracks for a node. A
// declaration may apply only in one of them; where several hold, the later
// constant wins.
type State uint8

// The states.
const (
	Hover State = 1 << iota
	Focus
	Pressed
	Disabled
)
