package scene

import (
	"image"
	"math"
	"slices"

	"github.com/compositord/compositord/present/display"
)

// hit returns the topmost view at a pixel of the window, or nil. It searches
// the paint order, and skips every view whose reach lies elsewhere.
func (v *view) hit(at image.Point) *view {
	if v == nil {
		return nil
	}
	if !at.In(v.Layer.ToWindow(v.Reach)) {
		return nil
	}
	for _, child := range slices.Backward(v.stacking.painted) {
		if found := child.hit(at); found != nil {
			return found
		}
	}
	if x, y, clipped := v.own().FromWindow(at); !clipped && v.shape.Contains(x, y) {
		return v
	}
	return nil
}

// pixelIn returns the pixel of a layer that lies at one of the window.
func pixelIn(layer *display.Layer, at image.Point) image.Point {
	x, y, _ := layer.FromWindow(at)
	return image.Pt(display.Pixel(math.Floor(x)), display.Pixel(math.Floor(y)))
}
