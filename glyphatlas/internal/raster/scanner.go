package raster

import (
	"fmt"
	"image"
	"math"

	"github.com/compositord/compositord/layout/style"
)

// MaxBlock is the longest side of a block. Edges are kept in single precision,
// which resolves a four-thousandth of a pixel there.
const MaxBlock = 2048

// A block's edges bound the memory that scanning takes, and the pixel columns
// that they cross, summed, bound the time. Thinning keeps charts far below both.
const (
	maxEdges       = 1 << 22
	maxEdgeColumns = 1 << 27
)

// ErrTooComplex refuses a figure that would take many seconds or gigabytes.
var ErrTooComplex = fmt.Errorf("the path is too complex to draw: in a square of %d pixels, its outline may have %d edges, %d pixels wide in all",
	MaxBlock, maxEdges, maxEdgeColumns)

const (
	// The exact area of n edges that mingle in one column costs up to n³. A
	// figure of few edges can afford far more of that than one of many.
	fewEdges          = 4096
	exactLimitForFew  = 64
	exactLimitForMany = 6
	// Likewise, the most edges in a column that are worth sorting into clusters.
	sortLimitForFew  = 128
	sortLimitForMany = 24
	// clusterGap is more than rounding can open between edges that meet.
	clusterGap = 1e-3
)

// Scanner computes a figure's coverage. The zero value is ready, and keeps its
// memory from one figure to the next. It is not safe for concurrent use.
type Scanner struct {
	contour  []vertex
	edges    edgeList
	block    image.Rectangle
	insideIf int32 // the bits of a winding number that put a point inside

	column int     // the next one to visit
	next   int     // the first edge that the sweep has not reached
	active []track // the edges in the current column

	canvas    canvas
	cuts      []float64
	strands   []strand
	crossings [samples][]int32
	tally     []int32
}

// track is an edge that the sweep has reached.
type track struct {
	x0, x1, y0, slope float64
	top, bottom       float64 // its extent within the current column
	winding, index    int32
}

func (t *track) yAt(x float64) float64 { return t.y0 + (x-t.x0)*t.slope }

// Load prepares the part of f that lies in block, in time linear in its points.
// After an error, which is [ErrTooComplex], nothing may be scanned.
func (s *Scanner) Load(f *Figure, block image.Rectangle) error {
	s.block, s.column, s.next, s.active = block, 0, 0, s.active[:0]
	s.insideIf = -1
	if f.Rule == style.EvenOdd {
		s.insideIf = 1
	}
	s.edges.size = point{float64(block.Dx()), float64(block.Dy())}
	s.edges.list, s.edges.columns, s.edges.reversed = s.edges.list[:0], 0, false

	local := *f
	local.Transform.E -= float64(block.Min.X)
	local.Transform.F -= float64(block.Min.Y)
	flat := flattener{figure: &local, view: s.edges.view().grown(f.Pen.reach()), contour: s.contour}
	area := 0.0
	if f.Filled {
		flat.contours(func(contour []vertex, _ bool) { area += s.edges.polygon(contour) })
	}
	if f.Pen.Width > 0 {
		// A stroke that wound against the fill would cancel it.
		flat.stroking, s.edges.reversed = true, area < 0
		pen := stroker{edges: &s.edges, pen: f.Pen, tolerance: f.Tolerance}
		flat.contours(pen.stroke)
	}
	if flat.curved > maxEdges || len(s.edges.list) > maxEdges || s.edges.columns > maxEdgeColumns {
		*s = Scanner{} // lets go of the memory
		return ErrTooComplex
	}
	s.contour = flat.contour
	s.edges.sortByColumn()
	return nil
}

// Scan returns the coverage of an area of the block, in rows with no padding,
// valid until the next call. A pixel's value does not depend on the area. Going
// from left to right is the cheapest order.
func (s *Scanner) Scan(area image.Rectangle) []byte {
	area = area.Sub(s.block.Min)
	if area.Min.X < s.column {
		s.next, s.active = 0, s.active[:0]
	}
	s.canvas.reset(area)
	for s.column = area.Min.X; s.column < area.Max.X; s.column++ {
		s.canvas.column = s.column - area.Min.X
		s.advance()
		s.scanColumn()
	}
	return s.canvas.resolve()
}

