package glyphatlas

import (
	"image"
	"sync"

	"github.com/compositord/compositord/glyphatlas/internal/glyph"
	"github.com/compositord/compositord/glyphatlas/internal/raster"
	"github.com/compositord/compositord/present/display"
)

// scanners lends out working memory, so that a client at rest holds none.
var scanners = sync.Pool{New: func() any { return new(raster.Scanner) }}

// drawing makes the texels of a figure or a picture, a tile at a time.
type drawing struct {
	bounds  image.Rectangle // from its origin; the grid of tiles starts at the corner
	picture *glyph.Picture
	figure  raster.Figure
	tone    tone
	// load, if set, is called for the figure or picture once a tile is missing.
	load func() glyph.Glyph

	scanner *raster.Scanner
	block   image.Rectangle // what the scanner has loaded
	band    image.Rectangle // what it scanned last: a stack of tiles
	pix     []byte
}

// texels returns the rows of a tile. The tiles below it, down to bottom, are
// wanted next and cost less when they are scanned with it.
func (d *drawing) texels(tile image.Rectangle, bottom int) ([]byte, error) {
	if d.load != nil {
		g := d.load()
		d.figure, d.picture, d.load = g.Outline, g.Picture, nil
	}
	if d.picture != nil {
		return d.picture.Draw(tile), nil
	}
	if !tile.In(d.block) {
		if d.scanner == nil {
			d.scanner = scanners.Get().(*raster.Scanner)
		}
		d.block = cell(d.bounds, tile.Min.Sub(d.bounds.Min).Div(raster.MaxBlock), raster.MaxBlock)
		if err := d.scanner.Load(&d.figure, d.block); err != nil {
			return nil, err
		}
	}
	if !tile.In(d.band) {
		d.band = tile
		d.band.Max.Y = min(bottom, d.block.Max.Y)
		d.pix = d.scanner.Scan(d.band)
		d.tone.apply(d.pix)
	}
	return d.pix[(tile.Min.Y-d.band.Min.Y)*tile.Dx():][:display.Area(tile)], nil
}

// close gives back the scanner. It is never deferred: one that a panic
// interrupted would spoil another client's masks.
func (d *drawing) close() {
	if d.scanner != nil {
		scanners.Put(d.scanner)
	}
}
