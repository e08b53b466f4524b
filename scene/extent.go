package scene

import (
	"image"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene/draft"
)

// bounds is a logical rectangle given by its edges, which belong to it.
type bounds struct{ x0, y0, x1, y1 geom.Unit }

// nowhere is the bounds of nothing: it changes no union and touches nothing.
var nowhere = bounds{geom.Max, geom.Max, -geom.Max, -geom.Max}

func boundsOf(r geom.Rect) bounds { return bounds{r.X, r.Y, r.X.Add(r.W), r.Y.Add(r.H)} }

func (b bounds) empty() bool { return b.x0 > b.x1 || b.y0 > b.y1 }

func (b bounds) union(c bounds) bounds {
	return bounds{min(b.x0, c.x0), min(b.y0, c.y0), max(b.x1, c.x1), max(b.y1, c.y1)}
}

func (b bounds) touches(c bounds) bool {
	return b.x0 <= c.x1 && c.x0 <= b.x1 && b.y0 <= c.y1 && c.y0 <= b.y1
}

func (b bounds) holds(c bounds) bool { return b.union(c) == b }

func (b bounds) moved(x, y geom.Unit) bounds {
	if b.empty() {
		return nowhere
	}
	return bounds{b.x0.Add(x), b.y0.Add(y), b.x1.Add(x), b.y1.Add(y)}
}

func (b bounds) grown(by geom.Unit) bounds {
	return bounds{b.x0.Sub(by), b.y0.Sub(by), b.x1.Add(by), b.y1.Add(by)}
}

// mapped returns bounds that hold b under m, with room for resampling.
func (b bounds) mapped(m display.Affine) bounds {
	px := func(u geom.Unit) int { return int(u / geom.Px) }
	r := m.Cover(image.Rect(px(b.x0), px(b.y0), px(b.x1), px(b.y1)).Inset(-1))
	unit := func(pixels int) geom.Unit { return geom.FromPx(float64(pixels)) }
	return bounds{unit(r.Min.X), unit(r.Min.Y), unit(r.Max.X), unit(r.Max.Y)}
}

// extent sums up a subtree, from the corner of its top node's border box.
type extent struct {
	// ink holds all that may be drawn or pointed at.
	ink bounds
	// flow holds the boxes and lines that no clip hides: what scrolling must reach.
	flow bounds
	// groups is how deep translucent boxes nest.
	groups uint16
	// tabStop says that Tab may stop somewhere in the subtree.
	tabStop bool
	// roams says that the top node is not drawn where layout put it.
	roams bool
}

var noExtent = extent{ink: nowhere, flow: nowhere}

func (e extent) union(f extent) extent {
	return extent{ink: e.ink.union(f.ink), flow: e.flow.union(f.flow), groups: max(e.groups, f.groups), tabStop: e.tabStop || f.tabStop}
}

// placed returns a node's extent in its parent's coordinates.
func (s *Scene) placed(n layout.Node) extent {
	e, box := s.nodes[n].extent, s.tree.Box(n)
	e.ink, e.flow = e.ink.moved(box.X, box.Y), e.flow.moved(box.X, box.Y)
	switch {
	case !e.roams:
	case s.nodes[n].floats():
		e.ink, e.flow = nowhere, nowhere
	default:
		e.ink = s.stickyInk(n, e.ink)
	}
	return e
}

