package layout

import "slices"

// Shrink gives back the memory that the tree has kept for nodes that are now free.
// It takes time in proportion to the most nodes that there have been, so call it
// after a large subtree has gone for good. No node changes, but the revisions of
// later ones may start again from 0.
func (t *Tree) Shrink() {
	slices.Sort(t.free)
	for len(t.free) > 0 && t.free[len(t.free)-1] == t.last {
		t.free, t.last = t.free[:len(t.free)-1], t.last-1
	}
	t.free = slices.Clone(t.free)
	slices.Reverse(t.free) // the lowest are used first, so that the rest can go next time

	t.pages = slices.Clone(t.pages[:t.last>>pageBits+1])
	var families []family
	for i, page := range t.pages {
		vacant := true
		for j := range page {
			n := &page[j]
			if vacant = vacant && n.style == nil; n.is(hasFamily) {
				// This leaves out the list's spare room, and lines that may be from when it was longer.
				f := family{children: slices.Clone(t.childrenOf(n))}
				n.few[0], families = Node(len(families)), append(families, f)
			}
		}
		if vacant {
			t.pages[i] = &vacantPage
		}
	}
	t.families, t.freeFamilies, t.left, t.scratch = families, nil, nil, scratch{}
}

// vacantPage stands in for every page whose nodes are all free. It is never written.
var vacantPage [pageSize]node
