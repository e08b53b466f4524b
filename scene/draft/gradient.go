package draft

import (
	"image"
	"math"

	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

// gradient gives shape the box's gradient, laid over its padding box as in CSS.
func (d *Draft) gradient(b *Box, shape *display.Shape) {
	gradient := &b.Style.Paint.Gradient
	area := b.Padding.Rect.Bounds().Sub(image.Pt(int(shape.Rect.X0), int(shape.Rect.Y0)))
	if len(gradient.Stops) == 0 || area.Empty() {
		return
	}
	w, h := float64(area.Dx()), float64(area.Dy())
	dx, dy := display.Rotation(float64(gradient.Angle)).Apply(0, -1)
	if gradient.ToCorner {
		// The line is square to the diagonal between the other two corners.
		diagonal := math.Hypot(w, h)
		dx, dy = math.Copysign(h/diagonal, dx), math.Copysign(w/diagonal, dy)
	}
	length := math.Abs(w*dx) + math.Abs(h*dy)
	centre := (float64(area.Min.X)+w/2)*dx + (float64(area.Min.Y)+h/2)*dy
	shape.Map = [4]float32{float32(dx / length), float32(dy / length), float32(0.5 - centre/length)}

	shape.Stops = display.Span{First: uint32(len(d.stops)), Len: uint32(len(gradient.Stops))}
	for _, stop := range gradient.Stops {
		d.stops = append(d.stops, display.Stop{Color: d.color(b, stop.Color)})
	}
	placeStops(spanOf(d.stops, shape.Stops), gradient.Stops, b.Grid.Scale.Factor()/length)
}

// placeStops sets the offsets as CSS does: they never fall, and stops without a
// position are spread evenly between those with one.
func placeStops(placed []display.Stop, stops []style.Stop, perPixel float64) {
	const farOffset = 1e6
	known := 0
	for i, stop := range stops {
		var offset float64
		switch {
		case stop.Position.Unit == style.UnitPercent:
			offset = float64(stop.Position.Value) / 100
		case stop.Position.Unit == style.UnitPx:
			offset = float64(stop.Position.Value) * perPixel
		case i == 0:
		case i == len(stops)-1:
			offset = 1
		default:
			continue
		}
		from, to := placed[known].Offset, float32(max(-farOffset, min(offset, farOffset)))
		if i > 0 {
			to = max(to, from)
		}
		for j := known + 1; j < i; j++ {
			placed[j].Offset = from + (to-from)*float32(j-known)/float32(i-known)
		}
		placed[i].Offset, known = to, i
	}
}
