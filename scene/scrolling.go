package scene

import (
	"image"
	"math"
	"time"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/scene/draft"
	"github.com/compositord/compositord/scene/scroll"
)

// scroller is the scrolling of a box, a list or an editor, in the window's pixels.
type scroller struct {
	*scroll.Scroller
	// used is when the user last did something that shows the scrollbars.
	used time.Time
	// barOpacity is as of the last update.
	barOpacity float32
	reported   ipc.Scrolled
	// deferred is where to go once the node is displayed, and so has a range.
	deferred *ipc.ScrollTarget
}

// fitScroller gives a node that scrolls its new range.
func (s *Scene) fitScroller(n layout.Node) {
	nd := s.nodes[n]
	if nd.style.confines() && nd.kind != ipc.KindEditor {
		if nd.extra != nil {
			nd.extra.scroller = nil
		}
		return
	}
	if nd.more().scroller == nil {
		nd.extra.scroller = &scroller{Scroller: new(scroll.Scroller), reported: ipc.Scrolled{Node: nd.id}}
	}
	if !s.displayed(n) && nd.kind != ipc.KindList {
		return // it keeps its position until it is shown again
	}
	box, padding := s.tree.Box(n), s.tree.Padding(n)
	port := geom.Rect{W: box.W, H: box.H}.Inset(s.tree.Border(n))
	flow := s.scrolledFlow(n, port.Inset(padding))
	// The padding follows the content, at the end that scrolling reveals.
	content := image.Rect(0, 0, s.scale.Pixels(flow.x1.Add(padding.Right).Sub(port.X)), s.scale.Pixels(flow.y1.Add(padding.Bottom).Sub(port.Y)))
	if nd.style.Layout.Direction == style.RTL {
		content.Min.X, content.Max.X = s.scale.Pixels(flow.x0.Sub(padding.Left).Sub(port.X)), 0
	}
	if nd.kind == ipc.KindList {
		content.Max.Y = int(s.fitRows(n, port.W)) + s.scale.Pixels(padding.Bottom)
	}
	nd.extra.scroller.Fit(image.Pt(s.scale.Pixels(port.W), s.scale.Pixels(port.H)), content, s.scale, nd.traits&ipc.FollowEnd != 0)
	if field := nd.extra.field; field != nil && field.chaseCaret {
		field.chaseCaret = false
		s.revealCaret(n)
	}
	if to := nd.extra.scroller.deferred; to != nil {
		s.scrollTo(n, *to)
	}
}

// scrolledFlow returns the bounds of all that a scroller holds.
func (s *Scene) scrolledFlow(n layout.Node, content geom.Rect) bounds {
	nd, corner := s.nodes[n], bounds{content.X, content.Y, content.X, content.Y}
	switch nd.kind {
	case ipc.KindText:
		_, flow := nd.contentBounds(content)
		return flow
	case ipc.KindEditor:
		return nd.extra.field.flow(content, nd.style.Layout.Direction)
	default:
		return nd.extra.index.total(s, s.tree.Children(n)).flow.union(corner)
	}
}

// displayed reports whether neither a node nor an ancestor has display: none.
func (s *Scene) displayed(n layout.Node) bool {
	for up := range s.lineage(n) {
		if s.nodes[up].style.Layout.Display == style.DisplayNone {
			return false
		}
	}
	return true
}

// vector converts a logical distance to the window's pixels.
func (s *Scene) vector(x, y geom.Unit) scroll.Vector {
	return scroll.Vector{int64(s.scale.Pixels(x)), int64(s.scale.Pixels(y))}
}

// inGrid converts the window's pixels to those of a grid, which differ under a scale transform.
func (s *Scene) inGrid(pixels int64, grid *draft.Grid) int {
	return int(scroll.Rescale(pixels, s.scale, grid.Scale))
}

// scrollBy scrolls a node as the user asks, and reports whether it can go that way.
func (s *Scene) scrollBy(n layout.Node, by scroll.Vector) bool {
	nd := s.nodes[n]
	for axis := range by {
		if !nd.style.scrolls(scroll.Axis(axis)) {
			by[axis] = 0
		}
	}
	sc := nd.peek().scroller
	if sc == nil || !sc.CanMove(by) {
		return false
	}
	sc.used = s.now
	sc.MoveTo(sc.Destination().Add(by), s.glideStart(n, true))
	s.scrollMoved(n)
	return true
}

func (s *Scene) scrollTo(n layout.Node, to ipc.ScrollTarget) {
	nd := s.nodes[n]
	sc := nd.peek().scroller
	if sc == nil {
		return
	}
	if sc.deferred = nil; !s.displayed(n) {
		sc.deferred = new(to)
		return
	}
	start := s.glideStart(n, to.Smooth)
	offset := s.vector(to.Offset.X, to.Offset.Y)
	switch {
	case to.Mode == ipc.ScrollBy:
		sc.MoveTo(sc.Destination().Add(offset), start)
	case to.Mode == ipc.ScrollToEnd:
		sc.MoveTo(scroll.Vector{sc.Position()[scroll.X], math.MaxInt64}, start)
	case nd.kind == ipc.KindList:
		if to.Mode == ipc.ScrollTo {
			sc.MoveTo(scroll.Vector{offset[scroll.X], sc.Position()[scroll.Y]}, time.Time{})
		}
		sc.MoveToRow(to.Mode, int64(min(to.Row, ipc.MaxRows)), offset[scroll.Y], start)
	default:
		sc.MoveTo(offset, start)
	}
	s.scrollMoved(n)
}

// scrollMoved follows a change to a scroller. One that is in view is reported with its frame.
func (s *Scene) scrollMoved(n layout.Node) {
	if v := s.nodes[n].view; v != nil {
		v.invalidate()
	} else {
		s.reportScroll(n)
	}
}

// advanceScroller moves a glide on, and fades the scrollbars.
func (s *Scene) advanceScroller(v *view) {
	sc := s.nodes[v.node].peek().scroller
	if sc == nil {
		return
	}
	if opacity := s.barOpacity(v.node); sc.Gliding() || opacity != sc.barOpacity {
		sc.Advance(s.now)
		sc.barOpacity = opacity
		v.invalidate()
	}
}

func (s *Scene) scrollerDue(v *view) time.Time {
	switch sc := s.nodes[v.node].peek().scroller; {
	case sc == nil:
		return time.Time{}
	case sc.Gliding():
		return s.now
	}
	return s.barsDue(v.node)
}

// reportScroll mirrors a scroller's position, if the client is to know it now.
func (s *Scene) reportScroll(n layout.Node) {
	nd := s.nodes[n]
	sc := nd.peek().scroller
	if sc == nil || nd.events&ipc.Scroll.Mask() == 0 && (sc.Gliding() || s.pointer.bar.held && s.pointer.bar.node == s.ref(n)) {
		return
	}
	row, offset := sc.TopRow()
	report := ipc.Scrolled{
		Node: nd.id, Row: uint64(row), AtEnd: sc.AtEnd() && (sc.Range(scroll.Y) > 0 || nd.traits&ipc.FollowEnd != 0),
		Offset: geom.Point{X: s.scale.Length(int(sc.Position()[scroll.X])), Y: s.scale.Length(int(offset))},
	}
	if report != sc.reported {
		sc.reported = report
		report.Surface, report.Serial = s.options.Surface, s.serial
		s.options.Host.Send(report)
	}
}
