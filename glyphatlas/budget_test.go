package glyphatlas_test

import (
	"errors"
	"image"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

const smallBudget = 256 << 10

func withBudget(bytes int) *glyphatlas.Atlas {
	return glyphatlas.New(glyphatlas.Options{Budget: bytes})
}

func expectWithinBudget(t *testing.T, a *glyphatlas.Atlas, when string) {
	t.Helper()
	if stats := a.Stats(); stats.Bytes > stats.Budget {
		t.Fatalf("%s the atlas has %+v", when, stats)
	}
}

func TestPagingThroughIdeographsStaysWithinBudget(t *testing.T) {
	a, pages := withBudget(smallBudget), textures{}
	var shown, longLived []glyphatlas.Placed
	for first := 0; first < 20_000; first += 200 {
		page := plain(ideographs(t, first, 200))
		shown = replace(t, a, shown, page)
		if !equalsCold(shown, page, display.Everywhere) {
			t.Fatalf("the page from glyph %d differs from a cold one", first)
		}
		longLived = append(longLived, plain(ideographs(t, first+77, 1)).all(t, a)...)
		expectWithinBudget(t, a, "while paging")
		pages.add(shown)
	}
	for i := range longLived {
		if !equalsCold(longLived[i:i+1], plain(ideographs(t, i*200+77, 1)), display.Everywhere) {
			t.Fatalf("long-lived glyph %d was overwritten", i)
		}
	}
	if stats := a.Stats(); len(pages) > 4 || stats.Evictions < 18_000 {
		t.Errorf("paging used %d textures and %+v", len(pages), stats)
	}
	if first := plain(ideographs(t, 0, 200)); !equalsCold(replace(t, a, shown, first), first, display.Everywhere) {
		t.Error("evicted text did not return")
	}
}

func TestMemoryReturnsAfterAFrameBeyondTheBudget(t *testing.T) {
	a, crowd := withBudget(smallBudget), plain(ideographs(t, 0, 5000))
	shown := replace(t, a, nil, crowd)
	if !equalsCold(shown, crowd, display.Everywhere) || a.Stats().Bytes < 4*smallBudget {
		t.Fatalf("the frame differs from a cold one, or is too small: %+v", a.Stats())
	}
	// The next frames keep a glyph from every page.
	few := ideographs(t, 0, 5000)
	for i := range 50 {
		few.Glyphs[i] = few.Glyphs[i*100]
	}
	few.Glyphs = few.Glyphs[:50]
	shown = replace(t, a, replace(t, a, shown, plain(few)), plain(few))
	expectWithinBudget(t, a, "two updates later")
	if !equalsCold(shown, plain(few), display.Everywhere) {
		t.Error("what stayed differs from a cold frame")
	}
}

func TestLimitIsNamedAndNeverPassed(t *testing.T) {
	a := glyphatlas.New(glyphatlas.Options{Budget: 64 << 10, Limit: 200 << 10})
	placed, err := plain(ideographs(t, 0, 2000))(a, image.Point{}, display.Everywhere)
	if !errors.As(err, new(*glyphatlas.LimitError)) || !strings.Contains(err.Error(), "limits.atlas_bytes") || a.Stats().Bytes > 200<<10 {
		t.Fatalf("got %v with %+v", err, a.Stats())
	}
	if len(placed) < 600 || !equalsCold(placed, plain(ideographs(t, 0, len(placed))), display.Everywhere) {
		t.Errorf("the %d sprites before the error are too few, or wrong", len(placed))
	}
	unpin(a, placed)
	replace(t, a, nil, pathAt(shapeOf(t, unitCircle), display.Scaling(100, 100), blackFill))
	expectWithinBudget(t, a, "after the error")
}

func liveHeap() int64 {
	runtime.GC()
	runtime.GC() // empties sync.Pool
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestLiveChartReusesItsOwnSpace(t *testing.T) {
	for name, budget := range map[string]int{"default budget": 0, "budget below one chart": smallBudget} {
		t.Run(name, func(t *testing.T) {
			a, label, random := withBudget(budget), plain(inter(t, "Requests per second", 13)), rand.New(rand.NewPCG(1, 1))
			labelShown := label.all(t, a)
			var shown []glyphatlas.Placed
			pages := textures{}
			tick := func(frames int) {
				for range frames {
					shown = replace(t, a, shown, pathAt(glyphatlas.NewShape(noise(random, 1100, 300)), display.Identity, blackLine))
					pages.add(shown)
				}
			}
			tick(10)
			unpin(a, labelShown)
			settled, heap := len(pages), liveHeap()
			tick(50)
			if grown := liveHeap() - heap; len(pages) != settled || grown > 200<<10 {
				t.Errorf("50 frames added %d textures and %d bytes", len(pages)-settled, grown)
			}
			misses := a.Stats().Misses
			if replace(t, a, shown, label); a.Stats().Misses != misses {
				t.Error("the chart pushed out glyphs")
			}
			expectWithinBudget(t, a, "once the chart has gone")
		})
	}
}

func TestBlankEntriesAreBounded(t *testing.T) {
	a, run := withBudget(smallBudget), inter(t, "a b", 13)
	run.Glyphs = run.Glyphs[1:2]
	plain(run).all(t, a)
	heap := liveHeap()
	for i := range 30_000 {
		runAt(run, 0, 1+float64(i)/1e5, black).all(t, a)
	}
	if grown := liveHeap() - heap; grown > 4*smallBudget || a.Stats().Bytes != 0 {
		t.Errorf("a space at 30,000 sizes holds %d bytes and %+v", grown, a.Stats())
	}
}

func TestTextTakesOverPagesLongUnused(t *testing.T) {
	a := withBudget(smallBudget)
	var shown []glyphatlas.Placed
	for size := range 6 {
		shown = replace(t, a, shown, plain(inter(t, "🍎🍌🍇", float32(40+size))))
	}
	pages := [...]content{plain(ideographs(t, 0, 150)), plain(ideographs(t, 150, 150)), plain(ideographs(t, 300, 150))}
	var misses uint64
	for i := range 90 {
		if shown = replace(t, a, shown, pages[i%3]); i == 80 {
			misses = a.Stats().Misses
		}
	}
	if stats := a.Stats(); stats.Misses != misses {
		t.Errorf("text that fits the budget is still being rasterized: %+v", stats)
	}
}

type countedMirror struct{ live *int }

func (m countedMirror) Release() { *m.live-- }

func TestEveryTextureIsReleased(t *testing.T) {
	a, live := withBudget(64<<10), 0
	var shown []glyphatlas.Placed
	for _, c := range []content{plain(ideographs(t, 0, 1000)), plain(inter(t, "🍎", 30)), pathAt(shapeOf(t, unitCircle), display.Scaling(300, 300), blackFill)} {
		shown = replace(t, a, shown, c)
		for texture := range make(textures).add(shown) {
			texture.Sync(func(display.Mirror, []image.Rectangle) display.Mirror {
				live++
				return countedMirror{&live}
			})
		}
	}
	a.Close()
	unpin(a, shown)
	a.Trim()
	if _, err := plain(inter(t, "a", 13))(a, image.Point{}, display.Everywhere); live != 0 || a.Stats().Bytes != 0 || !errors.Is(err, glyphatlas.ErrClosed) {
		t.Errorf("after Close: %d mirrors, %+v and the error %v", live, a.Stats(), err)
	}
}

// assortment returns text and paths of every kind and size.
func assortment(t *testing.T, random *rand.Rand, count int) (all []content) {
	pick := func(values ...float64) float64 { return values[random.IntN(len(values))] }
	for i := range count {
		level := byte(random.IntN(256))
		color, x, scale := display.Color{R: level, G: level, B: level, A: 255}, random.Float64()*50, pick(1, 1.25, 1.5, 2)
		paint := glyphatlas.PathStyle{
			Fill: display.Color{R: 99, A: byte(pick(0, 128))}, FillRule: style.FillRule(random.IntN(2)),
			Stroke: color, Width: pick(0.5, 2, 9), Cap: style.LineCap(random.IntN(3)), Join: style.LineJoin(random.IntN(3)),
		}
		if paint.Fill.A == 0 {
			paint.Fill.R = 0
		}
		toDevice := display.Translation(x, x/3).Mul(display.Rotation(pick(0, 0, 20)))
		switch i % 6 {
		case 0:
			all = append(all, runAt(inter(t, "Wavy quay 1.25", float32(pick(11, 13, 40, 300))), x, scale, color))
		case 1:
			all = append(all, runAt(ideographs(t, random.IntN(300), 60), x, scale, color))
		case 2:
			all = append(all, runAt(inter(t, "🍎", float32(pick(13, 16, 30))), x, scale, color))
		case 3:
			radius := pick(5, 12, 100, 260, 3000)
			all = append(all, pathAt(shapeOf(t, unitCircle), toDevice.Mul(display.Affine{A: radius, D: radius, E: radius}), paint))
		case 4:
			all = append(all, pathAt(glyphatlas.NewShape(noise(random, int(pick(30, 3000)), 40)), toDevice.Mul(display.Scaling(0.4, 0.5)), paint))
		case 5:
			points := make([]geom.Vec, 7)
			for i := range points {
				points[i] = geom.Vec{X: random.Float32() * 200, Y: random.Float32() * 150}
			}
			all = append(all, pathAt(glyphatlas.NewShape(geom.Polyline(points)), toDevice.Mul(display.Scaling(scale, scale)), paint))
		}
	}
	return all
}

// history places and unpins at random, as one window would. It checks sprites
// when they are unpinned, by when they have had the most time to be overwritten.
func history(t *testing.T, a *glyphatlas.Atlas, contents []content, seed uint64) {
	type shown struct {
		content content
		view    image.Rectangle
		placed  []glyphatlas.Placed
	}
	random := rand.New(rand.NewPCG(seed, 2))
	var list []shown
	const steps = 150
	for step := range steps + 1 {
		s := shown{content: contents[random.IntN(len(contents))], view: image.Rect(random.IntN(60), -100, 100+random.IntN(400), random.IntN(300))}
		var err error
		s.placed, err = s.content(a, image.Point{}, s.view)
		list = append(list, s)
		for keep := 12 - step%30/3; len(list) > keep || step == steps && len(list) > 0; {
			i := random.IntN(len(list))
			if err != nil || !equalsCold(list[i].placed, list[i].content, list[i].view) {
				t.Errorf("seed %d, step %d: sprites differ from cold ones, or there was an error: %v", seed, step, err)
				return
			}
			unpin(a, list[i].placed)
			list = slices.Delete(list, i, i+1)
		}
		a.Trim()
	}
}

func TestPinnedSpritesEqualColdOnesInAnyHistory(t *testing.T) {
	contents := assortment(t, rand.New(rand.NewPCG(2, 2)), 24)
	for i, budget := range []int{16 << 10, smallBudget, 1 << 20} {
		a := withBudget(budget)
		var windows sync.WaitGroup
		for window := range 2 - i/2 {
			windows.Go(func() { history(t, a, contents, uint64(10*i+window)) })
		}
		windows.Wait()
		expectWithinBudget(t, a, "with nothing pinned")
		if stats := a.Stats(); stats.Hits < 100 || stats.Evictions < 100 {
			t.Errorf("the history hardly reused or evicted: %+v", stats)
		}
	}
}
