package main

import (
	"fmt"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
	"github.com/compositord/compositord/clientlib/widget"
)

// detail is the pane about one stock. Its chart is a view of its own, so that reading
// the chart with the pointer renders nothing else.
type detail struct {
	ui.Base
	stock  *stock
	chart  *chart
	onStar func()
}

func newDetail(s *stock, onStar func()) *detail {
	return &detail{stock: s, chart: &chart{stock: s}, onStar: onStar}
}

func (d *detail) show(s *stock) {
	ui.Set(d, &d.stock, s)
	ui.Set(d.chart, &d.chart.stock, s)
}

func (d *detail) traded(s *stock) {
	if s == d.stock {
		d.Notify()
		d.chart.Notify()
	}
}

func (d *detail) Render() ui.Child {
	s := d.stock
	return ui.Column(
		ui.Row(
			widget.Heading(s.symbol), ui.Text(s.name).Color(theme.Muted).Ellipsis().Grow(1),
			widget.Button{Label: "Star", Icon: icon.Star, HideLabel: true, Kind: widget.Flat, Pressed: &s.starred, OnClick: d.onStar},
		).Height(barHeight).Shrink(0).Gap(theme.Snug).Align(ui.Center),
		ui.Column(
			ui.Row(
				ui.Text(money(s.price)).Apply(theme.Display).Name("price").Grow(1),
				ui.Text(signed(s.price-s.open)).Color(ink(s.change())).FontWeight(500), pill(s.change()),
			).Gap(theme.Snug).Align(ui.Center),
			d.chart,
			ui.Grid(
				figure("Open", money(s.open)), figure("Low", money(s.low)), figure("High", money(s.high)),
				figure("Volume", grouped(s.volume)), figure("Trades", grouped(s.trades)), figure("Sector", s.sector),
			).Columns("repeat(3, minmax(0, 1fr))").Gap(12).Padding(14).Apply(theme.Card),
			tape(s),
		).Flex(1).Gap(theme.Roomy).PaddingBottom(12).Clip(),
	).Width(400).Shrink(0).PaddingX(20).BorderLeft(1, theme.Border).TabularNums().Role(ui.RoleGroup).Label("Details")
}

func figure(name, value string) ui.Child {
	return ui.Column(widget.Caption(name), ui.Text(value).FontWeight(500).Ellipsis()).Gap(2)
}

// tape lists the last trades.
func tape(s *stock) ui.Child {
	line := func(at, shares, price ui.Element) ui.Element {
		return ui.Row(at.Grow(1), shares.Width(90).TextAlign(ui.TextEnd), price.Width(90).TextAlign(ui.TextEnd)).Height(24).Align(ui.Center)
	}
	lines := []ui.Child{line(widget.Caption("Last trades"), widget.Caption("Shares"), widget.Caption("Price")).BorderBottom(1, theme.Border).MarginBottom(theme.Tight)}
	for i, t := range s.tape[:tapeLength-1] {
		at := time.Time{}.Add(9*time.Hour + 30*time.Minute + t.at).Format("15:04:05.00")
		lines = append(lines, line(ui.Text(at).Color(theme.Muted), ui.Text(grouped(t.shares)), ui.Text(money(t.price)).Color(ink(t.price-s.tape[i+1].price))))
	}
	return ui.Column(lines...).Shrink(0).FontSize(13)
}

// chart draws a stock's last minutes.
type chart struct {
	ui.Base
	stock *stock
}

func (c *chart) Render() ui.Child {
	s := c.stock
	return widget.Chart{
		Label: "Price of " + s.symbol, Filled: true, Format: money,
		Series: []widget.Series{{Values: s.recent.prices, Color: ink(s.change())}},
		FormatX: func(index int) string {
			if ago := chartSpan - time.Duration(index)*chartStep; ago > 0 {
				return fmt.Sprintf("−%g s", ago.Seconds())
			}
			return "now"
		},
	}
}
