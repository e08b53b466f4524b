package pixeltest_test

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"testing"

	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/renderer"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/present/gpu"
)

func TestAWatchlistTakesFewDrawsAndBytes(t *testing.T) {
	p := pixeltest.Painter(t, renderer.GPU)
	w := newWatchlist(t)
	canvas := w.canvas(p)
	first := w.paint(canvas, w.bounds())
	for i := range 16 {
		w.list.Damage.Add(image.Rect(i%2*520, i*50+i%5, 640+i%2*600, i*50+35))
	}
	if rects := len(w.list.Damage.Rects()); rects != 16 {
		t.Fatalf("the damage is %d rectangles", rects)
	}
	for _, work := range []present.Work{first, w.paint(canvas)} {
		if work.DrawCalls < 5 || work.DrawCalls > 10 {
			t.Errorf("a frame took %d draw calls", work.DrawCalls)
		}
	}
	w.tick(7, 123)
	if work := w.paint(canvas); work.BytesUploaded == 0 || work.BytesUploaded > 300 {
		t.Errorf("one price cost %+v", work)
	}
	pixeltest.Equal(t, snapshot(t, canvas), w.cold(p))
}

func TestGroupsSideBySideShareTheirDraws(t *testing.T) {
	s := newStage(t, 400, 400)
	for i := range 400 {
		cell := image.Rect(0, 0, 20, 20).Add(image.Pt(i%20*20, i/20*20))
		s.group(0.5, func() { s.fill(cell, red); s.shapes(display.Box, nil, box(rounded(cell, 5), blue)) })
	}
	if work := s.paint(s.canvas(pixeltest.Painter(t, renderer.GPU)), s.bounds()); work.DrawCalls != 5 {
		t.Errorf("400 groups took %d draw calls", work.DrawCalls)
	}
}

func TestOnlyChangesAreUploaded(t *testing.T) {
	pixeltest.Painters(t, func(t *testing.T, p present.Painter) {
		s := newStage(t, 20, 10)
		page := s.texture(display.Coverage, image.Pt(512, 512), func(int, int) color.RGBA { return color.RGBA{} })
		s.store.Sprites.Add(make([]display.Sprite, 1000)...)
		s.sprites(display.Mask, page, display.Sprite{U: 300, V: 200, W: 10, H: 10, Color: red})
		canvas := s.canvas(p)
		s.paint(canvas, s.bounds())

		// The store outgrows any buffer, and the first sprite is not sent again.
		s.store.Sprites.Add(make([]display.Sprite, 4000)...)
		s.store.Sprites.TakeWritten()
		write(page, image.Rect(303, 202, 306, 207), func(int, int) color.RGBA { return white })
		s.sprites(display.Mask, page, display.Sprite{X: 10, U: 300, V: 200, W: 10, H: 10, Color: blue})
		if work := s.paint(canvas, s.bounds()); work.BytesUploaded > 200 {
			t.Errorf("15 texels and a sprite cost %+v", work)
		}
		want := blank(s.size)
		drawRect(want, image.Rect(3, 2, 6, 7), red)
		drawRect(want, image.Rect(13, 2, 16, 7), blue)
		pixeltest.Equal(t, snapshot(t, canvas), want)
	})
}

func TestTheCPUPainterDoesNotAllocate(t *testing.T) {
	a := newArtist(newStage(t, 200, 150), 2, image.Point{}, image.Point{})
	for range 5 {
		a.scene()
	}
	for _, s := range []*stage{newWatchlist(t).stage, newDashboard(t), a.stage} {
		canvas := s.canvas(pixeltest.Painter(t, renderer.CPU))
		s.paint(canvas, s.bounds())
		if count := testing.AllocsPerRun(2, func() { s.paint(canvas, s.bounds()) }); count != 0 {
			t.Errorf("a frame made %v allocations", count)
		}
	}
}

func TestPaintersAgreeOnWholeFrames(t *testing.T) {
	for _, s := range []*stage{newWatchlist(t).stage, newDashboard(t)} {
		pixeltest.Close(t, s.cold(pixeltest.Painter(t, renderer.GPU)), s.cold(pixeltest.Painter(t, renderer.CPU)), pixeltest.Tolerance)
	}
}

