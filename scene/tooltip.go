package scene

import (
	"time"

	"github.com/compositord/compositord/layout"
)

// tooltipDelay is how long the pointer rests on an anchor before its tooltip shows.
const tooltipDelay = 500 * time.Millisecond

// tip is the tooltip of what the pointer is on.
type tip struct {
	node  ref
	due   time.Time // zero once it is shown, or was put away
	shown bool
}

func (s *Scene) isTooltip(n layout.Node) bool {
	return n != 0 && s.nodes[n].floats() && s.nodes[n].extra.popup.Tooltip && s.canFloat(n)
}

// hoverTooltip starts to wait for the tooltip of hit or its nearest ancestor with one.
func (s *Scene) hoverTooltip(hit *view) (hid bool) {
	var next ref
	for v := range hit.lineage() {
		if v.node == 0 {
			continue
		}
		if n := s.deref(s.nodes[v.node].peek().tooltip); s.isTooltip(n) && s.tree.Parent(n) == v.node {
			next = s.ref(n)
			break
		}
	}
	was := s.pointer.tip
	if next == was.node {
		return false
	}
	if s.setTip(tip{node: next}); next != (ref{}) {
		s.pointer.tip.due = s.now.Add(tooltipDelay)
	}
	return was.shown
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

// hideTooltip puts the tooltip away until the pointer finds another.
func (s *Scene) hideTooltip() { s.setTip(tip{node: s.pointer.tip.node}) }

func (s *Scene) advanceTooltip() {
	if t := s.pointer.tip; !t.due.IsZero() && !s.now.Before(t.due) {
		s.setTip(tip{node: t.node, shown: true})
	}
}

func (s *Scene) tooltipDue() time.Time { return s.pointer.tip.due }
