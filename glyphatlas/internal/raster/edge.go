package raster

import (
	"math"
	"slices"
)

// edge is a line within the block, measured from its corner, with x0 <= x1.
type edge struct {
	x0, y0, x1, y1 float32
	winding        int32 // what crossing it downwards adds
}

// edgeList collects the edges of closed outlines, clipped to a block.
type edgeList struct {
	size     point
	reversed bool   // edges are being added against their direction
	list     []edge // stops growing once it is past maxEdges
	columns  int    // the widths of the edges, summed

	spare  []edge
	counts []int32
}

func (l *edgeList) view() box { return box{high: l.size} }

func (l *edgeList) chain(points ...point) {
	for i := 1; i < len(points); i++ {
		l.add(points[i-1], points[i])
	}
}

// polygon adds a contour, closing it, and returns twice its area, which is
// positive if it runs clockwise.
func (l *edgeList) polygon(contour []vertex) (area float64) {
	from := contour[len(contour)-1].point
	for _, to := range contour {
		l.add(from, to.point)
		area += from.cross(to.point)
		from = to.point
	}
	return area
}

// add clips a line. Only what lies above a pixel decides its winding number, so
// the parts beside and below the block go, and the parts above it are laid
// along its top.
func (l *edgeList) add(a, b point) {
	winding := int32(1)
	if a.x > b.x {
		a, b, winding = b, a, -1
	}
	if l.reversed {
		winding = -winding
	}
	if b.x <= 0 || a.x >= l.size.x || a.y >= l.size.y && b.y >= l.size.y {
		return
	}
	if a.x >= 0 && b.x <= l.size.x && a.y >= 0 && b.y >= 0 && a.y <= l.size.y && b.y <= l.size.y {
		l.push(a, b, winding)
		return
	}
	from, to := a, b
	if a.x < 0 {
		from = point{0, interpolate(a.x, a.y, b.x, b.y, 0)}
	}
	if b.x > l.size.x {
		to = point{l.size.x, interpolate(a.x, a.y, b.x, b.y, l.size.x)}
	}
	// within returns the point of the line nearest to the end p that is neither
	// above nor below the block; if there is none, p moved straight into it.
	within := func(p point) point {
		y := max(0, min(p.y, l.size.y))
		if y == p.y || (from.y < y) == (to.y < y) {
			return point{p.x, y}
		}
		return point{max(from.x, min(interpolate(from.y, from.x, to.y, to.x, y), to.x)), y}
	}
	enter, leave := within(from), within(to)
	l.push(point{from.x, enter.y}, enter, winding)
	l.push(enter, leave, winding)
	l.push(leave, point{to.x, leave.y}, winding)
}

// interpolate returns v at u on the line through (u0, v0) and (u1, v1). It
// starts from the nearer end, since the other may be too far to hold fractions.
func interpolate(u0, v0, u1, v1, u float64) float64 {
	if math.Abs(u-u0) > math.Abs(u-u1) {
		u0, v0, u1, v1 = u1, v1, u0, v0
	}
	return v0 + (v1-v0)*((u-u0)/(u1-u0))
}

func (l *edgeList) push(a, b point, winding int32) {
	if a != b && len(l.list) <= maxEdges {
		l.columns += int(b.x - a.x)
		l.list = append(l.list, edge{float32(a.x), float32(a.y), float32(b.x), float32(b.y), winding})
	}
}

// sortByColumn orders the edges by the column in which they start.
func (l *edgeList) sortByColumn() {
	l.counts = zeroed(l.counts, int(l.size.x)+2)
	for i := range l.list {
		l.counts[int(l.list[i].x0)+1]++
	}
	for i := 1; i < len(l.counts); i++ {
		l.counts[i] += l.counts[i-1]
	}
	l.spare = resized(l.spare, len(l.list))
	for _, e := range l.list {
		place := &l.counts[int(e.x0)]
		l.spare[*place] = e
		*place++
	}
	l.list, l.spare = l.spare, l.list
}

// resized returns n elements of any value, in the memory of s if they fit.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func zeroed[T any](s []T, n int) []T {
	s = resized(s, n)
	clear(s)
	return s
}
