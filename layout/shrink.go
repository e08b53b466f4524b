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

	t.pages = slices.Clone(t.pages[:min(int(t.last>>pageBits)+1, len(t.pages))])
	for i, page := range t.pages {
		vacant := true
		for j := range page {
			// A copy lets go of the slab that a short list was cut from, or a long list's spare room.
			if n := &page[j]; n.style != nil {
				vacant, n.children = false, slices.Clone(n.children)
			} else if n.children != nil {
				n.children = nil
			}
		}
		if vacant {
			t.pages[i] = &vacantPage
		}
	}
	t.left, t.slab, t.scratch = nil, nil, scratch{}
}

// vacantPage stands in for every page whose nodes are all free. It is never written.
var vacantPage [pageSize]node
