package main

import (
	"context"
	"slices"
	"strings"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
	"github.com/compositord/compositord/clientlib/widget"
)

// terminal is the window: a sidebar and a watchlist, beside the views that change by themselves.
// It is never rendered for a tick.
type terminal struct {
	ui.Base
	stocks []*stock
	ticks  <-chan tick

	groups []*group
	group  *group
	search string
	shown  []*stock // of the group, those that the search finds

	sort                widget.Sort
	sorts               int // that time has asked for
	pickedGroup, picked widget.Selection
	table, field        ui.Ref
	detail              *detail
	status              *status
}

// group is an entry of the sidebar.
type group struct {
	name string
	icon *icon.Icon
	has  func(*stock) bool
}

var sectorIcons = map[string]*icon.Icon{
	"Technology": icon.New("chip", "M4 4h8v8H4zM6.5 1.5V4M9.5 1.5V4M6.5 12v2.5M9.5 12v2.5M1.5 6.5H4M1.5 9.5H4M12 6.5h2.5M12 9.5h2.5"),
	"Finance":    icon.New("bank", "M2 6l6-4 6 4zM4 8.5v3M8 8.5v3M12 8.5v3M2 14h12"),
	"Health":     icon.New("pulse", "M1.5 8.5h3l2-5.5 3 10 2-4.5h3"),
	"Energy":     icon.New("bolt", "M9 1.5L3 9h4.5L7 14.5 13 7H8.5z"),
	"Industry":   icon.New("factory", "M2 14V6l4 2.5V6l4 2.5V2h4v12z"),
	"Consumer":   icon.New("bag", "M3.5 5h9l1 9h-11zM5.5 7V4a2.5 2.5 0 0 1 5 0v3"),
}

func newTerminal(stocks []*stock, ticks <-chan tick) *terminal {
	t := &terminal{stocks: stocks, ticks: ticks, status: &status{}, groups: []*group{
		{"All symbols", icon.Table, func(*stock) bool { return true }},
		{"Starred", icon.Star, func(s *stock) bool { return s.starred }},
	}}
	for _, sector := range sectors {
		t.groups = append(t.groups, &group{sector.name, sectorIcons[sector.name], func(s *stock) bool { return s.sector == sector.name }})
	}
	t.detail = newDetail(stocks[0], func() { t.filter(); t.Notify() })
	t.pickedGroup.Set(t.groups[0])
	t.picked.Set(stocks[0])
	t.group = t.groups[0]
	t.filter()
	return t
}

func (t *terminal) Mount(ctx context.Context) { go ui.Feed(ctx, t, t.ticks, t.apply) }

// apply notifies only what shows a stock that traded.
func (t *terminal) apply(ticks []tick) (changed bool) {
	for _, tick := range ticks {
		s := t.stocks[tick.stock]
		s.record(tick)
		t.table.NotifyRow(s)
		t.detail.traded(s)
	}
	t.status.ticks += len(ticks)
	return false
}

func (t *terminal) filter() {
	search := strings.ToLower(strings.TrimSpace(t.search))
	t.shown = slices.DeleteFunc(slices.Clone(t.stocks), func(s *stock) bool {
		return !t.group.has(s) || !strings.Contains(strings.ToLower(s.symbol+" "+s.name), search)
	})
}

// refilter shows another set of stocks, from its top.
func (t *terminal) refilter() {
	t.filter()
	t.table.ScrollToRow(0, ui.Jump)
}

func (t *terminal) Render() ui.Child {
	return widget.Page(
		ui.Row(t.sidebar(), t.watchlist(), t.detail).Flex(1),
		t.status,
	).WindowShortcut("ctrl+f", t.field.Focus)
}

