package pipeline

import (
	"math/rand/v2"
	"slices"
	"strings"

	ui "github.com/compositord/compositord/clientlib"
)

type row struct {
	ui.Base
	label    string
	selected bool
}

func (r *row) Render() ui.Child {
	return ui.Row(
		ui.Box().Size(16, 16).Background(ui.RGB(0x4363d8)),
		ui.Text(r.label).Grow(1),
		ui.Box(ui.Text("Remove")).Padding(4).Radius(4).Background(ui.RGB(0xe4e7ec)),
	).Padding(4).Gap(8).Align(ui.Center).Shrink(0).ApplyIf(r.selected, ui.Style{}.Background(ui.RGB(0xffe0e0)))
}

type list struct {
	ui.Base
	rows []*row
}

func (l *list) Render() ui.Child {
	return ui.Column(ui.Children(l.rows)...).FontFamily("Inter").FontSize(13).Clip()
}

var vocabulary = [...][]string{
	strings.Fields("quiet brisk hollow narrow gentle sturdy ancient polished crooked tiny vast humble eager rough " +
		"smooth distant bright faint heavy nimble plain ornate steady sudden mellow"),
	strings.Fields("amber teal crimson ivory olive indigo silver coral violet ochre slate"),
	strings.Fields("lantern kettle ladder violin saddle compass anchor basket mirror pebble window barrel ribbon"),
}

func knownWord(r *rand.Rand, place int) string {
	return vocabulary[place][r.IntN(len(vocabulary[place]))]
}

func newWord(r *rand.Rand, _ int) string {
	word := make([]byte, 6+r.IntN(3))
	for i := range word {
		word[i] = byte('a' + r.IntN(26))
	}
	return string(word)
}

func newRows(r *rand.Rand, count int, word func(*rand.Rand, int) string) []*row {
	rows := make([]*row, count)
	for i := range rows {
		rows[i] = &row{label: word(r, 0) + " " + word(r, 1) + " " + word(r, 2)}
	}
	return rows
}

// operation is one step of a round. Each starts from what the one before left.
type operation struct {
	name string
	// prepare makes any new data, and returns the change that is timed.
	prepare func(l *list, r *rand.Rand, size int) (change func())
}

func (l *list) showing(rows []*row) func() {
	return func() {
		l.rows = rows
		l.Notify()
	}
}

func replacement(word func(*rand.Rand, int) string) func(*list, *rand.Rand, int) func() {
	return func(l *list, r *rand.Rand, size int) func() { return l.showing(newRows(r, size, word)) }
}

func (r *row) mark() {
	r.label += " !!!"
	r.Notify()
}

func clearing(l *list, _ *rand.Rand, _ int) func() { return l.showing(nil) }

// round starts and ends with an empty list. An operation with no name is not reported.
var round = []operation{
	{"Create", replacement(knownWord)},
	{"Replace all", replacement(knownWord)},
	{"Update every 10th", func(l *list, _ *rand.Rand, size int) func() {
		return func() {
			for i := 0; i < size; i += 10 {
				l.rows[i].mark()
			}
		}
	}},
	{"One label", func(l *list, _ *rand.Rand, _ int) func() { return l.rows[7].mark }},
	{"Select one", func(l *list, _ *rand.Rand, _ int) func() {
		return func() {
			l.rows[4].selected = true
			l.rows[4].Notify()
		}
	}},
	{"Swap two", func(l *list, _ *rand.Rand, size int) func() {
		l.rows[1], l.rows[size-2] = l.rows[size-2], l.rows[1]
		return l.Notify
	}},
	{"Remove one", func(l *list, _ *rand.Rand, _ int) func() { return l.showing(slices.Delete(l.rows, 3, 4)) }},
	{"Append 1,000", func(l *list, r *rand.Rand, _ int) func() {
		return l.showing(append(l.rows, newRows(r, 1000, knownWord)...))
	}},
	{"", func(l *list, _ *rand.Rand, size int) func() { return l.showing(l.rows[:size]) }},
	{"Clear", clearing},
	{"Create, every word new", replacement(newWord)},
	{"", clearing},
}
