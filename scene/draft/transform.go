package draft

import (
	"image"
	"math"

	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

// Transforms reports whether a style moves, turns or scales its box.
func Transforms(p *style.Paint) bool {
	return len(p.Transform) > 0 || p.Rotate != 0 || p.Scale != geom.Vec{X: 1, Y: 1} || p.Translate.X.Value != 0 || p.Translate.Y.Value != 0
}

// Matrix returns a style's transform of a box, in logical pixels from its corner.
func Matrix(p *style.Paint, size geom.Size) display.Affine {
	length := func(l style.Length, base geom.Unit) float64 {
		if l.Unit == style.UnitPercent {
			return float64(l.Value) / 100 * base.Pixels()
		}
		return float64(l.Value)
	}
	move := func(o style.Offset) display.Affine {
		return display.Translation(length(o.X, size.W), length(o.Y, size.H))
	}
	scale := func(v geom.Vec) display.Affine { return display.Scaling(float64(v.X), float64(v.Y)) }

	origin := move(p.TransformOrigin)
	m := origin.Mul(move(p.Translate)).Mul(display.Rotation(float64(p.Rotate))).Mul(scale(p.Scale))
	for _, f := range p.Transform {
		switch f.Kind {
		case style.TransformTranslate:
			m = m.Mul(move(f.Translate))
		case style.TransformScale:
			m = m.Mul(scale(f.Scale))
		case style.TransformRotate:
			m = m.Mul(display.Rotation(float64(f.Rotate)))
		}
	}
	return m.Mul(display.Translation(-origin.E, -origin.F))
}

// Zoom returns how much m enlarges, along the axis where that is most.
func Zoom(m display.Affine) float64 { return max(math.Hypot(m.A, m.B), math.Hypot(m.C, m.D)) }

// The scales at which a transformed box may be drawn. Beyond them its pixels are resampled.
const minRasterScale, maxRasterScale = 0.125, 64

// Transform returns the layer that applies m to the box at the origin of grid,
// and the grid within that layer. The content is drawn zoom times larger, so
// enlarged text stays sharp. A map that then only moves is rounded to whole pixels.
func Transform(grid Grid, m display.Affine, zoom float64) (display.Layer, Grid) {
	if _, ok := m.Invert(); !ok {
		return display.Layer{Clipped: true}, grid
	}
	outer := grid.Scale.Factor()
	corner := grid.Snap(geom.Rect{}).Min
	local := corner
	if scale := ScaleOf(max(minRasterScale, min(outer*zoom, maxRasterScale))); scale != grid.Scale {
		grid, local = Grid{Scale: scale, resampled: grid.resampled}, image.Point{}
	}
	inner := grid.Scale.Factor()
	m = display.Scaling(outer, outer).Mul(m).Mul(display.Scaling(1/inner, 1/inner))

	// An error of this size is what rounding the scale leaves.
	tolerance := 0.51 / float64(grid.Scale)
	if max(math.Abs(m.A-1), math.Abs(m.D-1)) < tolerance && max(math.Abs(m.B), math.Abs(m.C)) < 1e-6 {
		by := image.Pt(display.Pixel(math.Round(m.E)), display.Pixel(math.Round(m.F)))
		return display.Layer{Offset: corner.Sub(local).Add(by)}, grid
	}
	grid.resampled = true
	// A whole multiple of 2⁻¹⁶ stays exact when any offset of a layer is added.
	m.E, m.F = math.Round(m.E*65536)/65536+float64(corner.X), math.Round(m.F*65536)/65536+float64(corner.Y)
	return display.Layer{Offset: image.Point{}.Sub(local), Transform: m, Transformed: true}, grid
}
