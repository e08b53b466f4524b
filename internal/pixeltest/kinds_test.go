package pixeltest_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"

	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
)

// expect checks that every painter draws s as want.
func expect(t *testing.T, s *stage, want *image.RGBA, tolerance int) {
	t.Helper()
	pixeltest.Painters(t, func(t *testing.T, p present.Painter) { pixeltest.Close(t, s.cold(p), want, tolerance) })
}

// ink is black of the given strength on white.
func ink(strength float64) color.RGBA {
	v := uint8(math.Round(255 * (1 - strength)))
	return color.RGBA{v, v, v, 255}
}

// area is the share of the pixel (x, y) that is inside, by counting samples.
func area(x, y int, inside func(x, y float64) bool) float64 {
	const n = 16
	count := 0
	for i := range n * n {
		if inside(float64(x)+(float64(i%n)+0.5)/n, float64(y)+(float64(i/n)+0.5)/n) {
			count++
		}
	}
	return float64(count) / (n * n)
}

// edgeTolerance is how far coverage by distance may be from coverage by area,
// which is a twentieth at 45°, and more on a tight curve.
const edgeTolerance = 22

func within(r display.RoundRect) func(x, y float64) bool {
	return func(x, y float64) bool {
		left, top, right, bottom := x-float64(r.Rect.X0), y-float64(r.Rect.Y0), float64(r.Rect.X1)-x, float64(r.Rect.Y1)-y
		for i, inset := range [4][2]float64{{left, top}, {right, top}, {right, bottom}, {left, bottom}} {
			u, v := 1-inset[0]/float64(r.RX[i]), 1-inset[1]/float64(r.RY[i])
			if u > 0 && v > 0 && u*u+v*v > 1 {
				return false
			}
		}
		return min(left, top, right, bottom) > 0
	}
}

func silhouette(size image.Point, inside func(x, y float64) bool) *image.RGBA {
	return picture(size, func(x, y int) color.RGBA { return ink(area(x, y, inside)) })
}

var (
	uneven = display.RoundRect{Rect: display.Rect{X0: 8, Y0: 6, X1: 150, Y1: 110}, RX: [4]float32{40, 0, 9.5, 25}, RY: [4]float32{20, 0, 30, 25}}
	// The leaf's two round corners share most of its pixels.
	leaf = display.RoundRect{Rect: display.Rect{X0: 30, Y0: 10, X1: 110, Y1: 90}, RX: [4]float32{80, 0, 80, 0}, RY: [4]float32{80, 0, 80, 0}}
)

func TestFillsBlendInOrder(t *testing.T) {
	s := newStage(t, 40, 30)
	want := blank(s.size)
	for i, c := range []color.RGBA{red, {0, 0, 51, 51}, blue, {}, {0, 102, 0, 204}} {
		r := image.Rect(-3, -2, 20, 15).Add(image.Pt(6*i, 5*i))
		s.fill(r, c)
		drawRect(want, r, c)
	}
	expect(t, s, want, 1)
}

func TestCornersCoverTheirArea(t *testing.T) {
	for _, shape := range []display.RoundRect{uneven, leaf, rounded(image.Rect(5, 5, 65, 21), 8), rounded(image.Rect(9, 9, 15, 15), 3)} {
		s := newStage(t, 160, 120)
		s.shapes(display.Box, nil, box(shape, black))
		expect(t, s, silhouette(s.size, within(shape)), edgeTolerance)
	}
}

func TestARoundBorderCoversItsArea(t *testing.T) {
	s := newStage(t, 160, 120)
	ring := bordered(box(uneven, color.RGBA{}), [4]int32{1, 5, 0, 12}, [4]color.RGBA{black, black, black, black})
	s.shapes(display.Box, nil, ring)
	outer, inner := within(ring.RoundRect), within(ring.Caster)
	expect(t, s, silhouette(s.size, func(x, y float64) bool { return outer(x, y) && !inner(x, y) }), edgeTolerance)
}

