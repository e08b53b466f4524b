package glyphatlas_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

// updates times updates of a display list, each replacing all sprites of the
// last, and reports the time for each of so many units in one.
func updates(b *testing.B, units int, unit string, place func(a *glyphatlas.Atlas, dst []glyphatlas.Placed, update int) ([]glyphatlas.Placed, error)) {
	b.ReportAllocs()
	a := fresh()
	var placed []glyphatlas.Placed
	var pins []glyphatlas.Pin
	for update := 0; b.Loop(); update++ {
		var err error
		if placed, err = place(a, placed[:0], update); err != nil || len(placed) == 0 {
			b.Fatalf("%d sprites and the error %v", len(placed), err)
		}
		a.Unpin(pins)
		a.Trim()
		pins = pins[:0]
		for i := range placed {
			pins = append(pins, placed[i].Pin)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*units), "ns/"+unit)
}

// scaleFor returns 1, or for a miss a scale so near to it that only the cache can tell.
func scaleFor(miss bool, update int) float64 {
	if miss {
		return 1 + float64(update)*1e-12
	}
	return 1
}

var outcomes = map[bool]string{false: "hit", true: "miss"}

func BenchmarkRun(b *testing.B) {
	for _, c := range []struct {
		name string
		run  *text.Run
	}{
		{"price", inter(b, "230.51", 13)},
		{"sentence", inter(b, "Sphinx of black quartz, judge my vow!", 13)},
		{"ideographs", ideographs(b, 1000, 200)},
		{"emoji", inter(b, "🍎😀🎉", 16)},
		{"600px", inter(b, "Rg", 600)},
	} {
		for _, miss := range []bool{false, true} {
			b.Run(c.name+"/"+outcomes[miss], func(b *testing.B) {
				updates(b, len(c.run.Glyphs), "glyph", func(a *glyphatlas.Atlas, dst []glyphatlas.Placed, update int) ([]glyphatlas.Placed, error) {
					return a.PlaceRun(dst, c.run, 0, 0, scaleFor(miss, update), black, glyphatlas.Sight{Visible: display.Everywhere})
				})
			})
		}
	}
}

func BenchmarkPath(b *testing.B) {
	const bell = "M6 9a6 6 0 0 1 12 0c0 5 2 7 3 8H3c1-1 3-3 3-8zM10 20a2 2 0 0 0 4 0"
	for _, c := range []struct {
		name, data string
		scale      float64
		paint      glyphatlas.PathStyle
	}{
		{"filled-icon", bell, 1, blackFill},
		{"stroked-icon", bell, 1, glyphatlas.PathStyle{Stroke: black, Width: 2, Cap: style.CapRound, Join: style.JoinRound}},
		{"2000px-disc", unitCircle, 1000, blackFill},
	} {
		shape := shapeOf(b, c.data)
		for _, miss := range []bool{false, true} {
			b.Run(c.name+"/"+outcomes[miss], func(b *testing.B) {
				updates(b, 1, "path", func(a *glyphatlas.Atlas, dst []glyphatlas.Placed, update int) ([]glyphatlas.Placed, error) {
					return a.PlacePath(dst, shape, display.Scaling(c.scale*scaleFor(miss, update), c.scale), c.paint, glyphatlas.Sight{Visible: display.Everywhere})
				})
			})
		}
	}
}

// BenchmarkLiveChart draws a new path of 1000 by 400 pixels in each update.
func BenchmarkLiveChart(b *testing.B) {
	for _, c := range []struct {
		name   string
		height float32
		paint  glyphatlas.PathStyle
	}{
		{"line", 60, blackLine},
		{"full-height", 400, blackLine},
		{"round-joins", 60, glyphatlas.PathStyle{Stroke: black, Width: 2, Join: style.JoinRound}},
		{"area", 60, blackFill},
	} {
		for _, points := range []int{100, 1000, 10_000, 100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%s/%d", c.name, points), func(b *testing.B) {
				path := noise(rand.New(rand.NewPCG(1, 1)), points, c.height)
				if c.paint.Fill.A > 0 {
					path = geom.Polyline(append(path.Points, geom.Vec{X: 1000, Y: 400}, geom.Vec{Y: 400}))
				}
				updates(b, points, "point", func(a *glyphatlas.Atlas, dst []glyphatlas.Placed, update int) ([]glyphatlas.Placed, error) {
					return a.PlacePath(dst, glyphatlas.NewShape(path), display.Scaling(scaleFor(true, update), 1), c.paint, glyphatlas.Sight{Visible: display.Everywhere})
				})
			})
		}
	}
}

func BenchmarkScribble(b *testing.B) {
	for _, points := range []int{100, 1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(points), func(b *testing.B) {
			shape := scribble(points)
			updates(b, points, "point", func(a *glyphatlas.Atlas, dst []glyphatlas.Placed, update int) ([]glyphatlas.Placed, error) {
				return a.PlacePath(dst, shape, display.Scaling(scaleFor(true, update), 1), blackLine, glyphatlas.Sight{Visible: display.Everywhere})
			})
		})
	}
}
