package scene

import (
	"cmp"
	"image"
	"slices"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene/draft"
)

// visitTop shows the root or a popup.
func (s *Scene) visitTop(n layout.Node, grid draft.Grid) {
	t := &s.views
	t.top.adopt(s.visit(n, placement{grid: grid, theme: t.theme}, sight{cull: t.draft.Window, port: t.draft.Window}))
}

// visit returns a node's view, which it builds or updates if it must.
func (s *Scene) visit(n layout.Node, at placement, seen sight) *view {
	t, nd := &s.views, s.nodes[n]
	v := nd.view
	if v == nil {
		v = &view{Item: display.Item{Primitives: &t.draft.Primitives}, node: n, id: nd.id, stale: true}
		nd.view = v
		s.access.note(n, false)
	}
	changed := v.stale || v.place != at
	v.awaited = false
	if !changed && (v.whole && len(v.awaiting) == 0 || v.sight == seen && s.passThrough(v)) {
		return v
	}
	before := v.appearance()
	v.stale, v.place, v.sight, v.whole = false, at, seen, nd.style.Layout.Position != style.Sticky
	v.Layer, v.Transparency, v.stacking.level = at.layer, 1-nd.style.Paint.Opacity, nd.style.Paint.ZIndex.Level
	v.style, v.events, v.disabled = nd.style, nd.events, nd.traits&ipc.Disabled != 0
	v.name = nd.name
	if n == s.root {
		v.stacking.level = 0
	}
	if t.draft.Err = cmp.Or(t.draft.Err, s.spend(nd)); t.draft.Err != nil {
		return v
	}
	extra := nd.peek()
	if v.scrolls = extra.scroller != nil; v.scrolls || extra.motion != nil {
		t.watched[v] = struct{}{}
	} else if len(t.watched) > 0 {
		delete(t.watched, v)
	}

	t.draft.Ledger.Author = s.culprit(n, "changed")
	box := s.openLayers(v, nd)
	if seen = v.inside(); changed {
		s.drawBackground(v, &box)
	}
	if ringed := s.marksFocus(v); changed || ringed {
		s.drawFront(v, nd, &box)
		v.whole = v.whole && !ringed
	}
	s.drawContent(v, nd, &box, seen.cull, changed)

	orphans := len(t.orphans)
	t.disown(v)
	inner := placement{grid: box.Grid, layer: v.inner(), theme: at.theme}
	if nd.kind == ipc.KindList {
		s.visitRows(v, &box, inner, seen)
	} else if !nd.filled() {
		s.visitChildren(v, &box, inner, seen)
	}
	t.orphans = t.orphans[:orphans+len(slices.DeleteFunc(t.orphans[orphans:], func(v *view) bool { return v.parent != nil }))]

	t.draft.Ledger.Author = s.culprit(n, "changed")
	s.stack(v, nd.style.stacks() || n == s.root)
	v.measure()
	t.damageChanges(v, before)
	return v
}

// passThrough visits the children that v awaits, and reports whether that has left v as it should be.
func (s *Scene) passThrough(v *view) (done bool) {
	if len(v.awaiting) == 0 {
		return true
	}
	seen, done := v.inside(), true
	for _, child := range v.awaiting {
		before := child.bearing()
		seen.shift = child.sight.shift
		done = s.visit(child.node, child.place, seen).bearing() == before && !before.hoists && done
	}
	v.awaiting = emptied(v.awaiting)
	return done
}

// bearing is what a view's parent takes from it.
type bearing struct {
	reach         image.Rectangle
	level         int32
	whole, hoists bool
}

func (v *view) bearing() bearing {
	return bearing{v.Reach, v.stacking.level, v.whole, len(v.stacking.hoisted) > 0}
}

// appearance is what changes a subtree's pixels without changing its primitives.
type appearance struct {
	transform, clip display.Layer
	transparency    float32
	reach           image.Rectangle // in the window
}

func (v *view) appearance() appearance {
	a := appearance{transparency: v.Transparency, reach: v.Layer.ToWindow(v.Reach)}
	if v.transform != nil {
		a.transform = *v.transform
	}
	if v.clip != nil {
		a.clip = *v.clip
	}
	return a
}

func (t *viewTree) damageChanges(v *view, before appearance) {
	after := v.appearance()
	by := after.clip.Offset.Sub(before.clip.Offset)
	before.clip.Offset = after.clip.Offset
	switch {
	case before.transform != after.transform || before.clip != after.clip || before.transparency != after.transparency:
		t.draft.Damage(nil, before.reach)
		t.draft.Damage(nil, after.reach)
	case by != image.Point{}:
		t.scrolled = append(t.scrolled, scrolled{v, by})
	}
}

