package text

import (
	"iter"
	"slices"
	"sort"

	"github.com/compositord/compositord/layout/geom"
)

// Affinity says which neighbour a caret keeps to, where the two are not side by
// side: at a wrap, and where direction changes.
type Affinity uint8

// The affinities.
const (
	Downstream Affinity = iota // the character after the offset
	Upstream                   // the character before it
)

// Position is a place for a caret.
type Position struct {
	Offset   int
	Affinity Affinity
}

// cell is the room of one grapheme on a line.
type cell struct {
	start, end  int
	left, right fixed
	rtl         bool
}

// edge returns the position at the cell's right or left side.
func (c cell) edge(right bool) Position {
	if right != c.rtl {
		return Position{c.end, Upstream}
	}
	return Position{c.start, Downstream}
}

// cells yields the graphemes of a line from left to right, without those behind an
// ellipsis. Spaces that hang are squeezed into the box, so a caret stays in sight.
func (l *Layout) cells(line *Line) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		end := line.end
		if line.ellipsis {
			end = line.drawnEnd
		}
		least, most := min(line.left, 0), max(line.left+line.width, fixedFromUnit(l.width))
		squeezed := func(c cell) bool {
			c.left, c.right = max(least, min(c.left, most)), max(least, min(c.right, most))
			return yield(c)
		}
		for _, piece := range l.pieces(nil, line, end) {
			if !l.p.yieldCells(&piece, squeezed) {
				return
			}
		}
	}
}

func (p *Paragraph) yieldCells(piece *piece, yield func(cell) bool) bool {
	x := piece.x
	for n := 0; n < piece.end-piece.first; {
		first, end := piece.glyph(n), piece.glyph(n)+1
		for first > piece.first && p.glyphs[first].flags&startsGrapheme == 0 {
			first--
		}
		for end < piece.end && p.glyphs[end].flags&startsGrapheme == 0 {
			end++
		}
		c := cell{start: p.offsetOf(first), end: p.offsetOf(end), left: x, rtl: piece.rtl()}
		for _, g := range p.glyphs[first:end] {
			x += piece.advance(g)
		}
		c.right, n = x, n+end-first
		if p.glyphs[first].flags&ligature == 0 {
			if !yield(c) {
				return false
			}
		} else if slices.ContainsFunc(p.splitLigature(c), func(part cell) bool { return !yield(part) }) {
			return false
		}
	}
	return true
}

// splitLigature shares a cell equally among its graphemes.
func (p *Paragraph) splitLigature(whole cell) (parts []cell) {
	for start := whole.start; start < whole.end; {
		end := NextGrapheme(p.text[:whole.end], start)
		parts, start = append(parts, cell{start: start, end: end, rtl: whole.rtl}), end
	}
	if whole.rtl {
		slices.Reverse(parts)
	}
	share := func(i int) fixed { return whole.left + (whole.right-whole.left)*fixed(i)/fixed(len(parts)) }
	for i := range parts {
		parts[i].left, parts[i].right = share(i), share(i+1)
	}
	return parts
}

// LineOf returns the index of the line that holds a position. Text that a clamp
// leaves out counts as on the last line.
func (l *Layout) LineOf(at Position) int {
	i := sort.Search(len(l.Lines)-1, func(i int) bool { return l.Lines[i+1].Start > at.Offset })
	if i > 0 && at.Affinity == Upstream && l.Lines[i-1].End == at.Offset {
		return i - 1
	}
	return i
}

// PositionAt returns the position nearest to a point.
func (l *Layout) PositionAt(point geom.Point) Position {
	line, x := &l.Lines[l.LineAt(point.Y)], fixedFromUnit(point.X)
	at := Position{Offset: line.Start}
	for c := range l.cells(line) {
		if at = c.edge(2*x >= c.left+c.right); x < c.right {
			break
		}
	}
	return at
}

// locate returns where on line a caret stands, and how many cells lie to its left.
// An offset inside a grapheme counts as its start, and one that is not shown as
// the nearest that is.
func (l *Layout) locate(line *Line, at Position) (x fixed, cells int) {
	x = line.left
	best, index := -1, 0
	for c := range l.cells(line) {
		// The wanted neighbour is best, then any cell that holds the offset, and
		// then the last cell before it.
		rank, trailing := c.start, true
		switch {
		case c.end == at.Offset && at.Affinity == Upstream:
			rank = len(l.p.text) + 1
		case c.start <= max(at.Offset, 0) && at.Offset < c.end:
			rank, trailing = len(l.p.text), false
		case c.start > at.Offset:
			rank = -1
		}
		if rank > best {
			if best, x, cells = rank, c.left, index; trailing != c.rtl {
				x, cells = c.right, index+1
			}
		}
		index++
	}
	return x, cells
}

// Caret returns the caret of a position: a rectangle as high as its line, of no width.
func (l *Layout) Caret(at Position) geom.Rect {
	line := &l.Lines[l.LineOf(at)]
	x, _ := l.locate(line, at)
	return geom.Rect{X: x.floor(), Y: line.Top, H: line.Height}
}

// MoveRight returns the position one grapheme to the right on screen, continuing
// on the neighbouring line. At the end of the text it returns at.
func (l *Layout) MoveRight(at Position) Position { return l.move(at, true) }

// MoveLeft is the opposite of [Layout.MoveRight].
func (l *Layout) MoveLeft(at Position) Position { return l.move(at, false) }

func (l *Layout) move(at Position, right bool) Position {
	index := l.LineOf(at)
	_, crossed := l.locate(&l.Lines[index], at)
	if !right {
		crossed--
	}
	for c := range l.cells(&l.Lines[index]) {
		if crossed == 0 {
			return c.edge(right)
		}
		crossed--
	}

	if right != l.p.rtl {
		index++
	} else {
		index--
	}
	if index < 0 || index == len(l.Lines) {
		return at
	}
	entered := l.LineEdge(index, !right)
	if entered.Offset == at.Offset { // both sides of a wrap are one place in the text
		return l.move(entered, right)
	}
	return entered
}

// LineEdge returns the position at the right or left end of a line.
func (l *Layout) LineEdge(line int, right bool) Position {
	at := Position{Offset: l.Lines[line].Start}
	for c := range l.cells(&l.Lines[line]) {
		if at = c.edge(right); !right {
			break
		}
	}
	return at
}

// AppendRangeRects appends the rectangles that the bytes from start to end take on a
// line, from left to right. A range that goes on past a newline has a space for it.
func (l *Layout) AppendRangeRects(dst []geom.Rect, line, start, end int) []geom.Rect {
	on, first := &l.Lines[line], len(dst)
	add := func(left, right fixed) {
		x, edge := left.floor(), right.floor()
		if last := len(dst) - 1; last >= first && dst[last].X.Add(dst[last].W) == x {
			dst[last].W = edge.Sub(dst[last].X)
		} else if edge > x {
			dst = append(dst, geom.Rect{X: x, Y: on.Top, W: edge.Sub(x), H: on.Height})
		}
	}
	withNewline := start <= on.End && on.End < end && !on.ellipsis &&
		int(on.end) < len(l.p.glyphs) && l.p.glyphs[on.end].flags&newline != 0
	if withNewline && l.p.rtl {
		add(on.left-l.p.font.space, on.left)
	}
	for c := range l.cells(on) {
		if start <= c.start && c.start < end {
			add(c.left, c.right)
		}
	}
	if withNewline && !l.p.rtl {
		add(on.left+on.width, on.left+on.width+l.p.font.space)
	}
	return dst
}
