package scroll

import (
	"image"
	"math"
	"time"

	"github.com/compositord/compositord/scene/draft"
)

// Axis is a direction of scrolling.
type Axis int

// The axes.
const (
	X Axis = iota
	Y
)

// Vector is a position or a distance along each [Axis].
type Vector [2]int64

// Add returns v + w.
func (v Vector) Add(w Vector) Vector { return Vector{v[X] + w[X], v[Y] + w[Y]} }

// Sub returns v - w.
func (v Vector) Sub(w Vector) Vector { return Vector{v[X] - w[X], v[Y] - w[Y]} }

// Scroller is the state of one scrolling box. The zero value is at the start of nothing.
type Scroller struct {
	position, low, high, viewport Vector
	scale                         draft.Scale
	// pinned keeps the position at the bottom, and follow lets it stay so.
	pinned, follow bool
	glide          glide
	rows           *rows // nil unless this is a virtual list
	// bias is the position that a layer's offset counts from. It keeps offsets
	// small, and keeps rows still when the heights above them are corrected.
	bias int64
}

// Position returns how far the content is scrolled.
func (s *Scroller) Position() Vector { return s.position }

// Viewport returns the size of what is seen.
func (s *Scroller) Viewport() Vector { return s.viewport }

// Offset returns where the viewport lies in the content's layer.
func (s *Scroller) Offset() image.Point {
	return image.Pt(int(s.position[X]), int(s.position[Y]-s.bias))
}

// Range returns how far it can scroll in all.
func (s *Scroller) Range(axis Axis) int64 { return s.high[axis] - s.low[axis] }

// AtEnd reports whether the bottom of the content is in view.
func (s *Scroller) AtEnd() bool { return s.position[Y] == s.high[Y] }

// Fit takes a new layout: content is given from the corner of the viewport. A
// scroller that starts to follow its end goes there.
func (s *Scroller) Fit(viewport image.Point, content image.Rectangle, scale draft.Scale, follow bool) {
	if s.scale != scale && s.scale != 0 {
		s.position[X] = Rescale(s.position[X], s.scale, scale)
		if s.rows == nil {
			s.position[Y] = Rescale(s.position[Y], s.scale, scale)
		}
	}
	s.scale, s.viewport = scale, Vector{int64(viewport.X), int64(viewport.Y)}
	s.low = Vector{int64(min(content.Min.X, 0)), 0}
	s.high = Vector{int64(max(content.Max.X-viewport.X, 0)), int64(max(content.Max.Y-viewport.Y, 0))}
	if follow != s.follow {
		s.follow, s.pinned = follow, follow
	}
	if s.pinned {
		s.position[Y] = s.high[Y]
	}
	s.place(s.position)
	s.pursueGoal()
	s.pinned = s.pinned && (follow || s.rows != nil && !s.rows.has(s.rows.count-1)) || follow && s.Range(Y) == 0
}

// Rescale converts pixels from one scale to another.
func Rescale(pixels int64, from, to draft.Scale) int64 {
	if from == to {
		return pixels
	}
	return int64(math.Round(float64(pixels) * float64(to) / float64(from)))
}

func (s *Scroller) clamp(v Vector) Vector {
	for axis := range v {
		v[axis] = max(s.low[axis], min(v[axis], s.high[axis]))
	}
	return v
}

func (s *Scroller) place(to Vector) {
	const farthest = 1 << 24
	s.position = s.clamp(to)
	if offset := s.position[Y] - s.bias; s.rows != nil && max(offset, -offset) > farthest {
		s.bias = s.position[Y]
	}
}

// Destination returns where the scroller will come to rest.
func (s *Scroller) Destination() Vector { return s.clamp(s.position.Add(s.glide.remaining())) }

// CanMove reports whether going further by some distance would move anything.
func (s *Scroller) CanMove(by Vector) bool {
	return s.clamp(s.Destination().Add(by)) != s.Destination()
}

// MoveTo goes to a position: gliding from start on, or at once if that is zero.
func (s *Scroller) MoveTo(to Vector, start time.Time) {
	if to[Y] != s.position[Y] || to[Y] >= s.high[Y] {
		s.pinned = false
		if s.rows != nil {
			s.rows.goal = goal{}
		}
	}
	to = s.clamp(to)
	if s.glide = (glide{start: start, total: to.Sub(s.position)}); start.IsZero() || to == s.position {
		s.place(to)
		s.arrive(to[Y] == s.high[Y])
	} else {
		s.glide.toEnd = to[Y] == s.high[Y]
	}
}

func (s *Scroller) arrive(atEnd bool) {
	if s.glide = (glide{}); atEnd {
		s.place(Vector{s.position[X], s.high[Y]})
		s.pinned = s.follow || s.rows != nil && s.Range(Y) > 0 && !s.rows.has(s.rows.count-1)
	}
}

// Show returns the nearest position at which the content from low to high is in view.
func (s *Scroller) Show(low, high Vector) Vector {
	to := s.Destination()
	for axis := range to {
		to[axis] = min(max(to[axis], high[axis]-s.viewport[axis]), low[axis])
	}
	return to
}

// Fraction returns how far along its range the position is, from 0 to 1.
func (s *Scroller) Fraction(axis Axis) float64 {
	return float64(s.position[axis]-s.low[axis]) / float64(max(s.Range(axis), 1))
}

// DragThumb follows a scrollbar's thumb from one fraction of its track to another.
func (s *Scroller) DragThumb(axis Axis, from, to float64) {
	target, at := s.position, s.position[axis]
	switch {
	case axis == X || s.rows == nil || s.rows.fixed:
		target[axis] = s.low[axis] + int64(math.Round(to*float64(s.Range(axis))))
	// The range changes as rows are measured. Sharing what is left of it over what
	// is left of the track never turns back, and still ends at the end.
	case to > from:
		target[axis] += int64(math.Round((to - from) / (1 - from) * float64(s.high[axis]-at)))
	case to < from:
		target[axis] = int64(math.Round(to / from * float64(at)))
	}
	s.MoveTo(target, time.Time{})
}

// Clone returns a scroller in the same state.
func (s *Scroller) Clone() *Scroller {
	clone := *s
	if s.rows != nil {
		clone.rows = s.rows.clone()
	}
	return &clone
}
