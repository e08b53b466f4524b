package scene

import (
	"image"
	"time"

	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/scene/draft"
	"github.com/compositord/compositord/scene/scroll"
)

// Scrollbars lie over the content. They show while they are used, and then fade.
const (
	barWidth    = 12 * geom.Px // in which the pointer finds one
	thumbWidth  = 5 * geom.Px
	thumbMargin = 2 * geom.Px
	minThumb    = 24 * geom.Px

	barRest = 800 * time.Millisecond
	barFade = 200 * time.Millisecond
)

// barPointer is the scrollbar that the pointer is on, or holds.
type barPointer struct {
	node ref
	axis scroll.Axis
	held bool
	// While it is held: where the thumb is, its length, and how far into it the pointer is.
	fraction     float64
	length, grip int
}

// bar is a scrollbar's geometry, in the layer of its box.
type bar struct {
	axis  scroll.Axis
	track image.Rectangle
	// The thumb starts at start along the axis, and can go from first to first+travel.
	first, start, length, travel int
}

func along(p image.Point, axis scroll.Axis) int { return [...]int{p.X, p.Y}[axis] }

// barOf returns a view's scrollbar, if it has one.
func (s *Scene) barOf(v *view, axis scroll.Axis) (bar, bool) {
	if v.node == 0 || v.clip == nil || !v.style.scrolls(axis) || v.style.Input.ScrollbarWidth == style.ScrollbarNone {
		return bar{}, false
	}
	sc := s.nodes[v.node].peek().scroller
	if sc == nil || sc.Range(axis) == 0 {
		return bar{}, false
	}
	pixels := v.grid.Scale.Pixels
	b := bar{axis: axis, track: v.clip.Clip.Rect.Bounds()}
	switch width := pixels(barWidth); {
	case axis == scroll.X:
		b.track.Min.Y = max(b.track.Max.Y-width, b.track.Min.Y)
	case v.style.Layout.Direction == style.RTL:
		b.track.Max.X = min(b.track.Min.X+width, b.track.Max.X)
	default:
		b.track.Min.X = max(b.track.Max.X-width, b.track.Min.X)
	}
	room, seen := along(b.track.Size(), axis)-2*pixels(thumbMargin), sc.Viewport()[axis]
	b.first = along(b.track.Min, axis) + pixels(thumbMargin)
	b.length = min(max(int(int64(room)*seen/(seen+sc.Range(axis))), pixels(minThumb)), room)
	fraction := sc.Fraction(axis)
	if p := &s.pointer.bar; p.held && p.node == s.ref(v.node) && p.axis == axis {
		fraction, b.length = p.fraction, min(p.length, room)
	}
	b.travel = room - b.length
	b.start = b.first + int(fraction*float64(b.travel)+0.5)
	return b, b.length > 0
}

func (s *Scene) drawScrollbars(v *view, box *draft.Box) {
	d, sc := &s.views.draft, s.nodes[v.node].peek().scroller
	if sc == nil || sc.barOpacity == 0 {
		return
	}
	for _, axis := range [...]scroll.Axis{scroll.X, scroll.Y} {
		b, ok := s.barOf(v, axis)
		if !ok {
			continue
		}
		width, strength := thumbWidth, float32(0.4)
		if p := &s.pointer.bar; p.node == s.ref(v.node) && p.axis == axis {
			width, strength = barWidth-2*thumbMargin, 0.55
		}
		thumb, pixels := b.track.Inset(box.Grid.Scale.Pixels(thumbMargin)), box.Grid.Scale.Pixels(width)
		switch {
		case axis == scroll.X:
			thumb = image.Rect(b.start, thumb.Max.Y-pixels, b.start+b.length, thumb.Max.Y)
		case box.Style.Layout.Direction == style.RTL:
			thumb = image.Rect(thumb.Min.X, b.start, thumb.Min.X+pixels, b.start+b.length)
		default:
			thumb = image.Rect(thumb.Max.X-pixels, b.start, thumb.Max.X, b.start+b.length)
		}
		color := d.Theme.Tint(box.Style.Input.ScrollbarColor, box.Style.Text.Color, strength)
		color.A = uint8(float32(color.A) * sc.barOpacity)
		d.Pill(thumb.Intersect(b.track), d.Theme.Resolve(color, color))
	}
}

