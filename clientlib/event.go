package clientlib

import "github.com/compositord/compositord/ipc"

// Event is something that the user did to an element.
type Event struct {
	// X and Y are logical pixels from the element's top left corner.
	X, Y float64
	Mods Mods
}

// Mods is a set of modifier keys.
type Mods uint8

// The modifier keys.
const (
	Shift Mods = 1 << iota
	Control
	Alt
	Super
)

// listener is a link in an element's immutable list of handlers, newest first.
type listener struct {
	kind ipc.EventKind
	// One of the two is set.
	plain     func()
	withEvent func(Event)
	next      *listener
}

// OnClick adds a handler for a click on e, or on a descendant that has none. The
// view that rendered e is notified afterwards. A nil handler adds nothing.
func (e Element) OnClick(handler func()) Element {
	return e.listen(listener{kind: ipc.Click, plain: handler})
}

// OnClickAt is [Element.OnClick] for a handler that needs the place or the modifiers.
func (e Element) OnClickAt(handler func(Event)) Element {
	return e.listen(listener{kind: ipc.Click, withEvent: handler})
}

func (e Element) listen(l listener) Element {
	if l.plain != nil || l.withEvent != nil {
		e.detail = e.detail.clone()
		l.next, e.detail.listeners = e.detail.listeners, &l
	}
	return e
}

func (l *listener) mask() (mask ipc.EventMask) {
	for ; l != nil; l = l.next {
		mask |= l.kind.Mask()
	}
	return mask
}

// deliver calls the handlers for an event in the order in which they were added.
func (l *listener) deliver(event ipc.Event) {
	if l == nil {
		return
	}
	l.next.deliver(event)
	switch {
	case l.kind != event.Kind:
	case l.plain != nil:
		l.plain()
	default:
		l.withEvent(Event{X: event.At.X.Pixels(), Y: event.At.Y.Pixels(), Mods: Mods(event.Mods)})
	}
}

// target is where the events of one node go.
type target struct {
	node      ipc.NodeID
	listeners *listener
	view      *Base // nil outside any view
}

func (n *node) target() target {
	t := target{node: n.id, listeners: n.detail.get().listeners}
	for ; n != nil; n = n.parent {
		if n.mount != nil {
			t.view = n.mount.base
			break
		}
	}
	return t
}

// supersede keeps the handlers of a node that is about to change or go, if the
// user can see it. These are all of the previous snapshot that an event can reach.
func (t *tree) supersede(n *node) {
	if n.detail != nil && n.detail.listeners != nil && n.placed <= t.shownPass {
		t.superseded = append(t.superseded, n.target())
	}
}

// markShown records that the screen shows the tree as it is now.
func (t *tree) markShown() {
	t.shownPass, t.holdsRemoved = t.pass, false
	t.superseded = emptied(t.superseded)
}

// dispatch runs the handlers of an event, which is aimed either at the tree as it
// is now or at the tree as it was last shown.
func (t *tree) dispatch(event ipc.Event, current bool) {
	target := t.targetOf(event.Node, current)
	if target.listeners == nil {
		return
	}
	target.listeners.deliver(event)
	if target.view != nil {
		target.view.Notify()
	}
}

func (t *tree) targetOf(id ipc.NodeID, current bool) target {
	if !current {
		for _, old := range t.superseded {
			if old.node == id {
				return old
			}
		}
	}
	if n := t.nodes.get(id); n != nil && (current || n.placed <= t.shownPass) {
		return n.target()
	}
	return target{}
}
