package cpu

import (
	"image"

	"github.com/compositord/compositord/present/display"
)

// box is a Fill, a Box or an Image that is being painted.
type box struct {
	outer, inner outline
	bordered     bool
	border       [4]uint32
	plainBorder  bool // border[0] serves every side

	color uint32
	// The row being painted, from the column start on, and its background if that varies.
	y, start int
	row      []uint32
	colors   []uint32
}

func (r *raster) box(s *display.Shape, step *display.Step, space *display.Space, bounds image.Rectangle) {
	b := box{color: pixelOf(s.Color), start: bounds.Min.X}
	var stops []display.Stop
	if step.Kind == display.Fill {
		b.outer.init(&display.RoundRect{Rect: s.Rect}, space, s.Rect)
	} else {
		b.outer.init(&s.RoundRect, space, s.Rect)
	}
	if step.Kind == display.Box {
		stops = step.Primitives.Stops.At(s.Stops)
		b.setBorder(s, space)
	}
	all := columns(bounds)
	r.colors = resized(r.colors, all.len())
	ramp := gradient{stops: stops, under: b.color, offset: s.Map}
	across, down := ramp.varies(&b.outer.placement)

	for b.y = bounds.Min.Y; b.y < bounds.Max.Y; b.y++ {
		switch {
		case step.Kind == display.Image:
			b.colors = r.colors
			r.sampleImage(b.colors, step.Texture, s.Map, &b.outer.placement, all.lo, b.y)
		case len(stops) == 0, !down && b.y > bounds.Min.Y:
		case across:
			b.colors = r.colors
			ramp.sample(b.colors, &b.outer.placement, all.lo, b.y)
		default:
			ramp.sample(r.colors[:1], &b.outer.placement, all.lo, b.y)
			b.color = r.colors[0]
		}
		b.row = r.target.row(b.y, all)
		b.paintRow(all)
	}
}

func (b *box) setBorder(s *display.Shape, space *display.Space) {
	if b.bordered = s.Caster != s.RoundRect; !b.bordered {
		return
	}
	b.inner.init(&s.Caster, space, s.Rect)
	for side, color := range s.BorderColors {
		b.border[side] = pixelOf(color)
	}
	b.plainBorder = b.border == [4]uint32{b.border[0], b.border[0], b.border[0], b.border[0]}
}

func (b *box) paintRow(all span) {
	reach, solid := b.outer.spans(b.y)
	reach = reach.within(all)
	solid = solid.within(reach)
	b.paintEdges(reach.around(solid))
	if b.bordered {
		innerReach, innerSolid := b.inner.spans(b.y)
		innerReach = innerReach.within(solid)
		left, right := solid.around(innerReach)
		b.paintBorder(left)
		b.paintBorder(right)
		solid = innerSolid.within(innerReach)
		b.paintEdges(innerReach.around(solid))
	}
	if row := b.row[solid.lo-b.start : solid.hi-b.start]; b.colors != nil {
		blendRow(row, b.colors[solid.lo-b.start:], 255)
	} else {
		fillRow(row, b.color)
	}
}

// paintBorder paints pixels that lie wholly in the border.
func (b *box) paintBorder(x span) {
	if b.plainBorder && (b.colors == nil || b.border[0] >= opaque) {
		fillRow(b.row[x.lo-b.start:x.hi-b.start], over(b.border[0], b.color))
	} else {
		b.paintEdge(x)
	}
}

func (b *box) paintEdges(left, right span) {
	if left.len() > 0 {
		b.paintEdge(left)
	}
	if right.len() > 0 {
		b.paintEdge(right)
	}
}

// paintEdge paints any pixels, by the whole formula.
func (b *box) paintEdge(xs span) {
	for x := xs.lo; x < xs.hi; x++ {
		background := b.color
		if b.colors != nil {
			background = b.colors[x-b.start]
		}
		u, v := b.outer.local(x, b.y)
		covered := level(b.outer.cover(u, v))
		sum := spread(background) * uint64(covered)
		if b.bordered {
			inside := min(level(b.inner.cover(u, v)), covered)
			sum = spread(background)*uint64(inside) + spread(over(b.borderAt(u, v), background))*uint64(covered-inside)
		}
		b.row[x-b.start] = over(divide255(sum), b.row[x-b.start])
	}
}

// borderAt returns the colour of the side that owns (u, v): the one of whose
// width the point has crossed the smallest share.
func (b *box) borderAt(u, v float64) uint32 {
	if b.plainBorder {
		return b.border[0]
	}
	o, in := &b.outer, &b.inner
	flat, dv, height, signV := b.border[0], v, in.v0, 1.0
	if bottom := o.v1 - in.v1; height == 0 || v*bottom > (o.v1-v)*height {
		flat, dv, height, signV = b.border[2], o.v1-v, bottom, -1
	}
	upright, du, width, signU := b.border[3], u, in.u0, 1.0
	if right := o.u1 - in.u1; width == 0 || u*right > (o.u1-u)*width {
		upright, du, width, signU = b.border[1], o.u1-u, right, -1
	}
	switch {
	case width == 0:
		return flat
	case height == 0:
		return upright
	}
	return mix(upright, flat, level(saturate(0.5+(du*height-dv*width)/o.slope(signU*height, -signV*width))))
}
