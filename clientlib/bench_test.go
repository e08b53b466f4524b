package clientlib

import (
	"fmt"
	"strconv"
	"testing"
)

var prices = [...]string{"230.51", "230.48"}

// nineNodes is a watchlist row.
func nineNodes(symbol, price string) Element {
	return Row(
		Box().Size(12, 12).Background(RGB(0x4363d8)),
		Column(Text(symbol).Bold(), Text("Northern Energy").Color(Token("muted"))).Grow(1),
		Text(price).Width(100).TextAlign(TextRight),
		Box(Text("+1.25%")).Size(80, 16).Radius(8).Background(RGB(0x1b6e3c)),
		Text("10,026").Width(128).TextAlign(TextRight),
	).PaddingX(8).Gap(8).Align(Center)
}

func BenchmarkRenderAndDiff(b *testing.B) {
	tick, symbols := 0, make([]string, 40)
	for i := range symbols {
		symbols[i] = fmt.Sprint("S", i)
	}
	row := func(symbol string) Element { return nineNodes(symbol, prices[tick%2]) }
	for name, render := range map[string]func() Child{
		"9 nodes":   func() Child { return row("AAPL") },
		"361 nodes": func() Child { return Column(Each(symbols, row)...) },
	} {
		b.Run(name, func(b *testing.B) {
			view := &live{render: render}
			t := offline(view)
			for b.Loop() {
				tick++
				t.rerender(view)
			}
		})
	}
}

type fiveNodes struct {
	Base
	label string
}

func (f *fiveNodes) Render() Child {
	return Row(
		Box().Size(16, 16).Background(RGB(0x4363d8)),
		Text(f.label).Grow(1),
		Box(Text("Remove")).Padding(4),
	).Padding(4).Gap(8).Align(Center)
}

func fiveNodeRows(n int) []*fiveNodes {
	rows := make([]*fiveNodes, n)
	for i := range rows {
		rows[i] = &fiveNodes{label: strconv.Itoa(i)}
	}
	return rows
}

func BenchmarkOneLabel(b *testing.B) {
	for _, n := range []int{40, 100_000} {
		b.Run(fmt.Sprint(n, " rows"), func(b *testing.B) {
			rows := fiveNodeRows(n)
			t := offline(Column(Children(rows)...))
			for i := 0; b.Loop(); i++ {
				rows[7].label = prices[i%2]
				t.rerender(rows[7])
			}
		})
	}
}

func BenchmarkCreate10000Rows(b *testing.B) {
	b.Run("views", func(b *testing.B) {
		for b.Loop() {
			offline(Column(Children(fiveNodeRows(10_000))...))
		}
	})
	b.Run("keyed", func(b *testing.B) {
		for b.Loop() {
			offline(Column(Each(fiveNodeRows(10_000), func(f *fiveNodes) Element { return f.Render().(Element).Key(f) })...))
		}
	})
}
