package cpu

import (
	"image"
	"slices"

	"github.com/compositord/compositord/present/display"
)

// stamp is an untransformed outer shadow, painted once on nothing. Cards of one
// size and style share it. Drawing it gives the very pixels that painting the shadow does.
type stamp struct {
	shape display.Shape // with its box at the origin
	// owed is the area that is still painted directly. A stamp is made only once it would have paid for itself.
	owed   int
	pixels []uint32 // empty until then
	holes  []span   // of each row: the transparent part under the box
}

// stampCache keeps the stamps last used.
type stampCache struct{ recent[stamp] }

// These bound a canvas's stamps to 1.5 MiB. Most of a larger shadow is flat, and quick to paint.
const (
	maxStamps    = 4
	maxStampArea = 96 << 10
)

func (c *stampCache) find(shape display.Shape, area int) *stamp {
	origin := shape.Rect.Bounds().Min
	shape.Rect, shape.Caster.Rect = display.RectOf(shape.Rect.Bounds().Sub(origin)), display.RectOf(shape.Caster.Rect.Bounds().Sub(origin))
	s, found := c.promote(maxStamps, func(s *stamp) bool { return s.shape == shape })
	if !found {
		*s = stamp{shape, area, s.pixels[:0], s.holes[:0]}
	}
	return s
}

// outerShadow paints a shadow, from a stamp if it recurs.
func (r *raster) outerShadow(shape *display.Shape, space *display.Space, bounds image.Rectangle) {
	ink := shape.Ink(display.Shadow).Add(space.Offset)
	if space.Transformed || display.Area(ink) > maxStampArea {
		r.shadow(shape, false, space, bounds)
		return
	}
	s := r.stamps.find(*shape, display.Area(ink))
	if s.owed > 0 {
		s.owed -= display.Area(bounds)
		r.shadow(shape, false, space, bounds)
		return
	}
	if len(s.pixels) == 0 {
		r.makeStamp(s, shape, space, ink)
	}
	all := columns(bounds.Sub(ink.Min))
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		row, from := r.target.row(y, columns(bounds)), s.pixels[(y-ink.Min.Y)*ink.Dx():]
		left, right := all.around(s.holes[y-ink.Min.Y].within(all))
		blendRow(row[:left.len()], from[left.lo:], 255)
		blendRow(row[right.lo-all.lo:], from[right.lo:], 255)
	}
}

func (r *raster) makeStamp(s *stamp, shape *display.Shape, space *display.Space, ink image.Rectangle) {
	s.pixels = resized(s.pixels, display.Area(ink))
	clear(s.pixels)
	target := r.target
	r.target = surface{*display.NewPixels(ink.Size(), s.pixels), ink}
	r.shadow(shape, false, space, ink)
	r.target = target
	for row := range slices.Chunk(s.pixels, ink.Dx()) {
		hole := span{len(row) / 2, len(row) / 2}
		for hole.lo > 0 && row[hole.lo-1] == 0 {
			hole.lo--
		}
		for hole.hi < len(row) && row[hole.hi] == 0 {
			hole.hi++
		}
		s.holes = append(s.holes, hole)
	}
}
