package main

import (
	"slices"

	ui "github.com/compositord/compositord/clientlib"
)

var (
	backdrop = ui.RGB(0x0b0d12)
	panel    = ui.RGB(0x13161d)
	hairline = ui.RGB(0x222733)
	ink      = ui.RGB(0xe8ebf2)
	muted    = ui.RGB(0x8a93a6)
	accent   = ui.RGB(0x7aa2ff)
	gain     = ui.RGB(0x3ddc97)
	loss     = ui.RGB(0xff6b7d)

	card    = ui.Style{}.Background(panel).Border(1, hairline).Radius(12)
	caption = ui.Style{}.FontSize(10.5).FontWeight(600).LetterSpacing(0.6).Color(muted)
)

func faded(c ui.Color, alpha uint8) ui.Color {
	c.A = alpha
	return c
}

func trendColor(s *stock) ui.Color {
	if s.change() < 0 {
		return loss
	}
	return gain
}

// pill shows a stock's change since the opening.
func pill(s *stock) ui.Element {
	c := trendColor(s)
	return ui.Box(ui.Textf("%+.2f%%", 100*s.change())).Center().Size(64, 18).Radius(9).
		FontSize(11.5).FontWeight(600).Color(c).Background(faded(c, 0x24))
}

// chart draws a stock's latest prices as a line over a tinted area.
func chart(s *stock, count int, lineWidth float32) ui.Element {
	prices := s.history[len(s.history)-count:]
	high := slices.Max(prices)
	spread := max(high-slices.Min(prices), 0.01)
	var points []ui.Vec
	for i, price := range prices {
		points = append(points, ui.Vec{X: float32(i), Y: float32((high - price) / spread)})
	}
	last := points[len(points)-1].X
	view := ui.ViewBox{Y: -0.08, W: last, H: 1.16}
	floor := view.Y + view.H
	area := append(slices.Clip(points), ui.Vec{X: last, Y: floor}, ui.Vec{Y: floor})

	c, layer := trendColor(s), ui.Style{}.Absolute().WidthPercent(100).HeightPercent(100).Fit(ui.FitFill)
	return ui.Box(
		ui.Path(ui.Polyline(area), view).Apply(layer).Fill(faded(c, 0x18)),
		ui.Path(ui.Polyline(points), view).Apply(layer).Fill(ui.Transparent).Stroke(lineWidth, c).RoundStroke(),
	)
}
