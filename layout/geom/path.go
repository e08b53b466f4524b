package geom

import (
	"fmt"
	"math"
	"slices"
)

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

// Polyline returns the open path that joins a copy of points in order.
func Polyline(points []Vec) Path {
	if len(points) == 0 {
		return Path{}
	}
	verbs := slices.Repeat([]Verb{LineTo}, len(points))
	verbs[0] = MoveTo
	return Path{Verbs: verbs, Points: slices.Clone(points)}
}

// Check reports why p cannot be drawn: it does not start with a [MoveTo], its
// verbs and points disagree, or a point is not finite. The empty path is valid.
func (p Path) Check() error {
	if len(p.Verbs) > 0 && p.Verbs[0] != MoveTo {
		return fmt.Errorf("path starts with verb %d; it must start with a move", p.Verbs[0])
	}
	wanted := 0
	for i, verb := range p.Verbs {
		if verb > ClosePath {
			return fmt.Errorf("path verb %d has the unknown value %d", i, verb)
		}
		wanted += verb.Points()
	}
	if wanted != len(p.Points) {
		return fmt.Errorf("path has %d points, but its verbs take %d", len(p.Points), wanted)
	}
	for i, point := range p.Points {
		if !point.finite() {
			return fmt.Errorf("path point %d is (%v, %v); coordinates must be finite", i, point.X, point.Y)
		}
	}
	return nil
}

func (v Vec) finite() bool {
	const exponent = 0xFF << 23 // all ones in infinities and NaN
	return math.Float32bits(v.X)&exponent != exponent && math.Float32bits(v.Y)&exponent != exponent
}

// Bounds returns the corners of a box that holds p, control points included.
// Both are zero for the empty path.
func (p Path) Bounds() (low, high Vec) {
	if len(p.Points) == 0 {
		return Vec{}, Vec{}
	}
	low, high = p.Points[0], p.Points[0]
	for _, point := range p.Points[1:] {
		widen(&low.X, &high.X, point.X)
		widen(&low.Y, &high.Y, point.Y)
	}
	return low, high
}

// widen branches where min and max would do, since their care for NaN makes
// each point of a long chart wait for the one before.
func widen(low, high *float32, v float32) {
	if v < *low {
		*low = v
	} else if v > *high {
		*high = v
	}
}
