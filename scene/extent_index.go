package scene

import (
	"slices"

	"github.com/compositord/compositord/layout"
)

// extentIndex is a tree of extents over a long list of children. An entry of
// level 0 sums up fanOut neighbouring children, and one of level 1 as many of
// those. Neighbours in a row, column or grid lie close together, so a search
// skips nearly everything. It is empty for a short list.
type extentIndex [][]extent

const fanOut = 16

// indexChildren builds a node's index anew.
func (s *Scene) indexChildren(nd *node, children []layout.Node) {
	if len(children) <= fanOut {
		if nd.extra != nil {
			nd.extra.index = nil
		}
		return
	}
	index, level := nd.more().index, 0
	for count := len(children); count > fanOut; level++ {
		count = (count + fanOut - 1) / fanOut
		if level == len(index) {
			index = append(index, nil)
		}
		index[level] = slices.Grow(index[level][:0], count)[:count]
		for i := range count {
			index[level][i] = index.sum(s, children, level, i)
		}
	}
	nd.extra.index = index[:level]
}

// below returns the range of the entries, or children, under entry i of a level.
func (x extentIndex) below(children []layout.Node, level, i int) (from, to int) {
	count := len(children)
	if level > 0 {
		count = len(x[level-1])
	}
	return i * fanOut, min((i+1)*fanOut, count)
}

func (x extentIndex) sum(s *Scene, children []layout.Node, level, i int) extent {
	sum := noExtent
	for j, end := x.below(children, level, i); j < end; j++ {
		if level == 0 {
			sum = sum.union(s.placed(children[j]))
		} else {
			sum = sum.union(x[level-1][j])
		}
	}
	return sum
}

// total returns the extent of all children.
func (x extentIndex) total(s *Scene, children []layout.Node) extent {
	return x.sum(s, children, len(x), 0)
}

// update takes in a change to the extent of child i.
func (x extentIndex) update(s *Scene, children []layout.Node, i int) {
	for level := range x {
		i /= fanOut
		x[level][i] = x.sum(s, children, level, i)
	}
}

// search appends, in order, the children whose ink touches area.
func (x extentIndex) search(found []layout.Node, s *Scene, children []layout.Node, area bounds) []layout.Node {
	return x.searchBelow(found, s, children, area, len(x), 0)
}

func (x extentIndex) searchBelow(found []layout.Node, s *Scene, children []layout.Node, area bounds, level, i int) []layout.Node {
	for j, end := x.below(children, level, i); j < end; j++ {
		if level == 0 {
			if ink := s.placed(children[j]).ink; !ink.empty() && ink.touches(area) {
				found = append(found, children[j])
			}
		} else if x[level-1][j].ink.touches(area) {
			found = x.searchBelow(found, s, children, area, level-1, j)
		}
	}
	return found
}
