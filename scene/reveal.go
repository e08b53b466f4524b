package scene

import (
	"time"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/scene/scroll"
)

// reveal scrolls a node's ancestors as little as brings it into view, clear of sticky boxes.
func (s *Scene) reveal(n layout.Node, smooth bool) {
	size := s.tree.Box(n)
	s.revealRect(n, geom.Rect{W: size.W, H: size.H}, smooth)
}

// revealRect is reveal for a part of a node's box.
func (s *Scene) revealRect(n layout.Node, part geom.Rect, smooth bool) {
	// The part lies at at, plus shift, from the corner of n.
	at, size, shift := geom.Point{X: part.X, Y: part.Y}, s.vector(part.W, part.H), scroll.Vector{}
	inner := n // or the last scroller passed
	for parent := s.tree.Parent(n); parent != 0 && !s.nodes[n].floats(); n, parent = parent, s.tree.Parent(parent) {
		box := s.tree.Box(n)
		at = geom.Point{X: at.X.Add(box.X), Y: at.Y.Add(box.Y)}
		sc := s.nodes[parent].peek().scroller
		if sc == nil {
			continue
		}
		if s.nodes[parent].kind == ipc.KindList {
			shift[scroll.Y] += sc.RowTop(s.rowIndex(n))
		}
		border := s.tree.Border(parent)
		low := s.vector(at.X.Sub(border.Left), at.Y.Sub(border.Top)).Add(shift)
		cover := s.stickyCover(inner, parent)
		inner = parent
		if to := sc.Show(low.Sub(s.vector(cover.Left, cover.Top)), low.Add(size).Add(s.vector(cover.Right, cover.Bottom))); to != sc.Destination() {
			sc.MoveTo(to, s.glideStart(parent, smooth))
			s.scrollMoved(parent)
		}
		shift = shift.Sub(sc.Destination())
	}
}

// revealCaret scrolls an editor to the caret, and then its ancestors if it has the focus.
func (s *Scene) revealCaret(n layout.Node) {
	extra, content, padding := s.nodes[n].extra, s.contentBox(n), s.tree.Padding(n)
	caret := extra.field.Caret()
	low, high := s.vector(caret.X, caret.Y), s.vector(caret.X.Add(padding.Left).Add(padding.Right), caret.Y.Add(caret.H).Add(padding.Top).Add(padding.Bottom))
	extra.scroller.MoveTo(extra.scroller.Show(low, high), time.Time{})
	if s.scrollMoved(n); s.focus.node != s.ref(n) {
		return
	}
	if !extra.field.Config().Multiline {
		s.reveal(n, false)
		return
	}
	at := extra.scroller.Offset()
	caret.X, caret.Y = caret.X.Add(content.X).Sub(s.scale.Length(at.X)), caret.Y.Add(content.Y).Sub(s.scale.Length(at.Y))
	s.revealRect(n, caret, false)
}
