package scene

import (
	"cmp"
	"image"
	"slices"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene/draft"
)

// Update brings the display list up to date, and adds to its damage. It fails
// only if what is visible does not fit the atlas.
func (s *Scene) Update() (*display.List, error) {
	if err := s.settle(nil); err != nil {
		return nil, err
	}
	t := &s.views
	if theme := s.theme(); t.retheme || theme.Dark != t.draft.Theme.Dark {
		t.draft.Theme, t.retheme = theme, false
		t.theme++
	}
	t.draft.Window = image.Rectangle{Max: s.pixels}
	s.images.write((*view).invalidate)

	var root *view
	if s.root != 0 && !s.nodes[s.root].extent.ink.empty() {
		root = s.visit(s.root, placement{grid: draft.WindowGrid(s.scale, s.size), theme: t.theme}, t.draft.Window)
	}
	t.setRoot(root)
	t.sweep(s)
	t.serial = s.serial

	s.images.finishUpdate()
	s.options.Atlas.Trim()
	return &t.draft.List, t.draft.Err
}

// visit returns the view of a node of which only cull, in its layer, can be seen.
func (s *Scene) visit(n layout.Node, at placement, cull image.Rectangle) *view {
	nd := &s.nodes[n]
	v := nd.view
	if v == nil {
		v = &view{Item: display.Item{Primitives: &s.views.draft.Primitives}, node: n, id: nd.id, stale: true}
		nd.view = v
	}
	changed := v.stale || v.place != at
	if !changed && (v.whole || v.cull == cull) {
		return v
	}
	before := s.appearance(v)
	v.stale, v.place, v.cull, v.whole = false, at, cull, true
	v.Layer, v.Transparency, v.events = at.layer, 1-nd.style.Paint.Opacity, nd.events

	box := s.openLayers(v, nd)
	inner := placement{grid: box.Grid, layer: v.own(), theme: at.theme}
	if v.transform != nil {
		cull = v.transform.FromParent(cull)
	}
	if v.clip != nil {
		inner.layer, cull = v.clip, v.clip.FromParent(cull)
	}
	if changed {
		s.drawBox(v, &box)
	}
	s.drawContent(v, nd, &box, inner.layer, cull, changed)
	s.visitChildren(v, nd, inner, cull)
	s.stack(v, nd)
	v.measure()
	s.damageChanges(v, before)
	return v
}

// appearance is what changes a subtree's pixels without changing its primitives.
type appearance struct {
	transform, clip display.Layer
	transparency    float32
	reach           image.Rectangle // in the window
}

func (s *Scene) appearance(v *view) appearance {
	a := appearance{transparency: v.Transparency, reach: v.Layer.ToWindow(v.Reach)}
	if v.transform != nil {
		a.transform = *v.transform
	}
	if v.clip != nil {
		a.clip = *v.clip
	}
	return a
}

func (s *Scene) damageChanges(v *view, before appearance) {
	after := s.appearance(v)
	if before.transform != after.transform || before.clip != after.clip || before.transparency != after.transparency {
		s.views.draft.Damage(nil, before.reach)
		s.views.draft.Damage(nil, after.reach)
	}
}

