package raster

import (
	"math"

	"github.com/compositord/compositord/layout/geom"
)

const (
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
			if f.stroking {
				f.strokedLines(points[:count])
			} else {
				f.filledLines(points[:count])
			}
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

func (f *flattener) keep(points ...geom.Vec) {
	for _, p := range points {
		f.contour = append(f.contour, vertex{point: f.figure.device(p)})
	}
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
