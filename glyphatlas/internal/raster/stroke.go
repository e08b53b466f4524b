package raster

import (
	"math"

	"github.com/compositord/compositord/layout/style"
)

const (
	// shortestSegment is the length, in pixels, below which a direction is noise.
	shortestSegment = 1e-6
	// maxArcChords bounds a round join or cap. Within it, pens up to a thousand
	// pixels wide keep to the tolerance.
	maxArcChords = 256
)

// stroker outlines contours. The stroke is a rectangle for each segment, a
// wedge for each join and the caps, all wound clockwise, so the non-zero rule
// gives their union. Edges that two of those pieces share are left out.
type stroker struct {
	edges     *edgeList
	pen       Pen
	tolerance float64

	radius      float64
	left, right point // where the two sides have got to
}

// segment is a straight piece of a contour.
type segment struct {
	direction point // a unit vector
	length    float64
}

func (s *stroker) stroke(contour []vertex, closed bool) {
	s.radius = s.pen.Width / 2
	start := contour[0]
	at := start
	var first, last segment
	advance := func(to vertex) {
		step := to.sub(at.point)
		length := step.length()
		if length < shortestSegment {
			at.smooth = at.smooth && to.smooth
			return
		}
		next := segment{step.mul(1 / length), length}
		if last.length == 0 {
			first = next
			s.left, s.right = s.sides(at.point, next.direction)
		} else {
			s.join(at, last, next)
		}
		at, last = to, next
	}
	for _, to := range contour[1:] {
		advance(to)
	}
	if closed {
		advance(start)
	}
	if last.length == 0 { // a dot, which only its caps can draw
		first.direction, last.direction, closed = point{1, 0}, point{1, 0}, false
		s.left, s.right = s.sides(at.point, last.direction)
	}
	if closed {
		s.join(at, last, first)
		s.extend(s.sides(start.point, first.direction))
		return
	}
	s.extend(s.sides(at.point, last.direction))
	s.cap(at.point, last.direction)
	s.cap(start.point, first.direction.mul(-1))
}

// sides returns the ends of the pen when it is at p and heads in a direction.
func (s *stroker) sides(p, direction point) (left, right point) {
	offset := direction.left().mul(s.radius)
	return p.add(offset), p.sub(offset)
}

// extend continues both sides. The outline runs up the left and down the right.
func (s *stroker) extend(left, right point) {
	s.edges.add(s.left, left)
	s.edges.add(right, s.right)
	s.left, s.right = left, right
}

func (s *stroker) join(at vertex, in, out segment) {
	sin, cos := in.direction.cross(out.direction), in.direction.dot(out.direction)
	// The sides of the two segments meet this far along the bisector.
	bisector := in.direction.add(out.direction).mul(1 / (1 + cos))
	if cos > 0 && s.radius*(1-cos) < 2*s.tolerance && 2*s.radius*math.Abs(sin) < min(in.length, out.length) {
		s.extend(s.sides(at.point, bisector)) // so gentle that all joins look alike
		return
	}
	s.extend(s.sides(at.point, in.direction))
	left, right := s.sides(at.point, out.direction)
	outerFrom, outerTo, innerFrom, innerTo := s.left, left, right, s.right
	if sin < 0 {
		outerFrom, outerTo, innerFrom, innerTo = innerFrom, innerTo, outerFrom, outerTo
		bisector = bisector.mul(-1)
	}
	s.left, s.right = left, right

	s.edges.chain(innerFrom, at.point, innerTo)
	switch {
	case at.smooth || s.pen.Join == style.JoinRound:
		s.arc(at.point, outerFrom, outerTo, math.Atan2(math.Abs(sin), cos))
	case s.pen.Join == style.JoinMiter && (1+cos)*miterLimit*miterLimit >= 2:
		tip, _ := s.sides(at.point, bisector)
		s.edges.chain(outerFrom, tip, outerTo)
	default:
		s.edges.add(outerFrom, outerTo)
	}
}

// cap ends the stroke at p, bulging in a direction.
func (s *stroker) cap(p, direction point) {
	left, right := s.sides(p, direction)
	switch s.pen.Cap {
	case style.CapRound:
		s.arc(p, left, right, math.Pi)
	case style.CapSquare:
		beyond := direction.mul(s.radius)
		s.edges.chain(left, left.add(beyond), right.add(beyond), right)
	default:
		s.edges.add(left, right)
	}
}

// arc goes clockwise around centre, by an angle in radians.
func (s *stroker) arc(centre, from, to point, angle float64) {
	count := min(math.Ceil(angle*math.Sqrt(s.radius/(8*s.tolerance))), maxArcChords)
	if count > 1 && len(s.edges.list) <= maxEdges && s.edges.view().touches(box{centre, centre}.grown(s.radius)) {
		sin, cos := math.Sincos(angle / count)
		spoke := from.sub(centre)
		for range int(count) - 1 {
			spoke = point{spoke.x*cos - spoke.y*sin, spoke.x*sin + spoke.y*cos}
			next := centre.add(spoke)
			s.edges.add(from, next)
			from = next
		}
	}
	s.edges.add(from, to)
}
