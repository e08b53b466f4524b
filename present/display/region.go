package display

import (
	"image"
	"math"
	"slices"
)

// Region is a short list of rectangles that do not overlap. It holds every
// pixel that was added, and may hold more. The zero value is empty.
type Region struct{ rects []image.Rectangle }

const (
	// MaxRects bounds the searches of the display list. Beyond it, a new
	// rectangle joins the one with which it wastes the least area.
	MaxRects = 16
	// cheapWaste is the area that costs about as much to paint as one more
	// rectangle costs to search for and send.
	cheapWaste = 512
)

// Add includes r in the region.
func (g *Region) Add(r image.Rectangle) {
	cuts := MaxRects // each may lead to merges, and those to more cuts
	g.add(r, &cuts)
}

func (g *Region) add(r image.Rectangle, cuts *int) {
	for !r.Empty() {
		i, waste := g.partner(r)
		switch {
		case i < 0:
			g.rects = append(g.rects, r)
			return
		case r.In(g.rects[i]):
			return
		case waste > cheapWaste && *cuts > 0 && len(g.rects) < MaxRects:
			// Two strips that cross, such as a new row and a scrollbar.
			*cuts--
			for _, piece := range Subtract(r, g.rects[i]) {
				g.add(piece, cuts)
			}
			return
		}
		r = r.Union(g.rects[i])
		g.rects = slices.Delete(g.rects, i, i+1)
	}
}

// partner returns the rectangle that r overlaps or should be merged with, or -1,
// and the area that merging would add.
func (g *Region) partner(r image.Rectangle) (best, least int) {
	best, least = -1, math.MaxInt
	for i, other := range g.rects {
		waste := Area(r.Union(other)) - Area(r) - Area(other)
		if other.Overlaps(r) {
			return i, waste + Area(r.Intersect(other))
		}
		if waste < least {
			best, least = i, waste
		}
	}
	if least > cheapWaste && len(g.rects) < MaxRects {
		best = -1
	}
	return best, least
}

// Rects returns the rectangles, which are valid until the region changes.
func (g *Region) Rects() []image.Rectangle { return g.rects }

// Empty reports whether the region holds no pixel.
func (g *Region) Empty() bool { return len(g.rects) == 0 }

// Clear empties the region.
func (g *Region) Clear() { g.rects = g.rects[:0] }

// Area returns the number of pixels in the region.
func (g *Region) Area() int {
	sum := 0
	for _, r := range g.rects {
		sum += Area(r)
	}
	return sum
}

// Area returns the number of pixels in r.
func Area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// Subtract returns r without hole, as four rectangles of which any may be empty.
func Subtract(r, hole image.Rectangle) [4]image.Rectangle {
	if hole = hole.Intersect(r); hole.Empty() {
		return [4]image.Rectangle{r}
	}
	return [4]image.Rectangle{
		{Min: r.Min, Max: image.Pt(r.Max.X, hole.Min.Y)},
		{Min: image.Pt(r.Min.X, hole.Max.Y), Max: r.Max},
		{Min: image.Pt(r.Min.X, hole.Min.Y), Max: image.Pt(hole.Min.X, hole.Max.Y)},
		{Min: image.Pt(hole.Max.X, hole.Min.Y), Max: image.Pt(r.Max.X, hole.Max.Y)},
	}
}
