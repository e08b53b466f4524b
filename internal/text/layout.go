package text

import (
	"sort"

	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// Layout is a paragraph set in lines. It is immutable and safe for concurrent use.
// Positions are from the top left corner of the content box.
type Layout struct {
	Lines       []Line    // at least one
	Left, Right geom.Unit // the extent of all lines, which may overflow the box

	p     *Paragraph
	tabs  tabStops
	width geom.Unit
	one   [1]Line
}

// Line is a line box.
type Line struct {
	Top, Height, Baseline geom.Unit // from the paragraph's top
	// Start and End are offsets. They include trailing spaces and what an ellipsis
	// hides of this line, but no newline.
	Start, End int

	left, width fixed // with an ellipsis or a hyphen, without blanks that hang
	// Indices of glyphs: the first, the end without trailing blanks, the end of
	// those drawn, and the end.
	first, inkEnd, drawnEnd, end int32
	clamped                      bool // lines after this one are left out
	ellipsis, hyphen             bool
}

// edges returns the left and right edges of what the line shows.
func (l *Line) edges() (left, right geom.Unit) { return l.left.floor(), (l.left + l.width).ceil() }

// Layout sets p in a box of a given width, in the lines that [Paragraph.Measure]
// counted. With [geom.Max], lines are aligned within the widest.
func (p *Paragraph) Layout(flow *style.Flow, width geom.Unit) *Layout {
	w := newWrapper(p, flow, width)
	l := &Layout{p: p, tabs: w.tabs, width: max(width, 0), Left: geom.Max, Right: -geom.Max}
	l.Lines = l.one[:0]
	var widest fixed
	for line := (Line{}); w.next(&line); {
		if line.clamped || flow.Overflow == style.TextEllipsis && line.width > w.limit {
			l.truncate(&line, w.limit)
		}
		widest = max(widest, line.width)
		l.Lines = append(l.Lines, line)
	}
	if w.limit == unbounded {
		l.width = widest.ceil()
	}
	for i := range l.Lines {
		line := &l.Lines[i]
		line.left = align(flow.Align, p.rtl, fixedFromUnit(l.width)-line.width)
		left, right := line.edges()
		l.Left, l.Right = min(l.Left, left), max(l.Right, right)
	}
	return l
}

// align returns the left edge of a line that leaves room free. A line that
// overflows does so at its end.
func align(alignment style.TextAlign, rtl bool, room fixed) fixed {
	if room < 0 {
		alignment = style.TextStart
	}
	switch {
	case alignment == style.TextCenter:
		return room / 2
	case alignment == style.TextRight, alignment == style.TextStart && rtl, alignment == style.TextEnd && !rtl:
		return room
	default:
		return 0
	}
}

// truncate drops graphemes from the logical end of a line until an ellipsis fits.
// As in CSS, the first one stays.
func (l *Layout) truncate(line *Line, limit fixed) {
	glyphs, ellipsis := l.p.glyphs, l.p.font.ellipsisWidth()
	var x, kept fixed
	end := line.first
	for i := line.first; i < line.inkEnd; {
		x += l.tabs.advance(glyphs[i], x)
		if i++; i < line.inkEnd && glyphs[i].flags&startsGrapheme == 0 {
			continue
		}
		if x+ellipsis > limit && end > line.first {
			break
		}
		end, kept = i, x
	}
	line.inkEnd, line.drawnEnd, line.width = end, end, kept+ellipsis
	line.ellipsis, line.hyphen = true, false
}

// Paragraph returns the paragraph that was laid out.
func (l *Layout) Paragraph() *Paragraph { return l.p }

// LineAt returns the index of the line nearest to y.
func (l *Layout) LineAt(y geom.Unit) int {
	return sort.Search(len(l.Lines)-1, func(i int) bool { return l.Lines[i+1].Top > y })
}