// advance brings the active edges to the current column.
func (s *Scanner) advance() {
	left, right := float64(s.column), float64(s.column+1)
	kept := 0
	for i := range s.active {
		if t := &s.active[i]; t.x1 > left {
			t.span(t.yAt(left), t.yAt(lesser(t.x1, right)))
			s.active[kept] = *t
			kept++
		}
	}
	s.active = s.active[:kept]
	for ; s.next < len(s.edges.list) && float64(s.edges.list[s.next].x0) < right; s.next++ {
		e := &s.edges.list[s.next]
		if float64(e.x1) <= left {
			continue
		}
		s.active = append(s.active, track{x0: float64(e.x0), x1: float64(e.x1), y0: float64(e.y0), winding: e.winding, index: int32(s.next)})
		t := &s.active[len(s.active)-1]
		if e.x0 == e.x1 { // it covers nothing, but ties its neighbours into one cluster
			t.span(t.y0, float64(e.y1))
			continue
		}
		t.slope = (float64(e.y1) - t.y0) / (t.x1 - t.x0)
		t.span(t.yAt(greater(t.x0, left)), t.yAt(lesser(t.x1, right)))
	}
}

func (t *track) span(a, b float64) {
	middle, half := (a+b)/2, math.Abs(a-b)/2
	t.top, t.bottom = middle-half, middle+half
}

// scanColumn parts the column into clusters of edges. Between two clusters no
// edge passes, so the winding number is the same right across the column, and
// each cluster can be solved alone.
func (s *Scanner) scanColumn() {
	exactLimit, sortLimit := exactLimitForMany, sortLimitForMany
	if len(s.edges.list) <= fewEdges {
		exactLimit, sortLimit = exactLimitForFew, sortLimitForFew
	}
	if len(s.active) > sortLimit {
		s.sample(s.active, 0)
		return
	}
	sortTracks(s.active)
	left, winding := float64(s.column), int32(0)
	for rest := s.active; len(rest) > 0 && rest[0].top < float64(s.canvas.area.Max.Y+1); {
		count, bottom, below, rightwards := 0, rest[0].top, winding, int32(0)
		for ; count < len(rest) && rest[count].top <= bottom+clusterGap; count++ {
			t := &rest[count]
			bottom, rightwards = greater(bottom, t.bottom), rightwards+t.winding
			if t.x0 <= left {
				below += t.winding
			}
		}
		// A cluster at the foot of the block has lost edges, and may be more than it seems.
		switch change := below - winding; {
		case change*change == 1 && rightwards == change*int32(count) && bottom+clusterGap < s.edges.size.y:
			s.follow(rest[:count], s.inside(below)-s.inside(winding))
		case count <= exactLimit:
			s.integrate(rest[:count], winding)
		default:
			s.sample(rest[:count], winding)
		}
		rest, winding = rest[count:], below
	}
}

// sortTracks sorts by insertion, as the order changes little between columns.
// Ties go by index, so the order does not depend on where the sweep began.
func sortTracks(tracks []track) {
	before := func(a, b *track) bool { return a.top < b.top || a.top == b.top && a.index < b.index }
	for i := 1; i < len(tracks); i++ {
		if !before(&tracks[i], &tracks[i-1]) {
			continue
		}
		moving, place := tracks[i], i
		for ; place > 0 && before(&moving, &tracks[place-1]); place-- {
			tracks[place] = tracks[place-1]
		}
		tracks[place] = moving
	}
}

// inside returns 1 if points of that winding number belong to the figure, or 0.
func (s *Scanner) inside(winding int32) int32 {
	if winding&s.insideIf != 0 {
		return 1
	}
	return 0
}

// lesser and greater are min and max without their costly care for NaN.
func lesser(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}
