package scene

import (
	"image"
	"slices"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

// Port is the host's end of a slot. The guest is painted apart, and only its
// pixels come through, so nothing that it does can slow the host. No method blocks.
type Port interface {
	// Frame returns the guest's pixels and what has changed since the last call, or
	// nil while there is no guest. The texture is valid until the next call.
	Frame() (frame *display.Texture, changed []image.Rectangle)
	// Show says how the slot appears.
	Show(showing Showing)
	// Deliver passes on input, in the pixels of the frame.
	Deliver(event input.Event)
	Cursor() style.Cursor
	Close()
}

// Showing is the state of a slot, which for its guest is that of a window.
type Showing struct {
	input.Resize
	input.Move
	Visible, Focused bool
}

// slot is a node that another process may fill.
type slot struct {
	// offer is what the client has set, and offered what port was opened for.
	offer, offered *ipc.Slot
	port           Port
	frame          *display.Texture
	changed        []image.Rectangle
	showing        Showing
}

// slots holds a scene's slots. A painter may be reading their frames during a
// commit, so ports are opened and closed by updates.
type slots struct {
	all    map[ref]*slot
	stills []*display.Texture
	hidden bool
	// pointed is the slot that has the pointer, and buttons how many are held on it.
	pointed ref
	buttons int
	// hops counts the guests that one press of Tab has passed through.
	hops int
}

// A window's slots are looked at in each of its frames, and matched with guests under a lock that all hosts share.
const maxSlots, maxSlotUsers = 256, 256

// SetSlot implements [ipc.Operations].
func (t *transaction) SetSlot(id ipc.NodeID, offer ipc.Slot) error {
	n, err := t.findKind(id, ipc.KindSlot)
	if err != nil {
		return err
	}
	if offer.Name == "" || len(offer.Name) > maxNameBytes || len(offer.Users) > maxSlotUsers {
		return refusal(id, "a slot has a name of 1 to %d bytes, and up to %d users", maxNameBytes, maxSlotUsers)
	}
	offer.Users = slices.Clone(offer.Users)
	assign(t, n, func(nd *node) **ipc.Slot { return &nd.extra.slot.offer }, &offer, 0)
	t.offers = append(t.offers, n)
	return nil
}

// checkSlots refuses a commit that leaves too many slots on offer.
func (t *transaction) checkSlots() error {
	if len(t.offers) == 0 {
		return nil
	}
	for r := range t.slots.all {
		t.offers = append(t.offers, t.deref(r))
	}
	kept := map[layout.Node]bool{}
	for _, n := range t.offers {
		top := n
		for depth := t.options.Limits.Depth; depth > 0 && top != 0 && top != t.root; depth-- {
			top = t.tree.Parent(top)
		}
		if top != t.root {
			continue
		}
		if kept[n] = true; len(kept) > maxSlots {
			return t.refuse(n, "one slot too many; a window may have %d", maxSlots)
		}
	}
	return nil
}

func (n *node) filled() bool { return n.kind == ipc.KindSlot && n.extra.slot.frame != nil }

// portOf returns the port of a slot that has a guest. n may be any node, or 0.
func (s *Scene) portOf(n layout.Node) Port {
	if n == 0 || !s.nodes[n].filled() {
		return nil
	}
	return s.nodes[n].extra.slot.port
}

func (s *Scene) adoptSlot(n layout.Node) {
	if sl := s.nodes[n].peek().slot; sl != nil && sl.offer != nil {
		if s.slots.all == nil {
			s.slots.all = map[ref]*slot{}
		}
		s.slots.all[s.ref(n)] = sl
	}
}

// advanceSlots takes in what the guests have painted.
func (s *Scene) advanceSlots() {
	for r, sl := range s.slots.all {
		if s.deref(r) == 0 {
			sl.close()
			delete(s.slots.all, r)
		}
	}
	for r, sl := range s.slots.all {
		was := sl.frame
		if sl.offered != sl.offer {
			sl.close()
			sl.port, sl.offered = s.options.Host.OpenSlot(*sl.offer), sl.offer
		}
		if sl.frame, sl.changed = sl.port.Frame(); sl.frame != was || len(sl.changed) > 0 {
			s.touch(r.node, 0)
		}
	}
}

// showSlots tells the guests how they appear, after an update.
func (s *Scene) showSlots() {
	for r, sl := range s.slots.all {
		v := s.nodes[r.node].view
		sl.showing.Visible = v != nil && !s.slots.hidden && v.style.Paint.Visibility == style.Visible
		sl.showing.Focused = s.focus.node == r && !s.focus.inactive
		if v != nil {
			size, most := v.clip.Clip.Rect.Bounds().Size(), int(s.options.Limits.WindowSize)
			sl.showing.To = v.own().Bounds(v.clip.Clip.Rect.Bounds()).Min.Add(s.origin)
			sl.showing.Resize = input.Resize{Size: image.Pt(max(1, min(size.X, most)), max(1, min(size.Y, most))), Scale: v.grid.Scale.Factor()}
		}
		sl.port.Show(sl.showing)
		sl.changed = nil
	}
}

func (sl *slot) close() {
	if sl.port != nil {
		sl.port.Close()
	}
}

func (set *slots) closeAll() {
	for _, sl := range set.all {
		sl.close()
	}
	for _, frame := range set.stills {
		frame.Release()
	}
}

// still returns a slot that shows a copy of another's frame.
func (set *slots) still(original *slot) *slot {
	if original.frame == nil {
		return new(slot)
	}
	frame := display.NewTexture(display.RGBA, original.frame.Size)
	frame.Write(image.Rectangle{Max: frame.Size}, original.frame.Pix, frame.Stride())
	set.stills = append(set.stills, frame)
	return &slot{frame: frame}
}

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
