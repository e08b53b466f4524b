package display

import "image"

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
	for ; l != nil; l = l.Parent {
		r = l.ToParent(r)
	}
	return r
}