// openLayers gives a view the layers that its style calls for, and returns its box.
func (s *Scene) openLayers(v *view, nd *node) draft.Box {
	grid, size := v.place.grid, s.tree.Box(v.node).Size()
	var transform display.Layer
	if nd.style.transforms {
		m := draft.Matrix(&nd.style.Paint, size)
		transform, grid = draft.Transform(grid, m, draft.Zoom(m))
	}
	transform.Parent = v.Layer
	setLayer(&v.transform, transform, nd.style.transforms)

	box := draft.NewBox(&nd.style.Style, grid, size, s.tree.Border(v.node), s.tree.Padding(v.node))
	clip, clips := box.Clip()
	setLayer(&v.clip, display.Layer{Parent: v.own(), Clip: clip, Clipped: true}, clips)

	v.grid, v.shape = grid, box.Border
	if nd.style.Paint.Visibility == style.Hidden {
		v.shape = display.RoundRect{}
	}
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

// drawBox draws what lies under and over a node's content.
func (s *Scene) drawBox(v *view, box *draft.Box) {
	d, visible := &s.views.draft, box.Style.Paint.Visibility == style.Visible
	if d.Layer = v.own(); visible {
		d.Background(box)
	}
	d.Commit(&v.background)

	if visible && box.Style.Paint.OutlineWidth > 0 {
		d.Outline(box)
		if v.front == nil {
			v.front = &front{Item: display.Item{Primitives: v.Primitives}}
		}
	}
	if f := v.front; f != nil {
		d.Commit(&f.part)
		f.Runs, f.Layer, f.Reach = f.part.Runs, v.Layer, image.Rectangle{}
		for i := range f.Runs {
			f.Reach = f.Reach.Union(lift(f.Runs[i].Ink, f.Runs[i].Layer, v.Layer))
		}
	}
}

// drawContent draws a leaf's text, image or path, and gathers the view's runs.
func (s *Scene) drawContent(v *view, nd *node, box *draft.Box, layer *display.Layer, cull image.Rectangle, changed bool) {
	d, extra := &s.views.draft, nd.peek()
	d.Layer = layer
	v.show(extra.picture)
	switch {
	case nd.style.Paint.Visibility == style.Hidden:
		v.lines.keep(d, 0, 0)
	case nd.kind == ipc.KindText:
		v.whole = v.lines.draw(d, nd, box, cull, changed)
	case extra.picture != nil:
		d.Image(box, extra.picture.pixels(), extra.picture.changed.Rects())
	case extra.path.shape != nil:
		d.Path(box, extra.path.shape, extra.path.view, cull)
		v.whole = logical(&box.Grid, cull.Inset(2*snapSlack)).holds(nd.contentInk(box.Content))
	}
	d.Commit(&v.content)

	clear(v.Runs)
	v.Runs = append(append(v.Runs[:0], v.background.Runs...), v.content.Runs...)
	for i := range v.lines.parts {
		v.Runs = append(v.Runs, v.lines.parts[i].Runs...)
	}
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

// visitChildren makes v.children the views of those that can be seen.
func (s *Scene) visitChildren(v *view, nd *node, inner placement, cull image.Rectangle) {
	t, children := &s.views, s.tree.Children(v.node)
	first := len(t.found)
	t.found = nd.peek().index.search(t.found, s, children, logical(&inner.grid, cull))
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

	firstOrphan := len(t.orphans)
	for _, child := range v.children {
		if child.parent == v {
			child.parent = nil
			t.orphans = append(t.orphans, child)
		}
	}
	clear(v.children)
	v.children = v.children[:0]
	for _, n := range found {
		box, at := s.tree.Box(n), inner
		at.grid = inner.grid.At(box.X, box.Y)
		child := s.visit(n, at, cull)
		child.parent, v.children = v, append(v.children, child)
		v.whole = v.whole && child.whole
	}
	t.found = t.found[:first]
	still := slices.DeleteFunc(t.orphans[firstOrphan:], func(child *view) bool { return child.parent != nil })
	t.orphans = t.orphans[:firstOrphan+len(still)]
}

// measure sets a view's reach. It holds the border box too, for the pointer.
func (v *view) measure() {
	reach := lift(v.shape.Rect.Bounds(), v.own(), v.Layer)
	for i := range v.Runs {
		reach = reach.Union(lift(v.Runs[i].Ink, v.Runs[i].Layer, v.Layer))
	}
	if len(v.children) > 0 {
		var inner image.Rectangle
		for _, child := range v.children {
			inner = inner.Union(child.Reach)
		}
		reach = reach.Union(lift(inner, v.children[0].Layer, v.Layer))
	}
	if v.front != nil {
		reach = reach.Union(v.front.Reach)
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
