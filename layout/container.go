package layout

import (
	"cmp"
	"slices"

	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// container is a node while it works out one answer. Its algorithms measure
// positions in the content box, from the top and from the side where lines start.
type container struct {
	*Tree
	node *node
	question
	placing bool

	size   [2]dim // of the content box, once it is known
	origin [2]dim // of the content box in the border box, when placing
}

// block returns the content box as a containing block: auto where it is indefinite.
func (c *container) block() [2]dim {
	if c.ask <= askMaxWidth {
		return [2]dim{auto, dim(c.height)}
	}
	return [2]dim{dim(c.width), dim(c.height)}
}

// children returns the children in the order of layout. Pass them to release after use.
func (c *container) children() []Node {
	children := c.childrenOf(c.node)
	if !c.node.is(reordered) {
		return children
	}
	sorted := c.ordered.take(len(children))
	copy(sorted, children)
	t := c.Tree
	slices.SortStableFunc(sorted, func(a, b Node) int { return cmp.Compare(t.at(a).style.order, t.at(b).style.order) })
	return sorted
}

func (c *container) release(children []Node) {
	if c.node.is(reordered) {
		c.ordered.give(children)
	}
}

// mirrored reports whether an axis starts at the right.
func (c *container) mirrored(a axis) bool { return a == horizontal && c.node.style.rtl }

// startSide returns the index in a pair of sides at which an axis starts.
func (c *container) startSide(a axis) int { return index(c.mirrored(a)) }

// findOrigin prepares for placing.
func (c *container) findOrigin() {
	s := c.node.style
	for a := range c.origin {
		c.origin[a] = s.border[a][0] + s.padding[a][0].of(dim(c.node.basis))
	}
	if s.gutterLeads() {
		inside := dim(c.node.box.W) - s.resolveEdges(dim(c.node.basis)).frame[horizontal]
		c.origin[horizontal] += clamp(inside, 0, c.gutter)
	}
}

// place puts a child's border box at a position in the content box.
func (c *container) place(b *box, at, size [2]dim) {
	if b.shifted && !b.absolute {
		at[horizontal] += c.relativeShift(b, horizontal)
		at[vertical] += c.relativeShift(b, vertical)
	}
	if c.node.style.rtl {
		at[horizontal] = c.size[horizontal] - at[horizontal] - size[horizontal]
	}
	r := geom.Rect{X: (at[0] + c.origin[0]).unit(), Y: (at[1] + c.origin[1]).unit(), W: size[0].unit(), H: size[1].unit()}
	c.put(c.node, b.node, r, b.space, b.block[horizontal])
}

// relativeShift returns how far its insets move a box that is in the flow.
func (c *container) relativeShift(b *box, a axis) dim {
	start, basis := c.startSide(a), b.block[a]
	if l := b.inset[a][start]; l.resolves(basis) {
		return l.of(basis)
	}
	return -b.inset[a][1-start].of(basis)
}

// absoluteChildren yields the children that are displayed but not in the flow.
func (c *container) absoluteChildren(yield func(*node) bool) {
	if !c.node.is(hasOutOfFlow) {
		return
	}
	for _, id := range c.childrenOf(c.node) {
		child := c.at(id)
		if s := child.style; s.absolute && s.display != style.DisplayNone && !yield(child) {
			return
		}
	}
}

// put gives n its box in parent, and places its children in a space. basis is the
// width of its containing block.
func (t *Tree) put(parent, n *node, r geom.Rect, s space, basis dim) {
	before := n.revision
	if n.style.looseOrigin || n.basis != 0 {
		t.moveOrigin(n, basis, r.W)
	}
	if r.W != n.box.W || r.H != n.box.H {
		n.revision++
	}
	if parent != nil && (n.revision != before || r.X != n.box.X || r.Y != n.box.Y) {
		parent.revision++
	}
	n.box = r
	n.flags &^= isHidden
	switch {
	case n.count == 0:
	case n.flags&(knowsPlaced|displaced) == knowsPlaced && n.placed.space == s:
		n.placed.asked = t.pass
	default:
		t.placeChildren(n, question{s, askNothing})
	}
}

// moveOrigin records what the percentages in the edges of n refer to, and has its
// children placed again if its content box may start elsewhere.
func (t *Tree) moveOrigin(n *node, basis dim, width geom.Unit) {
	s := n.style
	if !s.percentEdges {
		basis = 0
	}
	repadded := resolveSides(&s.padding, basis) != resolveSides(&s.padding, dim(n.basis))
	n.basis = max(basis, 0).unit()
	if repadded {
		n.revision++
	}
	if repadded || s.gutterLeads() && width != n.box.W {
		n.flags |= displaced
	}
}
