package layout

import (
	"math"
	"slices"

	"github.com/compositord/compositord/internal/bulk"
)

// family is what a node keeps once it has had more than a few children.
type family struct {
	children []Node
	lines    *keptLines // of a grid or a wrapping row, if it is large
}

// reusedList is the capacity up to which a free family keeps its list for the next node.
const reusedList = 16

func (t *Tree) childrenOf(n *node) []Node {
	if n.is(hasFamily) {
		return t.families[n.few[0]].children
	}
	return n.few[:n.count]
}

// familyOf returns the family of n, which it founds if need be. The pointer is
// valid until the next is founded.
func (t *Tree) familyOf(n *node) *family {
	if !n.is(hasFamily) {
		index := Node(len(t.families))
		if last := len(t.freeFamilies) - 1; last >= 0 {
			index, t.freeFamilies = t.freeFamilies[last], t.freeFamilies[:last]
		} else {
			t.families = bulk.Append(t.families, family{})
		}
		f := &t.families[index]
		f.children = append(slices.Grow(f.children, 2*len(n.few)), n.few[:n.count]...)
		n.few[0], n.flags = index, n.flags|hasFamily
	}
	return &t.families[n.few[0]]
}

func (t *Tree) freeFamily(n *node) {
	if !n.is(hasFamily) {
		return
	}
	f := t.familyOf(n)
	if *f = (family{children: f.children[:0]}); cap(f.children) > reusedList {
		f.children = nil
	}
	t.freeFamilies = append(t.freeFamilies, n.few[0])
}

// Append makes a detached node the last child of parent.
func (t *Tree) Append(parent, child Node) {
	p := t.live(parent)
	t.adopt(p, t.detached(child))
	count := int(p.count) + 1
	if !p.is(hasFamily) && count <= len(p.few) {
		p.few[p.count] = child
	} else {
		f := t.familyOf(p)
		f.children = bulk.Append(f.children, child)
	}
	t.childrenChanged(p, count)
}

// SetChildren gives parent a copy of children, each of which is detached or its
// child already. Those left out become detached.
func (t *Tree) SetChildren(parent Node, children []Node) {
	p := t.live(parent)
	old := t.childrenOf(p)
	// Only the places that differ are visited, so a swap touches two nodes.
	left := t.left[:0]
	for i, id := range old {
		if i >= len(children) || children[i] != id {
			t.at(id).parent = 0
			left = bulk.Append(left, id)
		}
	}
	t.left = left
	for i, id := range children {
		if i >= len(old) || old[i] != id {
			t.adopt(p, t.detached(id))
		}
	}
	if !p.is(hasFamily) && len(children) <= len(p.few) {
		copy(p.few[:], children)
	} else {
		f := t.familyOf(p)
		f.children = bulk.Extend(f.children[:0], children)
	}
	switch {
	case len(old) != len(children) || slices.ContainsFunc(left, func(n Node) bool { return t.at(n).parent == 0 }):
		t.childrenChanged(p, len(children))
	case len(left) > 0:
		p.revision++
		t.queue(p, shuffled)
	}
}

func (t *Tree) adopt(parent, child *node) {
	if parent.is(isLeaf) {
		panic(misuse{parent.id, "is a leaf, and cannot have children"})
	}
	for n := parent; ; n = t.at(n.parent) {
		if n == child {
			panic(misuse{child.id, "cannot be its own descendant"})
		}
		if n.parent == 0 || child.count == 0 {
			break
		}
	}
	child.parent = parent.id
}

// childrenChanged notes that p has other children, and how many.
func (t *Tree) childrenChanged(p *node, count int) {
	if p.count == 0 || count == 0 {
		p.flags |= reshaped // an empty box is asked nothing, so it has no answers to compare
	}
	p.count = uint8(min(count, math.MaxUint8))
	p.revision++
	t.queue(p, edited)
}