// refresh recomputes the extent of a node that is dirty or was laid out again, makes
// its view stale, and reports whether the extent has changed. A change that leaves
// an extent alone stops there: the nodes above are passed through, and no sibling is read.
func (s *Scene) refresh(n layout.Node) (changed bool) {
	nd := s.nodes[n]
	revision := s.tree.Revision(n)
	if nd.flags&dirty == 0 && revision == nd.revision {
		return false
	}
	children := s.tree.Children(n)
	// A selection counts through the texts of a row, so a change to one moves it in others.
	stale, below := nd.flags&affected != 0 || nd.kind == ipc.KindList && s.selectsIn(n), false
	if revision != nd.revision || nd.flags&scanChildren != 0 {
		stale = true
		for i, child := range children {
			s.nodes[child].index = uint32(i)
			s.refresh(child)
		}
		s.indexChildren(nd, children)
	} else {
		for child := nd.firstDirty; child != 0; child = s.nodes[child].nextDirty {
			if s.refresh(child) {
				nd.peek().index.update(s, children, int(s.nodes[child].index))
				// A child's view reports to its parent's, if it hangs from that. Any other may have come into sight.
				v := s.nodes[child].view
				stale, below = stale || v == nil || v.parent != nd.view || s.nodes[child].extent.roams, true
			}
		}
	}
	if stale || below && !nd.style.confines() { // a scroller's range may have changed
		nd.view.invalidate()
	}
	if stale || below {
		before := nd.extent
		nd.extent = s.extentOf(n, nd.peek().index.total(s, children))
		changed = nd.extent != before || nd.extent.roams
		if nd.extra != nil || !nd.style.confines() {
			s.arrivals = append(s.arrivals, s.ref(n))
		}
	}
	s.access.note(n, nd.flags&scanChildren != 0)
	nd.revision, nd.firstDirty = revision, 0
	nd.flags &^= dirty | affected | scanChildren
	return changed
}

// extentOf returns a node's extent, given that of its children.
func (s *Scene) extentOf(n layout.Node, e extent) extent {
	nd := s.nodes[n]
	c := nd.style
	if c.Layout.Display == style.DisplayNone {
		return noExtent
	}
	size := s.tree.Box(n).Size()
	box := bounds{x1: size.W, y1: size.H}
	if nd.kind == ipc.KindText || nd.kind == ipc.KindPath {
		e.ink, e.flow = nd.contentBounds(s.contentBox(n))
	}
	e.ink, e.flow = e.ink.union(box), e.flow.union(box)
	if c.Layout.OverflowX != style.OverflowVisible {
		e.ink.x0, e.ink.x1, e.flow.x0, e.flow.x1 = box.x0, box.x1, box.x0, box.x1
	}
	if c.Layout.OverflowY != style.OverflowVisible {
		e.ink.y0, e.ink.y1, e.flow.y0, e.flow.y1 = box.y0, box.y1, box.y0, box.y1
	}
	e.ink = s.transformedInk(nd, e.ink.union(box.grown(c.outset)), size)
	if c.Paint.Opacity < 1 {
		e.groups++
	}
	e.tabStop = e.tabStop || nd.tabStop()
	e.roams = c.Layout.Position == style.Sticky || nd.floats()
	return e
}

func (s *Scene) contentBox(n layout.Node) geom.Rect {
	box := s.tree.Box(n)
	return geom.Rect{W: box.W, H: box.H}.Inset(s.tree.Border(n)).Inset(s.tree.Padding(n))
}

// contentBounds returns bounds for the ink of a text or a path, and for its lines.
func (n *node) contentBounds(content geom.Rect) (ink, flow bounds) {
	if n.kind == ipc.KindText {
		size := n.paragraph.Measure(&n.style.Text.Flow, content.W).Size
		over := max(size.W-content.W, 0)
		flow = bounds{0, 0, content.W.Add(over), size.H}.moved(content.X, content.Y)
		if ink = flow.grown(n.paragraph.Overhang()); n.style.Layout.Direction == style.RTL {
			flow = flow.moved(-over, 0)
		}
		ink.x0 = ink.x0.Sub(over)
		return ink, flow
	}
	path, paint := &n.peek().path, &n.style.Paint
	m := draft.PathMap(paint, path.view, content.W.Pixels(), content.H.Pixels(), 1)
	x0, y0 := m.Apply(float64(path.low.X), float64(path.low.Y))
	x1, y1 := m.Apply(float64(path.high.X), float64(path.high.Y))
	mitre := geom.FromPx(2 * float64(paint.StrokeWidth))
	return bounds{geom.FromPx(x0), geom.FromPx(y0), geom.FromPx(x1), geom.FromPx(y1)}.moved(content.X, content.Y).grown(mitre), nowhere
}
