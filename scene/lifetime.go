package scene

import (
	"slices"

	"github.com/compositord/compositord/internal/bulk"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/scene/editor"
)

// maxSlab is how many nodes are allocated at once. One array of millions would
// overrun the collector's goal as it grew, which stops every client until the collection ends.
const maxSlab = 512

func (s *Scene) cutNode() *node {
	if len(s.slab) == 0 {
		s.slab = make([]node, min(max(s.cut/4, 8), maxSlab))
	}
	nd := &s.slab[0]
	s.slab, s.cut = s.slab[1:], s.cut+1
	return nd
}

// newNode returns a detached node.
func (s *Scene) newNode(id ipc.NodeID, kind ipc.NodeKind, declared *declared) layout.Node {
	var n layout.Node
	switch kind {
	case ipc.KindText:
		n = s.tree.NewLeaf(s.styles.root.layout)
	case ipc.KindEditor:
		n = s.tree.NewField(s.styles.root.layout)
	case ipc.KindImage, ipc.KindPath:
		n = s.tree.NewReplaced(s.styles.root.layout)
	default:
		n = s.tree.NewBox(s.styles.root.layout)
	}
	for int(n) >= len(s.nodes) {
		s.nodes = bulk.Append(s.nodes, &s.vacant)
	}
	if s.nodes[n] == &s.vacant {
		s.nodes[n] = s.cutNode()
	}
	s.count++
	s.births++
	*s.nodes[n] = node{declared: declared, born: s.births, id: id, kind: kind, flags: contentChanged}
	switch kind {
	case ipc.KindEditor:
		s.nodes[n].more().field = &field{Editor: editor.New(s.shaper, int(s.options.Limits.TextBytes))}
	case ipc.KindSlot:
		s.nodes[n].more().slot = new(slot)
	case ipc.KindList:
		s.nodes[n].more().list.RowHeight = geom.Px
	default:
	}
	s.account.nodes += s.nodes[n].weight()
	return n
}

// destroy frees a detached node and all below it, however deep.
func (s *Scene) destroy(top layout.Node) {
	for stack := []layout.Node{top}; len(stack) > 0; {
		n := stack[len(stack)-1]
		stack = bulk.Extend(stack[:len(stack)-1], s.tree.Children(n))
		nd := s.nodes[n]
		if s.names.nodes.get(nd.id) == n {
			s.names.nodes.set(nd.id, 0)
		}
		if nd.view != nil {
			nd.view.node = 0
		}
		if nd.extra != nil {
			s.images.unref(nd.extra.picture)
			delete(s.motion.nodes, n)
			delete(s.motion.reflowing, n)
			delete(s.globalChords, n)
		}
		s.account.nodes -= nd.weight()
		*nd = node{}
		s.count--
	}
	s.tree.Free(top)
}

// Shrink gives back the memory of nodes that have gone, if those are most of the
// ones that it has memory for. It changes nothing else.
func (s *Scene) Shrink() {
	if s.count > s.cut/2 {
		return
	}
	s.tree.Shrink()
	s.slab, s.cut = nil, 0
	for n, old := range s.nodes {
		if s.nodes[n] = &s.vacant; old.id != 0 {
			s.nodes[n] = s.cutNode()
			*s.nodes[n] = *old
		}
	}
	s.names.nodes.shrink()
	s.touched, s.arrivals = slices.Clone(s.touched), slices.Clone(s.arrivals)
	s.balance()
}
