package cpu

import (
	"image"
	"math"

	"github.com/compositord/compositord/present/display"
)

// placement takes pixels of the window to points (u, v), measured from a
// primitive's corner in its own space.
type placement struct {
	display.Anchor
	transformed bool
	// How u and v change from one pixel to the next, along x and along y.
	ux, uy, vx, vy float64
	// The window's pixels per unit of u and of v, across lines of equal value.
	perU, perV float64
}

func (p *placement) place(space *display.Space, corner image.Point) {
	*p = placement{Anchor: space.Anchor(corner), ux: 1, vy: 1, perU: 1, perV: 1}
	if m := &space.Inverse; space.Transformed {
		p.transformed, p.ux, p.uy, p.vx, p.vy = true, m.A, m.C, m.B, m.D
		p.perU, p.perV = 1/math.Hypot(m.A, m.C), 1/math.Hypot(m.B, m.D)
	}
}

// local returns the centre of the pixel (x, y).
func (p *placement) local(x, y int) (u, v float64) {
	dx, dy := float64(x-p.Pixel.X), float64(y-p.Pixel.Y)
	return p.ux*dx + p.uy*dy + p.U, p.vx*dx + p.vy*dy + p.V
}

// slope returns how fast a function changes per pixel, given its gradient in u and v.
func (p *placement) slope(du, dv float64) float64 {
	x, y := du*p.ux+dv*p.vx, du*p.uy+dv*p.vy
	return math.Sqrt(x*x + y*y)
}

// extent is a rectangle in u and v.
type extent struct{ u0, v0, u1, v1 float64 }

func (e extent) inset(u, v float64) extent { return extent{e.u0 + u, e.v0 + v, e.u1 - u, e.v1 - v} }

// chord returns the pixels of row y whose centres lie in e.
func (p *placement) chord(y int, e extent) span {
	u, v := p.local(p.Pixel.X, y)
	x := between(e.u0-u, e.u1-u, p.ux).within(between(e.v0-v, e.v1-v, p.vx))
	return span{x.lo + p.Pixel.X, x.hi + p.Pixel.X}
}

// between returns the whole numbers x for which lo ≤ step·x ≤ hi.
func between(lo, hi, step float64) span {
	switch {
	case lo > hi, step == 0 && (lo > 0 || hi < 0):
		return span{}
	case step == 0:
		return span{-display.Far, display.Far}
	case step == 1:
		return span{display.Pixel(math.Ceil(lo)), display.Pixel(math.Floor(hi)) + 1}
	case step < 0:
		lo, hi = hi, lo
	}
	return span{display.Pixel(math.Ceil(lo / step)), display.Pixel(math.Floor(hi/step)) + 1}
}
