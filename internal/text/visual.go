package text

import (
	"slices"

	"github.com/go-text/typesetting/font"
)

// piece is a stretch of one run on one line. A tab is a piece of its own, and so
// is an ellipsis or a soft hyphen's mark, which has none of the paragraph's glyphs.
type piece struct {
	run        *run
	first, end int
	x, width   fixed
	level      uint8
	mark       font.GID // drawn if there are no glyphs
}

func (p *piece) rtl() bool { return p.level&1 != 0 }

// glyph returns the index of the piece's nth glyph from the left.
func (p *piece) glyph(n int) int {
	if p.rtl() {
		return p.end - 1 - n
	}
	return p.first + n
}

// advance returns the width of one of the piece's glyphs.
func (p *piece) advance(g glyph) fixed {
	if g.flags&tab != 0 {
		return p.width
	}
	return fixed(g.advance)
}

// pieces places the glyphs of line that come before end, and its mark, from
// left to right. It reuses the memory of pieces.
func (l *Layout) pieces(pieces []piece, line *Line, end int32) []piece {
	p, runs := l.p, l.p.runs()
	var base uint8
	if p.rtl {
		base = 1
	}
	pieces = pieces[:0]
	var x fixed
	for i, r := int(line.first), p.runAt(int(line.first)); i < int(end); {
		if r+1 < len(runs) && int(runs[r+1].first) == i {
			r++
		}
		next := piece{run: &runs[r], first: i, end: int(end), level: base} // trailing blanks take the base level
		if i < int(line.inkEnd) {
			next.end, next.level = int(line.inkEnd), runs[r].level
		}
		if r+1 < len(runs) {
			next.end = min(next.end, int(runs[r+1].first))
		}
		if p.glyphs[i].flags&tab != 0 {
			next.width = l.tabs.advance(p.glyphs[i], x)
			i++
		} else {
			for ; i < next.end && p.glyphs[i].flags&tab == 0; i++ {
				next.width += fixed(p.glyphs[i].advance)
			}
		}
		next.end = i
		x += next.width
		pieces = append(pieces, next)
	}
	switch {
	case line.ellipsis:
		r := &p.font.ellipsis
		pieces = append(pieces, piece{run: r, width: p.font.ellipsisWidth(), level: base, mark: r.face.Metrics().Ellipsis.ID})
		x += p.font.ellipsisWidth()
	case line.hyphen:
		r := &runs[p.runAt(int(line.end)-1)]
		pieces = append(pieces, piece{run: r, width: r.hyphenWidth(), level: r.level, mark: r.face.Metrics().Hyphen.ID})
		x += r.hyphenWidth()
	}

	reorder(pieces)
	left := line.left
	if p.rtl {
		left += line.width - x // blanks hang to the left
	}
	for i := range pieces {
		pieces[i].x = left
		left += pieces[i].width
	}
	return pieces
}

// reorder turns logical order into visual order (UAX #9, rule L2).
func reorder(pieces []piece) {
	var highest uint8
	for i := range pieces {
		highest = max(highest, pieces[i].level)
	}
	for level := highest; level > 0; level-- {
		for i := 0; i < len(pieces); i++ {
			start := i
			for i < len(pieces) && pieces[i].level >= level {
				i++
			}
			slices.Reverse(pieces[start:i])
		}
	}
}
