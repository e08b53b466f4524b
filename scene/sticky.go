package scene

import (
	"image"

	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene/draft"
	"github.com/compositord/compositord/scene/scroll"
)

// confines reports whether a box keeps its sticky children within itself. A
// scroller's content may be far larger than its box.
func (c *computed) confines() bool { return !c.scrolls(scroll.X) && !c.scrolls(scroll.Y) }

// stickyInk stretches a sticky node's ink over everywhere in its parent that it may stick.
func (s *Scene) stickyInk(n layout.Node, ink bounds) bounds {
	parent, box := s.tree.Parent(n), s.tree.Box(n)
	room := geom.Sides[geom.Unit]{Top: geom.Max, Right: geom.Max, Bottom: geom.Max, Left: geom.Max}
	if size := s.tree.Box(parent); s.nodes[parent].style.confines() {
		room = geom.Sides[geom.Unit]{Top: box.Y, Right: size.W.Sub(box.X), Bottom: size.H.Sub(box.Y), Left: box.X}
	}
	stretch := func(inset style.Length, by geom.Unit) geom.Unit {
		if inset.Unit == style.UnitAuto {
			return 0
		}
		return max(by, 0)
	}
	inset := &s.nodes[n].style.Layout.Inset
	return bounds{
		ink.x0.Sub(stretch(inset.Right, room.Left)), ink.y0.Sub(stretch(inset.Bottom, room.Top)),
		ink.x1.Add(stretch(inset.Left, room.Right)), ink.y1.Add(stretch(inset.Top, room.Bottom)),
	}
}

// stickyShift returns how far a sticky node moves to stay in port.
func (s *Scene) stickyShift(n layout.Node, parent *draft.Box, port image.Rectangle) image.Point {
	box, room := parent.Grid.Snap(s.tree.Box(n)), display.Everywhere
	if s.nodes[s.tree.Parent(n)].style.confines() {
		room = parent.Grid.Snap(parent.Content.Inset(s.tree.Margin(n)))
	}
	pixels := func(inset style.Length, side int) int { return draft.Pixels(inset, side, parent.Grid.Scale) }
	along := func(before, after style.Length, low, high, portLow, portHigh, roomLow, roomHigh int) (shift int) {
		if after.Unit != style.UnitAuto {
			shift = min(max(portHigh-pixels(after, portHigh-portLow)-high, roomLow-low), 0)
		}
		if before.Unit != style.UnitAuto {
			shift = max(shift, min(portLow+pixels(before, portHigh-portLow)-low, max(roomHigh-high, 0)))
		}
		return shift
	}
	inset := &s.nodes[n].style.Layout.Inset
	return image.Pt(
		along(inset.Left, inset.Right, box.Min.X, box.Max.X, port.Min.X, port.Max.X, room.Min.X, room.Max.X),
		along(inset.Top, inset.Bottom, box.Min.Y, box.Max.Y, port.Min.Y, port.Max.Y, room.Min.Y, room.Max.Y),
	)
}

// stickyCover returns how much sticky boxes may hide of n at each edge of a scroller around it.
func (s *Scene) stickyCover(n, scroller layout.Node) (cover geom.Sides[geom.Unit]) {
	for ; n != scroller; n = s.tree.Parent(n) {
		s.coverBySiblings(n, &cover, s.tree.Box(scroller).Size())
	}
	return cover
}

// coverBySiblings looks only at the outermost and at those in view, so that its cost
// does not grow with their number.
func (s *Scene) coverBySiblings(n layout.Node, cover *geom.Sides[geom.Unit], port geom.Size) {
	parent, box := s.tree.Parent(n), s.tree.Box(n)
	consider := func(sibling layout.Node) {
		if sibling == 0 || s.nodes[sibling].style.Layout.Position != style.Sticky {
			return
		}
		inset, other := &s.nodes[sibling].style.Layout.Inset, s.tree.Box(sibling)
		widen := func(edge *geom.Unit, inset style.Length, size, side geom.Unit, passes bool) {
			if passes && inset.Unit != style.UnitAuto {
				*edge = max(*edge, s.scale.Length(draft.Pixels(inset, s.scale.Pixels(side), s.scale)).Add(size))
			}
		}
		column := other.X < box.X.Add(box.W) && box.X < other.X.Add(other.W)
		row := other.Y < box.Y.Add(box.H) && box.Y < other.Y.Add(other.H)
		widen(&cover.Top, inset.Top, other.H, port.H, column && other.Y < box.Y)
		widen(&cover.Bottom, inset.Bottom, other.H, port.H, column && other.Y > box.Y)
		widen(&cover.Left, inset.Left, other.W, port.W, row && other.X < box.X)
		widen(&cover.Right, inset.Right, other.W, port.W, row && other.X > box.X)
	}
	siblings := s.tree.Children(parent)
	consider(siblings[0])
	consider(siblings[len(siblings)-1])
	if v := s.nodes[parent].view; v != nil {
		for _, child := range v.children {
			consider(child.node)
		}
	}
}
