package glyphatlas

import (
	"bytes"
	"image"

	"github.com/compositord/compositord/glyphatlas/internal/raster"
	"github.com/compositord/compositord/present/display"
)

const (
	// maxSprite is the longest side of something that is kept in one piece.
	maxSprite = 256
	// tileSide weighs the sprites that a large figure needs against the blank
	// texels that a thin line brings along.
	tileSide = 128
)

// Sight is how a figure or a run of glyphs is seen.
type Sight struct {
	Visible image.Rectangle
	// Resampled says that a transform will sample the sprites between their
	// texels. Seams would then show between tiles, so these are as large as can be.
	Resampled bool
}

var solidTile = bytes.Repeat([]byte{255}, tileSide*tileSide)

// cell returns a square of the grid that starts at the corner of bounds, clipped to them.
func cell(bounds image.Rectangle, index image.Point, side int) image.Rectangle {
	corner := bounds.Min.Add(index.Mul(side))
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(side, side))}.Intersect(bounds)
}

func fitsOneSprite(bounds image.Rectangle) bool { return max(bounds.Dx(), bounds.Dy()) <= maxSprite }

// tiling places the tiles of one drawing.
type tiling struct {
	store   *store
	family  *family
	drawing drawing
	origin  image.Point // the device position of the drawing's
	color   display.Color

	side    int
	visible image.Rectangle // from the origin
}

// place appends the tiles that have ink in sight.
func (t *tiling) place(dst []Placed, sight Sight) ([]Placed, error) {
	bounds := t.drawing.bounds
	if t.visible = sight.Visible.Intersect(display.Everywhere).Sub(t.origin).Intersect(bounds); t.visible.Empty() {
		return dst, nil
	}
	if t.side = tileSide; sight.Resampled || fitsOneSprite(bounds) {
		t.side = raster.MaxBlock
	}
	first, end := t.visible.Min.Sub(bounds.Min).Div(t.side), t.visible.Max.Sub(bounds.Min).Add(image.Pt(t.side-1, t.side-1)).Div(t.side)
	if needed := display.Area(image.Rectangle{Min: first, Max: end}) * entryBytes; needed > t.store.limit {
		return dst, &LimitError{Needed: needed, Limit: t.store.limit}
	}
	// Going down each block before moving right loads no block twice.
	var err error
	perBlock := raster.MaxBlock / t.side
	for top := first.Y; top < end.Y && err == nil; {
		bottom := min(top-top%perBlock+perBlock, end.Y)
		for x := first.X; x < end.X && err == nil; x++ {
			dst, err = t.placeColumn(dst, x, top, bottom)
		}
		top = bottom
	}
	t.drawing.close()
	return dst, err
}

func (t *tiling) placeColumn(dst []Placed, x, top, bottom int) (_ []Placed, err error) {
	for y := top; y < bottom; y++ {
		e := t.store.find(t.family, t.key(x, y))
		if e != nil {
			t.store.stats.Hits++
			t.store.touch(e)
		} else if e, err = t.draw(x, y, bottom); err != nil {
			return dst, err
		}
		ink := e.bounds.Bounds()
		if !ink.Overlaps(t.visible) {
			continue
		}
		if e.form == solid {
			if e, err = t.store.solidEntry(); err != nil {
				return dst, err
			}
		}
		dst = t.store.place(dst, e, ink.Add(t.origin), t.color)
	}
	return dst, nil
}

func (t *tiling) key(x, y int) uint64 { return uint64(t.side)<<52 | uint64(x)<<26 | uint64(y) }

// draw makes a tile. Those below it, as far as bottom, are about to be placed too.
func (t *tiling) draw(x, y, bottom int) (*entry, error) {
	s, d, last := t.store, &t.drawing, y
	for last+1 < bottom && s.find(t.family, t.key(x, last+1)) == nil {
		last++
	}
	s.stats.Misses++
	tile := cell(d.bounds, image.Pt(x, y), t.side)
	pix, err := d.texels(tile, cell(d.bounds, image.Pt(x, last), t.side).Max.Y)
	switch {
	case err != nil:
		return nil, err
	case d.picture != nil:
		return s.draw(&s.pictures, t.family, t.key(x, y), pix, tile)
	case t.side != tileSide || !bytes.Equal(pix, solidTile[:len(pix)]):
		return s.draw(&s.masks, t.family, t.key(x, y), pix, tile)
	}
	e := &entry{bounds: display.RectOf(tile), form: solid, pool: &s.masks}
	s.insert(t.family, t.key(x, y), e)
	return e, nil
}

// solidEntry returns the texels that all solid tiles share.
func (s *store) solidEntry() (*entry, error) {
	f := findFamily(s, solid)
	if e := f.entries[0]; e != nil {
		return e, nil
	}
	return s.draw(&s.masks, f, 0, solidTile, image.Rect(0, 0, tileSide, tileSide))
}
