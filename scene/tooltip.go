package scene

import (
	"time"

	"github.com/compositord/compositord/layout"
)

// tooltipDelay is how long the pointer or the focus rests on an anchor before its tooltip shows.
const tooltipDelay = 500 * time.Millisecond

// tip is the tooltip of what the pointer is on, or of what Tab has reached since.
type tip struct {
	node  ref
	under ref       // the one that the pointer is on
	due   time.Time // zero once it is shown, or was put away
	shown bool
}

func (s *Scene) isTooltip(n layout.Node) bool {
	return n != 0 && s.nodes[n].floats() && s.nodes[n].extra.popup.Tooltip && s.canFloat(n)
}

// tooltipOf returns the tooltip of n or its nearest ancestor with one, as far as a popup.
func (s *Scene) tooltipOf(n layout.Node) ref {
	for anchor := range s.lineage(n) {
		if t := s.deref(s.nodes[anchor].peek().tooltip); s.isTooltip(t) && s.tree.Parent(t) == anchor {
			return s.ref(t)
		}
		if s.nodes[anchor].floats() {
			break
		}
	}
	return ref{}
}

// hoverTooltip starts to wait for the tooltip of hit.
func (s *Scene) hoverTooltip(hit *view) (hid bool) {
	var next ref
	for v := range hit.lineage() {
		if v.node != 0 {
			next = s.tooltipOf(v.node)
			break
		}
	}
	was := s.pointer.tip
	if next == was.under {
		return false
	}
	s.pointer.tip.under = next
	s.awaitTooltip(next)
	return was.shown
}

func (s *Scene) awaitTooltip(next ref) {
	if s.setTip(tip{node: next, under: s.pointer.tip.under}); next != (ref{}) {
		s.pointer.tip.due = s.now.Add(tooltipDelay)
	}
}

// blurTooltip puts away a tooltip that only the focus was showing.
func (s *Scene) blurTooltip() {
	if t := s.pointer.tip; t.node != t.under {
		s.awaitTooltip(ref{})
	}
}

// setTip restyles the tooltips that show or hide. A hidden one is not laid out.
func (s *Scene) setTip(next tip) {
	for _, t := range [...]tip{s.pointer.tip, next} {
		if n := s.deref(t.node); n != 0 && t.shown {
			s.touch(n, 0)
		}
	}
	s.pointer.tip = next
}

// hideTooltip puts the tooltip away until the pointer or Tab finds another.
func (s *Scene) hideTooltip() { s.awaitTooltip(ref{}) }

func (s *Scene) advanceTooltip() {
	if t := s.pointer.tip; !t.due.IsZero() && !s.now.Before(t.due) {
		s.setTip(tip{node: t.node, under: t.under, shown: true})
	}
}

func (s *Scene) tooltipDue() time.Time { return s.pointer.tip.due }
