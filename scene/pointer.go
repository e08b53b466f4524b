package scene

import (
	"image"
	"math"
	"time"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

const (
	// DoubleClickTime is the longest from one press of a double click to the next.
	DoubleClickTime = 400 * time.Millisecond
	// ClickSlop is how far the pointer may stray between two clicks, or within one on something draggable.
	ClickSlop = 4 * geom.Px
	// WheelStep is how far a notch of the wheel scrolls.
	WheelStep = 48 * geom.Px

	clickEvents = ipc.EventMask(1<<ipc.Click | 1<<ipc.DoubleClick)
	dragEvents  = ipc.EventMask(1<<ipc.DragStart | 1<<ipc.DragMove | 1<<ipc.DragEnd)
)

// pointer is the state of the pointer over the scene.
type pointer struct {
	at     image.Point
	mods   input.Mods
	inside bool
	cursor style.Cursor

	// These hold nodes from the innermost outwards.
	hovered, pressed, spare []ref
	// clicking is the listener under a press that may become a click.
	clicking *view
	// captured gets the movements of a drag.
	captured *view
	// The last press, and how many came in quick succession.
	pressAt   image.Point
	pressTime time.Time
	clicks    int
	clicked   *view

	bar barPointer
	tip tip
}

// Handle takes an event from the window, and reports whether a frame is needed.
// The pointer is aimed at the views, which is what the user sees.
func (s *Scene) Handle(event input.Event, now time.Time) (stale bool, err error) {
	s.now = now
	p, due := &s.pointer, s.tooltipDue()
	if taken, stale := s.offerToGuest(event); taken {
		return stale, nil
	}
	switch event := event.(type) {
	case input.Resize:
		s.resize(event.Size, event.Scale)
		return true, nil
	case input.Visibility:
		s.slots.hidden = event.Hidden
		return true, nil
	case input.Move:
		s.origin = event.To
		return len(s.slots.all) > 0, nil // guests move along
	case input.Keystroke:
		return s.stroke(event)
	case input.PointerMove:
		stale = s.move(event.At)
	case input.PointerLeave:
		p.inside = false
		stale = s.hover()
	case input.PointerButton:
		p.mods = event.Mods
		s.move(event.At)
		s.button(event)
		stale = true
	case input.Wheel:
		p.mods = event.Mods
		stale = s.move(event.At)
		stale = s.wheel(event) || stale
	default:
		// Keys act on the nodes, which the key before may have changed.
		if err := s.catchUp(); err != nil {
			return false, err
		}
		stale = s.keyboard(event)
	}
	return stale || due != s.tooltipDue() || s.notice.refused.Equal(now), nil
}

func (s *Scene) move(to image.Point) (stale bool) {
	p := &s.pointer
	moved := to != p.at
	p.at, p.inside = to, true
	switch {
	case !moved:
	case p.bar.held:
		s.dragBar()
		stale = true
	case s.selection.dragging:
		s.dragSelection()
		stale = true
	case p.captured != nil:
		if s.strayed() {
			p.clicking = nil
		}
		s.emitDrag(ipc.DragMove)
	}
	return s.hover() || stale
}

func (s *Scene) strayed() bool {
	by := s.pointer.at.Sub(s.pointer.pressAt)
	return max(by.X, -by.X, by.Y, -by.Y) > s.scale.Pixels(ClickSlop)
}

func (s *Scene) button(event input.PointerButton) {
	switch {
	case event.Down:
		s.press(event.Button)
	case event.Button == input.Primary:
		s.release()
	}
}

func (s *Scene) press(button input.Button) {
	p, hit := &s.pointer, s.under()
	s.hideTooltip()
	var n layout.Node
	if hit != nil {
		n = hit.node
	}
	if s.dismissAbove(n, math.MaxInt) || button == input.Primary && s.pressBar() {
		return
	}
	if hit = hit.enabled(); hit == nil {
		return
	}
	s.focusAt(hit)
	if button == input.Secondary {
		s.emit(hit.listener(ipc.ContextClick.Mask()), ipc.Event{Kind: ipc.ContextClick})
	}
	if button == input.Middle {
		s.pastePrimary(hit)
	}
	if button != input.Primary {
		return
	}
	if p.clicks++; s.strayed() || s.now.Sub(p.pressTime) > DoubleClickTime {
		p.clicks = 1
	}
	p.pressAt, p.pressTime, p.clicking = p.at, s.now, hit.listener(clickEvents)
	s.setPressed(hit)
	if s.selection.pressed = s.pressSelection(hit); !s.selection.pressed {
		p.captured = hit.listener(dragEvents)
		s.emitDrag(ipc.DragStart)
	}
}

func (s *Scene) release() {
	p := &s.pointer
	if p.bar.held {
		s.releaseBar()
	}
	if s.selection.pressed {
		s.offerPrimary(s.deref(s.selection.owner))
	}
	s.endSelecting()
	s.emitDrag(ipc.DragEnd)
	target := s.under().enabled().listener(clickEvents)
	if target != p.clicking {
		target = nil
	}
	s.emit(target, ipc.Event{Kind: ipc.Click})
	if p.clicks%2 == 0 && target == p.clicked {
		s.emit(target, ipc.Event{Kind: ipc.DoubleClick})
	}
	p.clicked, p.clicking, p.captured = target, nil, nil
	s.setPressed(nil)
	s.hover()
}

func (s *Scene) setPressed(v *view) {
	p := &s.pointer
	for _, r := range p.pressed {
		s.setState(s.deref(r), style.Pressed, false)
	}
	p.pressed = s.chain(p.pressed[:0], v)
	for _, r := range p.pressed {
		s.setState(r.node, style.Pressed, true)
	}
}

// wheel scrolls the innermost thing that can go that way, or tells a listener that comes before it.
func (s *Scene) wheel(event input.Wheel) (scrolled bool) {
	if event.Mods&input.Shift != 0 && event.X == 0 {
		event.X, event.Y = event.Y, 0
	}
	delta := geom.Point{X: geom.FromPx(event.X * WheelStep.Pixels()), Y: geom.FromPx(event.Y * WheelStep.Pixels())}
	by := s.vector(delta.X, delta.Y)
	hit := s.under()
	for v := range hit.lineage() {
		switch {
		case v.enabled() == nil:
		case v.node != 0 && !s.isWithin(v.node, s.scope()): // it would carry the popup's anchor away
		case v.events&ipc.Wheel.Mask() != 0:
			s.emit(v, ipc.Event{Kind: ipc.Wheel, Delta: delta})
			return false
		case v.node != 0 && s.scrollBy(v.node, by):
			return true
		}
	}
	return false
}

func (s *Scene) emitDrag(kind ipc.EventKind) {
	by := s.pointer.at.Sub(s.pointer.pressAt)
	s.emit(s.pointer.captured, ipc.Event{Kind: kind, Delta: geom.Point{X: s.scale.Length(by.X), Y: s.scale.Length(by.Y)}})
}

// emit sends an event at the pointer to a view that listens for it. v may be nil.
func (s *Scene) emit(v *view, event ipc.Event) {
	if v != nil && v.events&event.Kind.Mask() != 0 {
		event.Surface, event.Serial, event.Node = s.options.Surface, s.views.serial, v.id
		event.At, event.Size, event.Mods = v.local(s.pointer.at), v.size, uint8(s.pointer.mods)
		s.send(event)
	}
}
