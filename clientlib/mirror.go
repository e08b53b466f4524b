package clientlib

import (
	"slices"

	"github.com/compositord/compositord/ipc"
)

// mirror is what the user has done to a node in the daemon, kept so that a replay
// loses none of it. Editors keep their text, and lists their positions, themselves.
type mirror struct {
	scrolled  ipc.Scrolled
	selection ipc.Selection
}

// mirrored returns the node that a message is about, or nil if that has gone. The
// message is about either the tree as it is now or the tree as it was last shown.
func (t *tree) mirrored(id ipc.NodeID, current bool) *node {
	n := t.nodes.get(id)
	if n == nil || !current && uint64(uint32(t.pass)-n.born) < t.pass-t.shownPass {
		return nil
	}
	return n
}

func (n *node) mirror() *mirror {
	if n.content == nil {
		n.content = new(content)
	}
	if n.content.mirror == nil {
		n.content.mirror = new(mirror)
	}
	return n.content.mirror
}

func (t *tree) scrolled(m ipc.Scrolled, current bool) {
	n := t.mirrored(m.Node, current)
	if n == nil {
		return
	}
	if n.mirror().scrolled = m; n.list() != nil {
		n.list().scrolled(m, current)
	}
	position := ScrollPosition{Row: int(m.Row), X: m.Offset.X.Pixels(), Y: m.Offset.Y.Pixels(), AtEnd: m.AtEnd}
	n.target().deliver(occurrence{kind: ipc.Scroll, scroll: position})
}

func (t *tree) selected(m ipc.Selected, current bool) {
	n := t.mirrored(m.Node, current)
	if n == nil {
		return
	}
	if n.mirror().selection = m.Selection; n.list() != nil {
		n.list().selected(m.Selection, current)
	}
	n.target().deliver(occurrence{kind: eventSelect, selection: selectionOf(m.Selection)})
}

func (t *tree) focusMoved(m ipc.Focused, current bool) {
	t.focusRing = m.Ring
	// A replay takes the focus away and gives it back, which is nothing to the app.
	if t.focused = t.mirrored(m.Node, current); !t.replaying || !current {
		t.announceFocus()
	}
}

func (t *tree) announceFocus() {
	old := t.announced
	if len(old) == 0 && t.focused == nil || len(old) > 0 && old[0] == t.focused {
		return
	}
	t.app.turns++
	t.announced = nil
	for n := t.focused; n != nil; n = n.parent {
		t.announced = append(t.announced, n)
	}
	for _, n := range old {
		if !slices.Contains(t.announced, n) {
			n.target().deliver(occurrence{kind: eventBlur}) // a destroyed one has no handlers
		}
	}
	for _, n := range slices.Backward(t.announced) {
		if !slices.Contains(old, n) {
			n.target().deliver(occurrence{kind: eventFocus})
		}
	}
}

// forgetFocus follows the removal of n.
func (t *tree) forgetFocus(n *node) {
	if t.focused == n {
		t.focused = nil
	}
}

// replayMirrors restores the user's state. Focusing and selecting may scroll, so positions come last.
func (t *tree) replayMirrors() {
	if t.focused != nil {
		if t.ops.Focus(t.focused.id); t.focusRing {
			t.ops.ShowFocusRing()
		}
	}
	var scrolls []command
	for n := t.focused; n != nil; n = n.parent {
		if n.id != 0 && n != t.focused && (n.content == nil || n.content.mirror == nil) {
			scrolls = append(scrolls, command{verb: scroll, node: n})
		}
	}
	for n := range t.nodes.all() {
		if n.content == nil || n.content.mirror == nil {
			continue
		}
		m := *n.content.mirror
		if l := n.list(); l != nil {
			m.selection, m.scrolled.Row, m.scrolled.AtEnd = l.selection.Selection, uint64(l.top), l.atEnd
		}
		if m.selection.Anchor != m.selection.Caret || n.form == formEditor {
			t.ops.Select(n.id, m.selection)
		}
		to := ipc.ScrollTarget{Row: m.scrolled.Row, Offset: m.scrolled.Offset}
		if m.scrolled.AtEnd && n.detail.does().traits&ipc.FollowEnd != 0 {
			to.Mode = ipc.ScrollToEnd
		}
		if m.scrolled.Node != 0 {
			scrolls = append(scrolls, command{verb: scroll, node: n, to: to})
		}
	}
	t.sendCommands(scrolls)
}

// pointerMirror holds what the pointer has begun, which a lost daemon will never end.
type pointerMirror struct {
	over    []*node
	dragged *node
	drag    Event // its last
}

func (p *pointerMirror) note(n *node, o *occurrence) {
	switch o.kind {
	case ipc.Enter, ipc.Leave:
		p.over = slices.DeleteFunc(p.over, func(old *node) bool { return old == n || old.marks&markDestroyed != 0 })
		if o.kind == ipc.Enter {
			p.over = append(p.over, n)
		}
	case ipc.DragStart, ipc.DragMove:
		p.dragged, p.drag = n, o.Event
	case ipc.DragEnd:
		p.dragged = nil
	default:
	}
}

// releasePointer tells the handlers that the pointer has let go and left.
func (t *tree) releasePointer() {
	p := t.pointer
	t.pointer = pointerMirror{}
	if p.dragged != nil && p.dragged.marks&markDestroyed == 0 {
		p.dragged.target().deliver(occurrence{kind: ipc.DragEnd, Event: p.drag})
	}
	for _, n := range slices.Backward(p.over) {
		if n.marks&markDestroyed == 0 {
			n.target().deliver(occurrence{kind: ipc.Leave})
		}
	}
}
