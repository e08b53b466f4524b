package display

import (
	"image"
	"math"
)

// Anchor is where a primitive's corner lies in the window. Painters measure
// from it, so that a primitive moved by whole pixels keeps every value exactly.
type Anchor struct {
	Pixel image.Point
	// U and V are the centre of Pixel, measured from the corner in its own space.
	U, V float64
}

// anchorSteps is the number of places within a pixel that a corner can take.
// Rounding to them drops the error that a transform gathers far from the origin.
const anchorSteps = 1024

// Anchor locates the point corner of s.
func (s *Space) Anchor(corner image.Point) Anchor {
	corner = corner.Add(s.Offset)
	if !s.Transformed {
		return Anchor{Pixel: corner, U: 0.5, V: 0.5}
	}
	x, y := s.Transform.Apply(float64(corner.X), float64(corner.Y))
	x, y = math.Round(x*anchorSteps)/anchorSteps, math.Round(y*anchorSteps)/anchorSteps
	pixel := image.Pt(Pixel(math.Floor(x)), Pixel(math.Floor(y)))
	x, y = float64(pixel.X)+0.5-x, float64(pixel.Y)+0.5-y
	return Anchor{Pixel: pixel, U: s.Inverse.A*x + s.Inverse.C*y, V: s.Inverse.B*x + s.Inverse.D*y}
}
