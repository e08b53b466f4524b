package glyphatlas

import (
	"bytes"
	"image"
	"sync"

	"github.com/compositord/compositord/glyphatlas/internal/glyph"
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

// scanners lends out working memory, so that a client at rest holds none.
var scanners = sync.Pool{New: func() any { return new(raster.Scanner) }}

var solidTile = bytes.Repeat([]byte{255}, tileSide*tileSide)

// drawing makes the texels of a figure or a picture, a tile at a time.
type drawing struct {
	bounds  image.Rectangle // from its origin; the grid of tiles starts at the corner
	picture *glyph.Picture
	figure  raster.Figure
	tone    tone

	scanner *raster.Scanner
	block   image.Rectangle // what the scanner has loaded
	band    image.Rectangle // what it scanned last: a stack of tiles
	pix     []byte
}

// texels returns the rows of a tile. The tiles below it, down to bottom, are
// wanted next and cost less when they are scanned with it.
func (d *drawing) texels(tile image.Rectangle, bottom int) []byte {
	if d.picture != nil {
		return d.picture.Draw(tile)
	}
	if !tile.In(d.block) {
		if d.scanner == nil {
			d.scanner = scanners.Get().(*raster.Scanner)
		}
		d.block = cell(d.bounds, tile.Min.Sub(d.bounds.Min).Div(raster.MaxBlock), raster.MaxBlock)
		d.scanner.Load(&d.figure, d.block)
	}
	if !tile.In(d.band) {
		d.band = tile
		d.band.Max.Y = min(bottom, d.block.Max.Y)
		d.pix = d.scanner.Scan(d.band)
		d.tone.apply(d.pix)
	}
	return d.pix[(tile.Min.Y-d.band.Min.Y)*tile.Dx():][:display.Area(tile)]
}

func (d *drawing) close() {
	if d.scanner != nil {
		scanners.Put(d.scanner)
	}
}

// cell returns a square of the grid that starts at the corner of bounds, clipped to them.
func cell(bounds image.Rectangle, index image.Point, side int) image.Rectangle {
	corner := bounds.Min.Add(index.Mul(side))
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(side, side))}.Intersect(bounds)
}

func fitsOneSprite(bounds image.Rectangle) bool { return max(bounds.Dx(), bounds.Dy()) <= maxSprite }

// placeTiles appends the tiles of d that have ink in visible, with its origin
// at a device position.
func (s *store) placeTiles(dst []Placed, f *family, d *drawing, origin image.Point, color display.Color, visible image.Rectangle) ([]Placed, error) {
	visible = visible.Intersect(display.Everywhere).Sub(origin).Intersect(d.bounds)
	if visible.Empty() {
		return dst, nil
	}
	defer d.close()
	side := tileSide
	if fitsOneSprite(d.bounds) {
		side = maxSprite
	}
	first := visible.Min.Sub(d.bounds.Min).Div(side)
	last := visible.Max.Sub(d.bounds.Min).Sub(image.Pt(1, 1)).Div(side)
	if needed := (last.X - first.X + 1) * (last.Y - first.Y + 1) * entryBytes; needed > s.limit {
		return dst, &LimitError{Needed: needed, Limit: s.limit}
	}
	// Going down each block before moving right loads no block twice.
	perBlock := raster.MaxBlock / side
	for top := first.Y; top <= last.Y; top += perBlock - top%perBlock {
		bottom := min(top+perBlock-top%perBlock-1, last.Y)
		for x := first.X; x <= last.X; x++ {
			for y := top; y <= bottom; y++ {
				e := f.entries[tileKey(x, y)]
				if e != nil {
					s.stats.Hits++
					s.touch(e)
				} else {
					end := y
					for end < bottom && f.entries[tileKey(x, end+1)] == nil {
						end++
					}
					tile := cell(d.bounds, image.Pt(x, y), side)
					var err error
					if e, err = s.drawTile(f, tileKey(x, y), d, tile, cell(d.bounds, image.Pt(x, end), side).Max.Y); err != nil {
						return dst, err
					}
				}
				ink := e.bounds.Bounds()
				if !ink.Overlaps(visible) {
					continue
				}
				if e.form == solid {
					var err error
					if e, err = s.solidEntry(); err != nil {
						return dst, err
					}
				}
				dst = s.place(dst, e, ink.Add(origin), color)
			}
		}
	}
	return dst, nil
}

func tileKey(x, y int) uint64 { return uint64(x)<<32 | uint64(y) }

func (s *store) drawTile(f *family, key uint64, d *drawing, tile image.Rectangle, bottom int) (*entry, error) {
	s.stats.Misses++
	pix := d.texels(tile, bottom)
	if d.picture != nil {
		return s.draw(&s.pictures, f, key, pix, tile)
	}
	if fitsOneSprite(d.bounds) || !bytes.Equal(pix, solidTile[:len(pix)]) {
		return s.draw(&s.masks, f, key, pix, tile)
	}
	e := &entry{bounds: display.RectOf(tile), form: solid, pool: &s.masks}
	s.insert(f, key, e)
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
