package draft

import (
	"image"
	"math"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/present/display"
)

// Scale is device pixels per logical pixel, in steps of 1/24,000. That holds every
// X11 and Wayland scale exactly, and any with three decimals. It keeps positions in
// integers, so two boxes that share an edge always round it the same way.
type Scale int64

const (
	scaleOne = 24_000
	// finePixel is a device pixel in the units of a geom.Unit times a Scale.
	finePixel = scaleOne * int64(geom.Px)
)

// ScaleOf returns the nearest scale that is not zero.
func ScaleOf(factor float64) Scale { return max(Scale(math.Round(factor*scaleOne)), 1) }

// Factor returns s as a number.
func (s Scale) Factor() float64 { return float64(s) / scaleOne }

// Pixels rounds a length to device pixels.
func (s Scale) Pixels(length geom.Unit) int { return roundFine(int64(length) * int64(s)) }

// Cover returns the fewest device pixels that hold a length.
func (s Scale) Cover(length geom.Unit) int {
	return int((int64(length)*int64(s) + finePixel - 1) / finePixel)
}

// Length converts device pixels to a logical length.
func (s Scale) Length(pixels int) geom.Unit {
	return geom.Saturate(int64(pixels) * finePixel / int64(s))
}

// Line returns the device width of a border or an outline: as in CSS, it is
// rounded down, but never to nothing.
func (s Scale) Line(width geom.Unit) int {
	if width <= 0 {
		return 0
	}
	return int(max(min(int64(width)*int64(s)/finePixel, display.Far), 1))
}

func roundFine(fine int64) int {
	const bias = display.Far * finePixel // makes the division round down
	return int((max(-bias, min(fine, bias))+bias+finePixel/2)/finePixel - display.Far)
}

// Grid maps a node's logical coordinates onto the pixels of its layer.
type Grid struct {
	Scale Scale
	x, y  int64
	// A border's width is rounded by itself, to look the same on every side. What
	// lies flush against it must end on the same pixel, or a seam would show.
	// So for each side, the position at edges is moved by shifts once it is rounded.
	edges  [4]int64
	shifts [4]int8
	// resampled says that the layer, or one around it, is turned or stretched.
	resampled bool
}

// side indexes the edges of a grid.
type side int

const (
	leftSide side = iota
	rightSide
	topSide
	bottomSide
)

// snap rounds a position on the axis whose first side is low.
func (g *Grid) snap(at int64, low side) int {
	switch {
	case at == g.edges[low] && g.shifts[low] != 0:
		return roundFine(at) + int(g.shifts[low])
	case at == g.edges[low+1]:
		return roundFine(at) + int(g.shifts[low+1])
	}
	return roundFine(at)
}

func (g *Grid) sight(visible image.Rectangle) glyphatlas.Sight {
	return glyphatlas.Sight{Visible: visible, Resampled: g.resampled}
}

// At returns the grid whose origin is at (x, y) in g.
func (g Grid) At(x, y geom.Unit) Grid {
	g.x += int64(x) * int64(g.Scale)
	g.y += int64(y) * int64(g.Scale)
	return g
}

// Snap returns the pixels that r covers.
func (g *Grid) Snap(r geom.Rect) image.Rectangle {
	s := int64(g.Scale)
	x, y := g.x+int64(r.X)*s, g.y+int64(r.Y)*s
	low := image.Pt(g.snap(x, leftSide), g.snap(y, topSide))
	high := image.Pt(g.snap(x+int64(r.W)*s, leftSide), g.snap(y+int64(r.H)*s, topSide))
	return image.Rectangle{Min: low, Max: image.Pt(max(low.X, high.X), max(low.Y, high.Y))}
}

// X returns the unrounded device position of a logical one.
func (g *Grid) X(x geom.Unit) float64 {
	return float64(g.x+int64(x)*int64(g.Scale)) / float64(finePixel)
}

// Y returns the pixel boundary nearest to a logical position.
func (g *Grid) Y(y geom.Unit) int { return roundFine(g.y + int64(y)*int64(g.Scale)) }

// Logical returns the logical position of a pixel's corner.
func (g *Grid) Logical(p image.Point) geom.Point {
	s := int64(g.Scale)
	return geom.Point{X: geom.Saturate((int64(p.X)*finePixel - g.x) / s), Y: geom.Saturate((int64(p.Y)*finePixel - g.y) / s)}
}

// inside returns g for the content of a box whose padding box is drawn as pixels.
func (g Grid) inside(padding geom.Rect, border geom.Sides[geom.Unit], pixels image.Rectangle) Grid {
	pin := func(s side, width geom.Unit, at int64, pixel int) {
		if width > 0 {
			g.edges[s], g.shifts[s] = at, int8(max(-8, min(pixel-roundFine(at), 8)))
		}
	}
	s := int64(g.Scale)
	x, y := g.x+int64(padding.X)*s, g.y+int64(padding.Y)*s
	pin(leftSide, border.Left, x, pixels.Min.X)
	pin(topSide, border.Top, y, pixels.Min.Y)
	pin(rightSide, border.Right, x+int64(padding.W)*s, pixels.Max.X)
	pin(bottomSide, border.Bottom, y+int64(padding.H)*s, pixels.Max.Y)
	return g
}

// WindowGrid returns the grid of a window. Its pixels cover a fractional size,
// so what lies flush with the right or bottom edge is extended to the last one.
func WindowGrid(scale Scale, size geom.Size) Grid {
	pixels := image.Rect(0, 0, scale.Cover(size.W), scale.Cover(size.H))
	return Grid{Scale: scale}.inside(geom.Rect{W: size.W, H: size.H}, geom.Sides[geom.Unit]{Right: 1, Bottom: 1}, pixels)
}

// Down returns the grid for a row that takes some whole pixels, the first of
// them top below g's origin. Its own height is made to end on the last.
func (g Grid) Down(top int64, pixels int, height geom.Unit) Grid {
	g.y = (int64(g.snap(g.y, topSide)) + top) * finePixel
	g.edges[topSide], g.shifts[topSide] = 0, 0
	end := image.Pt(0, roundFine(g.y)+pixels) // negative for a row above the origin of its layer
	return g.inside(geom.Rect{H: height}, geom.Sides[geom.Unit]{Bottom: 1}, image.Rectangle{Min: end, Max: end})
}

// AtPixel returns a grid whose origin is the corner of a pixel.
func AtPixel(scale Scale, p image.Point) Grid {
	return Grid{Scale: scale, x: int64(p.X) * finePixel, y: int64(p.Y) * finePixel}
}
