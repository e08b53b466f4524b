package scene

import (
	"image"
	"iter"
	"math"
	"slices"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

// hit returns the topmost view at a pixel of the window, or nil. It searches
// the paint order, and skips every view whose reach lies elsewhere.
func (v *view) hit(at image.Point) *view {
	if !at.In(v.Layer.ToWindow(v.Reach)) {
		return nil
	}
	for _, child := range slices.Backward(v.stacking.painted) {
		if found := child.hit(at); found != nil {
			return found
		}
	}
	if v.style == nil || v.style.Paint.Visibility == style.Hidden || v.style.Input.PointerEvents == style.PointerNone {
		return nil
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

// local returns where a pixel of the window lies from the corner of a view's box.
func (v *view) local(at image.Point) geom.Point { return v.grid.Logical(pixelIn(v.own(), at)) }

// inContent returns where a pixel of the window lies in a view's scrolled content box.
func (v *view) inContent(at image.Point) geom.Point {
	p := v.grid.Logical(pixelIn(v.inner(), at))
	return geom.Point{X: p.X.Sub(v.contentCorner.X), Y: p.Y.Sub(v.contentCorner.Y)}
}

// lineage yields v and then its ancestors, as far as the root or a popup.
func (v *view) lineage() iter.Seq[*view] {
	return func(yield func(*view) bool) {
		for ; v != nil && v.style != nil && yield(v); v = v.parent {
		}
	}
}

// enabled returns v, or nil if it is disabled or lies in something that is.
func (v *view) enabled() *view {
	for up := range v.lineage() {
		if up.disabled {
			return nil
		}
	}
	return v
}

// listener returns v or its nearest ancestor that listens for any of some events.
func (v *view) listener(events ipc.EventMask) *view {
	for up := range v.lineage() {
		if up.events&events != 0 {
			return up
		}
	}
	return nil
}
