package main

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/uitest"
)

// small keeps the cold frames of a test cheap.
var small = uitest.Size(1200, 320)

// show opens a terminal whose ticks come from the test.
func show(t *testing.T) (*uitest.Harness, []*stock, chan<- tick) {
	_, stocks := newExchange(rand.New(rand.NewPCG(1, 1)), listed)
	ticks := make(chan tick)
	return uitest.New(t, newTerminal(stocks, ticks), small), stocks, ticks
}

func topSymbol(h *uitest.Harness) string {
	return h.FindRole(ui.RoleList, "Watchlist").All(ui.RoleCell)[0].Label()
}

func TestATickCostsOnlyWhatShowsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, stocks, ticks := show(t)
		cost := func(first, end int) uitest.Work {
			return h.Measure(func() {
				go func() {
					for i := first; i < end; i++ {
						ticks <- tick{i, chartSpan, 123.45, 10}
					}
				}()
				h.Advance(200 * time.Millisecond)
			})
		}
		if work := cost(100, listed); work != (uitest.Work{}) || stocks[listed-1].price != 123.45 {
			t.Errorf("ticks for unseen rows cost %+v, and left a price of %v", work, stocks[listed-1].price)
		}
		if work := cost(3, 4); work.Rows != 1 || work.Renders != 0 || work.Commits != 1 {
			t.Errorf("a tick for a row on screen cost %+v", work)
		}
		h.Find(stocks[3].symbol).Closest(ui.RoleRow).Find("123.45")
		if work := cost(0, 1); work.Rows != 1 || work.Renders != 2 || work.Commits != 1 || h.FindName("price").Text() != "123.45" {
			t.Errorf("a tick for the charted stock cost %+v", work)
		}
	})
}

func TestSortingPickingStarringAndSearching(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, stocks, ticks := show(t)
		byChange := func(a, b *stock) int { return cmp.Compare(a.change(), b.change()) }
		worst, best := slices.MinFunc(stocks, byChange), slices.MaxFunc(stocks, byChange)
		for _, want := range []*stock{worst, best} {
			if h.FindRole(ui.RoleColumnHeader, "Change").Click(); topSymbol(h) != want.symbol {
				t.Errorf("the top row is %s, want %s", topSymbol(h), want.symbol)
			}
		}

		best = stocks[1000]
		ticks <- tick{1000, chartSpan, 2 * best.open, 1}
		if h.Advance(3100 * time.Millisecond); topSymbol(h) != best.symbol {
			t.Errorf("the top row is %s, though %s has doubled", topSymbol(h), best.symbol)
		}

		h.Find(best.symbol).Click()
		h.Find("Details").Find(best.name)
		h.FindRole(ui.RoleChart, "Price of "+best.symbol)
		h.Find("Star").Click()
		h.FindText("Starred").Click()
		if rows := h.FindRole(ui.RoleList, "Watchlist").All(ui.RoleRow); len(rows) != 1 || topSymbol(h) != best.symbol {
			t.Errorf("the starred rows are:\n%s", h.Tree())
		}

		h.FindText("All symbols").Click()
		h.Press("ctrl+f")
		if h.Type(worst.name); topSymbol(h) != worst.symbol {
			t.Errorf("a search for %s finds %s", worst.name, topSymbol(h))
		}
		h.Type("?")
		h.Find("No symbols")
	})
}

func TestItKeepsUpWithTheExchange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := uitest.New(t, nil)
		open(t.Context(), h.App(), ui.Window{Width: 800, Height: 160})
		h.Advance(500 * time.Millisecond)
		work := h.Measure(func() { h.Advance(1600 * time.Millisecond) })
		// A round of 400 ticks falls at the very instant of each reading, on either side of it.
		if rate := h.FindText("ticks/s").Text(); !slices.Contains([]string{"19,600 ticks/s", "20,000 ticks/s", "20,400 ticks/s"}, rate) {
			t.Errorf("it shows %s", rate)
		}
		if work.Rows < 40 || work.Rows > 160 { // some five rows exist, and each trades ten times a second
			t.Errorf("over 30,000 ticks cost %+v", work)
		}
	})
}

func TestEverySymbolIsUnique(t *testing.T) {
	symbols, all := map[string]bool{}, companies(rand.New(rand.NewPCG(10, 1)))
	for _, s := range all {
		symbols[s.symbol] = true
	}
	if len(symbols) != len(all) || len(all) < listed {
		t.Errorf("%d companies have %d symbols", len(all), len(symbols))
	}
}

func TestASeriesHoldsItsPriceThroughAQuietSpell(t *testing.T) {
	s := newSeries(chartSpan/4, 1)
	s.record(tick{price: 2})
	if s.record(tick{at: chartSpan / 2, price: 3}); !slices.Equal(s.prices, []float64{1, 1, 2, 2, 3}) {
		t.Errorf("got %v", s.prices)
	}
	if s.record(tick{at: time.Hour, price: 4}); !slices.Equal(s.prices, []float64{3, 3, 3, 3, 4}) {
		t.Errorf("got %v", s.prices)
	}
}

func TestTheSchemeSwitchesWithoutRenderingTheDetails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, stocks := newExchange(rand.New(rand.NewPCG(1, 1)), 40)
		h := uitest.New(t, newTerminal(stocks, nil), small)
		before := h.App().ViewMetrics()
		h.Find("Dark").Click()
		if work, ground := h.App().ViewMetrics().Since(before), h.Screenshot().RGBAAt(1198, 2); len(work) != 1 || ground.R > 0x40 {
			t.Errorf("the ground is %v, at a cost of %+v", ground, work)
		}
	})
}