// openLayers gives a view the layers that its style calls for, and returns its box.
func (s *Scene) openLayers(v *view, nd *node) draft.Box {
	grid, size := v.place.grid, s.tree.Box(v.node).Size()
	var transform display.Layer
	if nd.style.transforms {
		m := draft.Matrix(&nd.style.Paint, size)
		transform, grid = draft.Transform(grid, m, nd.peek().motion.zoom(m))
	}
	if transform.Parent = v.Layer; transform.Transformed {
		transform.Transform.E += float64(v.sight.shift.X)
		transform.Transform.F += float64(v.sight.shift.Y)
	} else {
		transform.Offset = transform.Offset.Add(v.sight.shift)
	}
	setLayer(&v.transform, transform, nd.style.transforms || nd.style.Layout.Position == style.Sticky)

	box := draft.NewBox(&nd.style.Style, grid, size, s.tree.Border(v.node), s.tree.Padding(v.node))
	clip, clips := box.Clip()
	var offset image.Point
	if scroller := nd.peek().scroller; scroller != nil {
		at := scroller.Offset()
		offset = image.Pt(-s.inGrid(int64(at.X), &grid), -s.inGrid(int64(at.Y), &grid))
	}
	if field := nd.peek().field; field != nil {
		field.arrange(&box, &clip)
	}
	setLayer(&v.clip, display.Layer{Parent: v.own(), Offset: offset, Clip: clip, Clipped: true}, clips)

	v.grid, v.shape, v.size, v.contentCorner = box.Grid, box.Border, size, geom.Point{X: box.Content.X, Y: box.Content.Y}
	return box
}

// setLayer changes a layer in place, so that the primitives in it can stay.
func setLayer(layer **display.Layer, value display.Layer, wanted bool) {
	if !wanted {
		*layer = nil
		return
	}
	if *layer == nil {
		*layer = new(display.Layer)
	}
	**layer = value
}

// snapSlack is the device pixels by which snapping and antialiasing may carry
// ink past its logical extent.
const snapSlack = 4

// logical returns the bounds that a node's extent must touch for its ink to touch cull.
func logical(grid *draft.Grid, cull image.Rectangle) bounds {
	if cull.Empty() {
		return nowhere
	}
	cull = cull.Inset(-snapSlack)
	low, high := grid.Logical(cull.Min), grid.Logical(cull.Max)
	return bounds{low.X, low.Y, high.X, high.Y}
}

// visitChildren gives v the views of the children that can be seen.
func (s *Scene) visitChildren(v *view, box *draft.Box, inner placement, seen sight) {
	t, children := &s.views, s.tree.Children(v.node)
	first := len(t.found)
	t.found = s.nodes[v.node].peek().index.search(t.found, s, children, logical(&inner.grid, seen.cull))
	found := t.found[first:]
	if len(found) < len(children) {
		v.whole = false
	}
	byOrder := func(a, b layout.Node) int {
		return cmp.Compare(s.nodes[a].style.Layout.Order, s.nodes[b].style.Layout.Order)
	}
	if !slices.IsSortedFunc(found, byOrder) {
		slices.SortStableFunc(found, byOrder)
	}
	for _, n := range found {
		rect, at := s.tree.Box(n), inner
		at.grid, seen.shift = inner.grid.At(rect.X, rect.Y), image.Point{}
		if s.nodes[n].extent.roams {
			seen.shift = s.stickyShift(n, box, seen.port)
		}
		v.adopt(s.visit(n, at, seen))
	}
	t.found = t.found[:first]
}

// measure sets a view's reach. It holds the border box too, for the pointer.
func (v *view) measure() {
	reach := lift(v.shape.Rect.Bounds(), v.own(), v.Layer)
	for i := range v.Runs {
		reach = reach.Union(lift(v.Runs[i].Ink, v.Runs[i].Layer, v.Layer))
	}
	var inner image.Rectangle
	for _, child := range v.children {
		inner = inner.Union(child.Reach)
	}
	reach = reach.Union(lift(inner, v.inner(), v.Layer))
	if f := v.front; f != nil {
		f.Layer, f.Reach = v.Layer, image.Rectangle{}
		for i := range f.Runs {
			f.Reach = f.Reach.Union(lift(f.Runs[i].Ink, f.Runs[i].Layer, v.Layer))
		}
		reach = reach.Union(f.Reach)
	}
	v.Reach = reach
}

// lift maps r from a layer to one of its ancestors.
func lift(r image.Rectangle, from, to *display.Layer) image.Rectangle {
	for ; from != to; from = from.Parent {
		r = from.ToParent(r)
	}
	return r
}
