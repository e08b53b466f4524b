package display

import (
	"image"
	"math"
	"slices"
)

// Scroll accounts for a change of a clipped layer's Offset. It comes after all
// other damage of the frame. Where it can, it moves the pixels that are already
// there, and damages only the strip that appears and whatever did not move along.
func (l *List) Scroll(layer *Layer, by image.Point, window image.Rectangle) {
	viewport := layer.Parent.ToWindow(layer.Clip.Rect.Bounds()).Intersect(window)
	to := viewport.Intersect(viewport.Add(by))
	unclipped := layer.solid(Everywhere.Sub(layer.Offset))
	if len(l.Moves) > 0 || unclipped.Empty() || 4*Area(to) < Area(viewport) {
		l.Damage.Add(viewport)
		return
	}
	s := scroll{list: l, layer: layer, by: by, to: to}
	for _, stale := range slices.Clone(l.Damage.Rects()) {
		l.Damage.Add(stale.Add(by).Intersect(to))
	}
	for _, strip := range Subtract(viewport, to) {
		l.Damage.Add(strip)
	}
	s.stays(viewport, unclipped)
	s.search(l.Root)
	if 2*l.Damage.Area() > Area(viewport) {
		l.Damage.Add(viewport)
	} else {
		l.Moves = append(l.Moves, Move{To: to, By: by})
	}
}

type scroll struct {
	list  *List
	layer *Layer
	by    image.Point
	to    image.Rectangle
}

// stays damages what moving the pixels gets wrong about something that has not
// moved: all of its ink, except where it is the same colour throughout.
func (s *scroll) stays(ink, uniform image.Rectangle) {
	same := uniform.Intersect(uniform.Add(s.by))
	for _, r := range [...]image.Rectangle{ink, ink.Add(s.by)} {
		for _, part := range Subtract(r.Intersect(s.to), same) {
			s.list.Damage.Add(part)
		}
	}
}

// search finds the runs in the viewport that are not scrolled.
func (s *scroll) search(item *Item) {
	if item.Layer.within(s.layer) || !item.Layer.ToWindow(item.Reach).Overlaps(s.to.Union(s.to.Sub(s.by))) {
		return
	}
	for i := range item.Runs {
		if run := &item.Runs[i]; !run.Layer.within(s.layer) {
			s.stays(run.Layer.ToWindow(run.Ink), run.Layer.solid(uniformPart(item.Primitives, run)))
		}
	}
	for _, child := range item.Children {
		s.search(child)
	}
}

func (l *Layer) within(ancestor *Layer) bool {
	for l != nil && l != ancestor {
		l = l.Parent
	}
	return l != nil
}

// solid returns a part of r, in the window, that no transform resamples and no clip fades.
func (l *Layer) solid(r image.Rectangle) image.Rectangle {
	for ; l != nil; l = l.Parent {
		if l.Transformed {
			return image.Rectangle{}
		}
		if r = r.Add(l.Offset); l.Clipped {
			r = r.Intersect(l.Clip.band())
		}
	}
	return r
}

// uniformPart returns a rectangle over which a run draws one colour, or none.
func uniformPart(from *Primitives, run *Run) image.Rectangle {
	if run.Kind.IsSprite() || run.Span.Len != 1 {
		return image.Rectangle{}
	}
	switch shape := &from.Shapes.At(run.Span)[0]; {
	case run.Kind == Fill || run.Kind == Shadow:
		return shape.band()
	case run.Kind == Box && shape.Stops.Len == 0:
		return shape.Caster.band().Intersect(shape.band())
	}
	return image.Rectangle{}
}

// band returns the part of r between its top and bottom corners.
func (r *RoundRect) band() image.Rectangle {
	band := r.Rect.Bounds()
	band.Min.Y += int(math.Ceil(float64(max(r.RY[0], r.RY[1]))))
	band.Max.Y -= int(math.Ceil(float64(max(r.RY[2], r.RY[3]))))
	return band.Intersect(Everywhere)
}