func TestBorderSidesMeetOnTheMitre(t *testing.T) {
	s := newStage(t, 30, 20)
	sides := [4]color.RGBA{red, green, blue, {0, 0, 0, 128}}
	s.shapes(display.Box, nil, bordered(box(rounded(s.bounds(), 0), color.RGBA{254, 254, 0, 255}), [4]int32{4, 4, 4, 4}, sides))
	sides[3] = color.RGBA{127, 127, 0, 255} // over the background
	expect(t, s, picture(s.size, func(x, y int) color.RGBA {
		depths := [4]int{y, 29 - x, 19 - y, x}
		least := min(depths[0], depths[1], depths[2], depths[3])
		if least >= 4 {
			return color.RGBA{254, 254, 0, 255}
		}
		var r, g, b, owners int
		for side, depth := range depths {
			if c := sides[side]; depth == least {
				r, g, b, owners = r+int(c.R), g+int(c.G), b+int(c.B), owners+1
			}
		}
		return color.RGBA{uint8(r / owners), uint8(g / owners), uint8(b / owners), 255}
	}), 1)
}

func TestGradientsPassThroughTheirStops(t *testing.T) {
	for _, m := range [][4]float32{{1.0 / 64}, {0, 1.0 / 32}, {1.0 / 128, -1.0 / 64, 0.501}} {
		s := newStage(t, 64, 32)
		shape := box(rounded(s.bounds(), 0), white)
		shape.Map = m
		// It fades from nothing to black, jumps to grey, and stays there.
		shape.Stops = s.store.Stops.Add(display.Stop{Offset: 0.25}, display.Stop{Offset: 0.75, Color: black}, display.Stop{Offset: 0.75, Color: gray})
		s.fill(s.bounds(), red)
		s.shapes(display.Box, nil, shape)
		expect(t, s, picture(s.size, func(x, y int) color.RGBA {
			offset := float64(m[0])*(float64(x)+0.5) + float64(m[1])*(float64(y)+0.5) + float64(m[2])
			if offset >= 0.75 {
				return gray
			}
			return ink(max(offset-0.25, 0) * 2)
		}), 1)
	}
}

// gaussian blurs a shape by summing over its quarter pixels, a row and then a column at a time.
func gaussian(size image.Point, inside func(x, y float64) bool, sigma float64) func(x, y int) float64 {
	const n = 4
	weight := func(distance float64) float64 {
		return (math.Erf((distance+0.5/n)/sigma/math.Sqrt2) - math.Erf((distance-0.5/n)/sigma/math.Sqrt2)) / 2
	}
	reach := int(4*sigma+1) * n
	weights := make([]float64, 2*reach)
	for i := range weights {
		weights[i] = weight((float64(i-reach) + 0.5) / n)
	}
	rows := make([]float64, size.X*(size.Y*n+2*reach))
	for at := range rows {
		x, y := float64(at%size.X)+0.5, (float64(at/size.X-reach)+0.5)/n
		for i, w := range weights {
			if inside(x+(float64(i-reach)+0.5)/n, y) {
				rows[at] += w
			}
		}
	}
	return func(x, y int) (sum float64) {
		for i, w := range weights {
			sum += w * rows[(y*n+n/2+i)*size.X+x]
		}
		return sum
	}
}

func TestShadowsAreGaussian(t *testing.T) {
	for _, c := range []struct {
		caster    display.RoundRect
		sigma     float32
		tolerance int
	}{
		{rounded(image.Rect(20, 20, 130, 100), 0), 5, 1},
		{rounded(image.Rect(20, 20, 130, 100), 12), 4, 3},
		{rounded(image.Rect(70, 50, 90, 70), 10), 9, 3},
		{uneven, 1.5, 8}, // the reference's quarter pixels show under so slight a blur
	} {
		size := image.Pt(160, 120)
		blurred, hole := gaussian(size, within(c.caster), float64(c.sigma)), image.Rect(30, 10, 140, 105)
		for _, kind := range []display.Kind{display.Shadow, display.InsetShadow} {
			s := newStage(t, size.X, size.Y)
			s.shapes(kind, nil, display.Shape{RoundRect: rounded(hole, 0), Caster: c.caster, Sigma: c.sigma, Color: black})
			expect(t, s, picture(size, func(x, y int) color.RGBA {
				switch inside := image.Pt(x, y).In(hole); {
				case kind == display.Shadow && !inside:
					return ink(blurred(x, y))
				case kind == display.InsetShadow && inside:
					return ink(1 - blurred(x, y))
				}
				return white
			}), c.tolerance)
		}
	}
}

