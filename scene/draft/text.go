package draft

import (
	"image"
	"math"

	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

// Line draws one line of a box's text, as far as it lies between the columns
// left and right. spans holds the style of each of the paragraph's spans.
func (d *Draft) Line(b *Box, lines *text.Layout, index int, spans []*style.Style, left, right int) {
	scale := b.Grid.Scale.Factor()
	x := b.Grid.X(b.Content.X)
	baseline := b.Grid.Y(b.Content.Y.Add(lines.Lines[index].Baseline))
	runs := lines.Runs(index, &d.line)

	styleOf := func(run *text.Run) *style.Style {
		if run.Span < 0 {
			return b.Style
		}
		return spans[run.Span]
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
	for i := range runs {
		decorate(&runs[i], style.Underline, runs[i].UnderlineOffset)
	}
	visible := image.Rect(left, -display.Far, right, display.Far)
	for i := range runs {
		color := styleOf(&runs[i]).Text.Color
		if ink := d.Theme.Resolve(color, color); ink.A > 0 {
			d.addPlaced(d.Atlas.PlaceRun(d.placed, &runs[i], x, baseline, scale, ink, visible))
		}
	}
	for i := range runs {
		decorate(&runs[i], style.LineThrough, runs[i].StrikeOffset)
	}
}
