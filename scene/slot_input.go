package scene

import (
	"image"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/layout"
)

// offerToGuest passes an event to the guest that has the pointer or the focus.
// The host then learns nothing of it.
func (s *Scene) offerToGuest(event input.Event) (taken, stale bool) {
	if len(s.slots.all) == 0 {
		return false, false
	}
	switch event := event.(type) {
	case input.Keystroke, input.Key, input.Text, input.Compose:
		port := s.portOf(s.deref(s.focus.node))
		if s.slots.hops = 0; port != nil {
			port.Deliver(event)
		}
		return port != nil, false
	case input.PointerLeave:
		if s.slots.buttons == 0 {
			s.pointGuest(nil)
		}
	case input.PointerMove:
		return s.pointAtGuest(event.At, func(at image.Point) input.Event { return input.PointerMove{At: at} })
	case input.Wheel:
		return s.pointAtGuest(event.At, func(at image.Point) input.Event { event.At = at; return event })
	case input.PointerButton:
		taken, _ = s.pointAtGuest(event.At, func(at image.Point) input.Event { return s.pressGuest(event, at) })
		return taken, true
	}
	return false, false
}

// pointAtGuest sends an event to the guest under the pointer, if the host has no hold on that.
func (s *Scene) pointAtGuest(at image.Point, event func(local image.Point) input.Event) (taken, stale bool) {
	p, was := &s.pointer, s.pointer.at
	if len(p.pressed) > 0 || p.bar.held {
		return false, false
	}
	p.at, p.inside = at, true
	var v *view
	if n := s.deref(s.slots.pointed); s.slots.buttons > 0 && n != 0 {
		v = s.nodes[n].view
	} else if v = s.under().enabled(); v != nil && s.portOf(v.node) != nil {
		if stale = s.hover(); p.bar.node != (ref{}) {
			v = nil
		}
	}
	port := s.pointGuest(v)
	if port == nil {
		p.at = was
		return false, false
	}
	if e := event(pixelIn(v.own(), at).Sub(v.clip.Clip.Rect.Bounds().Min)); e != nil {
		port.Deliver(e)
	}
	return true, stale
}

// pointGuest notes which view has the pointer, and returns its port if it has one.
func (s *Scene) pointGuest(v *view) (port Port) {
	var next ref
	if v != nil {
		if port = s.portOf(v.node); port != nil {
			next = s.ref(v.node)
		}
	}
	if next != s.slots.pointed {
		if left := s.portOf(s.deref(s.slots.pointed)); left != nil {
			left.Deliver(input.PointerLeave{})
		}
		s.slots.pointed, s.slots.buttons = next, 0
	}
	return port
}

// pressGuest returns the button event for the guest, or nil if it only closes the host's popups.
func (s *Scene) pressGuest(event input.PointerButton, at image.Point) input.Event {
	n := s.deref(s.slots.pointed)
	switch {
	case !event.Down:
		s.slots.buttons = max(s.slots.buttons-1, 0)
	case s.dismissAbove(n, len(s.popups)):
		return nil
	default:
		s.slots.buttons++
		s.focusAt(s.nodes[n].view)
	}
	event.At = at
	return event
}

// tabInto passes Tab on to a guest that has just got the focus. A guest with no
// stop hands it straight back, which must not go round for ever.
func (s *Scene) tabInto(n layout.Node, backwards bool) {
	if port := s.portOf(n); port != nil && s.slots.hops <= len(s.slots.all) {
		s.slots.hops++
		key := input.Key{Name: "tab"}
		if backwards {
			key.Mods = input.Shift
		}
		port.Deliver(key)
	}
}
