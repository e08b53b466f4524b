package main

import (
	"time"

	ui "github.com/compositord/compositord/clientlib"
)

// workload is what the window shows, and what the app changes at each tick, if anything.
type workload struct {
	content ui.Element
	tick    func(t int)
}

var workloads = map[string]func() workload{
	"idle": func() workload { return workload{content: column(newRows())} },
	"tick-one": func() workload {
		rows := newRows()
		return workload{column(rows), func(t int) {
			rows[7].priceTick = t
			rows[7].Notify()
		}}
	},
	"tick-all": func() workload {
		rows := newRows()
		return workload{column(rows), func(t int) {
			for _, r := range rows {
				r.priceTick, r.changeTick = t, t
				r.Notify()
			}
		}}
	},
	"scroll": func() workload {
		list := new(ui.Ref)
		rows := ui.List(100_000, func(i int) ui.Child { return newRow(i).Render() }).RowHeight(20).CSS("scrollbar-width", "none").Ref(list)
		return workload{rows, func(t int) { list.ScrollTo(0, float64(7*t), ui.Jump) }}
	},
	// The daemon turns the square, so the app has no tick.
	"spinner": func() workload {
		turn := ui.NewKeyframes(ui.Keyframe{At: 1, Style: ui.Style{}.CSS("rotate", "360deg")})
		square := ui.Box().Size(24, 24).Radius(4).Background(ui.RGB(0x4da3ff)).
			CSS("position", "absolute").CSS("left", "628px").CSS("top", "388px").
			Animate(ui.Animation{Keyframes: turn, Duration: time.Second, Easing: ui.Linear, Repeat: ui.Forever})
		return workload{content: ui.Column(column(newRows()), square)}
	},
}

func newRows() []*row {
	rows := make([]*row, 40)
	for i := range rows {
		rows[i] = newRow(i)
	}
	return rows
}

func column(rows []*row) ui.Element { return ui.Column(ui.Children(rows)...) }