func checker(x, y int) color.RGBA {
	alpha := uint8(255 - 85*((x+y)%4))
	return color.RGBA{uint8(x*37) % (alpha | 1), uint8(y*53) % (alpha | 1), alpha / 2, alpha}
}

func TestTexelsAreCopiedOneToOne(t *testing.T) {
	s := newStage(t, 90, 40)
	source := picture(image.Pt(50, 20), checker)
	colors, mask := s.texture(display.RGBA, source.Rect.Max, checker), s.texture(display.Coverage, source.Rect.Max, checker)
	want := blank(s.size)

	photo := box(rounded(image.Rect(2, 3, 32, 13), 0), color.RGBA{})
	photo.Map = [4]float32{1, 1, 5, 6}
	s.shapes(display.Image, colors, photo)
	draw.Draw(want, photo.Rect.Bounds(), source, image.Pt(5, 6), draw.Over)

	sprite := display.Sprite{X: -4, Y: 20, U: 3, V: 2, W: 45, H: 15, Color: color.RGBA{0, 100, 50, 200}}
	s.sprites(display.Mask, mask, sprite)
	draw.DrawMask(want, sprite.Bounds(), image.NewUniform(sprite.Color), image.Point{}, source, image.Pt(3, 2), draw.Over)

	sprite.X, sprite.Y = 50, 30
	s.sprites(display.Picture, colors, sprite)
	draw.DrawMask(want, sprite.Bounds(), source, image.Pt(3, 2), image.NewUniform(sprite.Color), image.Point{}, draw.Over)
	expect(t, s, want, 2) // package draw rounds down
}

func TestAnEnlargedImageIsBilinearAndClamped(t *testing.T) {
	s := newStage(t, 32, 32)
	photo := box(rounded(s.bounds(), 0), color.RGBA{})
	photo.Map = [4]float32{1.0 / 16, 1.0 / 16}
	s.shapes(display.Image, s.texture(display.RGBA, image.Pt(2, 2), func(x, y int) color.RGBA { return ink(float64(x * y)) }), photo)
	ramp := func(v int) float64 { return min(max(float64(v)-7.5, 0)/16, 1) }
	expect(t, s, picture(s.size, func(x, y int) color.RGBA { return ink(ramp(x) * ramp(y)) }), 1)
}

func TestTransformedEdgesCoverTheirArea(t *testing.T) {
	for _, m := range []display.Affine{display.Rotation(17), display.Scaling(0.43, 1.1), display.Rotation(-50).Mul(display.Scaling(0.8, 0.5))} {
		layer := about(80.3, 60.6, m)
		inverse, _ := layer.Transform.Invert()
		shape := rounded(image.Rect(20, 25, 140, 95), 20)
		want := silhouette(image.Pt(160, 120), func(x, y float64) bool { return within(shape)(inverse.Apply(x, y)) })

		s := newStage(t, 160, 120)
		s.in(layer, func() { s.shapes(display.Box, nil, box(shape, black)) })
		expect(t, s, want, edgeTolerance)

		s = newStage(t, 160, 120)
		s.in(layer, func() { s.in(clipTo(shape), func() { s.fill(s.bounds(), black) }) })
		expect(t, s, want, edgeTolerance)
	}
}

func TestTheFarEndOfALongBoxIsExact(t *testing.T) {
	const far = 200_000_001
	short, long := newStage(t, 60, 40), newStage(t, 60, 40)
	frame := func(s *stage, top int) {
		s.shapes(display.Box, nil, bordered(box(rounded(image.Rect(5, top, 55, 33), 9), red), [4]int32{1, 1, 1, 1}, [4]color.RGBA{blue, blue, blue, blue}))
	}
	frame(short, -200)
	frame(long, -far)
	pixeltest.Painters(t, func(t *testing.T, p present.Painter) { pixeltest.Close(t, long.cold(p), short.cold(p), 1) })
}
