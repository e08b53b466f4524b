package pixeltest_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/renderer"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
)

const seeds = 28

// eachSeed gives test an artist with an empty stage.
func eachSeed(t *testing.T, test func(t *testing.T, a *artist, seed uint64)) {
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			scale := 1 + int(seed%4/3*2) // some have large shapes, which a painter may cut up
			test(t, newArtist(newStage(t, 128*scale, 96*scale), seed, image.Point{}, image.Point{}), seed)
		})
	}
}

func eachPainterAndSeed(t *testing.T, test func(t *testing.T, p present.Painter, a *artist, seed uint64)) {
	pixeltest.Painters(t, func(t *testing.T, p present.Painter) {
		eachSeed(t, func(t *testing.T, a *artist, seed uint64) { test(t, p, a, seed) })
	})
}

func TestDamageIsRepaintedExactlyAndAlone(t *testing.T) {
	eachPainterAndSeed(t, func(t *testing.T, p present.Painter, a *artist, _ uint64) {
		canvas := a.canvas(p)
		a.paint(canvas, a.bounds())
		a.scene()
		cold, want := a.cold(p), blank(a.size)
		for range 3 {
			for range 6 {
				r := a.window()
				a.list.Damage.Add(image.Rectangle{Min: r.Min, Max: r.Min.Add(r.Size().Div(3))})
			}
			damage := a.list.Damage.Rects()
			want = picture(a.size, func(x, y int) color.RGBA {
				for _, r := range damage {
					if image.Pt(x, y).In(r) {
						return cold.RGBAAt(x, y)
					}
				}
				return want.RGBAAt(x, y)
			})
			a.paint(canvas)
			pixeltest.Equal(t, snapshot(t, canvas), want)
		}
	})
}

func TestAHeavyFrameIsPaintedInSlicesThatDoNotShow(t *testing.T) {
	p := pixeltest.Painter(t, renderer.GPU)
	eachSeed(t, func(t *testing.T, a *artist, _ uint64) {
		a.scene()
		canvas := a.canvas(p)
		light, want := a.paint(canvas, a.bounds()), snapshot(t, canvas)
		// Specks that are far apart and transparent look heavy to any adapter, and cost nothing.
		specks := []display.Shape{box(rounded(image.Rect(0, 0, 1, 1), 0), color.RGBA{}), box(rounded(image.Rectangle{Min: a.size.Sub(image.Pt(1, 1)), Max: a.size}, 0), color.RGBA{})}
		for draws := light.DrawCalls; draws <= light.DrawCalls+4; draws = a.paint(canvas, a.bounds()).DrawCalls {
			if len(a.store.Shapes.All()) > 20_000 {
				t.Fatal("the frame is never sliced")
			}
			for range 200 {
				a.shapes(display.Box, nil, specks...)
			}
		}
		pixeltest.Equal(t, snapshot(t, canvas), want)
	})
}

func TestPlacesInLayersStoresAndAtlasesDoNotShow(t *testing.T) {
	eachPainterAndSeed(t, func(t *testing.T, p present.Painter, a *artist, seed uint64) {
		a.scene()
		b := newArtist(newStage(t, a.size.X, a.size.Y), seed, image.Pt(-7001, 30_001), image.Pt(37, 11))
		b.store.Shapes.Add(make([]display.Shape, 33)...)
		b.store.Sprites.Add(make([]display.Sprite, 77)...)
		b.store.Stops.Add(make([]display.Stop, 5)...)
		b.scene()
		splitRuns(b.list.Root)
		pixeltest.Equal(t, b.cold(p), a.cold(p))
	})
}

// splitRuns gives each primitive a run of its own.
func splitRuns(item *display.Item) {
	var runs []display.Run
	for _, run := range item.Runs {
		for i := range run.Span.Len {
			one := run
			one.Span = display.Span{First: run.Span.First + i, Len: 1}
			runs = append(runs, one)
		}
	}
	item.Runs = runs
	for _, child := range item.Children {
		splitRuns(child)
	}
}

