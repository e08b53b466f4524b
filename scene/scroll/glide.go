package scroll

import (
	"math"
	"time"
)

// glideTime is how long a smooth scroll takes.
const glideTime = 150 * time.Millisecond

// glide is a movement in progress. It is a distance and not a destination,
// because a list's positions shift as its rows are measured.
type glide struct {
	start       time.Time
	total, done Vector
	toEnd       bool
}

func (g *glide) remaining() Vector { return g.total.Sub(g.done) }

// Gliding reports whether [Scroller.Advance] has more to do.
func (s *Scroller) Gliding() bool { return !s.glide.start.IsZero() }

// Advance moves a glide on to now.
func (s *Scroller) Advance(now time.Time) {
	if !s.Gliding() {
		return
	}
	g := &s.glide
	left := max(0, min(1-float64(now.Sub(g.start))/float64(glideTime), 1))
	var done Vector
	for axis, total := range g.total {
		done[axis] = total - int64(math.Round(float64(total)*left*left*left))
	}
	s.place(s.position.Add(done.Sub(g.done)))
	if g.done = done; done == g.total {
		s.arrive(g.toEnd)
	}
}
