package glyphatlas

import (
	"crypto/sha256"
	"encoding/binary"
	"image"
	"math"
	"sync/atomic"

	"github.com/compositord/compositord/glyphatlas/internal/raster"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

const (
	// maxIconPoints parts icons, which repeat, from charts, which are not
	// worth hashing.
	maxIconPoints = 1024
	// How far, in pixels, chords may stray from the curves of icons and charts.
	iconTolerance, chartTolerance = 1.0 / 100, 1.0 / 16
	// pathSubpixels is how finely a path is positioned. Rounding to it moves
	// coverage by half a level at most, and hides the error of a translation.
	pathSubpixels = 256
	// maxStrokeWidth is wider than any window, and bounds how much of a curve
	// far out of view must be followed.
	maxStrokeWidth = 1 << 16
)

// ErrTooComplex refuses a path whose visible part would take many seconds or
// gigabytes to draw, such as a million long lines that cross each other.
var ErrTooComplex = raster.ErrTooComplex

// Shape is a path made ready for [Atlas.PlacePath]. It is immutable, and may
// serve several atlases.
type Shape struct {
	path      geom.Path
	low, high geom.Vec
	tolerance float64
	id        shapeID
	err       error
}

// shapeID is the digest of a small path, or the serial number of a large one.
// It does not keep the path alive.
type shapeID struct {
	digest [sha256.Size]byte
	serial uint64
}

var largeShapes atomic.Uint64

// NewShape returns the shape of a path, which must not change afterwards. Small
// paths that are equal share their masks.
func NewShape(path geom.Path) *Shape {
	shape := &Shape{path: path, tolerance: iconTolerance, err: path.Check()}
	shape.low, shape.high = path.Bounds()
	if len(path.Points) > maxIconPoints {
		shape.id.serial, shape.tolerance = largeShapes.Add(1), chartTolerance
		return shape
	}
	data := binary.AppendUvarint(make([]byte, 0, 1024), uint64(len(path.Verbs)))
	for _, verb := range path.Verbs {
		data = append(data, byte(verb))
	}
	for _, p := range path.Points {
		data = binary.LittleEndian.AppendUint64(data, uint64(math.Float32bits(p.X))<<32|uint64(math.Float32bits(p.Y)))
	}
	shape.id.digest = sha256.Sum256(data)
	return shape
}

// PathStyle says how a path is drawn. A transparent fill or stroke is skipped.
type PathStyle struct {
	Fill, Stroke display.Color
	FillRule     style.FillRule
	Width        float64 // of the stroke, in device pixels
	Cap          style.LineCap
	Join         style.LineJoin
}

// PlacePath appends pinned masks for the path's fill and then its stroke, as far
// as they have ink in sight. A pixel's coverage depends neither on sight nor
// on a whole-pixel shift of toDevice.
//
// The error is that of [geom.Path.Check], [ErrTooComplex] or a [*LimitError]. It
// comes with what was placed until then.
func (a *Atlas) PlacePath(dst []Placed, path *Shape, toDevice display.Affine, paint PathStyle, sight Sight) ([]Placed, error) {
	if path.err != nil {
		return dst, path.err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.closed {
		return dst, ErrClosed
	}
	var origin image.Point
	origin.X, toDevice.E = splitPixels(toDevice.E)
	origin.Y, toDevice.F = splitPixels(toDevice.F)

	var err error
	place := func(figure raster.Figure, color display.Color) {
		figure.Path, figure.Transform, figure.Tolerance = path.path, toDevice, path.tolerance
		if bounds := figure.Bounds(path.low, path.high); bounds.Add(origin).Overlaps(sight.Visible) {
			f := findFamily(&a.store, pathKey{path.id, toDevice, figure.Rule, figure.Pen})
			t := tiling{store: &a.store, family: f, drawing: drawing{figure: figure, bounds: bounds}, origin: origin, color: color}
			dst, err = t.place(dst, sight)
		}
	}
	if paint.Fill.A > 0 {
		place(raster.Figure{Filled: true, Rule: paint.FillRule}, paint.Fill)
	}
	if paint.Stroke.A > 0 && paint.Width > 0 && err == nil {
		place(raster.Figure{Pen: raster.Pen{Width: min(paint.Width, maxStrokeWidth), Cap: paint.Cap, Join: paint.Join}}, paint.Stroke)
	}
	return dst, err
}

// splitPixels parts a translation into whole pixels and the rest.
func splitPixels(offset float64) (whole int, rest float64) {
	offset = roundStably(offset*pathSubpixels) / pathSubpixels
	whole = display.Pixel(math.Floor(offset))
	return whole, offset - float64(whole)
}

// roundStably rounds to a whole number. Positions often fall on halves, give or
// take an error that varies as they move, so the tie is put a little off them.
func roundStably(v float64) float64 { return math.Floor(v + 0.5003) }
