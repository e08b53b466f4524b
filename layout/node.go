package layout

import (
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// node is all that the tree keeps for a [Node]. Building a tree costs little more
// than the memory that it touches, so every byte here counts.
type node struct {
	style    *Style // nil while the node is free
	box      geom.Rect
	flags    flags
	levels   uint16 // of the subtree, this node included
	count    uint8  // of its children, up to the most that it can hold
	revision uint32
	basis    geom.Unit // what the percentages of its margins and padding refer to

	placed placed
	// widths holds the min-content and max-content widths, unless they depend on the height.
	widths [2]geom.Unit
	pass   uint32 // the last one in which the node did any work
	line   int32  // that it is on, if its parent keeps lines

	id, parent Node
	// firstQueued and nextQueued link the children that have an edit at or below
	// them, so that finding one among many is no search.
	firstQueued, nextQueued Node
	// few holds the children, or with hasFamily, the index of the family that does.
	few [3]Node
}

// placed is the answer under which a node's children were last placed. A leaf keeps
// its unwrapped height here, and the least width for which that height was given.
type placed struct {
	space
	content geom.Unit // the height of the content, with placedForHeight
	asked   uint32    // the last pass in which it was
	next    uint32    // the head of the list of other answers
}

type flags uint32

// What a node is.
const (
	isLeaf flags = 1 << iota
	isReplaced
	isField
	hasFamily // it has had more children than it can hold itself
	isHidden  // its box and those below are zero, and it remembers nothing

	// Traits, which summarise the styles at and below it.

	widthNeedsHeight // the content's width may depend on the box's height
	heightIsBasis    // the content may depend on whether that height is definite
	reordered        // a child has an order
	relativeBasis    // an item's flex basis depends on the main size
	intricate        // an item needs more than a plain row does for it
	unstackable      // an item needs more than a stack does for it
	mayGrow          // an item would, in a column
	mayShrink
	hasOutOfFlow // a child is absolute or not displayed

	// What is pending.

	queued   // there is an edit at or below it
	edited   // its own content, children or style changed
	shuffled // its children changed places, and no more
	narrowed // its widest item has become narrower
	reshaped // its container must lay out again, whatever the node answers

	// What it remembers; see memo.go.

	knowsMinWidth
	knowsMaxWidth
	knowsPlaced
	placedForHeight // that question was askHeight, and not askNothing
	displaced       // its content box has moved since the children were placed
	swept           // in this pass, it has dropped the answers that were not asked for
	renewed         // all of its answers were worked out in this pass
	unsure          // an answer of its own may rest on one that a child has dropped

	inheritedTraits = widthNeedsHeight | heightIsBasis
	traits          = inheritedTraits | reordered | relativeBasis | intricate | unstackable | mayGrow | mayShrink | hasOutOfFlow
)

func (n *node) is(f flags) bool { return n.flags&f != 0 }

// isEmpty reports whether n has no content, and so nothing to work out.
func (n *node) isEmpty() bool {
	return n.count == 0 && !n.is(isLeaf) && n.style.display != style.DisplayGrid
}

// Nodes live in pages, so that growing the tree copies and moves none. A page
// fills its memory from the allocator exactly.
const (
	pageBits = 9
	pageSize = 1 << pageBits
)

func (t *Tree) at(n Node) *node { return &t.pages[n>>pageBits][n%pageSize] }

// stack lends scratch slices to the nested containers of a pass.
type stack[T any] struct {
	buffer []T
	top    int
}

// take lends n values, which are not zeroed. Slices that are still on loan stay
// valid when the buffer is replaced.
func (s *stack[T]) take(n int) []T {
	s.top += n
	if s.top > len(s.buffer) {
		s.buffer = make([]T, s.top+s.top/4)
	}
	return s.buffer[s.top-n : s.top : s.top]
}

// give takes back the latest loan.
func (s *stack[T]) give(loan []T) { s.top -= cap(loan) }
