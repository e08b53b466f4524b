package scene

import (
	"cmp"
	"slices"

	"github.com/compositord/compositord/layout"
)

// nextStop returns the tab stop after a node, or 0 after the last. From 0 it returns the first.
func (s *Scene) nextStop(from layout.Node, backwards bool) layout.Node {
	scope := s.scope()
	if !s.isWithin(from, scope) {
		return s.stopIn(scope, backwards)
	}
	if !backwards {
		if stop := s.stopAmong(s.tree.Children(from), false); stop != 0 {
			return stop
		}
	}
	for n := from; n != scope; n = s.tree.Parent(n) {
		parent, index := s.tree.Parent(n), s.nodes[n].index
		siblings := s.tree.Children(parent)[index+1:]
		if backwards {
			siblings = s.tree.Children(parent)[:index]
		}
		if stop := s.stopAmong(siblings, backwards); stop != 0 {
			return stop
		}
		if backwards && s.isStop(parent) {
			return parent
		}
	}
	return 0
}

// tab moves the focus to the next stop. After the last it starts again, or leaves a guest.
func (s *Scene) tab(backwards bool) {
	f := &s.focus
	next := s.nextStop(cmp.Or(s.deref(f.node), s.deref(f.near)), backwards)
	if next == 0 && s.scope() == s.root && s.options.Host.TabOut(backwards) {
		s.setFocus(0, true)
		f.near = ref{}
		return
	}
	next = cmp.Or(next, s.nextStop(0, backwards))
	s.moveFocus(next, true)
	s.awaitTooltip(s.tooltipOf(next))
	s.tabInto(next, backwards)
}

func (s *Scene) isStop(n layout.Node) bool { return s.nodes[n].tabStop() && s.takesInput(n) }

// stopIn returns the first or last tab stop of a subtree.
func (s *Scene) stopIn(n layout.Node, last bool) layout.Node {
	if !s.nodes[n].extent.tabStop {
		return 0
	}
	if last || !s.isStop(n) {
		if stop := s.stopAmong(s.tree.Children(n), last); stop != 0 || !s.isStop(n) {
			return stop
		}
	}
	return n
}

func (s *Scene) stopAmong(siblings []layout.Node, last bool) layout.Node {
	order := slices.All(siblings)
	if last {
		order = slices.Backward(siblings)
	}
	for _, n := range order {
		if stop := s.stopIn(n, last); stop != 0 {
			return stop
		}
	}
	return 0
}
