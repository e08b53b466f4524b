package scene

import (
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
)

// catchUp settles the scene, and adopts the result.
func (s *Scene) catchUp() error {
	for {
		if err := s.settle(nil); err != nil {
			return err
		}
		if s.adopt(); len(s.touched) == 0 {
			return nil
		}
	}
}

// adopt draws the consequences of a layout for the state that the daemon keeps:
// scroll positions, open popups and the focus. It is apart from settle, which a
// refused commit must be able to take back.
func (s *Scene) adopt() {
	opened := len(s.popups)
	for _, r := range s.arrivals {
		if n := s.deref(r); n != 0 {
			s.fitScroller(n)
			s.adoptPopup(n)
			s.adoptChords(n)
			s.adoptSlot(n)
			s.reportSize(n)
			s.reportEdits(n)
		}
	}
	s.arrivals = s.arrivals[:0]
	s.orderPopups(opened)
	s.adoptFocus()
}

func (s *Scene) reportSize(n layout.Node) {
	nd := s.nodes[n]
	switch size := s.tree.Box(n).Size(); {
	case nd.extra == nil:
	case nd.events&ipc.Resize.Mask() == 0:
		nd.extra.reported = nil
	case nd.extra.reported == nil || *nd.extra.reported != size:
		nd.extra.reported = &size
		s.notify(n, ipc.Event{Kind: ipc.Resize})
	}
}

// notify sends an event that is aimed at a node, and not at what is on screen.
func (s *Scene) notify(n layout.Node, event ipc.Event) {
	event.Surface, event.Serial, event.Node, event.Size = s.options.Surface, s.serial, s.nodes[n].id, s.tree.Box(n).Size()
	s.send(event)
}
