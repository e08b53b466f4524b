package draft

import (
	"cmp"
	"image"
	"math"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene/bitmap"
)

// Fit returns the map that puts content of w×h in the middle of room, as
// object-fit says. natural is the factor at which the content has its own size.
func Fit(mode style.ObjectFit, w, h, roomW, roomH, natural float64) display.Affine {
	x, y := roomW/w, roomH/h
	switch mode {
	case style.FitFill:
		return display.Scaling(x, y)
	case style.FitContain:
		x = min(x, y)
	case style.FitCover:
		x = max(x, y)
	case style.FitNone:
		x = natural
	case style.FitScaleDown:
		x = min(x, y, natural)
	}
	return display.Affine{A: x, D: x, E: (roomW - w*x) / 2, F: (roomH - h*x) / 2}
}

// Image draws a picture in a box's content, and damages where the texels in
// changed appear.
func (d *Draft) Image(b *Box, picture *bitmap.Image, changed []image.Rectangle) {
	room, size := b.Grid.Snap(b.Content), picture.Size()
	fit := Fit(b.Style.Paint.ObjectFit, float64(size.X), float64(size.Y), float64(room.Dx()), float64(room.Dy()), b.Grid.Scale.Factor())
	place := func(p image.Point) image.Point {
		x, y := fit.Apply(float64(p.X), float64(p.Y))
		return room.Min.Add(image.Pt(display.Pixel(math.Floor(x+0.5)), display.Pixel(math.Floor(y+0.5))))
	}
	whole := image.Rectangle{Min: place(image.Point{}), Max: place(size)}
	shown := whole.Intersect(room)
	if shown.Empty() {
		return
	}
	texture, err := picture.Level(whole.Size())
	if err != nil {
		d.Err = cmp.Or(d.Err, err)
		return
	}
	dx, dy := float64(texture.Size.X)/float64(whole.Dx()), float64(texture.Size.Y)/float64(whole.Dy())
	edge := b.Padding.Rect.Bounds()
	d.addShape(display.Image, &display.Shape{
		RoundRect: inset(b.Padding, geom.Sides[int]{
			Top: shown.Min.Y - edge.Min.Y, Right: edge.Max.X - shown.Max.X, Bottom: edge.Max.Y - shown.Max.Y, Left: shown.Min.X - edge.Min.X,
		}),
		Map:   [4]float32{float32(dx), float32(dy), float32(float64(shown.Min.X-whole.Min.X) * dx), float32(float64(shown.Min.Y-whole.Min.Y) * dy)},
		Color: display.Color{R: 0xff, G: 0xff, B: 0xff, A: 0xff},
	}, texture)

	// A texel spreads through the filters that make the level, and the one that samples it.
	spread := display.Pixel(math.Ceil(bitmap.Reach/min(dx, dy))) + 2
	for _, r := range changed {
		d.Damage(d.Layer, image.Rectangle{Min: place(r.Min), Max: place(r.Max)}.Inset(-spread).Intersect(shown))
	}
}

// PathMap returns the map from a path's coordinates to a content box of w×h,
// in which a logical pixel measures scale.
func PathMap(paint *style.Paint, view geom.ViewBox, w, h, scale float64) display.Affine {
	if view.W <= 0 || view.H <= 0 {
		return display.Scaling(scale, scale)
	}
	return Fit(paint.ObjectFit, float64(view.W), float64(view.H), w, h, scale).Mul(display.Translation(-float64(view.X), -float64(view.Y)))
}

// Path draws the part of a path that touches visible.
func (d *Draft) Path(b *Box, path *glyphatlas.Shape, view geom.ViewBox, visible image.Rectangle) {
	paint, room, scale := &b.Style.Paint, b.Grid.Snap(b.Content), b.Grid.Scale.Factor()
	m := PathMap(paint, view, float64(room.Dx()), float64(room.Dy()), scale)
	// Whole multiples of 2⁻⁸ stay exact wherever the box is.
	m.E, m.F = math.Round(m.E*256)/256+float64(room.Min.X), math.Round(m.F*256)/256+float64(room.Min.Y)
	d.addPlaced(d.Atlas.PlacePath(d.placed, path, m, glyphatlas.PathStyle{
		Fill: d.color(b, paint.Fill), FillRule: paint.FillRule,
		Stroke: d.color(b, paint.Stroke), Width: float64(paint.StrokeWidth) * scale, Cap: paint.LineCap, Join: paint.LineJoin,
	}, b.Grid.sight(visible)))
}

// Frame draws a texture pixel for pixel in a box's padding box, and damages the changed parts.
func (d *Draft) Frame(b *Box, frame *display.Texture, changed []image.Rectangle) {
	at := b.Padding.Rect
	sprite := display.Sprite{X: at.X0, Y: at.Y0, W: uint16(frame.Size.X), H: uint16(frame.Size.Y), Color: display.Color{R: 0xff, G: 0xff, B: 0xff, A: 0xff}}
	d.addPlaced(append(d.placed, glyphatlas.Placed{Sprite: sprite, Kind: display.Picture, Texture: frame}), nil)
	for _, r := range changed {
		d.Damage(d.Layer, r.Add(at.Bounds().Min))
	}
}
