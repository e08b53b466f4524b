package scene

import "slices"

// Weight estimates the bytes that the scene's nodes, images and frame now need.
func (s *Scene) Weight() int { return slotBytes*s.count + s.account.nodes + s.textureBytes() }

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
