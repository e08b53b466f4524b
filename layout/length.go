package layout

import (
	"math"

	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// dim is a length in the steps of [geom.Unit], wide enough that sums over a
// container's children cannot overflow. It saturates when it is stored.
type dim int64

const (
	// auto stands for a size that is indefinite. Real sizes are never negative.
	auto dim = -1
	// unbounded is the largest size, and the value of a maximum of none.
	unbounded = dim(geom.Max)
)

func (d dim) unit() geom.Unit { return geom.Saturate(int64(d)) }

// clamp lets the minimum win over the maximum, as CSS does.
func clamp(v, lo, hi dim) dim { return max(lo, min(v, hi)) }

// axis indexes the pairs that hold a horizontal and a vertical value.
type axis uint8

const (
	horizontal axis = iota
	vertical
)

func (a axis) other() axis { return a ^ 1 }

// sides holds a value for the left and right, then the top and bottom.
type sides[T any] [2][2]T

// length is a [style.Length] that has been made safe to compute with.
type length struct {
	fixed  geom.Unit // of pixels
	factor float32   // of a percentage or fr
	unit   style.Unit
}

// maxFactor bounds percentages, flex factors and ratios, so that their sums and
// products stay finite.
const maxFactor = 1e20

// singleSlack makes up for a factor, such as 0.4 or 1/3, that is a little off in
// single precision, so that the error does not cost a step.
const singleSlack = 1 + 1e-7

// finite turns NaN into 0, and bounds v to [lo, maxFactor].
func finite(v, lo float32) float32 {
	if math.IsNaN(float64(v)) {
		return 0
	}
	return max(lo, min(v, maxFactor))
}

func compileLength(l style.Length, lo float32) length {
	switch v := finite(l.Value, lo); l.Unit {
	case style.UnitPx:
		return length{unit: l.Unit, fixed: geom.FromPx(float64(v))}
	case style.UnitPercent, style.UnitFr:
		return length{unit: l.Unit, factor: v}
	case style.UnitMinContent, style.UnitMaxContent, style.UnitFitContent, style.UnitStretch, style.UnitContent:
		return length{unit: l.Unit}
	}
	return length{}
}

func compileSize(l style.Length) length { return compileLength(l, 0) }

func compileSides(s geom.Sides[style.Length], lo float32) sides[length] {
	return sides[length]{
		{compileLength(s.Left, lo), compileLength(s.Right, lo)},
		{compileLength(s.Top, lo), compileLength(s.Bottom, lo)},
	}
}

func (l length) isAuto() bool    { return l.unit == style.UnitAuto }
func (l length) isPercent() bool { return l.unit == style.UnitPercent }

// isContent reports whether l is a keyword that is sized from content.
func (l length) isContent() bool {
	return l.unit >= style.UnitMinContent && l.unit <= style.UnitFitContent
}

// isRelative reports whether l depends on the size of the containing block.
func (l length) isRelative() bool { return l.isPercent() || l.unit == style.UnitStretch }

// resolves reports whether l is pixels, or a percentage of a definite basis.
func (l length) resolves(basis dim) bool {
	return l.unit == style.UnitPx || l.isPercent() && basis != auto
}

// of returns l against a basis, or 0 if it does not resolve.
func (l length) of(basis dim) dim {
	if l.isPercent() {
		return percentOf(l.factor, basis)
	}
	return dim(l.fixed)
}

// percentOf works in single precision, as browsers do.
func percentOf(percent float32, basis dim) dim {
	return truncate(float64(float32(max(basis, 0)) * percent / 100))
}

// truncate converts a number of steps that is not NaN, and saturates.
func truncate(steps float64) dim {
	if steps >= float64(unbounded) {
		return unbounded
	}
	if steps <= -float64(unbounded) {
		return -unbounded
	}
	return dim(steps)
}

func resolveSides(s *sides[length], basis dim) sides[dim] {
	return sides[dim]{{s[0][0].of(basis), s[0][1].of(basis)}, {s[1][0].of(basis), s[1][1].of(basis)}}
}

func hasPercent(s *sides[length]) bool {
	return s[0][0].isPercent() || s[0][1].isPercent() || s[1][0].isPercent() || s[1][1].isPercent()
}

func exportSides(s sides[dim]) geom.Sides[geom.Unit] {
	return geom.Sides[geom.Unit]{Left: s[0][0].unit(), Right: s[0][1].unit(), Top: s[1][0].unit(), Bottom: s[1][1].unit()}
}
