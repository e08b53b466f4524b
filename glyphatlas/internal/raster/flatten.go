package raster

import (
	"math"

	"github.com/compositord/compositord/layout/geom"
)

const (
	// densePoints is the length from which a filled polyline is thinned.
	densePoints = 4096
	// maxChords is how many chords a curve may need before it is halved, so
	// that its parts far from the view can be skipped.
	maxChords = 32
	// maxHalvings brings any curve whose coordinates still resolve pixels down to maxChords.
	maxHalvings = 40
)

// vertex is a corner of a flattened contour.
type vertex struct {
	point
	smooth bool // it lies inside a curve, so the pen's join does not apply
}

// flattener turns a figure's subpaths into polygons, one at a time.
type flattener struct {
	figure   *Figure
	view     box // only what lies in here must be accurate
	stroking bool
	contour  []vertex
	curved   int // vertices added inside curves
}

// contours yields each subpath that draws something, and whether it is closed.
func (f *flattener) contours(yield func(contour []vertex, closed bool)) {
	verbs, points := f.figure.Path.Verbs, f.figure.Path.Points
	f.contour = f.contour[:0]
	for len(verbs) > 0 {
		verb, count := verbs[0], 1
		switch verb {
		case geom.MoveTo:
			if len(f.contour) > 1 {
				yield(f.contour, false)
			}
			f.contour = append(f.contour[:0], vertex{point: f.figure.device(points[0])})
		case geom.LineTo:
			for count < len(verbs) && verbs[count] == geom.LineTo {
				count++
			}
			f.lines(points[:count])
		case geom.QuadTo:
			from, control, to := f.pen(), f.figure.device(points[0]), f.figure.device(points[1])
			f.curve(from, from.add(control.mul(2)).mul(1.0/3), to.add(control.mul(2)).mul(1.0/3), to)
		case geom.CubeTo:
			f.curve(f.pen(), f.figure.device(points[0]), f.figure.device(points[1]), f.figure.device(points[2]))
		case geom.ClosePath:
			start := f.contour[0]
			yield(f.contour, true)
			f.contour = append(f.contour[:0], start)
		}
		verbs, points = verbs[count:], points[count*verb.Points():]
	}
	if len(f.contour) > 1 {
		yield(f.contour, false)
	}
}

func (f *flattener) pen() point { return f.contour[len(f.contour)-1].point }

// lines adds a polyline, without the points that are too close to matter. A pen
// that goes up and down while it crosses a pixel column inks much the same
// whatever it does between its extremes. A long fill needs no more detail than
// the lines that will sample it.
func (f *flattener) lines(points []geom.Vec) {
	if !f.stroking && len(points) < densePoints {
		f.keep(points...)
		return
	}
	for count := 0; len(points) > 0; points = points[count:] {
		var high, low int
		if f.stroking {
			count, high, low = f.crossing(points, 1)
		} else {
			count, _, _ = f.crossing(points, samples)
		}
		switch {
		case f.stroking && count > 4:
			f.keep(points[0], points[min(high, low)], points[max(high, low)], points[count-1])
		case !f.stroking && count > 2:
			f.keep(points[0], points[count-1])
		default:
			f.keep(points[:count]...)
		}
	}
}

func (f *flattener) keep(points ...geom.Vec) {
	for _, p := range points {
		f.contour = append(f.contour, vertex{point: f.figure.device(p)})
	}
}

// crossing counts the leading points that move one way within one strip of a
// pixel column, and returns the indices of the highest and the lowest of them.
func (f *flattener) crossing(points []geom.Vec, strips float64) (count, high, low int) {
	figure := f.figure
	first := figure.device(points[0])
	x, top, bottom, left := first.x, first.y, first.y, math.Floor(first.x*strips)/strips
	way, end := 1.0, left+1/strips
	if x < f.pen().x {
		way, x, end = -1, -x, -left
	}
	for count = 1; count < len(points); count++ {
		p := figure.device(points[count])
		if p.x*way < x || p.x*way >= end {
			break
		}
		x = p.x * way
		if p.y < top {
			top, high = p.y, count
		} else if p.y > bottom {
			bottom, low = p.y, count
		}
	}
	return count, high, low
}

func (f *flattener) curve(a, b, c, d point) {
	f.chords(a, b, c, d, maxHalvings)
	f.contour[len(f.contour)-1].smooth = false
}

// chords adds a cubic curve that starts at the pen, a.
func (f *flattener) chords(a, b, c, d point, halvings int) {
	bend1, bend2 := a.sub(b).add(c.sub(b)), b.sub(c).add(d.sub(c))
	count := math.Ceil(math.Sqrt(math.Sqrt(max(bend1.dot(bend1), bend2.dot(bend2))) * 0.75 / f.figure.Tolerance))
	switch {
	case halvings == 0 || f.curved > maxEdges || !hull(a, b, c, d).touches(f.view):
	case count > maxChords:
		ab, bc, cd := a.mid(b), b.mid(c), c.mid(d)
		abc, bcd := ab.mid(bc), bc.mid(cd)
		middle := abc.mid(bcd)
		f.chords(a, ab, abc, middle, halvings-1)
		f.chords(middle, bcd, cd, d, halvings-1)
		return
	case count > 1:
		f.curved += int(count)
		linear, square, cube := b.sub(a).mul(3), bend1.mul(3), bend2.sub(bend1)
		add := func(step float64) {
			t := step / count
			f.contour = append(f.contour, vertex{cube.mul(t).add(square).mul(t).add(linear).mul(t).add(a), true})
		}
		// A short chord at each end points caps and joins along the tangent.
		if f.stroking {
			add(0.25)
		}
		for step := 1.0; step < count; step++ {
			add(step)
		}
		if f.stroking {
			add(count - 0.25)
		}
	}
	f.contour = append(f.contour, vertex{d, true})
}
