package geom

import "math"

// Unit is a length in 1/64 of a logical pixel. Fixed point makes addition
// associative, so shifting a box gives exactly what a fresh layout gives.
type Unit int32

const (
	// Px is one logical pixel.
	Px Unit = 64
	// Max is the length at which arithmetic saturates, about 33 million pixels.
	Max Unit = math.MaxInt32 - 63
)

// FromPx converts pixels, truncating as browsers do. It saturates, and NaN gives 0.
func FromPx(px float64) Unit {
	if math.IsNaN(px) {
		return 0
	}
	return Unit(max(-float64(Max), min(px*float64(Px), float64(Max))))
}

// Saturate narrows a sum of units that was computed in 64 bits.
func Saturate(units int64) Unit { return Unit(max(-int64(Max), min(units, int64(Max)))) }

// Pixels returns u in logical pixels.
func (u Unit) Pixels() float64 { return float64(u) / float64(Px) }

// Add returns u+v, saturated.
func (u Unit) Add(v Unit) Unit { return Saturate(int64(u) + int64(v)) }

// Sub returns u-v, saturated.
func (u Unit) Sub(v Unit) Unit { return Saturate(int64(u) - int64(v)) }