func TestNoGPUObjectOutlivesItsOwner(t *testing.T) {
	before := gpu.LiveObjects()
	t.Run("painter", func(t *testing.T) {
		p, err := gpu.Open(gpu.Options{})
		check(t, err)
		t.Cleanup(p.Close)
		use := func(t *testing.T) {
			s := newStage(t, 50, 50)
			s.group(0.5, func() { photo(s, rounded(left, 0)) })
			canvas := s.canvas(p)
			for i := range 3 {
				s.store.Shapes.Add(make([]display.Shape, 100<<i)...)
				check(t, canvas.Resize(s.size))
				s.paint(canvas, s.bounds())
				snapshot(t, canvas)
			}
		}
		t.Run("compiling", use)
		warm := gpu.LiveObjects()
		t.Run("again", use)
		if now := gpu.LiveObjects(); now != warm || warm <= before {
			t.Errorf("there were %d objects, %d with a painter, and %d after a canvas", before, warm, now)
		}
	})
	if left := gpu.LiveObjects() - before; left != 0 {
		t.Errorf("%d objects outlived the painter", left)
	}
}

func TestAResizedCanvasPaintsAndMovesAsANewOneDoes(t *testing.T) {
	pixeltest.Painters(t, func(t *testing.T, p present.Painter) {
		a := newArtist(newStage(t, 200, 150), 3, image.Point{}, image.Point{})
		a.scene()
		canvas := a.canvas(p)
		for _, a.size = range []image.Point{{200, 150}, {210, 140}, {301, 263}, {190, 120}, {40, 9}, {500, 30}} {
			check(t, canvas.Resize(a.size))
			a.paint(canvas, a.bounds())
			want := a.cold(p)
			pixeltest.Equal(t, snapshot(t, canvas), want)

			move := display.Move{To: a.bounds().Inset(2), By: image.Pt(0, -1)}
			a.list.Moves = []display.Move{move}
			a.paint(canvas)
			draw.Draw(want, move.To, want, move.To.Min.Sub(move.By), draw.Src)
			pixeltest.Equal(t, snapshot(t, canvas), want)
		}
	})
}

func TestCanvasesPaintAtOnce(t *testing.T) {
	pixeltest.Painters(t, func(t *testing.T, p present.Painter) {
		atlas := newStage(t, 1, 1).texture(display.Coverage, image.Pt(64, 64), func(int, int) color.RGBA { return color.RGBA{} })
		for i := range 4 {
			t.Run("window", func(t *testing.T) {
				t.Parallel()
				s := newStage(t, 16, 64)
				canvas, want := s.canvas(p), blank(s.size)
				for y := range 64 {
					line := image.Rect(0, y, 16, y+1)
					write(atlas, line.Add(image.Pt(16*i, 0)), func(int, int) color.RGBA { return white })
					s.sprites(display.Mask, atlas, display.Sprite{Y: int32(y), U: uint16(16 * i), V: uint16(y), W: 16, H: 1, Color: ink(float64(y) / 64)})
					drawRect(want, line, ink(float64(y)/64))
					s.paint(canvas, line)
				}
				pixeltest.Equal(t, snapshot(t, canvas), want)
			})
		}
	})
}

func TestMisuseIsAnErrorAndLosesNothing(t *testing.T) {
	pixeltest.Painters(t, func(t *testing.T, p present.Painter) {
		canvas, err := p.NewCanvas(nil)
		check(t, err)
		defer canvas.Close()
		_, painted := canvas.Paint(new(display.Plan))
		_, copied := canvas.Snapshot()
		for _, err := range []error{painted, copied, canvas.Present()} {
			if !errors.Is(err, display.ErrNoFrame) {
				t.Errorf("a canvas with no size gave %v", err)
			}
		}

		s := newStage(t, 30, 20)
		s.fill(left, red)
		check(t, canvas.Resize(s.size))
		s.paint(canvas, s.bounds())
		for _, size := range []image.Point{{0, 10}, {10, -1}, {1 << 20, 1 << 20}} {
			if err := canvas.Resize(size); err == nil || !strings.Contains(err.Error(), "from 1 to") {
				t.Errorf("the size %v gave %v", size, err)
			}
		}
		if _, err := canvas.Paint(&display.Plan{Passes: []display.Pass{{Rect: image.Rect(0, 0, 31, 20)}}}); err == nil {
			t.Error("a plan for a larger frame was accepted")
		}
		s.list.Moves = []display.Move{{To: s.bounds(), By: image.Pt(500, 0)}}
		s.paint(canvas)
		pixeltest.Equal(t, snapshot(t, canvas), s.cold(p))
	})
}

func TestAWarmPainterCompilesNothingForAWatchlist(t *testing.T) {
	p, err := gpu.Open(gpu.Options{})
	check(t, err)
	defer p.Close()
	check(t, renderer.Warm(p))
	warm := gpu.LiveObjects()
	t.Run("painting", func(t *testing.T) { newWatchlist(t).cold(p) })
	if compiled := gpu.LiveObjects() - warm; compiled != 0 {
		t.Errorf("%d more pipelines were compiled", compiled)
	}
}
