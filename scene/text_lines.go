package scene

import (
	"image"
	"slices"
	"sort"

	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/scene/draft"
)

// strip holds a stretch of a long sequence: the items from number first on.
type strip[T any] struct {
	items []T
	first int
}

// keep moves the stretch to run from first up to end. Items that leave it go to
// drop, and new ones are zero.
func (s *strip[T]) keep(first, end int, drop func(*T)) {
	if first == s.first && end-first == len(s.items) {
		return
	}
	for i := range s.items {
		if number := s.first + i; number < first || number >= end {
			drop(&s.items[i])
		}
	}
	from, to := max(first, s.first), min(end, s.first+len(s.items))
	if from >= to {
		from, to, s.first = first, first, first
	}
	s.items = slices.Delete(s.items[:to-s.first], 0, from-s.first)
	s.items = slices.Insert(s.items, 0, make([]T, from-first)...)
	s.items, s.first = append(s.items, make([]T, end-to)...), first
}

// keepBlocks makes a view hold the paragraphs from first up to end.
func (v *view) keepBlocks(d *draft.Draft, first, end int) {
	v.blocks.keep(first, end, func(l *textLines) { l.parts.keep(0, 0, d.Commit) })
}

// textLines holds the visible lines of a paragraph. Each is a part of its own,
// so that bringing a line into view leaves the others alone.
type textLines struct {
	parts strip[draft.Part]
	// The parts are drawn between these columns.
	left, right int

	layout *text.Layout
	key    linesKey
}

type linesKey struct {
	paragraph *text.Paragraph
	flow      style.Flow
	width     geom.Unit
}

// layOut returns the lines of a text node.
func (l *textLines) layOut(nd *node, width geom.Unit) *text.Layout {
	if key := (linesKey{nd.paragraph, nd.style.Text.Flow, width}); key != l.key {
		l.key, l.layout = key, nd.paragraph.Layout(&nd.style.Text.Flow, width)
	}
	return l.layout
}

// columnStep rounds the visible part of a long line outwards, so that scrolling
// along it seldom draws it again.
const columnStep = 1024

// columnMargin is added first. Without it, the overhang of every label near the
// window's edge would be out of sight, and the label visited at each scroll step.
const columnMargin = columnStep / 4

// draw updates the lines that touch cull, and reports whether that is all the text.
func (l *textLines) draw(d *draft.Draft, box *draft.Box, t *draft.Text, cull image.Rectangle, changed bool) (whole bool) {
	lines, overhang := t.Layout.Lines, t.Layout.Paragraph().Overhang()
	area := logical(&box.Grid, cull).moved(-box.Content.X, -box.Content.Y.Add(t.Top))
	first := sort.Search(len(lines), func(i int) bool { return lines[i].Top.Add(lines[i].Height).Add(overhang) >= area.y0 })
	end := max(first, sort.Search(len(lines), func(i int) bool { return lines[i].Top.Sub(overhang) > area.y1 }))

	from, to := t.Layout.Left.Sub(overhang), t.Layout.Right.Add(overhang)
	ink := box.Grid.Snap(geom.Rect{X: box.Content.X.Add(from), W: to.Sub(from)})
	inkLeft, inkRight := ink.Min.X-snapSlack, ink.Max.X+snapSlack
	left, right := max((cull.Min.X-columnMargin)&-columnStep, inkLeft), min((cull.Max.X+columnMargin+columnStep-1)&-columnStep, inkRight)
	if left != l.left || right != l.right {
		l.left, l.right, changed = left, right, true
	}

	had, hadEnd := l.parts.first, l.parts.first+len(l.parts.items)
	l.parts.keep(first, end, d.Commit)
	for i := first; i < end; i++ {
		if changed || i < had || i >= hadEnd {
			d.Line(box, t, i, left, right)
			d.Commit(&l.parts.items[i-first])
		}
	}
	return end-first == len(lines) && left == inkLeft && right == inkRight
}
