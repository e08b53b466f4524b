package scene_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/present"
)

// watchlist fills a rig with rows, and returns the id of each price.
func watchlist(r *rig, rows int) (prices []ipc.NodeID) {
	for i := range rows {
		_, price := watchlistRow(r, root, i)
		prices = append(prices, price)
	}
	return prices
}

func watchlistRow(r *rig, parent ipc.NodeID, i int) (row, price ipc.NodeID) {
	row = r.box(parent, "height:20px;flex:none;align-items:center;gap:8px;padding:0 8px")
	r.box(row, fmt.Sprintf("width:12px;height:12px;background:#%06x", 0x203040*(i%8)))
	r.label(row, "flex:1", fmt.Sprint("Northern Energy Holdings ", i))
	price = r.label(row, "width:100px;text-align:right", fmt.Sprintf("%d.%02d", 100+i%800, i%100))
	r.label(r.box(row, "width:80px;height:16px;border-radius:8px;background:#1b6e3c;justify-content:center"), "", "+1.25%")
	return row, price
}

func watchlistSetup(painter present.Painter) setup {
	return setup{painter: painter, width: 1280, height: 800, css: "flex-direction:column;font-size:13px;background:#14161a;color:#e6e8eb"}
}

func TestOnePriceCostsTheSameAtAnySize(t *testing.T) {
	pixeltest.Painters(t, func(t *testing.T, painter present.Painter) {
		var costs []work
		for _, rows := range []int{40, 10_000} {
			r := newRig(t, watchlistSetup(painter))
			prices := watchlist(r, rows)
			if first := r.frame(); first.DrawCalls > 10 {
				t.Errorf("a full frame of %d rows took %d draw calls", rows, first.DrawCalls)
			}
			r.retext(prices[7], "230.51")
			w := r.frame()
			if w.laidOut > 10 || w.damaged == 0 || w.damaged > 2000 || w.BytesUploaded >= 2000 {
				t.Errorf("one price of %d cost %+v", rows, w)
			}
			costs = append(costs, w)
		}
		if costs[0] != costs[1] {
			t.Errorf("one price cost %+v among 40 rows, and %+v among 10,000", costs[0], costs[1])
		}
	})
}

func TestAChangeOutOfSightPaintsNothing(t *testing.T) {
	r := newRig(t, watchlistSetup(nil))
	prices := watchlist(r, 1000)
	r.frame()
	glyphs := r.atlas.Stats().Glyphs
	r.retext(prices[900], "Ж")
	if w := r.frame(); w.damaged != 0 || r.atlas.Stats().Glyphs != glyphs {
		t.Errorf("an unseen price cost %+v and %d glyphs", w, r.atlas.Stats().Glyphs-glyphs)
	}
}

func TestAColourChangeLaysOutNothing(t *testing.T) {
	r := newRig(t, watchlistSetup(nil))
	watchlist(r, 40)
	r.frame()
	r.restyle(root, "font-family:Inter;"+watchlistSetup(nil).css+";color:gold")
	if w := r.frame(); w.laidOut != 0 || w.damaged == 0 {
		t.Errorf("an inherited colour cost %+v", w)
	}
}

func TestAGrowingBackgroundDamagesOnlyItsNewPart(t *testing.T) {
	r := newRig(t, setup{width: 400, height: 400})
	bar := r.box(root, "width:300px;background:navy")
	r.frame()
	r.restyle(bar, "width:302px;background:navy")
	if w := r.frame(); w.damaged != 2*400 {
		t.Errorf("damaged %d pixels, want %d", w.damaged, 2*400)
	}
}

func BenchmarkOnePrice(b *testing.B) {
	for _, rows := range []int{40, 100_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			r := newRig(b, watchlistSetup(nil))
			prices := watchlist(r, rows)
			r.paint()
			for i := 0; b.Loop(); i++ {
				r.retext(prices[7], fmt.Sprintf("%d.%02d", 100+i/100%900, i%100))
				r.paint()
			}
		})
	}
}

func BenchmarkAllPrices(b *testing.B) {
	r := newRig(b, watchlistSetup(nil))
	prices := watchlist(r, 40)
	r.paint()
	for i := 0; b.Loop(); i++ {
		for j, price := range prices {
			r.retext(price, fmt.Sprintf("%d.%02d", 100+(i/100+j*17)%900, i%100))
		}
		r.paint()
	}
}

func BenchmarkCreateAndClearRows(b *testing.B) {
	r := newRig(b, watchlistSetup(nil))
	watchlist(r, 8) // so that every style is defined
	r.must(r.SetChildren(root, nil))
	r.paint()
	r.lastNode = root
	watchlist(r, 10_000)
	r.must(r.SetChildren(root, []ipc.Children{{Count: 10_000}}))
	ops := append([]byte(nil), r.Bytes()...)
	r.Reset()
	for b.Loop() {
		r.serial++
		r.must(r.scene.Commit(ipc.Commit{Serial: r.serial, Ops: ops}, r.now))
		r.paint()
		r.must(r.SetChildren(root, nil))
		r.paint()
	}
}

func BenchmarkRearrangeRows(b *testing.B) {
	const rows = 100_000
	for name, edit := range map[string]func(r *rig, i int){
		"swap": func(r *rig, _ int) {
			r.must(r.SetChildren(root, []ipc.Children{{Count: 1}, {First: rows - 1, Count: 1}, {First: 2, Count: rows - 3}, {First: 1, Count: 1}}))
		},
		"rotate": func(r *rig, i int) {
			r.must(r.SetChildren(root, []ipc.Children{{First: 1, Count: rows - 1}}))
			watchlistRow(r, root, i)
		},
	} {
		b.Run(name, func(b *testing.B) {
			r := newRig(b, watchlistSetup(nil))
			watchlist(r, rows)
			r.paint()
			for i := 0; b.Loop(); i++ {
				edit(r, i)
				r.paint()
			}
		})
	}
}

func TestALongLineRepaintsOnlyTheGlyphsThatChange(t *testing.T) {
	r := newRig(t, watchlistSetup(nil))
	const before, after = "The pump in the northern hall has run for ", " hours since it was last serviced"
	label := r.label(root, "font-variant-numeric:tabular-nums", before+"41"+after)
	r.frame()
	r.retext(label, before+"42"+after)
	if w := r.frame(); w.damaged == 0 || w.damaged > 13*13 {
		t.Errorf("one digit cost %+v", w)
	}
}

func TestALabelAmongVisibleSiblingsReadsNoneOfThem(t *testing.T) {
	r := newRig(t, setup{width: 1280, height: 800, css: "flex-wrap:wrap;font-size:8px"})
	labels := make([]ipc.NodeID, 4000)
	for i := range labels {
		labels[i] = r.label(root, "width:20px;height:12px;text-align:center", "0")
	}
	r.frame()
	const changed = 2345
	r.retext(labels[changed], "1")
	r.scene.Without(slices.Delete(labels, changed, changed+1), func() {
		if w := r.paint(); w.laidOut > 2 || w.damaged == 0 || w.damaged > 20*12 {
			t.Errorf("one label cost %+v", w)
		}
	})
	r.frame()
}
