package layout

import (
	"fmt"
	"slices"

	"github.com/compositord/compositord/internal/bulk"

	"github.com/compositord/compositord/layout/geom"
)

// Node names a node of one [Tree]. 0 is none. The numbers are small and dense,
// and are used again after [Tree.Free], so callers can index slices by them.
type Node uint32

// Measurer sizes the content of leaves.
type Measurer interface {
	// Measure sets a leaf's content in the given content width. [geom.Max] asks
	// for its max-content size, and 0 for its min-content size. Unless the leaf
	// is a field, any width that the max-content size fits in must give that size.
	// The result may change only with [Tree.Invalidate], and Measure must not change the tree.
	Measure(leaf Node, width geom.Unit) Metrics
}

// Metrics is the room that a leaf's content takes at some width.
type Metrics struct {
	Size                   geom.Size // W is the widest line
	Baseline, LastBaseline geom.Unit // from the top of the content
}

// Options configures a [Tree].
type Options struct {
	// Measurer is needed if the tree has leaves.
	Measurer Measurer
	// ScrollbarGutter is the room that overflow: scroll takes for a scrollbar.
	ScrollbarGutter geom.Unit
}

// Tree holds any number of roots, the nodes below them, and their layout. It is
// not safe for concurrent use. As with an index out of range, a call that would
// corrupt the tree, such as giving a node two parents, panics.
type Tree struct {
	measurer Measurer
	gutter   dim

	pages []*[pageSize]node
	last  Node   // the highest in use so far
	free  []Node // to be used again
	left  []Node // scratch for SetChildren

	families     []family
	freeFamilies []Node // indices of those to be used again

	answers    []answer // the lists that hang from nodes; index 0 is none
	freeAnswer uint32

	pass    uint32
	laidOut uint64
	err     *LimitError // the first of this pass
	failed  []Node      // the grids that this pass could not lay out
	excess  int         // the tracks that this pass has counted against excessAllowed
	// general turns the short paths off, for the tests that hold them to account.
	general bool

	scratch
}

// scratch is the memory that a pass works in.
type scratch struct {
	flexItems stack[flexItem]
	flexLines stack[flexLine]
	gridItems stack[gridItem]
	spanning  stack[spanningItem]
	tracks    stack[track]
	shares    stack[share]
	placer    placer
	ordered   stack[Node]
}

// NewTree returns a tree without nodes.
func NewTree(o Options) *Tree {
	return &Tree{measurer: o.Measurer, gutter: dim(max(o.ScrollbarGutter, 0)), pages: []*[pageSize]node{&vacantPage}, answers: make([]answer, 1)}
}

// NewBox returns a detached container.
func (t *Tree) NewBox(s *Style) Node { return t.newNode(s, 0) }

// NewLeaf returns a detached node whose content the [Measurer] sizes.
func (t *Tree) NewLeaf(s *Style) Node { return t.newNode(s, isLeaf) }

// NewReplaced returns a detached leaf whose content scales, as an image's does.
// The [Measurer] gives its natural size, and the style its aspect ratio. Unlike
// text, its content never stops it from following that ratio.
func (t *Tree) NewReplaced(s *Style) Node { return t.newNode(s, isLeaf|isReplaced) }

// NewField returns a detached leaf whose max-content width is only the width that
// it prefers, as a text area's is. Its height may go on changing beyond that width.
func (t *Tree) NewField(s *Style) Node { return t.newNode(s, isLeaf|isField) }

func (t *Tree) newNode(s *Style, kind flags) Node {
	if kind != 0 && t.measurer == nil {
		panic("layout: a tree with leaves needs Options.Measurer")
	}
	var id Node
	if last := len(t.free) - 1; last >= 0 {
		id, t.free = t.free[last], t.free[:last]
	} else {
		t.last++
		id = t.last
		if int(id>>pageBits) == len(t.pages) {
			t.pages = append(t.pages, &vacantPage)
		}
	}
	if page := &t.pages[id>>pageBits]; *page == &vacantPage {
		*page = new([pageSize]node)
	}
	n := t.at(id)
	n.id, n.style, n.flags = id, s, kind|queued|edited|reshaped
	return id
}

