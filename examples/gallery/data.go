package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
	"github.com/compositord/compositord/clientlib/widget"
)

// host is a made-up machine.
type host struct {
	name, pool string
	load       []float64
}

func (h *host) now() float64 { return h.load[len(h.load)-1] }

const everyPool = "All hosts"

var pools = []string{everyPool, "api", "batch", "cache", "db", "edge"}

// walk returns a made-up measure that wanders around a level. The seed decides it.
func walk(seed uint64, count int, level float64) []float64 {
	random, values, drift := rand.New(rand.NewPCG(seed, 0)), make([]float64, count), 0.0
	for i := range values {
		drift = 0.85*drift + random.NormFloat64()*level/10
		values[i] = min(max(level+drift, 0), 100)
	}
	return values
}

type data struct {
	ui.Base
	all, shown      []*host
	current         *host
	pool, selection widget.Selection
	sort            widget.Sort
	side, below     float32
}

func newData() *data {
	d := &data{sort: widget.Sort{Column: "Host"}, side: 170, below: 250}
	for i := range 5000 {
		pool := pools[1+i%(len(pools)-1)]
		d.all = append(d.all, &host{fmt.Sprintf("%s-%04d", pool, i/(len(pools)-1)+1), pool, walk(uint64(i), 60, float64(15+i*37%70))})
	}
	d.shown, d.current = d.all, d.all[10]
	d.pool.Set(everyPool)
	d.selection.Set(d.current)
	return d
}

var hostColumns = []widget.Column[*host]{
	{Title: "Host", Text: func(h *host) string { return h.name }, Compare: widget.By(func(h *host) string { return h.name })},
	{Title: "State", Width: 130, Cell: state, Compare: widget.By((*host).now)},
	{Title: "Last hour", Width: 170, Cell: func(h *host) ui.Child {
		return ui.Of(widget.Sparkline{Label: "Load", Values: h.load}).Grow(1).Height(20)
	}},
	{Title: "Load", Width: 110, Numeric: true, Text: func(h *host) string { return fmt.Sprintf("%.1f%%", h.now()) }, Compare: widget.By((*host).now)},
}

func state(h *host) ui.Child {
	if h.now() > 75 {
		return ui.Row(icon.Warning, ui.Text("Strained")).Align(ui.Center).Gap(6).Color(theme.Warning)
	}
	return ui.Row(icon.Success, ui.Text("Healthy")).Align(ui.Center).Gap(6).Color(theme.Success)
}

func (d *data) Render() ui.Child {
	list := widget.List[string]{
		Label: "Pools", Items: pools, Key: func(pool string) any { return pool }, Selection: &d.pool,
		OnSelect: func(pool string) {
			d.shown = slices.DeleteFunc(slices.Clone(d.all), func(h *host) bool { return pool != everyPool && h.pool != pool })
		},
	}
	table := widget.Table[*host]{
		Label: "Hosts", Columns: hostColumns, Rows: d.shown, Key: func(h *host) any { return h },
		Sort: &d.sort, Selection: &d.selection, Multiple: true, OnSelect: func(h *host) { d.current = h },
		Menu: []widget.MenuItem{{Label: "Copy name", Icon: icon.Copy, OnClick: func() { d.SetClipboard(d.current.name) }}},
	}
	chart := ui.Column(widget.Heading(d.current.name), widget.Chart{
		Label: "Load of " + d.current.name, Series: []widget.Series{{Values: d.current.load}}, Filled: true,
		Format:  func(v float64) string { return fmt.Sprintf("%.0f%%", v) },
		FormatX: func(minute int) string { return fmt.Sprintf("09:%02d", minute) },
	}).Padding(theme.Roomy).Gap(theme.Snug)
	return ui.Of(widget.Split{
		Label: "Width of the pools", Size: &d.side, First: list,
		Second: widget.Split{Label: "Height of the chart", Vertical: true, SizeSecond: true, Size: &d.below, First: table, Second: chart},
	}).Apply(theme.Card).Clip().Margin(theme.Roomy).Flex(1)
}
