package clientlib

import (
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
)

// behavior is what the daemon does for an element by itself. It is immutable, and
// copied to be changed.
type behavior struct {
	traits    ipc.Traits
	autofocus bool
	unbound   bool
	ref       *Ref
	popup     ipc.Popup
	editor    ipc.Editor
	rows      rowSource
	slot      *ipc.Slot
	build     func(*node, *tree) []Child // a box's children, from the state in its node
}

var noBehavior behavior

// does returns the detail's behavior, which may be empty.
func (d *detail) does() *behavior {
	if d == nil || d.behavior == nil {
		return &noBehavior
	}
	return d.behavior
}

func (e Element) behave(change func(*behavior)) Element {
	both := &struct {
		detail
		own behavior
	}{*e.detail.get(), *e.detail.does()}
	change(&both.own)
	e.detail, both.behavior = &both.detail, &both.own
	return e
}

func (e Element) trait(trait ipc.Traits, on bool) Element {
	if e.detail.does().traits&trait != 0 == on {
		return e
	}
	return e.behave(func(b *behavior) { b.traits ^= trait })
}

// Focusable lets a press and Tab give e the keyboard. Enter and Space then click
// it. It gets a focus ring, unless it has a [Element.Focus] style.
func (e Element) Focusable() Element { return e.trait(ipc.Focusable, true) }

// SkipTab leaves e out of the tab order. A press or [Ref.Focus] still reaches it.
func (e Element) SkipTab() Element { return e.trait(ipc.SkipTab, true) }

// KeepFocus makes a press on e or within it leave the focus where it is, so that typing
// goes on in its field, as it must beside a keypad or a scanner. Editors and selectable
// text still take the focus, and Tab still reaches everything.
func (e Element) KeepFocus() Element { return e.trait(ipc.KeepsFocus, true) }

// Disable keeps all input from e and its descendants, if disabled is true. See [Element.Disabled].
func (e Element) Disable(disabled bool) Element { return e.trait(ipc.Disabled, disabled) }

// Autofocus makes e focusable, and gives it the keyboard when it appears.
func (e Element) Autofocus() Element {
	return e.behave(func(b *behavior) { b.autofocus, b.traits = true, b.traits|ipc.Focusable })
}

// FollowEnd starts a scrolling box or a [List] at its bottom, and keeps it there as
// it grows, except while the user has scrolled away.
func (e Element) FollowEnd() Element { return e.trait(ipc.FollowEnd, true) }

// Unanchored keeps a [List] where it is scrolled to when its rows are reordered, as a
// ranking should. Otherwise it stays with the row that is being read.
func (e Element) Unanchored() Element { return e.trait(ipc.Unanchored, true) }

// RunsOn says whether the first selectable text of a [List]'s row is copied with no
// newline before it. It is for a line that is too long for one row.
func (e Element) RunsOn(runsOn bool) Element { return e.trait(ipc.RunsOn, runsOn) }

// Ref attaches ref to e, for as long as e is rendered with it.
func (e Element) Ref(ref *Ref) Element { return e.behave(func(b *behavior) { b.ref = ref }) }

// sendDetail sends how n's detail differs from old, which may be nil.
func (t *tree) sendDetail(n *node, old *detail) {
	if n.detail == old {
		return
	}
	now, before := n.detail.get(), old.get()
	mask, oldMask := now.listeners.mask(), before.listeners.mask()
	if mask != oldMask {
		t.ops.Listen(n.id, mask)
	}
	if (mask|oldMask)&ipc.Shortcut.Mask() != 0 {
		t.sendShortcuts(n, now.listeners, before.listeners)
	}
	if now.name != before.name {
		t.ops.SetName(n.id, now.name)
	}
	t.sendSemantics(n, now.semantics, before.semantics)
	if now.behavior == nil && before.behavior == nil {
		return
	}
	if traits := now.does().traits; traits != before.does().traits {
		t.ops.SetTraits(n.id, traits)
	}
	if popup := now.popup(); popup != before.popup() && n.form.kind() == ipc.KindBox {
		t.ops.SetPopup(n.id, popup)
	}
	if editor := now.does().editor; editor != before.does().editor && n.form == formEditor {
		t.ops.SetEditor(n.id, editor)
	}
	t.sendSlot(n, now.does().slot, before.does().slot)
}

// adoptDetail follows a render that changed n's detail from old, which may be nil.
func (t *tree) adoptDetail(n *node, old *detail) {
	t.sendDetail(n, old)
	now, before := n.detail.does(), old.does()
	if now.autofocus && !before.autofocus {
		t.commands = append(t.commands, command{verb: focus, node: n})
	}
	if now.ref != before.ref {
		before.ref.detach(n)
		now.ref.attach(t, n)
	}
}

func point(x, y float64) geom.Point { return geom.Point{X: geom.FromPx(x), Y: geom.FromPx(y)} }
