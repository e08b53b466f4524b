package style

import (
	"math"
	"time"
)

// Motion holds the properties that make others change over time. They do not inherit.
type Motion struct {
	// Where several name a property, the last wins.
	Transitions []Transition
	Animations  []Animation
}

// Any reports whether m can make anything move.
func (m *Motion) Any() bool { return len(m.Transitions)+len(m.Animations) > 0 }

// Transition makes changes to some properties gradual.
type Transition struct {
	Properties Properties
	Timing
}

// Properties is a set of properties, by their numbers on the wire.
type Properties [4]uint64

// Add puts a property in the set.
func (p *Properties) Add(id uint8) { p[id/64] |= 1 << (id % 64) }

// Has reports whether a property is in the set.
func (p *Properties) Has(id uint8) bool { return p[id/64]&(1<<(id%64)) != 0 }

// Animation plays the keyframes of a name.
type Animation struct {
	Name string
	Timing
	Iterations float32 // or [Forever]
	// Reverse plays the first iteration backwards, and Alternate turns round after each.
	Reverse, Alternate bool
	// These hold the first values during the delay, and the last ones after the end.
	FillsBackwards, FillsForwards bool
	// Paused holds the animation where it is.
	Paused bool
}

// Forever is the iteration count that CSS writes infinite.
const Forever = -1

// Timing says when a change happens, and at what pace.
type Timing struct {
	Duration time.Duration // 0 for a spring, which takes as long as it needs
	Delay    time.Duration // a negative one starts part of the way through
	Easing   Easing
}

// Instant reports whether the change takes no time, and so is not animated.
func (t *Timing) Instant() bool { return t.Duration <= 0 && t.Easing.Kind != EaseSpring }

// Easing turns the share of time that has passed into the share of the way.
// The zero value is linear.
type Easing struct {
	Kind           EasingKind
	X1, Y1, X2, Y2 float32 // the control points of a Bézier curve
	Steps          Steps
	Spring         Spring
}

// EasingKind says which fields of an [Easing] apply.
type EasingKind uint8

// The kinds of easing.
const (
	EaseLinear EasingKind = iota
	EaseBezier
	EaseSteps
	EaseSpring
)

// Steps divides time into Count equal parts, with a jump between each two.
type Steps struct {
	Count                    int32
	JumpsAtStart, JumpsAtEnd bool
}

// Spring is a mass on a damped spring. All three numbers are positive.
type Spring struct{ Stiffness, Damping, Mass float32 }

// Rates returns the rate per second at which the slowest part of the movement
// dies away, and the spring's angular frequency squared, which is negative if
// it is too damped to swing.
func (s Spring) Rates() (decay, frequencySquared float64) {
	friction := float64(s.Damping) / (2 * float64(s.Mass))
	natural := float64(s.Stiffness) / float64(s.Mass)
	if frequencySquared = natural - friction*friction; frequencySquared >= 0 {
		return friction, frequencySquared
	}
	return natural / (friction + math.Sqrt(-frequencySquared)), frequencySquared
}
