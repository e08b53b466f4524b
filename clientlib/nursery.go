package clientlib

// nursery makes nodes and short lists of children a block at a time, since a large
// tree is otherwise mostly the cost of allocating.
//
// A block lives as long as any part of it, so a part that is finished with must be
// cleared. It then holds nothing else alive.
type nursery struct {
	nodes []node
	links []*node
}

// With the allocator's header, blocks of these lengths fill 4 KiB and 1 KiB.
const (
	nodesPerBlock = 31
	linksPerBlock = 127
	// longList is the length from which a list has its own memory.
	longList = 16
)

func (n *nursery) node(f form) *node {
	if f == formEditor { // which keeps its text when it is removed
		return new(node)
	}
	if len(n.nodes) == 0 {
		n.nodes = make([]node, nodesPerBlock)
	}
	made := &n.nodes[0]
	n.nodes = n.nodes[1:]
	return made
}

// list returns an empty list with room for some children.
func (n *nursery) list(room int) []*node {
	if room >= longList {
		return make([]*node, 0, room)
	}
	if len(n.links) < room {
		n.links = make([]*node, linksPerBlock)
	}
	made := n.links[:0:room]
	n.links = n.links[room:]
	return made
}