func TestAMoveEqualsARepaint(t *testing.T) {
	eachPainterAndSeed(t, func(t *testing.T, p present.Painter, a *artist, _ uint64) {
		view := a.bounds().Inset(5)
		var content *display.Layer
		a.in(clipTo(rounded(view, 0)), func() { content = a.scene() })
		widenGroups(a.list.Root, content)
		canvas := a.canvas(p)
		a.paint(canvas, a.bounds())
		for range 3 {
			// Two moves in a frame, since the second reads what the first wrote.
			kept := view
			for range 2 {
				by := image.Pt(a.IntN(2)*(a.IntN(15)-7), a.IntN(15)-7)
				content.Offset = content.Offset.Add(by)
				a.list.Moves = append(a.list.Moves, display.Move{To: view.Intersect(view.Add(by)), By: by})
				kept = kept.Add(by).Intersect(view)
			}
			a.paint(canvas, image.Rect(0, 0, a.size.X, kept.Min.Y), image.Rect(0, kept.Max.Y, a.size.X, a.size.Y))
			a.paint(canvas, image.Rect(0, 0, kept.Min.X, a.size.Y), image.Rect(kept.Max.X, 0, a.size.X, a.size.Y))
			pixeltest.Equal(t, snapshot(t, canvas), a.cold(p))
		}
	})
}

// widenGroups lets the groups under item reach wherever layer is scrolled to.
func widenGroups(item *display.Item, layer *display.Layer) {
	for _, child := range item.Children {
		if child.Transparency > 0 {
			child.Layer, child.Reach = layer, child.Reach.Inset(-1000)
			widenGroups(child, layer)
		}
	}
}

func TestNothingIsDrawnOutsideItsInk(t *testing.T) {
	eachPainterAndSeed(t, func(t *testing.T, p present.Painter, a *artist, seed uint64) {
		if seed%3 > 0 {
			layer := a.transform()
			a.layer = &layer
		}
		item := a.run(display.Kind(seed%(uint64(display.Picture)+1)), 1)
		ink := a.layer.ToWindow(item.Reach)
		item.Reach = a.bounds().Inset(-1000)
		item.Runs[0].Ink = item.Reach
		if run := item.Runs[0]; run.Kind == display.Fill {
			// A lone fill is taken to cover its run's ink.
			item.Runs[0].Span = a.store.Shapes.Add(a.store.Shapes.At(run.Span)[0], display.Shape{})
		}
		got := a.cold(p)
		drawRect(got, ink, white)
		pixeltest.Equal(t, got, blank(a.size))
	})
}

func TestPaintersAgree(t *testing.T) {
	cpu, gpu := pixeltest.Painter(t, renderer.CPU), pixeltest.Painter(t, renderer.GPU)
	eachSeed(t, func(t *testing.T, a *artist, _ uint64) {
		a.scene()
		pixeltest.Close(t, a.cold(gpu), a.cold(cpu), pixeltest.Tolerance)
	})
}

func TestPaintersAgreeOnExtremes(t *testing.T) {
	cpu, gpu := pixeltest.Painter(t, renderer.CPU), pixeltest.Painter(t, renderer.GPU)
	agree := func(name string, build func(a *artist)) {
		t.Run(name, func(t *testing.T) {
			a := newArtist(newStage(t, 128, 96), 1, image.Point{}, image.Point{})
			build(a)
			pixeltest.Close(t, a.cold(gpu), a.cold(cpu), pixeltest.Tolerance)
		})
	}
	for _, sigma := range []float32{1e-20, display.MinSigma, 11, 40, 1000, 1e7} {
		for _, radius := range []int{0, 3, 150, 5000} {
			agree(fmt.Sprint("blur ", sigma, " radius ", radius), func(a *artist) {
				// The middle of the corner's arc is in the window.
				caster := rounded(image.Rect(0, 0, 20_000, 20_000).Add(image.Pt(50-radius*3/10, 40-radius*3/10)), float32(radius))
				a.shapes(display.Shadow, nil, display.Shape{Caster: caster, Sigma: sigma, Color: halfRed})
				a.in(about(60, 50, display.Rotation(100)), func() {
					a.shapes(display.InsetShadow, nil, display.Shape{RoundRect: rounded(right, 9), Caster: caster, Sigma: sigma, Color: halfBlue})
				})
			})
		}
	}
	for _, m := range []display.Affine{
		display.Scaling(500, 500), display.Scaling(0.01, 0.01), display.Scaling(-1, 1), display.Scaling(0.02, 30),
		display.Translation(1e12, 0), display.Scaling(math.NaN(), 1), display.Scaling(1.5, 0.5).Mul(display.Rotation(45)),
	} {
		agree(fmt.Sprint(m), func(a *artist) {
			for kind := range display.Picture + 1 {
				a.in(about(64, 48, m), func() { a.run(kind, 3) })
			}
		})
	}
}
