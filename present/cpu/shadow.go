package cpu

import (
	"image"

	"github.com/compositord/compositord/present/display"
)

// shadow is a Shadow or an InsetShadow that is being painted.
type shadow struct {
	box, caster outline
	blur
	sharp, inset bool
	color        uint32
	tiles        [4]*notchTile // for the caster's corners; nil where there is none
	across       []float64     // the blurred rectangle's profile, unless transformed

	// The row being painted, from the column start on.
	y, start int
	row      []uint32
	down     float64 // the profile's value for the row
	flat     span    // where the blurred caster does not change along the row
}

func (r *raster) shadow(shape *display.Shape, inset bool, space *display.Space, bounds image.Rectangle) {
	s := shadow{
		blur: newBlur(shape.Sigma), sharp: !(shape.Sigma >= display.MinSigma), inset: inset,
		color: pixelOf(shape.Color), start: bounds.Min.X,
	}
	s.box.init(&shape.RoundRect, space, shape.Rect)
	s.caster.init(&shape.Caster, space, shape.Rect)
	all := columns(bounds)
	if c := &s.caster; !s.sharp && !space.Transformed {
		r.profile = resized(r.profile, all.len())
		s.across = r.profile
		for i := range s.across {
			u, _ := c.local(all.lo+i, 0)
			s.across[i] = saturate(s.band(u, c.u0, c.u1))
		}
		for i, corner := range c.corners[:c.rounded] {
			s.tiles[i] = r.notches.tile(notch{s.blur, corner.ru, corner.rv})
		}
	}
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		s.beginRow(y, r.target.row(y, all))
		reach, solid := s.box.spans(y)
		reach = reach.within(all)
		solid = solid.within(reach)
		left, right := reach.around(solid)
		s.paintPixels(left, true)
		s.paintPixels(right, true)
		if inset {
			s.paintSpan(solid)
		} else {
			left, right = all.around(reach)
			s.paintSpan(left)
			s.paintSpan(right)
		}
	}
}

func (s *shadow) beginRow(y int, row []uint32) {
	s.y, s.row = y, row
	c := &s.caster
	switch {
	case s.sharp:
		_, s.flat = c.spans(y)
	case c.transformed:
		s.flat = c.chord(y, c.inset(s.reach+c.maxU, s.reach))
	default:
		_, v := c.local(0, y)
		s.down = saturate(s.band(v, c.v0, c.v1))
		s.flat = c.chord(y, extent{c.u0, v, c.u1, v}.inset(s.reach+c.maxU, 0))
	}
}

// paintSpan paints pixels that the box's edge does not cross.
func (s *shadow) paintSpan(x span) {
	flat := s.flat.within(x)
	left, right := x.around(flat)
	s.paintPixels(left, false)
	s.paintPixels(right, false)
	if flat.len() > 0 {
		fillRow(s.row[flat.lo-s.start:flat.hi-s.start], scale(s.color, level(s.shade(flat.lo))))
	}
}

func (s *shadow) paintPixels(xs span, onEdge bool) {
	for x := xs.lo; x < xs.hi; x++ {
		coverage := s.shade(x)
		if onEdge {
			shown := s.box.cover(s.box.local(x, s.y))
			if !s.inset {
				shown = 1 - shown
			}
			coverage *= shown
		}
		s.row[x-s.start] = over(scale(s.color, level(coverage)), s.row[x-s.start])
	}
}

// shade returns the shadow's strength in column x, as if the box hid none of it.
func (s *shadow) shade(x int) float64 {
	c := &s.caster
	u, v := c.local(x, s.y)
	var cast float64
	switch {
	case s.sharp:
		cast = c.cover(u, v)
	case c.transformed:
		cast = saturate(saturate(s.band(u, c.u0, c.u1))*saturate(s.band(v, c.v0, c.v1)) - s.notches(u, v))
	default:
		cast = saturate(s.across[x-s.start]*s.down - s.notches(u, v))
	}
	if s.inset {
		return 1 - cast
	}
	return cast
}

func (s *shadow) notches(u, v float64) float64 {
	c, sum := &s.caster, 0.0
	for i := range c.corners[:c.rounded] {
		corner := &c.corners[i]
		du, dv := u-c.u0, v-c.v0
		if corner.signU > 0 {
			du = c.u1 - u
		}
		if corner.signV > 0 {
			dv = c.v1 - v
		}
		switch {
		case dv >= corner.rv+s.reach || du >= corner.ru+s.reach || du <= -s.reach || dv <= -s.reach:
		case s.tiles[i] != nil:
			sum += float64(s.tiles[i].lookUp(du, dv))
		default:
			n := notch{s.blur, corner.ru, corner.rv}
			sum += float64(n.at(du, dv))
		}
	}
	return sum
}