func (t *terminal) sidebar() ui.Child {
	scheme := func(label string, glyph *icon.Icon, scheme ui.Scheme) ui.Child {
		return widget.Button{Label: label, Icon: glyph, HideLabel: true, Kind: widget.Flat, OnClick: func() {
			t.Surface().Configure(func(w *ui.Window) { w.Scheme = scheme })
		}}
	}
	logo := ui.Box(icon.Chart).Size(26, 26).Center().Radius(theme.ControlRadius).Background(theme.Accent).Color(theme.OnAccent)
	return ui.Column(
		ui.Row(logo, widget.Heading("Market")).Height(barHeight).Shrink(0).PaddingX(10).Gap(10).Align(ui.Center),
		widget.List[*group]{
			Label: "Groups", Items: t.groups, RowHeight: 34, Selection: &t.pickedGroup,
			Key: func(g *group) any { return g }, Name: func(g *group) string { return g.name }, Row: t.entry,
			OnSelect: func(g *group) { t.group = g; t.refilter() },
		},
		ui.Row(
			widget.Caption("Appearance").Grow(1), scheme("Light", icon.Sun, ui.SchemeLight), scheme("Dark", icon.Moon, ui.SchemeDark),
		).Align(ui.Center).PaddingLeft(14).PaddingRight(theme.Tight).PaddingY(theme.Snug),
	).Width(208).Shrink(0).PaddingX(theme.Tight).Background(theme.Sunken).BorderRight(1, theme.Border).Role(ui.RoleNavigation)
}

func (t *terminal) entry(g *group) ui.Child {
	count := 0
	for _, s := range t.stocks {
		if g.has(s) {
			count++
		}
	}
	return ui.Row(ui.Of(g.icon).Color(theme.Muted), ui.Text(g.name).Grow(1), widget.Caption(grouped(count)).TabularNums()).
		Grow(1).Gap(10).Align(ui.Center)
}

func (t *terminal) watchlist() ui.Child {
	return ui.Column(
		ui.Row(
			widget.Heading(t.group.name).Grow(1),
			ui.Of(widget.TextField{
				Label: "Search", HideLabel: true, Placeholder: "Symbol or company", Icon: icon.Search,
				Value: &t.search, Ref: &t.field, OnChange: func(string) { t.refilter() },
			}).Width(220),
		).Height(barHeight).Shrink(0).PaddingX(12).Align(ui.Center),
		widget.Table[*stock]{
			Label: "Watchlist", Columns: columns, Rows: t.shown, Key: func(s *stock) any { return s }, Empty: "No symbols",
			Sort: &t.sort, Selection: &t.picked, Ref: &t.table,
			Revision: t.sorts, OnSelect: t.detail.show,
		},
		t.sortAgain(),
	).Flex(1).Background(theme.Surface)
}

// sortAgain keeps an order by a moving figure up to date, slowly enough for a row to be clicked.
func (t *terminal) sortAgain() ui.Child {
	if !slices.ContainsFunc(columns, func(c widget.Column[*stock]) bool { return c.Numeric && c.Title == t.sort.Column }) {
		return nil
	}
	return ui.After(3*time.Second, func() { t.sorts++ }).Key(t.sorts)
}

var columns = []widget.Column[*stock]{
	{
		Title: "Symbol", Width: 92, Compare: widget.By(func(s *stock) string { return s.symbol }),
		Text: func(s *stock) string { return s.symbol },
		Cell: func(s *stock) ui.Child { return ui.Text(s.symbol).FontWeight(600) },
	},
	{
		Title: "Company", Compare: widget.By(func(s *stock) string { return s.name }),
		Cell: func(s *stock) ui.Child { return ui.Text(s.name).Color(theme.Muted).Ellipsis() },
	},
	{
		Title: "Trend", Width: 104,
		Cell: func(s *stock) ui.Child {
			return ui.Of(widget.Sparkline{Label: "Trend", Values: s.trend.prices, Color: ink(s.change())}).Size(80, 20)
		},
	},
	{
		Title: "Price", Width: 88, Numeric: true, Compare: widget.By(func(s *stock) float64 { return s.price }),
		Text: func(s *stock) string { return money(s.price) },
	},
	{
		Title: "Change", Width: 96, Numeric: true, Compare: widget.By((*stock).change),
		Cell: func(s *stock) ui.Child { return pill(s.change()) },
	},
	{
		Title: "Volume", Width: 96, Numeric: true, Compare: widget.By(func(s *stock) int { return s.volume }),
		Cell: func(s *stock) ui.Child { return ui.Text(compact(s.volume)).Color(theme.Muted) },
	},
}
