package layout_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
)

// table returns a grid or a wrapping row of many items in a few styles, inside a box or two.
func (g *generator) table() (root, table *element) {
	isGrid := g.chance(60)
	style := func(isBox bool) string {
		switch {
		case g.chance(15):
			return g.style(isGrid, isBox, false, 2)
		case g.chance(25):
			return g.pick("grid-column:span 2|align-self:baseline|justify-self:end|overflow:hidden|flex:1 1 60px|margin:0 -9px|width:50%|position:absolute")
		}
		return g.plainStyle()
	}
	switch {
	case g.chance(30):
		table = div(g.style(false, true, isGrid, 1) + ";flex-direction:row;flex-wrap:" + g.pick("wrap|wrap-reverse"))
	case isGrid:
		table = div(g.plainStyle() + ";display:grid;grid-template-columns:" + g.pick("auto auto auto|auto 1fr 90px|repeat(auto-fill,minmax(60px,1fr))|"+g.template()+"|"+g.template()) + ";grid-auto-rows:" + g.pick("auto|"+g.track()))
	default:
		table = div(g.plainStyle() + ";flex-direction:row;flex-wrap:wrap")
	}
	kinds := []*element{text(style(false), "H"), text(style(false), "H"), div(style(true), text(g.plainStyle(), "H"), text("", "H"))}
	for range 17 + g.IntN(30) {
		item := kinds[g.IntN(len(kinds))].clone()
		for _, e := range item.all() {
			if e.Text != "" {
				e.Text = g.text()
			}
		}
		table.Children = append(table.Children, item)
	}
	root = div(g.plainStyle(), table)
	if g.chance(50) {
		root = div(g.pick("|display:grid|align-items:baseline|"+g.plainStyle()), text("", "HH/H"), root)
	}
	for _, e := range root.all() {
		e.CSS = "direction:" + g.pick("ltr|ltr|ltr|ltr|ltr|rtl") + ";" + e.CSS
		if e.isLeaf() || len(e.Children) == 2 && e != root {
			e.CSS += ";direction:ltr" // so that like items stay alike
		}
	}
	return root, table
}

func TestEditsInLinesGiveAFreshLayoutAndHonestRevisions(t *testing.T) {
	for seed := range 150 * *effort {
		h, seen := &history{generator: newGenerator(seed)}, mirror{}
		root, table := h.table()
		h.document, h.width, h.height = newDocument(t, root), layout.Exactly(geom.Unit(150+h.IntN(900))*geom.Px), h.constraint()
		for step := range 30 {
			got := h.layOut(h.width, h.height)
			compare(t, fmt.Sprint("seed ", seed, ", step ", step), root, got, newDocument(t, root.clone()).layOut(h.width, h.height))
			seen.check(h)
			if h.chance(10) {
				h.edit()
			}
			for all, more := root.all(), len(table.Children) > 0; more; more = h.chance(30) {
				if e := all[h.IntN(len(all))]; e.Text != "" {
					e.Text = h.pick(h.text() + "|H" + e.Text + "|" + e.Text + "/H|H" + e.Text[min(2, len(e.Text)):])
					h.Invalidate(e.node)
					h.edited = append(h.edited, e.node)
				}
			}
		}
	}
}

func TestEmptyTracksAreNotKept(t *testing.T) {
	table := div("display:grid;grid-template-columns:repeat(20000,1px)", slices.Repeat([]*element{text("", "H")}, 20)...)
	newDocument(t, table)
	heldBy := func(tables int) int64 {
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		d := newDocument(t, div("", slices.Repeat([]*element{table}, tables)...).clone())
		d.layOut(layout.MaxContent, layout.MaxContent)
		runtime.GC()
		runtime.ReadMemStats(&after)
		runtime.KeepAlive(d)
		return int64(after.HeapAlloc - before.HeapAlloc)
	}
	if each := (heldBy(11) - heldBy(1)) / 10; each > 100<<10 {
		t.Errorf("a grid of 20 cells holds %d bytes", each)
	}
}

func TestOneCellCostsOneLine(t *testing.T) {
	const columns = 8
	for _, css := range []string{
		"display:grid;grid-template-columns:repeat(8,auto)",
		"display:grid;grid-template-columns:repeat(8,1fr);justify-items:end;align-items:baseline",
		"flex-wrap:wrap;gap:4px",
	} {
		for _, rows := range []int{5, 500} {
			// As an item of a row, the table is asked for its intrinsic widths too.
			table, cell := div(css+";flex-grow:1"), div("flex-grow:1;padding:0 20px", text("", "HHHHH"))
			newDocument(t, cell)
			for range rows * columns {
				table.Children = append(table.Children, cell.clone())
			}
			w := &watchlist{document: newDocument(t, div("", table)), prices: table.Children[19].Children, width: 800 * geom.Px}
			w.update()
			for _, letters := range []int{4, 3, 5} {
				nodes := w.cost(func() { w.setPrice(0, strings.Repeat("H", letters)) })
				if placed := w.BoxesVisited(); nodes > 2*columns || placed > 3*columns {
					t.Errorf("%s, %d rows: a label of %d letters laid out %d nodes and placed %d", css, rows, letters, nodes, placed)
				}
			}
		}
	}
}
