package raster

import (
	"math"

	"github.com/compositord/compositord/layout/geom"
)

// densePoints is the length from which a filled polyline is thinned.
const densePoints = 4096

// filledLines adds a polyline. A long one keeps no more detail than the lines
// that will sample it can see.
func (f *flattener) filledLines(points []geom.Vec) {
	if len(points) < densePoints {
		f.keep(points...)
		return
	}
	for len(points) > 0 {
		count := f.cross(points, samples).count
		if f.keep(points[0]); count > 1 {
			f.keep(points[count-1])
		}
		points = points[count:]
	}
}

// strokedLines adds a polyline, with at most four points for each time that it
// crosses a strip. A strip is a pixel column, or part of one for a thin pen, so
// the pen inks much the same whatever it does there between its extremes.
func (f *flattener) strokedLines(points []geom.Vec) {
	strips := min(math.Ceil(1/f.figure.Pen.Width), 4)
	for len(points) > 0 {
		p := f.cross(points, strips)
		first, last := points[0], points[p.count-1]
		one, other := points[min(p.highest, p.lowest)], points[max(p.highest, p.lowest)]
		switch {
		case p.count <= 4:
			f.keep(points[:p.count]...)
		case !p.noisy:
			f.keep(first, one, other, last)
		default:
			// Noise inks the whole strip, and so does one line down its middle.
			f.keep(first, one, other)
			end, added := f.figure.device(last), f.contour[len(f.contour)-3:]
			middle := (added[0].x + end.x) / 2
			added[1].x, added[2].x = middle, middle
			if p.count == len(points) || math.Abs(f.figure.device(points[p.count]).x-end.x)*strips > 0.5 {
				f.keep(last) // the next strip's first point cannot stand in for it
			}
		}
		points = points[p.count:]
	}
}

// passage describes the points with which a polyline crosses a strip.
type passage struct {
	count           int
	highest, lowest int  // indices
	noisy           bool // it goes up and down several times, by more than a pixel
}

// cross returns the passage that starts points: those that move one way within
// one of so many strips to the pixel.
func (f *flattener) cross(points []geom.Vec, strips float64) passage {
	figure := f.figure
	first := figure.device(points[0])
	x, y, left := first.x, first.y, math.Floor(first.x*strips)/strips
	way, end := 1.0, left+1/strips
	if x < f.pen().x {
		way, x, end = -1, -x, -left
	}
	count, highest, lowest := 1, 0, 0
	top, bottom, travel := y, y, 0.0
	for ; count < len(points); count++ {
		p := figure.device(points[count])
		if p.x*way < x || p.x*way >= end {
			break
		}
		x, y, travel = p.x*way, p.y, travel+math.Abs(p.y-y)
		if y < top {
			top, highest = y, count
		} else if y > bottom {
			bottom, lowest = y, count
		}
	}
	return passage{count, highest, lowest, bottom-top > 1 && travel > 3*(bottom-top)}
}
