package scene

import (
	"cmp"
	"image"
	"slices"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/scene/draft"
)

// popup is a box that floats over the window.
type popup struct {
	ipc.Popup
	dismissed bool
	// listed says that it is in Scene.popups.
	listed bool
}

func (p *popup) place() place {
	switch {
	case p.Tooltip:
		return tooltip
	case p.Side == ipc.WholeWindow:
		return overWindow
	}
	return anchored
}

func (n *node) floats() bool { return n.peek().popup != nil }

// adoptPopup lists a new popup, or tells a tooltip's anchor of it.
func (s *Scene) adoptPopup(n layout.Node) {
	switch p := s.nodes[n].peek().popup; {
	case p == nil || !s.canFloat(n):
	case p.Tooltip:
		s.nodes[s.tree.Parent(n)].more().tooltip = s.ref(n)
	case !p.listed:
		p.listed = true
		s.popups = append(s.popups, s.ref(n))
	}
}

// canFloat reports whether a node has an anchor. The root and rows have none.
func (s *Scene) canFloat(n layout.Node) bool {
	parent := s.tree.Parent(n)
	return parent != 0 && s.nodes[parent].kind != ipc.KindList
}

// orderPopups drops the popups that are gone, and puts those from index opened
// on after any that holds their anchors.
func (s *Scene) orderPopups(opened int) {
	depth := func(r ref) (depth int) {
		for range s.lineage(r.node) {
			depth++
		}
		return depth
	}
	slices.SortStableFunc(s.popups[opened:], func(a, b ref) int { return cmp.Compare(depth(a), depth(b)) })
	s.popups = slices.DeleteFunc(s.popups, func(r ref) bool {
		if s.deref(r) == 0 {
			return true
		}
		p := s.nodes[r.node].peek().popup
		if p != nil {
			p.listed = !p.Tooltip && s.canFloat(r.node)
		}
		return p == nil || !p.listed
	})
	if s.popupsStale {
		s.popupsStale = false
		for _, r := range append(slices.Clone(s.popups), s.pointer.tip.node) {
			if s.deref(r) != 0 {
				s.touch(r.node, 0)
			}
		}
	}
}

// isOpen reports whether neither a node nor an ancestor is hidden for good.
func (s *Scene) isOpen(n layout.Node) bool {
	for up := range s.lineage(n) {
		nd := s.nodes[up]
		if p := nd.peek().popup; p != nil && (p.dismissed || p.Tooltip) || nd.style.Layout.Display == style.DisplayNone || up != n && nd.filled() {
			return false
		}
	}
	return true
}

func (s *Scene) visitPopups() {
	for _, r := range s.popups {
		if s.isOpen(r.node) {
			s.visitPopup(r.node)
		}
	}
	if n := s.deref(s.pointer.tip.node); s.pointer.tip.shown && s.isTooltip(n) && s.displayed(n) {
		s.visitPopup(n)
	}
}

func (s *Scene) visitPopup(n layout.Node) {
	p := s.nodes[n].extra.popup
	if p.Side == ipc.WholeWindow {
		s.visitTop(n, draft.WindowGrid(s.scale, s.size))
		return
	}
	v := s.nodes[s.tree.Parent(n)].view
	if !s.views.shown(v) {
		return
	}
	anchor := v.shape.Rect.Bounds()
	if p.AtPoint {
		anchor = v.grid.Snap(geom.Rect{X: p.At.X, Y: p.At.Y})
	}
	// An anchor of no size still has a place.
	visible := image.Rectangle{Min: anchor.Min, Max: anchor.Min.Add(image.Pt(1, 1))}.Union(anchor)
	if !v.own().ToWindow(visible).Overlaps(s.views.draft.Window) {
		return
	}
	box := s.tree.Box(n)
	size := image.Pt(s.scale.Pixels(box.W), s.scale.Pixels(box.H))
	placing := p.Popup
	if s.nodes[n].style.Layout.Direction == style.RTL && (p.Side == ipc.Below || p.Side == ipc.Above) {
		placing.Align = ipc.PopupEnd - placing.Align
	}
	s.visitTop(n, draft.AtPixel(s.scale, placePopup(&placing, v.own().Bounds(anchor), size, s.pixels, s.scale.Pixels(p.Gap))))
}

// placePopup returns the corner of a popup in a window.
func placePopup(p *ipc.Popup, anchor image.Rectangle, size, window image.Point, gap int) image.Point {
	sideways := p.Side == ipc.LeftOf || p.Side == ipc.RightOf
	turn := func(v image.Point) image.Point {
		if sideways {
			return image.Pt(v.Y, v.X)
		}
		return v
	}
	low, high, size, window := turn(anchor.Min), turn(anchor.Max), turn(size), turn(window)

	before, after := low.Y-gap, window.Y-high.Y-gap // the room on each side
	goesAfter := p.Side == ipc.Below || p.Side == ipc.RightOf
	if goesAfter && after < size.Y || !goesAfter && before < size.Y {
		goesAfter = after > before
	}
	at := image.Pt(low.X+(high.X-low.X-size.X)*int(p.Align)/int(ipc.PopupEnd), before-size.Y)
	if goesAfter {
		at.Y = high.Y + gap
	}
	return turn(image.Pt(max(min(at.X, window.X-size.X), 0), max(min(at.Y, window.Y-size.Y), 0)))
}

// dismissAbove hides the popups that lie over the one holding inside, as far
// down as they can be dismissed. It reports whether there was any.
func (s *Scene) dismissAbove(inside layout.Node, most int) (dismissed bool) {
	for _, r := range slices.Backward(s.popups) {
		n := s.deref(r)
		// One whose anchor is out of view must still be able to give the focus back.
		if n == 0 || s.nodes[n].view == nil && n != s.scope() || s.nodes[n].extra.popup.dismissed {
			continue
		}
		p := s.nodes[n].extra.popup
		backdrop := p.Side == ipc.WholeWindow
		if most == 0 || s.isWithin(inside, n) && (inside != n || !backdrop) || backdrop && (dismissed || !p.Dismissible) {
			break
		}
		if p.Dismissible {
			p.dismissed, dismissed = true, true
			s.notify(n, ipc.Event{Kind: ipc.Dismiss})
			most--
		}
	}
	return dismissed
}
