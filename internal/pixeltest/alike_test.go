package pixeltest_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
)

var (
	left, right = image.Rect(10, 10, 70, 60), image.Rect(40, 30, 120, 100)
	halfRed     = color.RGBA{128, 0, 0, 128}
	halfBlue    = color.RGBA{0, 0, 128, 128}
)

// lookAlikes are pairs of lists that must give one picture.
var lookAlikes = map[string]struct {
	a, b      func(s *stage)
	tolerance int
}{
	"a square box is a fill": {
		a: func(s *stage) { s.shapes(display.Box, nil, box(rounded(left, 0), halfRed)) },
		b: func(s *stage) { s.fill(left, halfRed) },
	},
	"a fill has no corners": {
		a: func(s *stage) { s.shapes(display.Fill, nil, box(rounded(left, 9), red)) },
		b: func(s *stage) { s.fill(left, red) },
	},
	"a rounded clip is a rounded box": {
		a: func(s *stage) { s.in(clipTo(uneven), func() { s.fill(s.bounds(), halfBlue) }) },
		b: func(s *stage) { s.shapes(display.Box, nil, box(uneven, halfBlue)) }, tolerance: 1,
	},
	"clips combine along their chain": {
		a: func(s *stage) {
			top := display.RoundRect{Rect: display.RectOf(right), RX: [4]float32{20, 20}, RY: [4]float32{20, 20}}
			bottom := display.RoundRect{Rect: display.RectOf(right), RX: [4]float32{2: 20, 20}, RY: [4]float32{2: 20, 20}}
			s.in(clipTo(top), func() { s.in(clipTo(bottom), func() { s.fill(s.bounds(), blue) }) })
		},
		b: func(s *stage) { s.shapes(display.Box, nil, box(rounded(right, 20), blue)) }, tolerance: 1,
	},
	"a rounded image is a clipped image": {
		a: func(s *stage) { photo(s, uneven) },
		b: func(s *stage) { s.in(clipTo(uneven), func() { photo(s, display.RoundRect{Rect: uneven.Rect}) }) }, tolerance: 2,
	},
	"a shadow with no blur is a box": {
		a: func(s *stage) { s.shapes(display.Shadow, nil, display.Shape{Caster: uneven, Color: halfBlue}) },
		b: func(s *stage) { s.shapes(display.Box, nil, box(uneven, halfBlue)) }, tolerance: 1,
	},
	"shadows that recur are like those that do not": {
		a: func(s *stage) { shadowGrid(s, func(int) uint8 { return 0 }) },
		b: func(s *stage) { shadowGrid(s, func(i int) uint8 { return uint8(i) }) },
	},
	"an inset shadow with no blur is a border": {
		a: func(s *stage) { s.shapes(display.InsetShadow, nil, ring(blue)) },
		b: func(s *stage) { s.shapes(display.Box, nil, ring(color.RGBA{})) }, tolerance: 1,
	},
	"a group hides what its own parts cover": {
		a: func(s *stage) { s.group(128.0/255, func() { s.fill(left, red); s.fill(left.Inset(-5), blue) }) },
		b: func(s *stage) { s.fill(left.Inset(-5), halfBlue) }, tolerance: 1,
	},
	"groups that overlap blend in turn": {
		a: func(s *stage) {
			s.group(128.0/255, func() { s.fill(left, red) })
			s.group(128.0/255, func() { s.fill(right, blue) })
		},
		b: func(s *stage) { s.fill(left, halfRed); s.fill(right, halfBlue) }, tolerance: 1,
	},
	"the deepest groups multiply": {
		a: func(s *stage) { nest(s, display.MaxGroupDepth) },
		b: func(s *stage) { s.fill(left, color.RGBA{A: 255 - display.MaxGroupDepth}) }, tolerance: 2,
	},
	"a quarter turn is exact": {
		a: func(s *stage) { s.in(about(60, 60, display.Rotation(90)), func() { s.fill(left, red) }) },
		b: func(s *stage) { s.fill(image.Rect(60, 10, 110, 70), red) },
	},
	"an enlarged box is a larger box": {
		a: func(s *stage) {
			s.in(about(0, 0, display.Scaling(2, 2)), func() { s.shapes(display.Box, nil, box(rounded(left, 7), blue)) })
		},
		b: func(s *stage) { s.shapes(display.Box, nil, box(rounded(image.Rect(20, 20, 140, 120), 14), blue)) }, tolerance: 1,
	},
	"a sprite moved by half a pixel does not bleed": {
		a: func(s *stage) {
			solid := s.texture(display.Coverage, image.Pt(9, 9), func(int, int) color.RGBA { return white })
			s.in(about(0, 0, display.Translation(0.5, 0)), func() {
				s.sprites(display.Mask, solid, display.Sprite{X: 10, Y: 10, U: 2, V: 2, W: 4, H: 4, Color: red})
			})
		},
		b: func(s *stage) { s.fill(image.Rect(10, 10, 15, 14), halfRed); s.fill(image.Rect(11, 10, 14, 14), red) }, tolerance: 1,
	},
	"a flattened layer is invisible": {
		a: func(s *stage) { s.in(about(50, 50, display.Scaling(0, 1)), func() { s.fill(left, red) }) },
		b: func(*stage) {},
	},
}

func photo(s *stage, shape display.RoundRect) {
	s.shapes(display.Image, s.texture(display.RGBA, image.Pt(30, 30), checker), display.Shape{RoundRect: shape, Map: [4]float32{0.25, 0.25}})
}

// shadowGrid overlaps shadows of two sizes across the window's edges. mark tells them apart in a way that does not show.
func shadowGrid(s *stage, mark func(i int) uint8) {
	for i := range 25 {
		r := image.Rect(0, 0, 30+i%2, 20).Add(image.Pt(i%5*40-15, i/5*33-10))
		shadow := display.Shape{RoundRect: rounded(r, 6), Caster: rounded(r.Add(image.Pt(2, 4)), 6), Sigma: 4, Color: halfBlue}
		shadow.BorderColors[0].A = mark(i)
		s.shapes(display.Shadow, nil, shadow)
	}
}

func ring(c color.RGBA) display.Shape {
	return bordered(box(rounded(image.Rect(5, 5, 150, 115), 20), c), [4]int32{4, 4, 4, 4}, [4]color.RGBA{blue, blue, blue, blue})
}

func nest(s *stage, depth int) {
	if depth == 0 {
		s.fill(left, black)
	} else {
		s.group(254.0/255, func() { nest(s, depth-1) })
	}
}

func TestListsThatMustLookAlike(t *testing.T) {
	pixeltest.Painters(t, func(t *testing.T, p present.Painter) {
		for name, pair := range lookAlikes {
			t.Run(name, func(t *testing.T) {
				a, b := newStage(t, 160, 130), newStage(t, 160, 130)
				pair.a(a)
				pair.b(b)
				pixeltest.Close(t, a.cold(p), b.cold(p), pair.tolerance)
			})
		}
	})
}

func TestATransformThatOnlyMovesChangesNothing(t *testing.T) {
	eachPainterAndSeed(t, func(t *testing.T, p present.Painter, a *artist, seed uint64) {
		kind := display.Kind(seed % (uint64(display.Picture) + 1))
		a.in(display.Layer{Offset: image.Pt(3, -2)}, func() { a.run(kind, 2) })
		want := a.cold(p)
		*a.item.Children[0].Layer = about(0, 0, display.Translation(3, -2))
		pixeltest.Close(t, a.cold(p), want, 2)
	})
}
