package glyphatlas

import (
	"image"

	"github.com/compositord/compositord/glyphatlas/internal/glyph"
	"github.com/compositord/compositord/glyphatlas/internal/raster"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

// family is the entries that share a costly key, which is then looked up once
// for all of them: the glyphs of a face at a size, or the tiles of a figure.
type family struct {
	key     any // a strikeKey, largeGlyphKey or pathKey, or the form solid
	entries map[uint64]*entry
	salt    uint64 // spreads families over the table of recent entries
}

type strikeKey struct {
	face *text.Face
	size float64 // in device pixels
}

type largeGlyphKey struct {
	strikeKey
	variant uint64 // its key
}

type pathKey struct {
	shape     shapeID
	transform display.Affine
	rule      style.FillRule
	pen       raster.Pen
}

// form says what is known of an entry.
type form uint8

const (
	drawn    form = iota // it has texels, unless it is blank
	measured             // a glyph that has not been visible yet
	large                // a glyph whose tiles are a family of their own
	layered              // a glyph made of other glyphs
	solid                // a tile that is covered all over, and borrows its texels
)

// entry is a glyph or a tile.
type entry struct {
	// bounds are those of the ink, from the pen or the figure's origin. Until
	// the entry is drawn they may be larger.
	bounds display.Rect
	page   *page // nil if it has no texels
	u, v   uint16
	pins   int32
	form   form
	layers []glyph.Layer

	pool   *pool
	family *family // nil once it can no longer be found
	key    uint64

	older, newer *entry // in its pool's queue, while it is not pinned
}

// texels returns the entry's place in its page.
func (e *entry) texels() image.Rectangle {
	corner := image.Pt(int(e.u), int(e.v))
	return image.Rectangle{Min: corner, Max: corner.Add(e.bounds.Bounds().Size())}
}

// queue is a list of entries in the order of their last use.
type queue struct {
	oldest, newest *entry
	length         int
}

func (q *queue) push(e *entry) {
	if e.older = q.newest; e.older != nil {
		e.older.newer = e
	} else {
		q.oldest = e
	}
	q.newest = e
	q.length++
}

func (q *queue) remove(e *entry) {
	if e.older != nil {
		e.older.newer = e.newer
	} else {
		q.oldest = e.newer
	}
	if e.newer != nil {
		e.newer.older = e.older
	} else {
		q.newest = e.older
	}
	e.older, e.newer = nil, nil
	q.length--
}
