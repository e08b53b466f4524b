package pixeltest_test

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
)

var (
	white = color.RGBA{255, 255, 255, 255}
	black = color.RGBA{0, 0, 0, 255}
	red   = color.RGBA{255, 0, 0, 255}
	green = color.RGBA{0, 255, 0, 255}
	blue  = color.RGBA{0, 0, 255, 255}
	gray  = color.RGBA{128, 128, 128, 255}
)

// stage builds a display list. What is added goes to item, in layer.
type stage struct {
	t     testing.TB
	size  image.Point
	list  display.List
	plan  display.Plan
	store display.Primitives
	item  *display.Item
	layer *display.Layer
}

func newStage(t testing.TB, width, height int) *stage {
	s := &stage{t: t, size: image.Pt(width, height), item: &display.Item{Reach: display.Everywhere}}
	s.list = display.List{Root: s.item, Background: white}
	t.Cleanup(s.store.Release)
	return s
}

func (s *stage) add(run display.Run) *display.Item {
	run.Layer = s.layer
	item := &display.Item{Primitives: &s.store, Runs: []display.Run{run}, Reach: run.Ink, Layer: s.layer}
	s.item.Children = append(s.item.Children, item)
	return item
}

func (s *stage) shapes(kind display.Kind, texture *display.Texture, shapes ...display.Shape) *display.Item {
	run := display.Run{Kind: kind, Span: s.store.Shapes.Add(shapes...), Texture: texture}
	for i := range shapes {
		run.Ink = run.Ink.Union(shapes[i].Ink(kind))
	}
	return s.add(run)
}

func (s *stage) sprites(kind display.Kind, texture *display.Texture, sprites ...display.Sprite) *display.Item {
	run := display.Run{Kind: kind, Span: s.store.Sprites.Add(sprites...), Texture: texture}
	for i := range sprites {
		run.Ink = run.Ink.Union(sprites[i].Bounds())
	}
	return s.add(run)
}

func (s *stage) fill(r image.Rectangle, c color.RGBA) *display.Item {
	return s.shapes(display.Fill, nil, box(rounded(r, 0), c))
}

// in adds what build adds to a child of the present layer.
func (s *stage) in(layer display.Layer, build func()) *display.Layer {
	layer.Parent = s.layer
	s.layer = &layer
	build()
	s.layer = layer.Parent
	return &layer
}

// group adds what build adds as one translucent picture.
func (s *stage) group(opacity float32, build func()) {
	parent := s.item
	s.item = &display.Item{Transparency: 1 - opacity}
	build()
	for _, child := range s.item.Children {
		s.item.Reach = s.item.Reach.Union(child.Layer.ToWindow(child.Reach))
	}
	parent.Children = append(parent.Children, s.item)
	s.item = parent
}

func (s *stage) texture(format display.Format, size image.Point, texel func(x, y int) color.RGBA) *display.Texture {
	texture := display.NewTexture(format, size)
	s.t.Cleanup(texture.Release)
	write(texture, image.Rectangle{Max: size}, texel)
	return texture
}

// write sets the texels in r, which texel counts from its corner.
func write(texture *display.Texture, r image.Rectangle, texel func(x, y int) color.RGBA) {
	var pix []byte
	for y := range r.Dy() {
		for x := range r.Dx() {
			c := texel(x, y)
			pix = append(pix, []byte{c.R, c.G, c.B, c.A}[4-texture.Format:]...)
		}
	}
	texture.Write(r, pix, r.Dx()*int(texture.Format))
}

func (s *stage) bounds() image.Rectangle { return image.Rectangle{Max: s.size} }

func (s *stage) canvas(p present.Painter) present.Canvas {
	s.t.Helper()
	canvas, err := p.NewCanvas(nil)
	check(s.t, err)
	s.t.Cleanup(canvas.Close)
	check(s.t, canvas.Resize(s.size))
	return canvas
}

// paint carries out the list's moves and damage, and more damage.
func (s *stage) paint(canvas present.Canvas, damage ...image.Rectangle) present.Work {
	for _, r := range damage {
		s.list.Damage.Add(r)
	}
	s.plan.Build(&s.list, s.size)
	s.list.Settle()
	work, err := canvas.Paint(&s.plan)
	check(s.t, err)
	return work
}

// cold paints the whole list on a new canvas.
func (s *stage) cold(p present.Painter) *image.RGBA {
	s.t.Helper()
	canvas := s.canvas(p)
	defer canvas.Close()
	s.paint(canvas, s.bounds())
	return snapshot(s.t, canvas)
}

func snapshot(t testing.TB, canvas present.Canvas) *image.RGBA {
	t.Helper()
	picture, err := canvas.Snapshot()
	check(t, err)
	return picture
}

func check(t testing.TB, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

func rounded(r image.Rectangle, radius float32) display.RoundRect {
	radii := [4]float32{radius, radius, radius, radius}
	return display.RoundRect{Rect: display.RectOf(r), RX: radii, RY: radii}
}

func box(shape display.RoundRect, c color.RGBA) display.Shape {
	return display.Shape{RoundRect: shape, Caster: shape, Color: c}
}

// bordered gives shape a border whose widths run clockwise from the top.
func bordered(shape display.Shape, widths [4]int32, colors [4]color.RGBA) display.Shape {
	r := &shape.Caster.Rect
	*r = display.Rect{X0: r.X0 + widths[3], Y0: r.Y0 + widths[0], X1: r.X1 - widths[1], Y1: r.Y1 - widths[2]}
	for i := range 4 {
		shape.Caster.RX[i] = max(shape.RX[i]-float32(widths[[...]int{3, 1, 1, 3}[i]]), 0)
		shape.Caster.RY[i] = max(shape.RY[i]-float32(widths[[...]int{0, 0, 2, 2}[i]]), 0)
	}
	shape.BorderColors = colors
	return shape
}

func clipTo(shape display.RoundRect) display.Layer { return display.Layer{Clip: shape, Clipped: true} }

// about applies m around the point (x, y).
func about(x, y float64, m display.Affine) display.Layer {
	return display.Layer{Transform: display.Translation(x, y).Mul(m).Mul(display.Translation(-x, -y)), Transformed: true}
}

// picture is an expectation, computed pixel by pixel.
func picture(size image.Point, at func(x, y int) color.RGBA) *image.RGBA {
	p := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			p.SetRGBA(x, y, at(x, y))
		}
	}
	return p
}

func blank(size image.Point) *image.RGBA {
	return picture(size, func(int, int) color.RGBA { return white })
}

func drawRect(p *image.RGBA, r image.Rectangle, c color.RGBA) {
	draw.Draw(p, r, image.NewUniform(c), image.Point{}, draw.Over)
}
