package display

import (
	"image"
	"math"
)

// Affine maps (x, y) to (A·x + C·y + E, B·x + D·y + F), as CSS's matrix() does.
type Affine struct{ A, B, C, D, E, F float64 }

// Identity changes nothing.
var Identity = Affine{A: 1, D: 1}

// Translation returns the map that moves by (x, y).
func Translation(x, y float64) Affine { return Affine{A: 1, D: 1, E: x, F: y} }

// Scaling returns the map that stretches about the origin.
func Scaling(x, y float64) Affine { return Affine{A: x, D: y} }

// Rotation returns the map that turns clockwise about the origin.
func Rotation(degrees float64) Affine {
	sin, cos := math.Sincos(math.Mod(degrees, 360) * math.Pi / 180)
	return Affine{A: cos, B: sin, C: -sin, D: cos}
}

// Mul returns the map that applies n and then m.
func (m Affine) Mul(n Affine) Affine {
	e, f := m.Apply(n.E, n.F)
	return Affine{m.A*n.A + m.C*n.B, m.B*n.A + m.D*n.B, m.A*n.C + m.C*n.D, m.B*n.C + m.D*n.D, e, f}
}

// Apply maps a point.
func (m Affine) Apply(x, y float64) (float64, float64) {
	return m.A*x + m.C*y + m.E, m.B*x + m.D*y + m.F
}

// Invert returns the inverse, and false if m flattens the plane.
func (m Affine) Invert() (Affine, bool) {
	det := m.A*m.D - m.B*m.C
	if !(math.Abs(det) > 1e-9) || math.IsInf(det, 0) {
		return Affine{}, false
	}
	return Affine{m.D / det, -m.B / det, -m.C / det, m.A / det, (m.C*m.F - m.D*m.E) / det, (m.B*m.E - m.A*m.F) / det}, true
}

// Far bounds coordinates, so that the sum of two still fits 32 bits.
const Far = 1 << 29

// Everywhere holds every pixel.
var Everywhere = image.Rect(-Far, -Far, Far, Far)

// Cover returns the pixels that r may touch once it is mapped and resampled:
// filtering spreads by a pixel on each side of the map.
func (m Affine) Cover(r image.Rectangle) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	x, y := m.Apply(float64(r.Min.X+r.Max.X)/2, float64(r.Min.Y+r.Max.Y)/2)
	w, h := float64(r.Dx())/2+1, float64(r.Dy())/2+1
	w, h = math.Abs(m.A)*w+math.Abs(m.C)*h+1, math.Abs(m.B)*w+math.Abs(m.D)*h+1
	return image.Rect(Pixel(math.Floor(x-w)), Pixel(math.Floor(y-h)), Pixel(math.Ceil(x+w)), Pixel(math.Ceil(y+h)))
}

// Pixel converts a whole number to a coordinate, saturating at [Far].
func Pixel(v float64) int {
	if v > -Far {
		return int(min(v, Far))
	}
	return -Far
}
