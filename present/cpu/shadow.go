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
	across       []float32     // the blurred rectangle's profile, unless transformed
	scratch      []float32

	// The row being painted, from the column start on.
	y, start int
	row      []uint32
	down     float32 // the profile's value for the row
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
	r.profile, r.strengths = resized(r.profile, all.len()), resized(r.strengths, all.len())
	s.across, s.scratch = r.profile, r.strengths
	if !s.sharp {
		s.prepare(&r.notches)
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

func (s *shadow) prepare(tiles *notchCache) {
	c := &s.caster
	if !c.transformed {
		for i := range s.across {
			u, _ := c.local(s.start+i, 0)
			s.across[i] = s.profile(u, c.u0, c.u1)
		}
	}
	// Under a transform, pixels fall between a tile's nodes.
	if !c.transformed || s.reach >= nodesPerReach {
		for i, corner := range c.corners[:c.rounded] {
			s.tiles[i] = tiles.tile(notch{s.blur, corner.ru, corner.rv})
		}
	}
}

func (s *shadow) profile(at, lo, hi float64) float32 { return float32(saturate(s.band(at, lo, hi))) }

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
		s.down = s.profile(v, c.v0, c.v1)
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
		fillRow(s.row[flat.lo-s.start:flat.hi-s.start], scale(s.color, level(s.strength(s.cast(span{flat.lo, flat.lo + 1})[0]))))
	}
}

func (s *shadow) paintPixels(x span, onEdge bool) {
	if x.len() == 0 {
		return
	}
	row, color := s.row[x.lo-s.start:x.hi-s.start], spread(s.color)
	for i, cast := range s.cast(x) {
		coverage := s.strength(cast)
		if onEdge {
			shown := s.box.cover(s.box.local(x.lo+i, s.y))
			if !s.inset {
				shown = 1 - shown
			}
			coverage *= shown
		}
		row[i] = over(divide255(color*uint64(level(coverage))), row[i])
	}
}

func (s *shadow) strength(cast float32) float64 {
	if s.inset {
		cast = 1 - cast
	}
	return saturate(float64(cast))
}

// cast returns the blurred caster in some columns of the row.
func (s *shadow) cast(x span) []float32 {
	c, cast := &s.caster, s.scratch[:x.len()]
	switch {
	case s.sharp:
		for i := range cast {
			cast[i] = float32(c.cover(c.local(x.lo+i, s.y)))
		}
		return cast
	case c.transformed:
		for i := range cast {
			u, v := c.local(x.lo+i, s.y)
			cast[i] = s.profile(u, c.u0, c.u1) * s.profile(v, c.v0, c.v1)
		}
	default:
		for i, across := range s.across[x.lo-s.start : x.hi-s.start] {
			cast[i] = across * s.down
		}
	}
	for i := range c.rounded {
		s.cutNotch(cast, x, &c.corners[i], s.tiles[i])
	}
	return cast
}

func (s *shadow) cutNotch(cast []float32, all span, corner *corner, tile *notchTile) {
	// The corner's point, and the part of the row that its notch reaches.
	c := &s.caster
	pointU, pointV := corner.u+corner.signU*corner.ru, corner.v+corner.signV*corner.rv
	near := extent{pointU, pointV, corner.u, corner.v}
	if corner.signU > 0 {
		near.u0, near.u1 = near.u1, near.u0
	}
	if corner.signV > 0 {
		near.v0, near.v1 = near.v1, near.v0
	}
	x := c.chord(s.y, near.inset(-s.reach, -s.reach)).within(all)
	if x.len() == 0 {
		return
	}
	inwards := func(x int) (u, v float64) {
		u, v = c.local(x, s.y)
		return (pointU - u) * corner.signU, (pointV - v) * corner.signV
	}
	cast = cast[x.lo-all.lo : x.hi-all.lo]
	switch {
	case tile == nil:
		n := notch{s.blur, corner.ru, corner.rv}
		for i := range cast {
			cast[i] -= n.at(inwards(x.lo + i))
		}
	case tile.step > 1 || c.transformed:
		for i := range cast {
			cast[i] -= tile.sample(inwards(x.lo + i))
		}
	default:
		u, v := inwards(x.lo)
		nodes, first, direction := tile.row(int(v-tile.origin+0.5)), int(u-tile.origin+0.5), -int(corner.signU)
		for i := range cast {
			cast[i] -= nodes[first+i*direction]
		}
	}
}