func (s *Scene) barOpacity(n layout.Node) float32 {
	sc := s.nodes[n].extra.scroller
	fading := s.now.Sub(sc.used) - barRest
	switch {
	case s.pointer.bar.node == s.ref(n) || !sc.used.IsZero() && fading < 0:
		return 1
	case sc.used.IsZero() || fading >= barFade || s.settings.ReducedMotion:
		return 0
	}
	return 1 - float32(fading)/float32(barFade)
}

func (s *Scene) barsDue(n layout.Node) time.Time {
	sc := s.nodes[n].extra.scroller
	switch {
	case sc.barOpacity != s.barOpacity(n):
		return s.now
	case sc.barOpacity == 0 || s.pointer.bar.node == s.ref(n):
		return time.Time{}
	}
	return sc.used.Add(barRest)
}

// hoverBar finds the scrollbar under the pointer, among those of hit and its ancestors.
func (s *Scene) hoverBar(hit *view) (changed bool) {
	p, next := &s.pointer.bar, barPointer{}
	if p.held {
		return false
	}
	for v := range hit.enabled().lineage() {
		for _, axis := range [...]scroll.Axis{scroll.X, scroll.Y} {
			if b, ok := s.barOf(v, axis); ok && pixelIn(v.own(), s.pointer.at).In(b.track) {
				next = barPointer{node: s.ref(v.node), axis: axis}
			}
		}
	}
	if next == *p {
		return false
	}
	was := p.node
	*p = next
	for _, r := range [...]ref{was, next.node} {
		if n := s.deref(r); n != 0 && s.nodes[n].peek().scroller != nil {
			s.nodes[n].extra.scroller.used, s.nodes[n].extra.scroller.barOpacity = s.now, 1
			s.nodes[n].view.invalidate()
		}
	}
	return true
}

// heldBar returns the scrollbar that the pointer is on, and how far along it the pointer is.
func (s *Scene) heldBar() (n layout.Node, b bar, at int, ok bool) {
	if n = s.deref(s.pointer.bar.node); n == 0 || s.nodes[n].view == nil {
		return 0, bar{}, 0, false
	}
	v, axis := s.nodes[n].view, s.pointer.bar.axis
	b, ok = s.barOf(v, axis)
	return n, b, along(pixelIn(v.own(), s.pointer.at), axis), ok
}

// pressBar takes hold of a thumb. A press beside it first brings it there.
func (s *Scene) pressBar() bool {
	n, b, at, ok := s.heldBar()
	if !ok {
		return false
	}
	p := &s.pointer.bar
	p.held, p.fraction, p.length, p.grip = true, s.nodes[n].extra.scroller.Fraction(b.axis), b.length, at-b.start
	if p.grip < 0 || p.grip >= b.length {
		p.grip = b.length / 2
		s.dragBar()
	}
	return true
}

func (s *Scene) dragBar() {
	if n, b, at, ok := s.heldBar(); ok && b.travel > 0 {
		p := &s.pointer.bar
		to := max(0, min(float64(at-p.grip-b.first)/float64(b.travel), 1))
		s.nodes[n].extra.scroller.DragThumb(b.axis, p.fraction, to)
		p.fraction = to
		s.scrollMoved(n)
	}
}

func (s *Scene) releaseBar() {
	p := &s.pointer.bar
	*p = barPointer{node: p.node, axis: p.axis}
	if n := s.deref(p.node); n != 0 {
		s.scrollMoved(n)
	}
}
