package scene

import (
	"image"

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
