package raster

import (
	"image"
	"math"

	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

// Figure is a region of the device's plane: the inside of a path, its stroke or
// the union of both. A union needs the non-zero rule.
type Figure struct {
	Path      geom.Path // passes its own Check
	Transform display.Affine
	Filled    bool
	Rule      style.FillRule
	Pen       Pen
	// Tolerance is how far, in pixels, a chord may stray from its curve. It is positive.
	Tolerance float64
}

// Pen describes a stroke. With no width there is none.
type Pen struct {
	Width float64 // in device pixels
	Cap   style.LineCap
	Join  style.LineJoin
}

// miterLimit is the longest mitre, in widths.
const miterLimit = 4

// reach returns how far ink may lie from the path.
func (p Pen) reach() float64 {
	switch {
	case p.Join == style.JoinMiter:
		return p.Width / 2 * miterLimit
	case p.Cap == style.CapSquare:
		return p.Width / 2 * math.Sqrt2
	}
	return p.Width / 2
}

// Bounds returns the pixels that f may touch, given the bounds of its path.
// They are empty if the transform is not finite.
func (f *Figure) Bounds(low, high geom.Vec) image.Rectangle {
	b := hull(f.device(low), f.device(high), f.device(geom.Vec{X: low.X, Y: high.Y}), f.device(geom.Vec{X: high.X, Y: low.Y}))
	b = b.grown(f.Pen.reach())
	if squared := b.low.dot(b.low) + b.high.dot(b.high); !(squared < math.MaxFloat64/64) {
		return image.Rectangle{}
	}
	return image.Rect(display.Pixel(math.Floor(b.low.x)), display.Pixel(math.Floor(b.low.y)),
		display.Pixel(math.Ceil(b.high.x)), display.Pixel(math.Ceil(b.high.y)))
}

func (f *Figure) device(v geom.Vec) point {
	m, x, y := &f.Transform, float64(v.X), float64(v.Y)
	return point{m.A*x + m.C*y + m.E, m.B*x + m.D*y + m.F}
}

// point is a position or a direction in device pixels.
type point struct{ x, y float64 }

func (p point) add(q point) point     { return point{p.x + q.x, p.y + q.y} }
func (p point) sub(q point) point     { return point{p.x - q.x, p.y - q.y} }
func (p point) mul(k float64) point   { return point{p.x * k, p.y * k} }
func (p point) mid(q point) point     { return p.add(q).mul(0.5) }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }
func (p point) cross(q point) float64 { return p.x*q.y - p.y*q.x }
func (p point) length() float64       { return math.Sqrt(p.dot(p)) }

// left returns p turned a quarter anticlockwise, as seen on the screen.
func (p point) left() point { return point{p.y, -p.x} }

type box struct{ low, high point }

func hull(a, b, c, d point) box {
	return box{point{min(a.x, b.x, c.x, d.x), min(a.y, b.y, c.y, d.y)}, point{max(a.x, b.x, c.x, d.x), max(a.y, b.y, c.y, d.y)}}
}

func (b box) grown(by float64) box {
	return box{b.low.sub(point{by, by}), b.high.add(point{by, by})}
}

func (b box) touches(c box) bool {
	return b.low.x <= c.high.x && c.low.x <= b.high.x && b.low.y <= c.high.y && c.low.y <= b.high.y
}
