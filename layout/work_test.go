package layout_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
)

// watchlist is a long list in a window, with the price labels of its rows.
type watchlist struct {
	*document
	list   *element
	prices []*element
	width  geom.Unit
}

// newWatchlist makes the list a flex item, so that its intrinsic width is asked for too.
func newWatchlist(tb testing.TB, rows int) *watchlist {
	w := &watchlist{list: div("flex-direction:column;flex-grow:1;overflow:auto"), width: 800 * geom.Px}
	row := div("padding:4px;gap:8px;align-items:center",
		&element{CSS: "width:16px;height:16px", Image: []int{32, 32}}, text("flex-grow:1", "HHHH"), text("", "HHH/HH"),
		div("padding:2px", text("", "HH")), text("width:60px", "HHH"))
	newDocument(tb, row) // compiles the styles, which the copies then share
	for range rows {
		w.list.Children = append(w.list.Children, row.clone())
		w.prices = append(w.prices, w.list.Children[len(w.prices)].Children[2])
	}
	w.document = newDocument(tb, div("", div("width:100px;flex-shrink:0"), w.list))
	w.update()
	return w
}

func (w *watchlist) update() {
	if err := w.Layout(w.root.node, layout.Exactly(w.width), layout.Exactly(600*geom.Px)); err != nil {
		w.tb.Fatal(err)
	}
}

func (w *watchlist) setPrice(row int, price string) {
	w.prices[row].Text = price
	w.Invalidate(w.prices[row].node)
}

// cost returns how many nodes are laid out after an edit, and checks the result.
func (w *watchlist) cost(edit func()) uint64 {
	w.tb.Helper()
	before := w.NodesLaidOut()
	edit()
	width, height := layout.Exactly(w.width), layout.Exactly(600*geom.Px)
	compare(w.tb, "after the edit", w.root, w.layOut(width, height), newDocument(w.tb, w.root.clone()).layOut(width, height))
	return w.NodesLaidOut() - before
}

func TestOneLabelCostsTheSameAmongAnyNumberOfRows(t *testing.T) {
	for _, rows := range []int{40, 4000} {
		w := newWatchlist(t, rows)
		w.width = 700 * geom.Px // a resize must not make the next edit dearer
		w.update()
		list, window := w.Revision(w.list.node), w.Revision(w.root.node)
		for _, edit := range []struct {
			price string
			nodes uint64
		}{
			{"HH/HHH", 1},    // the same size: the label
			{"HHH", 2},       // and the row
			{"HHHHH/HHH", 3}, // the widest row now: and the window, which sizes the list
			{"HHH", 3},
		} {
			row := w.Revision(w.list.Children[20].node)
			if got := w.cost(func() { w.setPrice(20, edit.price) }); got != edit.nodes {
				t.Errorf("%q among %d rows laid out %d nodes, want %d", edit.price, rows, got, edit.nodes)
			}
			if moved := w.Revision(w.list.Children[20].node) != row; moved != (edit.nodes > 1) {
				t.Errorf("%q: the row's revision changed: %v", edit.price, moved)
			}
		}
		if w.Revision(w.list.node) != list || w.Revision(w.root.node) != window {
			t.Error("a revision changed above the row")
		}
	}
}

func TestRowsThatOnlyMoveAreNotLaidOut(t *testing.T) {
	w := newWatchlist(t, 500)
	last := w.list.Children[499].node
	revision, top := w.Revision(last), w.Box(last).Y
	if got := w.cost(func() { w.setPrice(3, strings.Repeat("HHHHH/", 40)) }); got > 10 {
		t.Errorf("a row that grew laid out %d nodes", got)
	}
	if w.Box(last).Y <= top || w.Revision(last) != revision {
		t.Errorf("the last row went from %d to %d, and from revision %d to %d", top, w.Box(last).Y, revision, w.Revision(last))
	}
	if got := w.cost(func() {
		order := slices.Clone(w.Children(w.list.node))
		slices.Reverse(order)
		slices.Reverse(w.list.Children)
		w.SetChildren(w.list.node, order)
	}); got != 1 {
		t.Errorf("reversing the rows laid out %d nodes, want the list alone", got)
	}
	if got := w.cost(func() {}); got != 0 {
		t.Errorf("no change laid out %d nodes", got)
	}
}

