package scene

import (
	"cmp"
	"image"
	"time"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene/draft"
)

// view is a visible node's part of the display list. It shows the node as of
// the last update, and so may outlive it.
type view struct {
	display.Item
	node layout.Node // 0 once that is destroyed, or the view is
	// stale says that the node must be drawn again.
	stale bool
	// whole says that the view would be the same in any sight.
	whole bool
	// scrolls says that the view is the port of what lies in it.
	scrolls bool
	// awaiting holds the children that are stale or await others. Each of them is awaited.
	awaited  bool
	awaiting []*view

	// What the view was built for.
	place placement
	sight sight

	name     string // of the node, to say what has gone
	parent   *view
	children []*view // in the order of the tree
	stacking stacking

	transform, clip *display.Layer
	background      draft.Part
	content         draft.Part // an image, a path or a list's placeholders
	blocks          strip[textLines]
	picture         *picture
	front           *front

	// What the pointer finds here.
	id            ipc.NodeID
	events        ipc.EventMask
	disabled      bool
	style         *computed
	shape         display.RoundRect // in own()
	grid          draft.Grid
	size          geom.Size
	contentCorner geom.Point
}

// placement is everything outside a node that decides its primitives.
type placement struct {
	grid  draft.Grid // whose origin is the node's corner
	layer *display.Layer
	theme uint32
}

// sight is how a node is seen. It changes as something scrolls, and changes no primitive.
type sight struct {
	// cull is the part of the layer that can be seen.
	cull image.Rectangle
	// port is the viewport of the nearest scroller, or the window.
	port image.Rectangle
	// shift moves a sticky node.
	shift image.Point
}

func (s sight) through(layer *display.Layer) sight {
	if layer == nil {
		return sight{cull: s.cull, port: s.port}
	}
	unclipped := *layer
	unclipped.Clipped = false
	return sight{cull: layer.FromParent(s.cull), port: unclipped.FromParent(s.port)}
}

// front is what a node draws over its children: a caret, scrollbars and an outline.
type front struct {
	display.Item
	part draft.Part
}

// inside returns the sight of the node's content.
func (v *view) inside() sight {
	seen := v.sight.through(v.transform).through(v.clip)
	if v.scrolls {
		seen.port = v.clip.Clip.Rect.Bounds().Sub(v.clip.Offset)
	}
	return seen
}

// own returns the layer in which the node's own box is drawn.
func (v *view) own() *display.Layer { return cmp.Or(v.transform, v.Layer) }

// inner returns the layer of the node's content.
func (v *view) inner() *display.Layer { return cmp.Or(v.clip, v.own()) }

// viewTree holds the views, and the display list that they form.
type viewTree struct {
	draft draft.Draft
	// top has no node. Its children are the root and then the popups.
	top view
	// serial and time are those of what the views show.
	serial ipc.Serial
	time   time.Time
	// theme changes whenever a theme colour may have.
	theme   uint32
	retheme bool
	// watched holds the views whose nodes scroll or move by themselves.
	watched map[*view]struct{}

	// orphans have lost their parents in this update, and may yet find others.
	orphans  []*view
	scrolled []scrolled
	found    []layout.Node // a stack of search results

	animators [MaxAnimators]ipc.Culprit // of the last frame
}

// scrolled is a layer whose content has moved in this update.
type scrolled struct {
	view *view
	by   image.Point
}

func (t *viewTree) init(atlas *glyphatlas.Atlas) {
	t.draft.Atlas, t.watched, t.top.Reach = atlas, map[*view]struct{}{}, display.Everywhere
	t.draft.List = display.List{Root: &t.top.Item, Background: display.Color{R: 0xff, G: 0xff, B: 0xff, A: 0xff}}
}

// disown makes orphans of a view's children.
func (t *viewTree) disown(v *view) {
	for _, child := range v.children {
		if child.parent == v {
			child.parent = nil
			t.orphans = append(t.orphans, child)
		}
	}
	v.children, v.awaiting = emptied(v.children), emptied(v.awaiting)
}

func (v *view) adopt(child *view) {
	child.parent, v.children = v, append(v.children, child)
	v.whole = v.whole && child.whole
}

// shown reports whether a view hangs from the top, as far as this update has come.
func (t *viewTree) shown(v *view) bool {
	for v != nil && v != &t.top {
		v = v.parent
	}
	return v != nil
}

// sweep removes the views that are no longer in the tree.
func (t *viewTree) sweep(s *Scene) {
	for _, v := range t.orphans {
		if v.parent == nil {
			t.remove(s, v)
		}
	}
	t.orphans = emptied(t.orphans)
}

func (t *viewTree) remove(s *Scene, v *view) {
	for _, child := range v.children {
		if child.parent == v {
			t.remove(s, child)
		}
	}
	t.draft.Ledger.Author = ipc.Culprit{Node: v.id, ID: v.name, Why: "removed"}
	t.draft.Commit(&v.background)
	t.draft.Commit(&v.content)
	v.keepBlocks(&t.draft, 0, 0)
	v.show(nil)
	if v.front != nil {
		t.draft.Commit(&v.front.part)
	}
	delete(t.watched, v)
	if v.node != 0 {
		s.nodes[v.node].view = nil
		s.access.note(v.node, false)
	}
	v.node, v.parent, v.children, v.awaiting, v.events = 0, nil, nil, nil, 0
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

// invalidate makes the next update draw v again. v may be nil.
func (v *view) invalidate() {
	if v == nil {
		return
	}
	for v.stale = true; v.parent != nil && !v.awaited; v = v.parent {
		v.awaited, v.parent.awaiting = true, append(v.parent.awaiting, v)
	}
}

// invalidateBelow makes the next update visit v and all below it.
func (v *view) invalidateBelow() {
	if v != nil {
		v.invalidate()
		for _, child := range v.children {
			child.invalidateBelow()
		}
	}
}

// emptied returns s with no elements, and with nothing left in its room for the collector to keep.
func emptied[T any](s []T) []T {
	clear(s)
	return s[:0]
}
