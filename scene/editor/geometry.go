package editor

import (
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/layout/geom"
)

// CaretWidth is the room that is kept to the right of every line for the caret.
const CaretWidth = geom.Px

// Measure returns the size that the editor asks for in a width, which may be [geom.Max]
// or 0. Like a field in HTML, it is 20 digits wide whatever its text, or less if it must
// be. It is one line high, or if multi-line as high as its text at that width.
func (e *Editor) Measure(width geom.Unit) text.Metrics {
	m := e.sample
	natural := m.Size.W.Add(CaretWidth)
	m.Size.W = max(0, min(natural, width))
	if width <= 0 || width >= geom.Max {
		width = natural
	}
	height := e.heightAt(width)
	m.LastBaseline, m.Size.H = m.Baseline.Add(height.Sub(m.Size.H)), height
	return m
}

func (e *Editor) heightAt(width geom.Unit) geom.Unit {
	if !e.config.Multiline {
		return e.sample.Size.H
	}
	if p := e.shownPlaceholder(); p != nil {
		flow := e.flow()
		return p.shaped.Measure(&flow, room(width)).Size.H
	}
	return geom.Saturate(e.doc.totals[e.index(width)].height)
}

// SetWidth sets the width of the content box. It does no work itself.
func (e *Editor) SetWidth(width geom.Unit) { e.width = min(width, geom.Max-1) }

// Size returns the size of the text as laid out, with room for the caret.
func (e *Editor) Size() geom.Size {
	return geom.Size{W: e.doc.totals[e.index(e.width)].widest.Add(CaretWidth), H: e.heightAt(e.width)}
}

// Block is a paragraph to be drawn. Its offsets are in the text that Layout shows.
type Block struct {
	Top    geom.Unit
	Layout *text.Layout // the same pointer for as long as it is unchanged
	// The end is one past the text's if the newline is selected.
	SelectionStart, SelectionEnd int
	ComposeStart, ComposeEnd     int
	Placeholder                  bool
}

// BlockRange returns the indices of the blocks from the one nearest to top, up to
// and including the one nearest to just above bottom. There is at least one.
func (e *Editor) BlockRange(top, bottom geom.Unit) (first, end int) {
	return e.paragraphAt(top).index, e.paragraphAt(max(top, bottom.Sub(1))).index + 1
}

// Block returns a block from [Editor.BlockRange].
func (e *Editor) Block(i int) Block {
	if p := e.shownPlaceholder(); p != nil {
		layout := p.layOut(e.flow(), room(e.width))
		return Block{Top: e.topOf(e.doc.first(0), layout), Layout: layout, Placeholder: true}
	}
	s := e.doc.nth(i)
	b := Block{Layout: e.layoutOf(s)}
	b.Top = e.topOf(s, b.Layout)
	if selected := e.selected(); max(selected.start, s.start) < min(selected.end, s.end()+1) {
		b.SelectionStart, b.SelectionEnd = e.toShown(s, max(selected.start, s.start)), e.toShown(s, min(selected.end, s.end()))
		if selected.end > s.end() {
			b.SelectionEnd++
		}
	}
	if e.composesIn(s) {
		b.ComposeStart = e.toShown(s, e.caret)
		b.ComposeEnd = b.ComposeStart + e.shownLength(e.composing)
	}
	return b
}

// Overhang returns a bound on how far any ink lies outside the lines of the blocks.
func (e *Editor) Overhang() geom.Unit {
	overhang := e.doc.totals[e.index(e.width)].overhang
	if p := e.shownPlaceholder(); p != nil {
		overhang = p.shaped.Overhang()
	}
	if !e.config.Multiline { // where a taller font does not make the line taller
		overhang = overhang.Add(max(0, e.Block(0).Layout.Lines[0].Height.Sub(e.sample.Size.H)))
	}
	return overhang
}

// Caret returns the caret: a rectangle as high as its line, of no width.
func (e *Editor) Caret() geom.Rect {
	s, layout, at := e.caretInLayout()
	caret := layout.Caret(at)
	if !e.config.Multiline {
		return geom.Rect{X: caret.X, H: e.sample.Size.H}
	}
	caret.Y = caret.Y.Add(e.topOf(s, layout))
	return caret
}

// topOf returns where a paragraph is drawn. On one line, the baseline stays put when
// a taller font is needed.
func (e *Editor) topOf(s spot, layout *text.Layout) geom.Unit {
	if !e.config.Multiline {
		return e.sample.Baseline.Sub(layout.Lines[0].Baseline)
	}
	slot, c := e.index(e.width), &e.doc.chunks[s.chunk]
	top := c.tops[slot]
	for i := range s.index - c.first {
		top += int64(c.paragraphs[i].sizes[slot].H)
	}
	return geom.Saturate(top)
}

// paragraphAt returns the paragraph nearest to y.
func (e *Editor) paragraphAt(y geom.Unit) spot {
	slot := e.index(e.width)
	s := e.doc.find(func(c *chunk) bool { return c.tops[slot] > int64(y) })
	for top := e.doc.chunks[s.chunk].tops[slot]; s.index+1 < e.doc.count; s = e.doc.after(s) {
		if top += int64(s.sizes[slot].H); top > int64(y) {
			break
		}
	}
	return s
}

// positionAt returns the place in the text nearest to a point, when nothing is being composed.
func (e *Editor) positionAt(point geom.Point) text.Position {
	s := e.paragraphAt(point.Y)
	layout := e.layoutOf(s)
	point.Y = point.Y.Sub(e.topOf(s, layout))
	return e.fromShown(s, layout.PositionAt(point))
}
