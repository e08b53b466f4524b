package cpu

import (
	"math"

	"github.com/compositord/compositord/present/display"
)

// A blurred rounded rectangle is the blurred rectangle, which is a product of
// two profiles, less a blurred notch at each corner.

// blur is a Gaussian that ends at reach, which is [display.ShadowReach] deviations.
type blur struct{ reach, perReach float64 }

func newBlur(sigma float32) blur {
	reach := float64(sigma) * display.ShadowReach
	return blur{reach, 1 / reach}
}

// edge is the blurred half-plane x > 0. The polynomial is a least-squares fit
// to the normal distribution that meets 0 and 1 at the blur's reach.
func (b blur) edge(x float64) float64 {
	t := x * b.perReach
	if t >= 1 {
		return 1
	}
	if t <= -1 {
		return 0
	}
	s := t * t
	return 0.5 + t*(0.5+(1-s)*(0.6945+s*(-1.0451+s*(0.9908+s*-0.4273))))
}

// band is the blurred strip from lo to hi.
func (b blur) band(x, lo, hi float64) float64 { return b.edge(x-lo) - b.edge(x-hi) }

// notch is what rounding with radii ru and rv takes from a corner, blurred.
type notch struct {
	blur
	ru, rv float64
}

// at measures u and v inwards from the corner. The notch is cut where its arc
// slopes at 45°, into a rectangle and two wings that are each easy to slice.
func (n *notch) at(u, v float64) float32 {
	if du, dv := saturate(1-(u-n.reach)/n.ru), saturate(1-(v-n.reach)/n.rv); u >= n.reach && v >= n.reach && du*du+dv*dv <= 1 {
		return 0 // all that the blur reaches is inside the arc
	}
	diagonal := math.Sqrt(n.ru*n.ru + n.rv*n.rv)
	cutU, cutV := n.ru-n.ru*n.ru/diagonal, n.rv-n.rv*n.rv/diagonal
	return float32(n.band(u, 0, cutU)*n.band(v, 0, cutV) + n.wing(u, v, n.ru, n.rv, cutV) + n.wing(v, u, n.rv, n.ru, cutU))
}

// wing sums slices of the part of a notch beyond v = cut that the blur reaches.
func (b blur) wing(u, v, ru, rv, cut float64) float64 {
	const count = 4
	lo, hi := max(cut, v-b.reach), min(rv, v+b.reach)
	if lo >= hi {
		return 0
	}
	sum, height := 0.0, (hi-lo)/count
	for range count {
		middle := 1 - (lo+height/2)/rv
		sum += b.band(v, lo, lo+height) * b.band(u, 0, ru-ru*math.Sqrt(1-middle*middle))
		lo += height
	}
	return sum
}
