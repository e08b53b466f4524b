package clientlib

import "github.com/compositord/compositord/ipc"

// occurrence is an event with all that any kind of handler may ask for.
type occurrence struct {
	kind ipc.EventKind
	Event
	scroll    ScrollPosition
	selection Selection
}

// deliver calls the handlers for o in the order in which they were added, and
// reports whether there was any.
func (l *listener) deliver(o *occurrence) (handled bool) {
	if l == nil {
		return false
	}
	if handled = l.next.deliver(o); l.kind != o.kind {
		return handled
	}
	switch handler := l.handler.(type) {
	case func():
		handler()
	case func(Event):
		handler(o.Event)
	case func(string):
		handler(o.Text)
	case func(float64, float64):
		handler(o.Width, o.Height)
	case func(ScrollPosition):
		handler(o.scroll)
	case func(Selection):
		handler(o.selection)
	case *shortcut:
		if handler.Key != o.Key || Mods(handler.Mods) != o.Mods {
			return handled
		}
		handler.run(o.Event)
	}
	return true
}

// target is where the events of one node go.
type target struct {
	node      *node
	parent    *node
	listeners *listener
	view      *Base // nil outside any view
}

func (n *node) target() target {
	t := target{node: n, parent: n.parent, listeners: n.detail.get().listeners}
	for ; n != nil; n = n.parent {
		if n.mount == nil {
			continue
		}
		// A row's handlers were written by the list's owner, and change its data.
		t.view = n.mount.base
		if _, isRow := n.mount.view.(*row); !isRow {
			break
		}
	}
	return t
}

func (t target) deliver(o occurrence) (handled bool) {
	if handled = t.listeners.deliver(&o); handled && t.view != nil {
		t.view.Notify()
	}
	return handled
}

// supersede keeps the handlers of a node that is about to change or go, if the
// user can see it. These are all of the previous snapshot that an event can reach.
func (t *tree) supersede(n *node) {
	if n.detail != nil && n.detail.listeners != nil && n.placed <= t.shownPass {
		t.superseded = append(t.superseded, n.target())
	}
}

// dispatch runs the handlers of an event, which is aimed either at the tree as it
// is now or at the tree as it was last shown.
func (t *tree) dispatch(event ipc.Event, current bool) {
	target := t.targetOf(event.Node, current)
	if target.node == nil {
		return
	}
	if t.previewEchoes(); event.Kind.IsCommand() {
		t.app.commanded = t.surface
		if event.Kind == ipc.Submit {
			t.submit(target)
			return
		}
		t.submissions.interrupt()
	}
	passed := false
	o := occurrence{kind: event.Kind, Event: Event{
		X: event.At.X.Pixels(), Y: event.At.Y.Pixels(), DX: event.Delta.X.Pixels(), DY: event.Delta.Y.Pixels(),
		Width: event.Size.W.Pixels(), Height: event.Size.H.Pixels(), Mods: Mods(event.Mods), passed: &passed, node: target.node,
	}}
	switch event.Kind {
	case ipc.KeyDown, ipc.Shortcut:
		o.Key = event.Text
	case ipc.Dismiss:
		t.enqueue(command{verb: showPopup, node: target.node})
	default:
		o.Text = event.Text
	}
	t.pointer.note(target.node, &o)
	t.app.turns++
	target.deliver(o)
	for up := target.parent; passed && up != nil; up = up.parent {
		if above := t.targetOf(up.id, current); above.listeners.has(o.kind) {
			passed = false
			above.deliver(o)
		}
	}
}

func (t *tree) targetOf(id ipc.NodeID, current bool) target {
	if !current {
		for _, old := range t.superseded {
			if old.node.id == id {
				return old
			}
		}
	}
	if n := t.nodes.get(id); n != nil && (current || n.placed <= t.shownPass) {
		return n.target()
	}
	return target{}
}