func TestTextThatFitsIsMeasuredOnce(t *testing.T) {
	w := newWatchlist(t, 100)
	cold := w.measured
	w.width += 50 * geom.Px
	if w.update(); cold != 4*100 || w.measured != cold {
		t.Errorf("400 labels were measured %d times, and %d more for a new width", cold, w.measured-cold)
	}
}

func TestSteadyStateAllocatesNothing(t *testing.T) {
	for seed := range uint64(40) {
		h := newHistory(t, seed)
		all := h.root.all()
		order := slices.Clone(h.Children(h.root.node))
		step := 0
		cycle := func() {
			for range 4 {
				step++
				for _, e := range all {
					if e.Text != "" {
						e.Text = [...]string{"HHH/H", "HH/HHHHH/HH"}[step%2]
						h.Invalidate(e.node)
					}
				}
				slices.Reverse(order)
				h.SetChildren(h.root.node, order)
				if err := h.Layout(h.root.node, layout.Exactly(geom.Unit(200+step%4*90)*geom.Px), layout.MaxContent); err != nil {
					t.Fatal(err)
				}
			}
		}
		cycle()
		cycle()
		if allocations := testing.AllocsPerRun(5, cycle); allocations != 0 {
			t.Errorf("seed %d: %v allocations", seed, allocations)
		}
	}
}

func TestEndlessResizingKeepsFewAnswers(t *testing.T) {
	for seed := range uint64(20) {
		h := newHistory(t, seed)
		all := h.root.all()
		for step := range 500 {
			h.Invalidate(all[step%len(all)].node)
			h.layOut(layout.Exactly(geom.Unit(100+step)*geom.Px), layout.AtMost(geom.Unit(700-step)*geom.Px))
		}
		if h.Answers() > 12*len(all) {
			t.Errorf("seed %d: %d nodes keep %d answers", seed, len(all), h.Answers())
		}
	}
}

func TestFreedNodesAreUsedAgain(t *testing.T) {
	w := newWatchlist(t, 50)
	highest, answers := w.list.Children[49].Children[4].node, w.Answers()
	for range 20 {
		w.cost(func() {
			w.SetChildren(w.list.node, nil)
			for _, row := range w.list.Children {
				w.Free(row.node)
				w.Append(w.list.node, w.build(row, 0))
			}
		})
	}
	for _, e := range w.root.all() {
		if e.node > highest {
			t.Fatalf("node %d is new; there were %d", e.node, highest)
		}
	}
	if w.Answers() > answers+50 {
		t.Errorf("the answers grew from %d to %d", answers, w.Answers())
	}
}

// nestOf nests some styles in turn, each box with a label beside the next.
func nestOf(depth int, styles ...string) *element {
	e := text("", "HHH/HH")
	for i := range depth - 1 {
		e = div(styles[i%len(styles)], text("", "HH/H"), e)
	}
	return e
}

func TestNestingIsNeverExponential(t *testing.T) {
	const depth = 48
	for seed := range 300 * *effort {
		g := newGenerator(seed)
		styles := make([]string, 1+g.IntN(3))
		for i := range styles {
			styles[i] = g.style(g.chance(40), true, g.chance(50), 1)
		}
		d := newDocument(t, nestOf(depth, styles...))
		d.layOut(layout.AtMost(2000*geom.Px), layout.MaxContent)
		if d.Answers() > 8*depth*depth {
			t.Fatalf("seed %d: %d levels took %d answers:\n%s", seed, depth, d.Answers(), strings.Join(styles, "\n"))
		}
	}
}

func TestOrdinaryNestsAreLinear(t *testing.T) {
	for _, styles := range [][]string{{""}, {"flex-direction:column"}, {"padding:1px", "flex-direction:column"}, {"display:grid"}, {"flex-wrap:wrap;align-items:baseline"}} {
		t.Run(fmt.Sprint(styles), func(t *testing.T) {
			d := newDocument(t, nestOf(layout.MaxDepth, styles...))
			d.layOut(layout.AtMost(2000*geom.Px), layout.MaxContent)
			if d.Answers() > 6*layout.MaxDepth || d.measured > 6*layout.MaxDepth {
				t.Errorf("%d answers and %d measurements", d.Answers(), d.measured)
			}
		})
	}
}
