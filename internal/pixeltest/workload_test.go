package pixeltest_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/compositord/compositord/present/display"
)

// watchlist is a table of 40 rows: stripes, labels from two atlas pages, and pills.
type watchlist struct {
	*stage
	pages  [2]*display.Texture
	prices []*display.Item
}

const glyphWidth, glyphHeight, rowHeight = 8, 10, 20

func newWatchlist(t testing.TB) *watchlist {
	w := &watchlist{stage: newStage(t, 1280, 800)}
	for i := range w.pages {
		w.pages[i] = w.texture(display.Coverage, image.Pt(256, 256), func(x, y int) color.RGBA {
			return color.RGBA{A: uint8(min(max(300*math.Sin(float64(x*7+y*y+i)), 0), 255))}
		})
	}
	w.fill(w.bounds(), color.RGBA{16, 18, 22, 255})
	for row := range 40 {
		y := row * rowHeight
		if row%2 == 1 {
			w.fill(image.Rect(0, y, 1280, y+rowHeight), color.RGBA{24, 27, 33, 255})
		}
		w.label(w.pages[0], 12, y, 4)
		w.label(w.pages[row%2], 100, y, 20)
		w.prices = append(w.prices, w.label(w.pages[0], 500, y, 6))
		w.shapes(display.Box, nil, box(rounded(image.Rect(600, y+2, 670, y+18), 8), color.RGBA{0, 50, 20, 60}))
		w.label(w.pages[0], 610, y, 6)
		w.label(w.pages[1], 800, y, 9)
		w.fill(image.Rect(0, y+rowHeight-1, 1280, y+rowHeight), color.RGBA{20, 20, 20, 20})
	}
	return w
}

func glyphs(x, y, count, first int) (sprites []display.Sprite) {
	for i := range count {
		sprites = append(sprites, display.Sprite{
			X: int32(x + i*glyphWidth), Y: int32(y + 5), U: uint16((first + i) % 32 * glyphWidth), W: glyphWidth, H: glyphHeight, Color: white,
		})
	}
	return sprites
}

func (w *watchlist) label(page *display.Texture, x, y, length int) *display.Item {
	return w.sprites(display.Mask, page, glyphs(x, y, length, y)...)
}

// tick gives a row another price.
func (w *watchlist) tick(row, price int) {
	run := &w.prices[row].Runs[0]
	w.store.Sprites.Remove(run.Span)
	run.Span = w.store.Sprites.Add(glyphs(500, row*rowHeight, 6, price)...)
	w.list.Damage.Add(run.Ink)
}

// newDashboard is 12 cards, each with a shadow, a border, a photo, a gradient and a chart.
func newDashboard(t testing.TB) *stage {
	s := newStage(t, 1280, 800)
	photo := s.texture(display.RGBA, image.Pt(320, 120), func(x, y int) color.RGBA { return color.RGBA{uint8(x * 3 / 4), uint8(2 * y), uint8(x ^ y), 255} })
	chart := s.texture(display.Coverage, image.Pt(256, 96), func(x, y int) color.RGBA {
		below := float64(y) - 48 - 30*math.Sin(float64(x)/17)
		return color.RGBA{A: uint8(255 * min(max(below, 0), 1))}
	})
	s.fill(s.bounds(), color.RGBA{240, 242, 245, 255})
	for i := range 12 {
		r := image.Rect(20, 20, 300, 250).Add(image.Pt(i%4*320, i/4*260))
		card := rounded(r, 12)
		s.shapes(display.Shadow, nil, display.Shape{RoundRect: card, Caster: rounded(r.Add(image.Pt(0, 4)), 12), Sigma: 6, Color: color.RGBA{A: 70}})
		s.shapes(display.Box, nil, bordered(box(card, white), [4]int32{1, 1, 1, 1}, [4]color.RGBA{gray, gray, gray, gray}))
		s.in(clipTo(rounded(r.Inset(1), 11)), func() {
			top := image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+100)
			s.shapes(display.Image, photo, display.Shape{RoundRect: rounded(top, 0), Map: [4]float32{320.0 / 280, 1.2}})
			bar := box(rounded(image.Rect(r.Min.X+12, r.Min.Y+106, r.Max.X-12, r.Min.Y+126), 10), color.RGBA{})
			bar.Map, bar.Stops = [4]float32{1.0 / 280, 1.0 / 280}, s.store.Stops.Add(display.Stop{Color: blue}, display.Stop{Offset: 1, Color: red})
			s.shapes(display.Box, nil, bar)
			s.sprites(display.Mask, chart, display.Sprite{X: int32(r.Min.X + 12), Y: int32(r.Max.Y - 100), W: 256, H: 96, Color: color.RGBA{0, 60, 120, 128}})
		})
	}
	return s
}
