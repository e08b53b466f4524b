package scene

import (
	"slices"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/style"
)

// focus is where the keyboard's input goes.
type focus struct {
	node ref
	// near stands in while nothing has the focus: what was last pressed, or the
	// list whose row had it. Scroll keys and Tab start from there.
	near ref
	// visible says that the keyboard was used last, so that a ring shows.
	visible bool
	// inactive says that another window has the keyboard, and activated that the window system has said which.
	inactive, activated bool
	// traps holds the open popups that keep the focus, outermost first.
	traps    []trap
	pasteTo  ref
	caret    caret
	reported ipc.NodeID
}

// trap is a popup that keeps the focus, with the node to give it back to.
type trap struct{ popup, before ref }

func (n *node) focusable() bool {
	return n.traits&ipc.Focusable != 0 || n.kind == ipc.KindEditor || n.filled()
}

func (n *node) tabStop() bool { return n.focusable() && n.traits&ipc.SkipTab == 0 }

// holdsFocus is true of an empty slot too, which keeps the focus for a guest that is on its way.
func (n *node) holdsFocus() bool { return n.focusable() || n.kind == ipc.KindSlot }

// scope returns the node within which the focus must stay.
func (s *Scene) scope() layout.Node {
	for _, t := range slices.Backward(s.focus.traps) {
		if n := s.deref(t.popup); n != 0 {
			return n
		}
	}
	return s.root
}

// takesInput reports whether a node is shown, enabled, and not behind a modal.
func (s *Scene) takesInput(n layout.Node) bool {
	for up := range s.lineage(n) {
		if s.nodes[up].traits&ipc.Disabled != 0 {
			return false
		}
	}
	return s.isOpen(n) && s.nodes[n].style.Paint.Visibility == style.Visible && s.isWithin(n, s.scope())
}

func (s *Scene) canFocus(n layout.Node) bool {
	return n != 0 && s.nodes[n].holdsFocus() && s.takesInput(n)
}

// setFocus gives n the keyboard. n may be 0.
func (s *Scene) setFocus(n layout.Node, visible bool) {
	f := &s.focus
	old := s.deref(f.node)
	if old != n {
		s.blurTooltip()
	}
	if old != n || visible != f.visible {
		if old != 0 && old != n && s.nodes[old].kind == ipc.KindEditor {
			s.nodes[old].extra.field.Confirm()
			s.reportEdits(old)
			s.touch(old, contentChanged)
		}
		s.setState(old, style.Focus, false)
		s.setState(n, style.Focus, true)
		for _, changed := range [...]layout.Node{old, n} {
			if changed != 0 {
				s.touch(changed, 0)
			}
		}
		s.restartCaret()
	}
	ringChanged := n != 0 && visible != f.visible
	f.node, f.visible = s.ref(n), visible
	var id ipc.NodeID
	if n != 0 {
		id, f.near = s.nodes[n].id, ref{}
		for up := range s.lineage(n) {
			if s.nodes[up].kind == ipc.KindList && f.near == (ref{}) {
				f.near = s.ref(up)
			}
		}
	}
	if id != f.reported || old != n || ringChanged {
		f.reported = id
		s.options.Host.Send(ipc.Focused{Surface: s.options.Surface, Serial: s.serial, Node: id, Ring: visible})
	}
}

// moveFocus is setFocus, and scrolls the node into view.
func (s *Scene) moveFocus(n layout.Node, visible bool) {
	if s.setFocus(n, visible); n != 0 {
		s.reveal(n, false)
	}
}

// focusAt moves the focus to what was pressed.
func (s *Scene) focusAt(hit *view) {
	if hit.node == 0 || !s.isWithin(hit.node, s.scope()) || s.keepsFocus(hit.node) {
		return
	}
	for n := range s.lineage(hit.node) {
		if s.nodes[n].focusable() && s.takesInput(n) {
			s.setFocus(n, false)
			return
		}
	}
	if s.scope() != s.root && !s.nodes[hit.node].selectable() {
		return // a dialog or a menu keeps its keys
	}
	s.setFocus(0, false)
	s.focus.near = s.ref(hit.node)
}

// keepsFocus reports whether a press on n leaves the focus alone. What the keyboard acts on still takes it.
func (s *Scene) keepsFocus(n layout.Node) bool {
	if nd := s.nodes[n]; nd.kind == ipc.KindEditor || nd.filled() || nd.selectable() {
		return false
	}
	for up := range s.lineage(n) {
		if s.nodes[up].traits&ipc.KeepsFocus != 0 {
			return true
		}
	}
	return false
}

// adoptFocus takes the focus from a node that can no longer have it, into
// popups that have opened, and back out of those that have closed.
func (s *Scene) adoptFocus() {
	f := &s.focus
	next := s.deref(f.node)
	traps := func(n layout.Node) bool {
		return n != 0 && s.nodes[n].floats() && s.nodes[n].extra.popup.TrapsFocus && s.isOpen(n)
	}
	for i, t := range slices.Backward(f.traps) {
		if !traps(s.deref(t.popup)) {
			if f.traps = slices.Delete(f.traps, i, i+1); i < len(f.traps) {
				f.traps[i].before = t.before
			} else {
				next = s.deref(t.before)
			}
		}
	}
	for _, r := range s.popups {
		if traps(r.node) && !slices.ContainsFunc(f.traps, func(t trap) bool { return t.popup == r }) {
			f.traps = append(f.traps, trap{popup: r, before: s.ref(next)})
			next = s.nextStop(0, false)
		}
	}
	if !s.canFocus(next) {
		next = 0
	}
	if s.ref(next) != f.node {
		s.setFocus(next, f.visible)
	}
}
