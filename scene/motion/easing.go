package motion

import (
	"math"
	"sort"
	"time"

	"github.com/compositord/compositord/layout/style"
)

// bezier returns the height of a CSS cubic-bezier() curve at x.
func bezier(e *style.Easing, x float64) float64 {
	if x <= 0 || x >= 1 {
		return x
	}
	at := func(first, second float32, t float64) float64 {
		return 3*(1-t)*t*((1-t)*float64(first)+t*float64(second)) + t*t*t
	}
	// The curve never turns back along x, but may stand upright, which would
	// throw Newton's method.
	t := 0.5
	for step := 0.25; step > 1e-9; step /= 2 {
		t += math.Copysign(step, x-at(e.X1, e.X2, t))
	}
	return at(e.Y1, e.Y2, t)
}

// stairs returns the share of the way that steps() has gone at x, which may lie
// just outside 0 to 1.
func stairs(s style.Steps, x float64) float64 {
	taken, jumps := math.Floor(x*float64(s.Count)), float64(s.Count-1)
	if s.JumpsAtStart {
		taken++
		jumps++
	}
	if s.JumpsAtEnd {
		jumps++
	}
	return max(0, min(taken/jumps, 1))
}

// response is a linear function of the distance and the velocity with which a
// spring started.
type response struct{ toDistance, toVelocity float64 }

// swing solves m·x″ + c·x′ + k·x = 0 for the distance from rest and the velocity
// after some seconds.
func swing(s style.Spring, seconds float64) (distance, velocity response) {
	decay, frequencySquared := s.Rates()
	envelope, rate := math.Exp(-decay*seconds), math.Sqrt(math.Abs(frequencySquared))
	even, odd := envelope, envelope*seconds // critically damped
	if frequencySquared > 0 {
		sin, cos := math.Sincos(rate * seconds)
		even, odd = envelope*cos, envelope*sin/rate
	} else if frequencySquared < 0 {
		gone := -math.Expm1(-2 * rate * seconds) // of the faster part
		even, odd = envelope*(1-gone/2), envelope*gone/(2*rate)
	}
	friction := float64(s.Damping) / (2 * float64(s.Mass))
	return response{even + friction*odd, odd}, response{-float64(s.Stiffness) / float64(s.Mass) * odd, even - friction*odd}
}

// atRest is the share of its journey within which a spring has arrived: half a
// pixel in a thousand.
const atRest = 0.0005

// duration returns the time that one iteration takes.
func duration(t *style.Timing) time.Duration {
	if t.Easing.Kind != style.EaseSpring {
		return t.Duration
	}
	// A spring's energy only falls, and bounds how far it can still stray.
	const longest = 2 * time.Minute
	return time.Millisecond * time.Duration(sort.Search(int(longest.Milliseconds()), func(ms int) bool {
		x, v := swing(t.Easing.Spring, float64(ms)/1000)
		return x.toDistance*x.toDistance-2*x.toVelocity*v.toDistance+v.toVelocity*v.toVelocity <= atRest*atRest
	}))
}
