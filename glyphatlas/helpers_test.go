package glyphatlas_test

import (
	"image"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-text/typesetting/font"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

var (
	systemFonts = text.NewLibrary(text.Options{SystemFonts: true})

	black = display.Color{A: 255}
	white = display.Color{R: 255, G: 255, B: 255, A: 255}
)

// shapeIn returns the one run that a string makes in a font.
func shapeIn(tb testing.TB, library *text.Library, s string, f style.Font) *text.Run {
	tb.Helper()
	runs := library.NewShaper().Shape(s, library.Font(f), style.LTR, nil).Layout(&style.Flow{}, geom.Max).Runs(0, new(text.RunBuffer))
	if len(runs) != 1 || slices.ContainsFunc(runs[0].Glyphs, func(g text.Glyph) bool { return g.ID == 0 }) {
		tb.Fatalf("%q needs a font that is not installed: it gave %+v", s, runs)
	}
	return &runs[0]
}

func inter(tb testing.TB, s string, size float32) *text.Run {
	tb.Helper()
	return shapeIn(tb, systemFonts, s, style.Font{Family: "Inter", Size: size, Weight: 400})
}

// ideographs returns count different CJK glyphs, from the first'th on.
func ideographs(tb testing.TB, first, count int) *text.Run {
	tb.Helper()
	run := inter(tb, "一", 16)
	base := run.Glyphs[0].ID
	run.Glyphs = nil
	for i := range count {
		run.Glyphs = append(run.Glyphs, text.Glyph{ID: base + font.GID(first+i), X: float32(i % 50 * 17), Y: float32(i / 50 * 18)})
	}
	return run
}

func shapeOf(tb testing.TB, data string) *glyphatlas.Shape {
	tb.Helper()
	path, err := geom.ParsePath(data)
	if err != nil {
		tb.Fatal(err)
	}
	return glyphatlas.NewShape(path)
}

// noise returns a chart of 1000 by 400 pixels whose points scatter over a height.
func noise(random *rand.Rand, count int, height float32) geom.Path {
	points, level := make([]geom.Vec, count), (400-height)/2
	for i := range points {
		level = max(0, min(level+(random.Float32()-0.5)*2000/float32(count)*8, 400-height))
		points[i] = geom.Vec{X: 1000 * float32(i) / float32(count), Y: level + height*random.Float32()}
	}
	return geom.Polyline(points)
}

// content is something to place, moved by whole pixels.
type content func(a *glyphatlas.Atlas, shift image.Point, visible image.Rectangle) ([]glyphatlas.Placed, error)

func runAt(run *text.Run, x, scale float64, color display.Color) content {
	return func(a *glyphatlas.Atlas, shift image.Point, visible image.Rectangle) ([]glyphatlas.Placed, error) {
		return a.PlaceRun(nil, run, x+float64(shift.X), shift.Y, scale, color, glyphatlas.Sight{Visible: visible})
	}
}

func plain(run *text.Run) content { return runAt(run, 0, 1, black) }

func pathAt(shape *glyphatlas.Shape, toDevice display.Affine, paint glyphatlas.PathStyle) content {
	return func(a *glyphatlas.Atlas, shift image.Point, visible image.Rectangle) ([]glyphatlas.Placed, error) {
		return a.PlacePath(nil, shape, display.Translation(float64(shift.X), float64(shift.Y)).Mul(toDevice), paint, glyphatlas.Sight{Visible: visible})
	}
}

func (c content) in(tb testing.TB, a *glyphatlas.Atlas, visible image.Rectangle) []glyphatlas.Placed {
	tb.Helper()
	placed, err := c(a, image.Point{}, visible)
	if err != nil {
		tb.Fatal(err)
	}
	return placed
}

func (c content) all(tb testing.TB, a *glyphatlas.Atlas) []glyphatlas.Placed {
	tb.Helper()
	return c.in(tb, a, display.Everywhere)
}

func fresh() *glyphatlas.Atlas { return glyphatlas.New(glyphatlas.Options{}) }

func unpin(a *glyphatlas.Atlas, placed []glyphatlas.Placed) {
	pins := make([]glyphatlas.Pin, len(placed))
	for i := range placed {
		pins[i] = placed[i].Pin
	}
	a.Unpin(pins)
}

// replace makes one update of a display list that shows only c.
func replace(tb testing.TB, a *glyphatlas.Atlas, old []glyphatlas.Placed, c content) []glyphatlas.Placed {
	tb.Helper()
	placed := c.all(tb, a)
	unpin(a, old)
	a.Trim()
	return placed
}

func inkOf(placed []glyphatlas.Placed) (ink image.Rectangle) {
	for _, p := range placed {
		ink = ink.Union(p.Sprite.Bounds())
	}
	return ink
}

// render draws an area of the sprites over nothing, reading texels as a painter does.
func render(placed []glyphatlas.Placed, area image.Rectangle) *image.RGBA {
	out := image.NewRGBA(area)
	for _, p := range placed {
		t, from := p.Texture, image.Pt(int(p.Sprite.U), int(p.Sprite.V))
		if page := (image.Rectangle{Max: t.Size}); p.Kind == display.Picture {
			draw.Draw(out, p.Sprite.Bounds(), &image.RGBA{Pix: t.Pix, Stride: t.Stride(), Rect: page}, from, draw.Over)
		} else {
			draw.DrawMask(out, p.Sprite.Bounds(), image.NewUniform(p.Sprite.Color), image.Point{}, &image.Alpha{Pix: t.Pix, Stride: t.Stride(), Rect: page}, from, draw.Over)
		}
	}
	return out
}

// areaOf returns how many pixels the sprites cover.
func areaOf(placed []glyphatlas.Placed) (area float64) {
	for pix := render(placed, inkOf(placed)).Pix; len(pix) > 0; pix = pix[4:] {
		area += float64(pix[3]) / 255
	}
	return area
}

// equalsCold reports whether the sprites have the texels that a new atlas gives c.
func equalsCold(placed []glyphatlas.Placed, c content, visible image.Rectangle) bool {
	cold, err := c(fresh(), image.Point{}, visible)
	return err == nil && slices.EqualFunc(placed, cold, func(a, b glyphatlas.Placed) bool {
		if a.Kind != b.Kind || a.Sprite.Color != b.Sprite.Color || a.Sprite.Bounds() != b.Sprite.Bounds() {
			return false
		}
		row := func(p glyphatlas.Placed, y int) string {
			return string(p.Texture.Pix[p.Texture.Offset(image.Pt(int(p.Sprite.U), int(p.Sprite.V)+y)):][:int(p.Sprite.W)*int(p.Texture.Format)])
		}
		for y := range int(a.Sprite.H) {
			if row(a, y) != row(b, y) {
				return false
			}
		}
		return true
	})
}

// textures is a set of pages.
type textures map[*display.Texture]bool

func (set textures) add(placed []glyphatlas.Placed) textures {
	for _, p := range placed {
		set[p.Texture] = true
	}
	return set
}
