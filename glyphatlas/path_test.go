package glyphatlas_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

const unitCircle = "M-1 0A1 1 0 0 1 1 0A1 1 0 0 1 -1 0Z"

var (
	blackFill = glyphatlas.PathStyle{Fill: black}
	blackLine = glyphatlas.PathStyle{Stroke: black, Width: 1.5}
)

func ExampleAtlas_PlacePath() {
	atlas := glyphatlas.New(glyphatlas.Options{})
	defer atlas.Close()

	tick, _ := geom.ParsePath("M4 12l6 6L20 6")
	pen := glyphatlas.PathStyle{Stroke: display.Color{A: 255}, Width: 2, Cap: style.CapRound, Join: style.JoinRound}
	placed, _ := atlas.PlacePath(nil, glyphatlas.NewShape(tick), display.Translation(100, 0), pen, glyphatlas.Sight{Visible: image.Rect(0, 0, 800, 600)})
	fmt.Println(placed[0].Sprite.Bounds())

	// Once no display list has the sprite:
	atlas.Unpin([]glyphatlas.Pin{placed[0].Pin})
	atlas.Trim()
	// Output: (103,5)-(121,19)
}

func TestLikeIconsShareOneMask(t *testing.T) {
	a := fresh()
	for i := range 1000 {
		paint := glyphatlas.PathStyle{Fill: display.Color{R: byte(i), A: 255}}
		pathAt(shapeOf(t, "M2 2H20L9 17Z"), display.Translation(float64(i)*37+0.1, float64(-i)), paint).all(t, a)
	}
	pathAt(shapeOf(t, "M2 2H20L9 18Z"), display.Translation(0.1, 0), blackFill).all(t, a)
	if stats := a.Stats(); stats.Misses != 2 || stats.Hits != 999 {
		t.Errorf("1,000 like icons and another cost %+v", stats)
	}
}

func TestLargePathsKeepOnlyTilesWithEdges(t *testing.T) {
	const radius = 1200 // more than one block
	circle, toDevice := shapeOf(t, unitCircle), display.Scaling(radius, radius)
	a := fresh()
	disc := pathAt(circle, toDevice, blackFill).all(t, a)
	if area := areaOf(disc); math.Abs(area/(math.Pi*radius*radius)-1) > 2e-5 || a.Stats().Glyphs > 80 {
		t.Errorf("the disc covers %.1f with %+v", area, a.Stats())
	}
	ring := pathAt(circle, toDevice, blackLine).all(t, a)
	if area := areaOf(ring); math.Abs(area/(2*math.Pi*radius*1.5)-1) > 1e-3 || len(ring) > 80 {
		t.Errorf("the ring covers %.1f with %d sprites", area, len(ring))
	}
	a = fresh()
	if placed := pathAt(circle, toDevice, blackLine).in(t, a, image.Rect(1195, 0, 1205, 10)); len(placed) != 1 || a.Stats().Misses != 1 {
		t.Errorf("a small view gave %d sprites and %+v", len(placed), a.Stats())
	}
}

func TestStrokeLiesOverFill(t *testing.T) {
	paint := glyphatlas.PathStyle{Fill: white, Stroke: black, Width: 2, FillRule: style.EvenOdd}
	img := render(pathAt(shapeOf(t, "M0 0H20V20H0ZM7 7H13V13H7Z"), display.Identity, paint).all(t, fresh()), image.Rect(-2, 0, 20, 20))
	for x, want := range map[int]display.Color{-2: {}, -1: black, 0: black, 3: white, 7: black, 10: {}} {
		if got := img.RGBAAt(x, 10); got != want {
			t.Errorf("pixel %d is %v, want %v", x, got, want)
		}
	}
}

func TestPixelsDependNeitherOnViewNorOnShift(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	whole := image.Rect(-100, -100, 500, 300)
	for i, c := range assortment(t, random, 60) {
		want, a := render(c.in(t, fresh(), whole), whole), fresh()
		for range 4 {
			shift := image.Pt(random.IntN(2e6)-1e6, random.IntN(2e6)-1e6)
			view := image.Rect(0, 0, 1+random.IntN(200), 1+random.IntN(200)).Add(image.Pt(random.IntN(400)-100, random.IntN(200)-100))
			placed, err := c(a, shift, view.Add(shift))
			if err != nil {
				t.Fatal(err)
			}
			got := render(placed, view.Add(shift))
			for y := range view.Dy() {
				if !bytes.Equal(got.Pix[y*got.Stride:][:got.Stride], want.Pix[want.PixOffset(view.Min.X, view.Min.Y+y):][:got.Stride]) {
					t.Fatalf("content %d differs in row %d of %v, shifted by %v", i, y, view, shift)
				}
			}
		}
	}
}

func TestAbsurdInputDrawsNothingOrIsRefused(t *testing.T) {
	a, circle, view := fresh(), shapeOf(t, unitCircle), image.Rect(0, 0, 300, 300)
	for _, v := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300, -1e300} {
		for i, c := range []content{
			pathAt(circle, display.Translation(v, 0), blackFill),
			pathAt(circle, display.Scaling(v, 1), blackLine),
			pathAt(circle, display.Identity, glyphatlas.PathStyle{Stroke: black, Width: -math.Abs(v)}),
			runAt(inter(t, "a", 13), v, 1, black),
			runAt(inter(t, "a", 13), 0, v, black),
		} {
			if placed := c.in(t, a, view.Inset(-20)); len(placed) > 0 {
				t.Errorf("case %d with %v drew %v", i, v, inkOf(placed))
			}
		}
	}
	vast := pathAt(circle, display.Scaling(1e20, 1e20), blackFill)
	if img := render(vast.in(t, a, view), view); !img.Opaque() {
		t.Error("the inside of a vast disc is not filled")
	}
	if _, err := vast(a, image.Point{}, display.Everywhere); !errors.As(err, new(*glyphatlas.LimitError)) {
		t.Errorf("all of a vast disc gave %v", err)
	}
	broken := glyphatlas.NewShape(geom.Path{Verbs: []geom.Verb{geom.MoveTo, geom.LineTo}})
	if _, err := a.PlacePath(nil, broken, display.Identity, blackFill, glyphatlas.Sight{Visible: view}); err == nil {
		t.Error("a path without its points was accepted")
	}
}

func scribble(points int) *glyphatlas.Shape {
	random, all := rand.New(rand.NewPCG(1, 1)), make([]geom.Vec, points)
	for i := range all {
		all[i] = geom.Vec{X: random.Float32() * 1000, Y: random.Float32() * 400}
	}
	return glyphatlas.NewShape(geom.Polyline(all))
}

func TestPathsTooComplexToDrawAreRefused(t *testing.T) {
	a := fresh()
	loops := shapeOf(t, "M0 0"+strings.Repeat("c0 9000 99 -9000 0 0", 20_000))
	for name, shape := range map[string]*glyphatlas.Shape{"lines": scribble(300_000), "curves": loops} {
		if _, err := a.PlacePath(nil, shape, display.Translation(0, 3000), blackLine, glyphatlas.Sight{Visible: display.Everywhere}); !errors.Is(err, glyphatlas.ErrTooComplex) {
			t.Errorf("too many %s gave %v", name, err)
		}
	}
	if placed := pathAt(scribble(2000), display.Identity, blackLine).all(t, a); !render(placed, image.Rect(500, 200, 503, 203)).Opaque() {
		t.Error("the middle of a lesser scribble is not solid")
	}
}
