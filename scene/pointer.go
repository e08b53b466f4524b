package scene

import (
	"image"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
)

// pointer is the state of the pointer over the scene.
type pointer struct {
	// pressed is the listener under the press that may become a click.
	pressed *view
}

// Handle takes an event from the window, and reports whether a frame is needed.
// Input is aimed at the views, which is what the user sees.
func (s *Scene) Handle(event input.Event) (stale bool) {
	switch event := event.(type) {
	case input.Resize:
		s.resize(event.Size, event.Scale)
		return true
	case input.PointerButton:
		s.button(event)
	}
	return false
}

func (s *Scene) button(event input.PointerButton) {
	if event.Button != input.Primary {
		return
	}
	target := s.views.root.hit(event.At).listener(ipc.Click)
	if event.Down {
		s.pointer.pressed = target
		return
	}
	if target != nil && target == s.pointer.pressed {
		s.emit(target, ipc.Click, event.At, event.Mods)
	}
	s.pointer.pressed = nil
}

// listener returns v or its nearest ancestor that listens for a kind of event.
func (v *view) listener(kind ipc.EventKind) *view {
	for v != nil && v.events&kind.Mask() == 0 {
		v = v.parent
	}
	return v
}

func (s *Scene) emit(v *view, kind ipc.EventKind, at image.Point, mods input.Mods) {
	s.options.Send(ipc.Event{
		Surface: s.options.Surface, Serial: s.views.serial, Node: v.id, Kind: kind,
		At: v.grid.Logical(pixelIn(v.own(), at)), Mods: uint8(mods),
	})
}
