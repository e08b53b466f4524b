package text

import (
	"github.com/go-text/typesetting/font"

	"github.com/compositord/compositord/layout/geom"
)

// Run is a stretch of one line in one face, size and span. Lengths are logical pixels.
type Run struct {
	Face     *Face
	Size     float32
	Span     int     // an index in the spans given to Shape, or -1
	X, Width float32 // from the content box's left
	Glyphs   []Glyph

	// These come from the first font of the family list, so that a highlight or a
	// line stays straight across fallback faces.
	Ascent, Descent float32
	UnderlineOffset float32 // of the line's top edge, down from the baseline
	StrikeOffset    float32 // likewise
	LineThickness   float32
}

// Glyph is a glyph at its pen position, in logical pixels.
type Glyph struct {
	ID font.GID
	X  float32 // from the content box's left
	Y  float32 // down from the baseline
}

// RunBuffer holds the memory of one line's runs. The zero value is ready.
type RunBuffer struct {
	pieces []piece
	runs   []Run
	glyphs []Glyph
}

// Runs returns the runs of a line from left to right. They are valid until buf is
// used again. A tab is a run without glyphs, and spaces that hang are left out.
func (l *Layout) Runs(line int, buf *RunBuffer) []Run {
	return l.runsBetween(&l.Lines[line], -unbounded, unbounded, buf)
}

// RunsBetween is [Layout.Runs] without the runs and glyphs that can put no ink
// between left and right, for lines far wider than what is seen of them.
func (l *Layout) RunsBetween(line int, left, right geom.Unit, buf *RunBuffer) []Run {
	overhang := fixedFromUnit(l.p.Overhang())
	return l.runsBetween(&l.Lines[line], fixedFromUnit(left)-overhang, fixedFromUnit(right)+overhang, buf)
}

func (l *Layout) runsBetween(line *Line, left, right fixed, buf *RunBuffer) []Run {
	buf.pieces = l.pieces(buf.pieces, line, line.drawnEnd)
	buf.runs, buf.glyphs = buf.runs[:0], buf.glyphs[:0]
	for i := range buf.pieces {
		piece := &buf.pieces[i]
		if piece.x > right || piece.x+piece.width < left {
			continue
		}
		first := len(buf.glyphs)
		buf.glyphs = l.p.appendGlyphs(buf.glyphs, piece, left, right)
		f := piece.run.font
		m := f.stack.Primary.Metrics()
		buf.runs = append(buf.runs, Run{
			Face: piece.run.face, Size: f.size, Span: int(piece.run.span),
			X: piece.x.pixels(), Width: piece.width.pixels(), Glyphs: buf.glyphs[first:],
			Ascent: float32(f.wholePixels(m.Ascent).Pixels()), Descent: float32(f.wholePixels(m.Descent).Pixels()),
			UnderlineOffset: float32(m.Underline) * f.size, StrikeOffset: float32(m.Strike) * f.size,
			LineThickness: float32(m.Thickness) * f.size,
		})
	}
	return buf.runs
}

// appendGlyphs appends the glyphs of piece whose pens lie between left and right.
func (p *Paragraph) appendGlyphs(dst []Glyph, piece *piece, left, right fixed) []Glyph {
	if piece.first == piece.end {
		return append(dst, Glyph{ID: piece.mark, X: piece.x.pixels()})
	}
	x := piece.x
	for n := 0; n < piece.end-piece.first && x <= right; n++ {
		i := piece.glyph(n)
		g := p.glyphs[i]
		if g.flags&hidden == 0 && x >= left {
			var moved offset
			if p.rich != nil && p.rich.offsets != nil {
				moved = p.rich.offsets[i]
			}
			dst = append(dst, Glyph{ID: font.GID(g.id), X: (x + fixed(moved.x)).pixels(), Y: fixed(moved.y).pixels()})
		}
		x += fixed(g.advance)
	}
	return dst
}
