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

// textLines holds the visible lines of a text. Each is a part of its own, so
// that bringing a line into view leaves the others alone.
type textLines struct {
	layout *text.Layout
	key    linesKey
	// parts holds the lines from number first on, between two columns.
	parts       []draft.Part
	first       int
	left, right int
}

type linesKey struct {
	paragraph *text.Paragraph
	flow      style.Flow
	width     geom.Unit
}

// columnStep rounds the visible part of a long line outwards, so that scrolling
// along it seldom draws it again.
const columnStep = 1024

// draw updates the lines that touch cull, and reports whether that is all the text.
func (l *textLines) draw(d *draft.Draft, nd *node, box *draft.Box, cull image.Rectangle, changed bool) (whole bool) {
	if key := (linesKey{nd.paragraph, nd.style.Text.Flow, box.Content.W}); key != l.key {
		l.key, l.layout = key, nd.paragraph.Layout(&nd.style.Text.Flow, box.Content.W)
	}
	lines, overhang := l.layout.Lines, nd.paragraph.Overhang()
	area := logical(&box.Grid, cull).moved(-box.Content.X, -box.Content.Y)
	first := sort.Search(len(lines), func(i int) bool { return lines[i].Top.Add(lines[i].Height).Add(overhang) >= area.y0 })
	end := max(first, sort.Search(len(lines), func(i int) bool { return lines[i].Top.Sub(overhang) > area.y1 }))

	ink := box.Grid.Snap(geom.Rect{X: box.Content.X.Add(l.layout.Left).Sub(overhang), W: l.layout.Right.Sub(l.layout.Left).Add(overhang).Add(overhang)})
	inkLeft, inkRight := ink.Min.X-snapSlack, ink.Max.X+snapSlack
	left, right := max(cull.Min.X&-columnStep, inkLeft), min((cull.Max.X+columnStep-1)&-columnStep, inkRight)
	if left != l.left || right != l.right {
		l.left, l.right, changed = left, right, true
	}

	had, hadEnd := l.first, l.first+len(l.parts)
	l.keep(d, first, end)
	for i := first; i < end; i++ {
		if changed || i < had || i >= hadEnd {
			d.Line(box, l.layout, i, nd.peek().spanStyles, left, right)
			d.Commit(&l.parts[i-first])
		}
	}
	return end-first == len(lines) && left == inkLeft && right == inkRight
}

// keep makes parts hold the lines from first up to end. New ones are empty.
func (l *textLines) keep(d *draft.Draft, first, end int) {
	for i := range l.parts {
		if line := l.first + i; line < first || line >= end {
			d.Commit(&l.parts[i])
		}
	}
	from, to := max(first, l.first), min(end, l.first+len(l.parts))
	if from >= to {
		from, to = first, first
		l.parts = l.parts[:0]
	} else {
		l.parts = slices.Delete(l.parts[:to-l.first], 0, from-l.first)
	}
	l.parts = slices.Insert(l.parts, 0, make([]draft.Part, from-first)...)
	l.parts, l.first = append(l.parts, make([]draft.Part, end-to)...), first
}
