package colr

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/compositord/compositord/present/display"
)

// field gives a point's place along a gradient's colours, or NaN where it paints nothing.
type field func(x, y float64) float64

// linear runs from the first point to the second. Its lines of equal colour are
// parallel to the one from the first to the third.
func linear(p tables.PaintLinearGradient) field {
	x0, y0 := float64(p.X0), float64(p.Y0)
	across := func(x, y float64) float64 { return (x-x0)*(float64(p.Y2)-y0) - (y-y0)*(float64(p.X2)-x0) }
	length := across(float64(p.X1), float64(p.Y1))
	return func(x, y float64) float64 { return across(x, y) / length }
}

// radial morphs one circle into another. A point takes the last circle that passes through it.
func radial(p tables.PaintRadialGradient) field {
	x0, y0, r0 := float64(p.X0), float64(p.Y0), float64(p.Radius0)
	dx, dy, dr := float64(p.X1)-x0, float64(p.Y1)-y0, float64(p.Radius1)-r0
	a := dx*dx + dy*dy - dr*dr
	return func(x, y float64) float64 {
		x, y = x-x0, y-y0
		b, c := x*dx+y*dy+r0*dr, x*x+y*y-r0*r0 // of a·t² − 2b·t + c = 0
		roots := [2]float64{c / (2 * b), math.NaN()}
		if a != 0 {
			half := math.Sqrt(b*b-a*c) / math.Abs(a)
			roots = [2]float64{b/a + half, b/a - half}
		}
		for _, t := range roots {
			if r0+t*dr >= 0 {
				return t
			}
		}
		return math.NaN()
	}
}

// sweep turns anticlockwise about a centre. Its angles are half turns, less one.
func sweep(p tables.PaintSweepGradient) field {
	start, end := number(p.StartAngle), number(p.EndAngle)
	return func(x, y float64) float64 {
		return (math.Atan2(float64(p.CenterY)-y, float64(p.CenterX)-x)/math.Pi - start) / (end - start)
	}
}

type stop struct {
	offset float64
	color  color
}

func (c *compiler) gradient(line tables.ColorLine, toDevice display.Affine, place field) paint {
	fromDevice, ok := toDevice.Invert()
	if c.points += len(line.ColorStops); !ok || len(line.ColorStops) == 0 {
		return layers{}
	}
	stops := make([]stop, len(line.ColorStops))
	for i, s := range line.ColorStops {
		stops[i] = stop{number(s.StopOffset), c.color(s.PaletteIndex, s.Alpha)}
	}
	slices.SortStableFunc(stops, func(a, b stop) int { return cmp.Compare(a.offset, b.offset) })
	return fill(func(x, y float64) color { return colorAt(stops, line.Extend, place(fromDevice.Apply(x, y))) })
}

func colorAt(stops []stop, extend tables.Extend, t float64) color {
	first, last := stops[0], stops[len(stops)-1]
	switch period := last.offset - first.offset; extend {
	case tables.ExtendRepeat:
		t -= period * math.Floor((t-first.offset)/period)
	case tables.ExtendReflect:
		t = first.offset + math.Abs(math.Remainder(t-first.offset, 2*period))
	}
	switch {
	case math.IsNaN(t):
		return color{}
	case t <= first.offset:
		return first.color
	case t >= last.offset:
		return last.color
	}
	i, _ := slices.BinarySearchFunc(stops, t, func(s stop, t float64) int { return cmp.Compare(s.offset, t) })
	from, to := stops[i-1], stops[i]
	share := float32((t - from.offset) / (to.offset - from.offset))
	return from.color.times(1 - share).plus(to.color.times(share))
}
