package main

import (
	"cmp"
	"slices"

	ui "github.com/compositord/compositord/clientlib"
)

// watchlist is the window. Each part that changes by itself is a view of its own,
// so a trade renders one row, and this view renders only when the order changes.
type watchlist struct {
	ui.Base
	rows     []*row
	breadth  breadth
	detail   detail
	sortedBy *column
	reversed bool
}

func newWatchlist(stocks []*stock) *watchlist {
	w := &watchlist{sortedBy: &columns[0]}
	for _, s := range stocks {
		w.rows = append(w.rows, &row{stock: s, list: w})
	}
	w.breadth.stocks, w.detail.row = stocks, w.rows[0]
	return w
}

// traded notifies the views that show r's stock.
func (w *watchlist) traded(r *row) {
	r.Notify()
	w.breadth.Notify()
	if r == w.detail.row {
		w.detail.Notify()
	}
}

func (w *watchlist) choose(r *row) {
	w.detail.row.Notify()
	w.detail.row = r
	w.detail.Notify()
}

func (w *watchlist) sortBy(c *column) {
	w.sortedBy, w.reversed = c, c == w.sortedBy && !w.reversed
	slices.SortStableFunc(w.rows, func(a, b *row) int { return c.compare(a.stock, b.stock) })
	if w.reversed {
		slices.Reverse(w.rows)
	}
}

func (w *watchlist) Render() ui.Child {
	half := len(w.rows) / 2
	return ui.Column(
		ui.Row(
			ui.Text("Watchlist").FontSize(20).FontWeight(700).LetterSpacing(-0.3),
			ui.Row(ui.Box().Size(6, 6).Radius(3).Background(gain), ui.Text("LIVE").Apply(caption).Color(gain)).
				Align(ui.Center).Gap(6).PaddingX(9).Height(20).Radius(10).Background(faded(gain, 0x1c)),
			ui.Text("Simulated prices").Color(muted),
			ui.Spacer(),
			&w.breadth,
		).Align(ui.Center).Gap(12).Height(30).PaddingX(4).Shrink(0),
		&w.detail,
		ui.Row(w.table(w.rows[:half]), w.table(w.rows[half:])).Gap(12).Flex(1),
	).Padding(16).Gap(12).Background(backdrop).Color(ink).FontFamily("Inter, sans-serif").FontSize(13).TabularNums().NoWrap()
}

func (w *watchlist) table(rows []*row) ui.Child {
	var headings []ui.Child
	for i := range columns {
		headings = append(headings, w.heading(&columns[i]))
	}
	return ui.Column(
		ui.Row(headings...).Apply(line).Height(32).BorderBottom(1, hairline).PaddingX(16),
		ui.Column(ui.Children(rows)...).Padding(6).Flex(1),
	).Apply(card).Flex(1).Clip()
}

func (w *watchlist) heading(c *column) ui.Child {
	arrow, color := "", muted
	if c == w.sortedBy {
		if arrow, color = " ↑", accent; c.highestFirst != w.reversed {
			arrow = " ↓"
		}
	}
	title := ui.Text(c.title + arrow).Apply(caption).Apply(c.cell).Color(color)
	if c.compare == nil {
		return title
	}
	return title.PaddingY(8).Hover(ui.Style{}.Color(ink)).OnClick(func() { w.sortBy(c) })
}

// column is what a heading and the cells below it share.
type column struct {
	title        string
	cell         ui.Style
	show         func(*stock) ui.Element
	compare      func(a, b *stock) int // nil if it cannot be sorted by
	highestFirst bool
}

var (
	line    = ui.Style{}.Align(ui.Center).Gap(14).Shrink(0)
	columns = []column{{
		title: "SYMBOL", cell: ui.Style{}.Width(66),
		show:    func(s *stock) ui.Element { return ui.Text(s.symbol).FontWeight(600) },
		compare: func(a, b *stock) int { return cmp.Compare(a.symbol, b.symbol) },
	}, {
		title: "NAME", cell: ui.Style{}.Flex(1).Ellipsis(),
		show: func(s *stock) ui.Element { return ui.Text(s.name).Color(muted) },
	}, {
		title: "TREND", cell: ui.Style{}.Width(116),
		show: func(s *stock) ui.Element { return chart(s, 40, 1.25).Height(18) },
	}, {
		title: "PRICE", cell: ui.Style{}.Width(66).TextAlign(ui.TextRight), highestFirst: true,
		show:    func(s *stock) ui.Element { return ui.Textf("%.2f", s.price()).FontWeight(500) },
		compare: func(a, b *stock) int { return cmp.Compare(b.price(), a.price()) },
	}, {
		title: "CHANGE", cell: ui.Style{}.Width(64).TextAlign(ui.TextRight), highestFirst: true,
		show:    pill,
		compare: func(a, b *stock) int { return cmp.Compare(b.change(), a.change()) },
	}}
)

type row struct {
	ui.Base
	*stock
	list *watchlist
}

func (r *row) Render() ui.Child {
	state := ui.Style{}.Hover(ui.Style{}.Background(faded(ink, 0x0c)))
	if r == r.list.detail.row {
		state = ui.Style{}.Background(faded(accent, 0x22))
	}
	return ui.Row(ui.Each(columns, func(c column) ui.Element { return c.show(r.stock).Apply(c.cell) })...).
		Apply(line).Flex(1).MinHeight(20).PaddingX(10).Radius(6).Apply(state).OnClick(func() { r.list.choose(r) })
}

// breadth shows how many stocks are up and down.
type breadth struct {
	ui.Base
	stocks []*stock
}

func (b *breadth) Render() ui.Child {
	down := 0
	for _, s := range b.stocks {
		if s.change() < 0 {
			down++
		}
	}
	up := len(b.stocks) - down
	bar := func(count int, c ui.Color) ui.Child { return ui.Box().Flex(float32(count)).Radius(2).Background(c) }
	return ui.Row(
		ui.Textf("%d up", up).Color(gain),
		ui.Row(bar(up, gain), bar(down, loss)).Size(160, 4).Gap(3),
		ui.Textf("%d down", down).Color(loss).Width(60),
	).Align(ui.Center).Gap(10).FontSize(12).FontWeight(500)
}

// detail shows the chosen stock.
type detail struct {
	ui.Base
	row *row
}

func (d *detail) Render() ui.Child {
	s := d.row.stock
	figure := func(title string, value float64) ui.Child {
		return ui.Row(ui.Text(title).Apply(caption), ui.Textf("%.2f", value).FontWeight(500)).
			Justify(ui.SpaceBetween).Align(ui.Baseline)
	}
	return ui.Row(
		ui.Column(
			ui.Rich(ui.Text(s.symbol).Bold(), ui.Text("   "+s.name).Color(muted)).FontSize(14),
			ui.Textf("%.2f", s.price()).FontSize(38).FontWeight(600).LetterSpacing(-1),
			ui.Row(pill(s), ui.Textf("%+.2f today", s.price()-s.open).Color(muted)).Align(ui.Center).Gap(8),
		).Width(220).Justify(ui.SpaceBetween),
		chart(s, historyLength, 2).Flex(1),
		ui.Column(figure("OPEN", s.open), figure("HIGH", slices.Max(s.history)), figure("LOW", slices.Min(s.history))).
			Width(140).PaddingLeft(24).BorderLeft(1, hairline).Justify(ui.SpaceAround),
	).Apply(card).Height(132).Shrink(0).PaddingX(20).PaddingY(16).Gap(24)
}
