package geom

// Vec is a point in a path's own coordinates.
type Vec struct{ X, Y float32 }

// Verb is one drawing command of a [Path].
type Verb uint8

// The verbs. Each takes [Verb.Points] points, the last of which is where it ends.
const (
	MoveTo Verb = iota
	LineTo
	QuadTo
	CubeTo
	ClosePath
)

// Points returns how many points v takes.
func (v Verb) Points() int { return [...]int{1, 1, 2, 3, 0}[v] }

// Path is an outline of lines and Bézier curves. It starts with a [MoveTo].
type Path struct {
	Verbs  []Verb
	Points []Vec
}

// ViewBox is the part of a path's coordinates that is fitted to a node, as in
// SVG. The zero value means that the coordinates are logical pixels.
type ViewBox struct{ X, Y, W, H float32 }
