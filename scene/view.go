package scene

import (
	"image"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene/draft"
)

// view is a visible node's part of the display list. It shows the node as of
// the last update, and so may outlive it.
type view struct {
	display.Item
	node  layout.Node // 0 once that is destroyed
	stale bool

	// What the view was built for.
	place placement
	cull  image.Rectangle
	// whole says that nothing was left out for lying outside cull.
	whole bool

	parent   *view
	children []*view // in the order of the tree
	stacking stacking

	transform, clip *display.Layer
	background      draft.Part
	content         draft.Part // an image or a path
	lines           textLines
	picture         *picture
	front           *front

	// What the pointer finds here.
	id     ipc.NodeID
	events ipc.EventMask
	shape  display.RoundRect // in own()
	grid   draft.Grid
}

// placement is everything outside a node that decides its primitives.
type placement struct {
	grid  draft.Grid // whose origin is the node's corner
	layer *display.Layer
	theme uint32
}

// front is what a node draws over its children.
type front struct {
	display.Item
	part draft.Part
}

// own returns the layer in which the node's own box is drawn.
func (v *view) own() *display.Layer {
	if v.transform != nil {
		return v.transform
	}
	return v.Layer
}

// viewTree holds the views, and the display list that they form.
type viewTree struct {
	draft draft.Draft
	root  *view
	// serial is that of the commit which the views show.
	serial ipc.Serial
	// theme changes whenever a theme colour may have.
	theme   uint32
	retheme bool
	// orphans have lost their parents in this update, and may yet find others.
	orphans []*view
	found   []layout.Node // a stack of search results
}

func (t *viewTree) setRoot(v *view) {
	if v == t.root {
		return
	}
	if t.root != nil {
		t.orphans = append(t.orphans, t.root)
	}
	t.draft.Damage(nil, t.draft.Window)
	t.root, t.draft.List.Root = v, nil
	if v != nil {
		v.parent, v.stacking.painter, t.draft.List.Root = nil, nil, &v.Item
	}
}

// sweep removes the views that are no longer in the tree.
func (t *viewTree) sweep(s *Scene) {
	for _, v := range t.orphans {
		if v.parent == nil && v != t.root {
			t.remove(s, v)
		}
	}
	clear(t.orphans)
	t.orphans = t.orphans[:0]
}

func (t *viewTree) remove(s *Scene, v *view) {
	for _, child := range v.children {
		if child.parent == v {
			t.remove(s, child)
		}
	}
	t.draft.Commit(&v.background)
	t.draft.Commit(&v.content)
	v.lines.keep(&t.draft, 0, 0)
	v.show(nil)
	if v.front != nil {
		t.draft.Commit(&v.front.part)
	}
	if v.node != 0 {
		s.nodes[v.node].view = nil
	}
}

// show records which picture the view shows, so that a write to it finds the view.
func (v *view) show(p *picture) {
	if v.picture == p {
		return
	}
	if v.picture != nil {
		delete(v.picture.views, v)
	}
	if v.picture = p; p != nil {
		if p.views == nil {
			p.views = map[*view]struct{}{}
		}
		p.views[v] = struct{}{}
	}
}

// invalidate makes the next update visit v.
func (v *view) invalidate() {
	for ; v != nil; v = v.parent {
		v.stale = true
	}
}