// live returns the node that a caller names.
func (t *Tree) live(id Node) *node {
	if id > t.last || t.at(id).style == nil {
		panic(misuse{id, "does not exist"})
	}
	return t.at(id)
}

// misuse is what the tree panics with.
type misuse struct {
	node    Node
	problem string
}

func (m misuse) Error() string { return fmt.Sprintf("layout: node %d %s", m.node, m.problem) }

func (t *Tree) detached(id Node) *node {
	n := t.live(id)
	if n.parent != 0 {
		panic(misuse{id, "has a parent"})
	}
	return n
}

// Free releases a detached node and all below it.
func (t *Tree) Free(n Node) {
	t.detached(n)
	next := len(t.free)
	t.free = append(t.free, n)
	for ; next < len(t.free); next++ {
		dead := t.at(t.free[next])
		t.free = bulk.Extend(t.free, t.childrenOf(dead))
		t.forget(dead)
		t.freeFamily(dead)
		*dead = node{revision: dead.revision + 1}
	}
}

// SetStyle gives n another style.
func (t *Tree) SetStyle(n Node, s *Style) {
	changed := t.live(n)
	old := changed.style
	if old == s {
		return
	}
	if old.outer != s.outer || old.wrapsColumns() != s.wrapsColumns() {
		changed.flags |= reshaped
	}
	if old.padding != s.padding || old.border != s.border {
		changed.revision++
	}
	changed.style = s
	t.queue(changed, edited)
}

// Invalidate says that the content of a leaf has changed.
func (t *Tree) Invalidate(leaf Node) { t.queue(t.live(leaf), edited) }

// queue marks n with what is pending, and queues it and each ancestor with its parent.
func (t *Tree) queue(n *node, pending flags) {
	n.flags |= pending
	for !n.is(queued) {
		n.flags |= queued
		if n.parent == 0 {
			return
		}
		p := t.at(n.parent)
		n.nextQueued, p.firstQueued = p.firstQueued, n.id
		n = p
	}
}

// Children returns the children of n in document order. The slice is read-only,
// and valid until the tree next changes.
func (t *Tree) Children(n Node) []Node { return slices.Clip(t.childrenOf(t.live(n))) }

// Parent returns the parent of n, or 0 if it is detached.
func (t *Tree) Parent(n Node) Node { return t.live(n).parent }

// Box returns the border box of n, measured from its parent's border box. It is
// zero at and below a node with display: none.
func (t *Tree) Box(n Node) geom.Rect { return t.live(n).box }

// Border returns the widths of the borders of n.
func (t *Tree) Border(n Node) geom.Sides[geom.Unit] { return exportSides(t.live(n).style.border) }

// Padding returns the padding of n, without any scrollbar gutter.
func (t *Tree) Padding(n Node) geom.Sides[geom.Unit] {
	of := t.live(n)
	return exportSides(resolveSides(&of.style.padding, dim(of.basis)))
}

// Margin returns the margins of n. An auto margin counts as 0.
func (t *Tree) Margin(n Node) geom.Sides[geom.Unit] {
	of := t.live(n)
	return exportSides(resolveSides(&of.style.margin, dim(of.basis)))
}

// Revision lets a caller find what a layout changed without visiting the whole
// tree: descend along the paths to your own edits, and into the children of any
// node whose revision differs.
//
// It changes when the node's size, padding or border does, or the box of any
// child, and when a child's revision changes for a reason outside that child's
// subtree. It stays for a node that only moved, and above the point where an
// edit stopped.
func (t *Tree) Revision(n Node) uint32 { return t.live(n).revision }

// NodesLaidOut counts the nodes whose layout or measurement really ran, each
// once for a call of [Tree.Layout].
func (t *Tree) NodesLaidOut() uint64 { return t.laidOut }
