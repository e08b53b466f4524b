package pixeltest_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/compositord/compositord/present/display"
)

// artist fills a stage with random things. Two with one seed draw the same.
type artist struct {
	*stage
	*rand.Rand
	// origin is added to every coordinate, and atlasOrigin to every sprite's source.
	origin, atlasOrigin  image.Point
	masks, colors, photo *display.Texture
}

const atlasSide = 48

func newArtist(s *stage, seed uint64, origin, atlasOrigin image.Point) *artist {
	a := &artist{stage: s, Rand: rand.New(rand.NewPCG(seed, 1)), origin: origin, atlasOrigin: atlasOrigin}
	sources := image.Rect(0, 0, atlasSide, atlasSide).Add(atlasOrigin)
	noise := func(int, int) color.RGBA { return a.color() }
	solid := func(int, int) color.RGBA { return white }
	a.masks, a.colors = s.texture(display.Coverage, sources.Max, solid), s.texture(display.RGBA, sources.Max, solid)
	write(a.masks, sources, noise)
	write(a.colors, sources, noise)
	a.photo = s.texture(display.RGBA, image.Pt(23, 17), noise)
	return a
}

func (a *artist) color() color.RGBA {
	c := color.NRGBA{uint8(a.Uint32()), uint8(a.Uint32()), uint8(a.Uint32()), uint8(min(a.IntN(500), 255))}
	return color.RGBAModel.Convert(c).(color.RGBA)
}

// window returns a rectangle that is at least partly in the window.
func (a *artist) window() image.Rectangle {
	x, y := a.IntN(a.size.X+10)-10, a.IntN(a.size.Y+10)-10
	return image.Rect(x, y, max(x, 0)+1+a.IntN(a.size.X*2/3), max(y, 0)+1+a.IntN(a.size.Y*2/3))
}

func (a *artist) roundRect(r image.Rectangle) display.RoundRect {
	w, h := float32(r.Dx())/2, float32(r.Dy())/2
	shape := rounded(r, 0)
	switch a.IntN(4) {
	case 0:
		shape = rounded(r, min(w, h))
	case 1:
		shape = rounded(r, min(w, h)*a.Float32())
	case 2:
		for i := range 4 {
			shape.RX[i], shape.RY[i] = w*a.Float32(), h*a.Float32()
		}
	}
	return shape
}

func (a *artist) shape(kind display.Kind) display.Shape {
	r := a.window().Add(a.origin)
	s := box(a.roundRect(r), a.color())
	switch kind {
	case display.Box:
		a.decorate(&s)
	case display.Shadow, display.InsetShadow:
		s.Caster = a.roundRect(r.Add(image.Pt(a.IntN(13)-6, a.IntN(13)-6)).Inset(a.IntN(7) - 3))
		s.Sigma = float32(a.IntN(4)) * 3 * a.Float32()
	case display.Image:
		s.Map = [4]float32{1.5 * a.Float32(), 1.5 * a.Float32(), 8*a.Float32() - 4, 8*a.Float32() - 4}
	}
	return s
}

// decorate may give a box a border, and a gradient.
func (a *artist) decorate(s *display.Shape) {
	size := s.Rect.Bounds().Size()
	if a.IntN(2) == 0 {
		var widths [4]int32
		colors := [4]color.RGBA{a.color(), a.color(), a.color(), a.color()}
		for side := range widths {
			widths[side] = a.Int32N(int32(min(size.X/3, size.Y/3, 7)) + 1)
		}
		if a.IntN(2) == 0 {
			colors = [4]color.RGBA{colors[0], colors[0], colors[0], colors[0]}
		}
		*s = bordered(*s, widths, colors)
	}
	if a.IntN(2) == 0 {
		sin, cos := math.Sincos(a.Float64() * 2 * math.Pi)
		s.Map = [][4]float32{{1 / float32(size.X)}, {0, 1 / float32(size.Y)}, {float32(cos) / 40, float32(sin) / 40, 0.5}}[a.IntN(3)]
		stops := []display.Stop{{Offset: 0.1, Color: a.color()}, {Offset: 0.2 + a.Float32()/2, Color: a.color()}, {Offset: 0.9, Color: a.color()}}
		s.Stops = a.store.Stops.Add(stops[:1+a.IntN(3)]...)
	}
}

func (a *artist) sprite() display.Sprite {
	at, w, h := a.window().Min.Add(a.origin), 1+a.IntN(40), 1+a.IntN(20)
	source := a.atlasOrigin.Add(image.Pt(a.IntN(atlasSide-w+1), a.IntN(atlasSide-h+1)))
	return display.Sprite{X: int32(at.X), Y: int32(at.Y), U: uint16(source.X), V: uint16(source.Y), W: uint16(w), H: uint16(h), Color: a.color()}
}

// run adds count primitives of one kind.
func (a *artist) run(kind display.Kind, count int) *display.Item {
	var shapes []display.Shape
	var sprites []display.Sprite
	for range count {
		shapes, sprites = append(shapes, a.shape(kind)), append(sprites, a.sprite())
	}
	texture := map[display.Kind]*display.Texture{display.Image: a.photo, display.Mask: a.masks, display.Picture: a.colors}[kind]
	if kind.IsSprite() {
		return a.sprites(kind, texture, sprites...)
	}
	return a.shapes(kind, texture, shapes...)
}

func (a *artist) transform() display.Layer {
	m := display.Translation(a.Float64()*8-4, a.Float64()*8-4)
	if a.IntN(3) > 0 {
		m = m.Mul(display.Rotation([]float64{90, 180, a.Float64() * 360, a.Float64() * 20}[a.IntN(4)]))
	}
	if a.IntN(2) == 0 {
		m = m.Mul(display.Scaling(0.5+a.Float64()*1.5, 0.5+a.Float64()*1.5))
	}
	return about(float64(a.origin.X+a.size.X/2), float64(a.origin.Y+a.size.Y/2), m)
}

// compose adds runs, and layers and groups of them.
func (a *artist) compose(depth int) {
	for range 2 + a.IntN(4) {
		more := func() { a.compose(depth - 1) }
		switch choice := a.IntN(7); {
		case depth == 0 || choice > 3:
			a.run(display.Kind(a.IntN(int(display.Picture)+1)), 1+a.IntN(3))
		case choice == 0:
			a.in(a.transform(), more)
		case choice == 1:
			a.group(0.2+0.7*a.Float32(), more)
		default:
			layer := clipTo(a.roundRect(a.window().Inset(-15).Add(a.origin)))
			layer.Offset = image.Pt(a.IntN(21)-10, a.IntN(21)-10)
			a.in(layer, more)
		}
	}
}

// scene composes a picture that does not depend on the origins, and returns its layer.
func (a *artist) scene() *display.Layer {
	return a.in(display.Layer{Offset: a.origin.Mul(-1)}, func() { a.compose(3) })
}
