package draft

import (
	"cmp"
	"image"
	"math"

	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

// Text is a paragraph as it is drawn in a box's content.
type Text struct {
	Layout *text.Layout
	Top    geom.Unit
	// Spans holds the style of each of the paragraph's spans.
	Spans []*style.Style
	Marks Marks
}

// Marks is the byte ranges of a paragraph that the user is working on.
type Marks struct{ SelectionStart, SelectionEnd, ComposeStart, ComposeEnd int }

// selectionColor suits light and dark backgrounds alike.
var selectionColor = style.RGBA(0x3b82f659)

// mark fills the pixels that some bytes take on a line: all, or if underlined the lowest.
func (d *Draft) mark(b *Box, t *Text, line, start, end int, color style.Color, underlined bool) {
	if start >= end {
		return
	}
	grid := b.Grid.At(b.Content.X, b.Content.Y.Add(t.Top))
	d.rects = t.Layout.AppendRangeRects(d.rects[:0], line, start, end)
	for _, logical := range d.rects {
		r := grid.Snap(logical)
		if underlined {
			r.Min.Y = r.Max.Y - grid.Scale.Line(geom.Px)
		}
		d.Fill(r, d.color(b, color))
	}
}

// Line draws one line of a text, as far as it lies between the columns left and right.
func (d *Draft) Line(b *Box, t *Text, index, left, right int) {
	scale := b.Grid.Scale.Factor()
	x := b.Grid.X(b.Content.X)
	baseline := b.Grid.Y(b.Content.Y.Add(t.Top).Add(t.Layout.Lines[index].Baseline))
	column := func(pixel int) geom.Unit { return b.Grid.Logical(image.Pt(pixel, 0)).X.Sub(b.Content.X) }
	runs := t.Layout.RunsBetween(index, column(left-2), column(right+2), &d.line)

	styleOf := func(run *text.Run) *style.Style {
		if run.Span < 0 {
			return b.Style
		}
		return t.Spans[run.Span]
	}
	// band fills the width of a run, from top down by height.
	band := func(run *text.Run, top, height int, color display.Color) {
		column := func(logical float32) int { return display.Pixel(math.Round(x + float64(logical)*scale)) }
		d.Fill(image.Rect(column(run.X), baseline+top, column(run.X+run.Width), baseline+top+height), color)
	}
	decorate := func(run *text.Run, line style.Decoration, offset float32) {
		if s := &styleOf(run).Text; s.Decoration&line != 0 {
			thickness := b.Grid.Scale.Line(max(geom.FromPx(float64(run.LineThickness)), 1))
			band(run, b.pixels(offset), thickness, d.Theme.Resolve(s.DecorationColor, s.Color))
		}
	}

	for i := range runs {
		if run := &runs[i]; run.Span >= 0 {
			s := styleOf(run)
			band(run, -b.pixels(run.Ascent), b.pixels(run.Ascent)+b.pixels(run.Descent), d.Theme.Resolve(s.Paint.Background, s.Text.Color))
		}
	}
	d.mark(b, t, index, t.Marks.SelectionStart, t.Marks.SelectionEnd, cmp.Or(b.Style.Input.SelectionColor, selectionColor), false)
	d.mark(b, t, index, t.Marks.ComposeStart, t.Marks.ComposeEnd, style.CurrentColor, true)
	for i := range runs {
		decorate(&runs[i], style.Underline, runs[i].UnderlineOffset)
	}
	sight := b.Grid.sight(image.Rect(left, -display.Far, right, display.Far))
	for i := range runs {
		color := styleOf(&runs[i]).Text.Color
		if ink := d.Theme.Resolve(color, color); ink.A > 0 {
			d.addPlaced(d.Atlas.PlaceRun(d.placed, &runs[i], x, baseline, scale, ink, sight))
		}
	}
	for i := range runs {
		decorate(&runs[i], style.LineThrough, runs[i].StrikeOffset)
	}
}
