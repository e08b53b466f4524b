package draft

import (
	"image"
	"math"
	"slices"

	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

// Box is a node's boxes, snapped to the pixels of its layer.
type Box struct {
	Style *style.Style
	// Border and Padding are the outer and inner edges of the border.
	Border, Padding display.RoundRect
	// Grid places what is inside, from the corner of the border box.
	Grid    Grid
	Content geom.Rect
}

// NewBox snaps a box whose corner is the origin of grid.
func NewBox(s *style.Style, grid Grid, size geom.Size, border, padding geom.Sides[geom.Unit]) Box {
	whole := geom.Rect{W: size.W, H: size.H}
	b := Box{Style: s, Grid: grid, Content: whole.Inset(border).Inset(padding)}
	b.Border = roundRect(grid.Snap(whole), &s.Paint.Radius, grid.Scale)
	b.Padding = b.Border
	if border != (geom.Sides[geom.Unit]{}) {
		line := grid.Scale.Line
		b.Padding = inset(b.Border, geom.Sides[int]{Top: line(border.Top), Right: line(border.Right), Bottom: line(border.Bottom), Left: line(border.Left)})
		b.Grid = grid.inside(whole.Inset(border), border, b.Padding.Rect.Bounds())
	}
	return b
}

// Clip returns the shape to which the box clips its content, if it does.
func (b *Box) Clip() (clip display.RoundRect, ok bool) {
	x, y := b.Style.Layout.OverflowX != style.OverflowVisible, b.Style.Layout.OverflowY != style.OverflowVisible
	r := b.Padding.Rect
	switch {
	case x && y:
		return b.Padding, true
	case x:
		r.Y0, r.Y1 = -display.Far, display.Far
	case y:
		r.X0, r.X1 = -display.Far, display.Far
	}
	return display.RoundRect{Rect: r}, x || y
}

// resolve returns a length in device pixels, given those of its percentage base.
func resolve(l style.Length, base int, scale Scale) float64 {
	if l.Unit == style.UnitPercent {
		return float64(l.Value) / 100 * float64(base)
	}
	return float64(l.Value) * scale.Factor()
}

func roundRect(r image.Rectangle, radii *geom.Corners[style.Length], scale Scale) display.RoundRect {
	shape := display.RoundRect{Rect: display.RectOf(r)}
	for i, radius := range [...]style.Length{radii.TopLeft, radii.TopRight, radii.BottomRight, radii.BottomLeft} {
		if radius.Value > 0 {
			shape.RX[i] = float32(min(resolve(radius, r.Dx(), scale), display.Far))
			shape.RY[i] = float32(min(resolve(radius, r.Dy(), scale), display.Far))
		}
	}
	return fitRadii(shape)
}

// fitRadii shrinks all corners alike until none overlap, as CSS does.
func fitRadii(r display.RoundRect) display.RoundRect {
	if !r.Rounded() {
		return display.RoundRect{Rect: r.Rect}
	}
	w, h := float32(r.Rect.X1-r.Rect.X0), float32(r.Rect.Y1-r.Rect.Y0)
	factor := float32(1)
	for _, side := range [...][2]float32{{w, r.RX[0] + r.RX[1]}, {w, r.RX[2] + r.RX[3]}, {h, r.RY[1] + r.RY[2]}, {h, r.RY[3] + r.RY[0]}} {
		if side[1] > side[0] {
			factor = min(factor, side[0]/side[1])
		}
	}
	for i := range r.RX {
		if r.RX[i], r.RY[i] = r.RX[i]*factor, r.RY[i]*factor; r.RX[i] <= 0 || r.RY[i] <= 0 {
			r.RX[i], r.RY[i] = 0, 0
		}
	}
	return r
}

// inset moves each side inwards, or outwards for a negative amount. Round
// corners follow, and square ones stay square.
func inset(r display.RoundRect, by geom.Sides[int]) display.RoundRect {
	b := r.Rect.Bounds()
	x0, y0 := min(b.Min.X+by.Left, b.Max.X), min(b.Min.Y+by.Top, b.Max.Y)
	// An empty result keeps its place, which says where the sides of a border meet.
	near := func(pixel int) int { return max(-display.Far, min(pixel, display.Far)) }
	r.Rect = display.RectOf(image.Rect(near(x0), near(y0), near(max(b.Max.X-by.Right, x0)), near(max(b.Max.Y-by.Bottom, y0))))
	for i, corner := range [...]image.Point{{by.Left, by.Top}, {by.Right, by.Top}, {by.Right, by.Bottom}, {by.Left, by.Bottom}} {
		if r.RX[i] > 0 {
			r.RX[i], r.RY[i] = max(r.RX[i]-float32(corner.X), 0), max(r.RY[i]-float32(corner.Y), 0)
		}
	}
	return fitRadii(r)
}

func (b *Box) pixels(logical float32) int {
	return display.Pixel(math.Round(float64(logical) * b.Grid.Scale.Factor()))
}

func (d *Draft) color(b *Box, c style.Color) display.Color {
	return d.Theme.Resolve(c, b.Style.Text.Color)
}

// Background draws what lies under a box's content: shadows, background and border.
func (d *Draft) Background(b *Box) {
	paint := &b.Style.Paint
	d.shadows(b, false)
	color := d.color(b, paint.Background)
	bordered := b.Border.Rect != b.Padding.Rect
	switch {
	case bordered || len(paint.Gradient.Stops) > 0 || color.A > 0 && b.Border.Rounded():
		shape := display.Shape{RoundRect: b.Border, Caster: b.Padding, Color: color}
		if sides := &paint.BorderColor; bordered {
			shape.BorderColors = [...]display.Color{d.color(b, sides.Top), d.color(b, sides.Right), d.color(b, sides.Bottom), d.color(b, sides.Left)}
		}
		d.gradient(b, &shape)
		d.addShape(display.Box, &shape, nil)
	default:
		d.Fill(b.Border.Rect.Bounds(), color)
	}
	d.shadows(b, true)
}

// maxBlur, in logical pixels, is far beyond where a shadow still looks like one.
const maxBlur = 2048

func (d *Draft) shadows(b *Box, inner bool) {
	for _, shadow := range slices.Backward(b.Style.Paint.Shadows) {
		if shadow.Inset != inner {
			continue
		}
		kind, edge, shrink := display.Shadow, b.Border, -b.pixels(shadow.Spread)
		if inner {
			kind, edge, shrink = display.InsetShadow, b.Padding, -shrink
		}
		shape := display.Shape{RoundRect: edge, Caster: inset(edge, geom.AllSides(shrink)), Color: d.color(b, shadow.Color)}
		shape.Caster.Rect = display.RectOf(shape.Caster.Rect.Bounds().Add(image.Pt(b.pixels(shadow.X), b.pixels(shadow.Y))).Intersect(display.Everywhere))
		shape.Sigma = min(shadow.Blur, maxBlur) / 2 * float32(b.Grid.Scale.Factor())
		if shape.Color.A > 0 && (inner || !shape.Caster.Rect.Bounds().Empty()) {
			d.addShape(kind, &shape, nil)
		}
	}
}

// Outline draws what lies over a box's content. On each side where it would leave
// seen, it moves inwards, as far as the edge of the box.
func (d *Draft) Outline(b *Box, seen image.Rectangle) {
	paint := &b.Style.Paint
	if paint.OutlineWidth <= 0 {
		return
	}
	offset, width := b.pixels(paint.OutlineOffset), b.Grid.Scale.Line(geom.FromPx(float64(paint.OutlineWidth)))
	side := func(room int) int { return -min(offset, max(room, 0)-width) }
	box := b.Border.Rect.Bounds()
	by := geom.Sides[int]{
		Top: side(box.Min.Y - seen.Min.Y), Right: side(seen.Max.X - box.Max.X),
		Bottom: side(seen.Max.Y - box.Max.Y), Left: side(box.Min.X - seen.Min.X),
	}
	inner := inset(b.Border, by)
	d.ring(inset(inner, geom.AllSides(-width)), inner, d.color(b, paint.OutlineColor))
	if offset > 0 && by != geom.AllSides(-offset) {
		// It may now lie on a fill of its own colour, so the gap comes along.
		d.ring(inner, inset(inner, geom.AllSides(b.Grid.Scale.Line(geom.Px))), d.color(b, gapColor))
	}
}

// gapColor is that of the theme's page.
var gapColor = style.Color{R: 0xff, G: 0xff, B: 0xff, A: 0xff, Token: "background"}

func (d *Draft) ring(outer, inner display.RoundRect, color display.Color) {
	d.addShape(display.Box, &display.Shape{RoundRect: outer, Caster: inner, BorderColors: [...]display.Color{color, color, color, color}}, nil)
}

// Outset returns how far a box's shadows and outline may lie outside it.
func Outset(paint *style.Paint) geom.Unit {
	var reach float64
	if paint.OutlineWidth > 0 {
		reach = float64(paint.OutlineWidth + max(paint.OutlineOffset, 0))
	}
	for _, s := range paint.Shadows {
		if !s.Inset {
			offset := max(math.Abs(float64(s.X)), math.Abs(float64(s.Y)))
			reach = max(reach, offset+float64(s.Spread+min(s.Blur, maxBlur)/2*display.ShadowReach))
		}
	}
	return geom.FromPx(reach)
}

// Pixels returns a length in whole device pixels, given those of its percentage base.
func Pixels(l style.Length, base int, scale Scale) int {
	return display.Pixel(math.Round(resolve(l, base, scale)))
}
