package display

import (
	"image"
	"math"
)

// Layer is a coordinate space with a clip. Scrollers, clipping boxes and
// transformed boxes each have one. A nil *Layer is the window itself.
//
// The point p of a layer lies at Transform(p + Offset) in its parent.
type Layer struct {
	Parent *Layer
	Offset image.Point
	// Transform applies only if Transformed.
	Transform   Affine
	Transformed bool
	// Clip, in the parent's coordinates, applies only if Clipped.
	Clip    RoundRect
	Clipped bool
}

// ToParent returns the pixels of the parent that r may touch.
func (l *Layer) ToParent(r image.Rectangle) image.Rectangle {
	r = r.Add(l.Offset)
	if l.Transformed {
		r = l.Transform.Cover(r)
	}
	if l.Clipped {
		r = r.Intersect(l.Clip.Rect.Bounds())
	}
	return r
}

// FromParent returns the pixels of the layer that may touch r in its parent.
func (l *Layer) FromParent(r image.Rectangle) image.Rectangle {
	if l.Clipped {
		r = r.Intersect(l.Clip.Rect.Bounds())
	}
	if l.Transformed {
		inverse, ok := l.Transform.Invert()
		if !ok {
			return image.Rectangle{}
		}
		r = inverse.Cover(r)
	}
	return r.Sub(l.Offset)
}

// ToWindow returns the pixels of the window that r may touch.
func (l *Layer) ToWindow(r image.Rectangle) image.Rectangle {
	transforms := 0 // around the layer
	for up := l; up != nil; up = up.Parent {
		if up.Transformed {
			transforms++
		}
	}
	for ; l != nil; l = l.Parent {
		if l.Transformed {
			transforms--
		}
		if l.Clipped && transforms > 0 {
			soft := *l
			soft.Clip.Rect = RectOf(l.Clip.Rect.Bounds().Inset(-softEdge))
			r = soft.ToParent(r)
		} else {
			r = l.ToParent(r)
		}
	}
	return r
}

// softEdge is how far outside a transformed clip a primitive may lie and still
// show, since the edges of both are antialiased.
const softEdge = 2

// FromWindow returns where the centre of a window's pixel lies in the layer,
// and whether a clip hides it.
func (l *Layer) FromWindow(p image.Point) (x, y float64, clipped bool) {
	if l == nil {
		return float64(p.X) + 0.5, float64(p.Y) + 0.5, false
	}
	x, y, clipped = l.Parent.FromWindow(p)
	clipped = clipped || l.Clipped && !l.Clip.Contains(x, y)
	if l.Transformed {
		inverse, ok := l.Transform.Invert()
		x, y = inverse.Apply(x, y)
		clipped = clipped || !ok
	}
	return x - float64(l.Offset.X), y - float64(l.Offset.Y), clipped
}

// Contains reports whether a point lies within r.
func (r *RoundRect) Contains(x, y float64) bool {
	left, top, right, bottom := x-float64(r.Rect.X0), y-float64(r.Rect.Y0), float64(r.Rect.X1)-x, float64(r.Rect.Y1)-y
	for i, corner := range [...][2]float64{{left, top}, {right, top}, {right, bottom}, {left, bottom}} {
		rx, ry := float64(r.RX[i]), float64(r.RY[i])
		if corner[0] < rx && corner[1] < ry && math.Hypot(1-corner[0]/rx, 1-corner[1]/ry) > 1 {
			return false
		}
	}
	return left >= 0 && top >= 0 && right > 0 && bottom > 0
}

// Bounds is [Layer.ToWindow] as if nothing were clipped.
func (l *Layer) Bounds(r image.Rectangle) image.Rectangle {
	for ; l != nil; l = l.Parent {
		if r = r.Add(l.Offset); l.Transformed {
			r.Max = image.Pt(max(r.Max.X, r.Min.X+1), max(r.Max.Y, r.Min.Y+1))
			r = l.Transform.Cover(r)
		}
	}
	return r
}
