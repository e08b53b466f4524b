package scene

import (
	"iter"

	"github.com/compositord/compositord/internal/bulk"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// node is what the scene knows of a node beyond its place in the layout tree.
type node struct {
	declared  *declared
	style     *computed // nil until the node is first attached
	name      string
	text      string
	paragraph *text.Paragraph
	extra     *extra // nil for most nodes
	view      *view  // nil unless the node can be seen

	extent   extent
	revision uint32 // of the layout that extent was found for
	index    uint32 // among its siblings
	// The dirty children of a node form a list.
	firstDirty, nextDirty layout.Node

	born   uint32 // tells the node from others that have had its place
	id     ipc.NodeID
	traits ipc.Traits
	state  style.State
	events ipc.EventMask
	kind   ipc.NodeKind
	flags  flags
}

type flags uint8

const (
	// dirty says that the node or one below it has changed.
	dirty flags = 1 << iota
	// affected says that it is not only below the node that something has changed.
	affected
	// scanChildren says that dirty children may be missing from the list.
	scanChildren
	// contentChanged says that the text, image or path has changed.
	contentChanged
	// attached says that the node has a new parent.
	attached
	// fresh marks a node that the commit in progress has made.
	fresh
	// journaled marks a node whose children the commit in progress has saved.
	journaled
	// claimed marks a node while a list of children is checked for repeats.
	claimed
)

// extra holds the parts that few nodes have.
type extra struct {
	spans      []span
	spanStyles []*style.Style
	picture    *picture
	path       path
	index      extentIndex

	semantics *ipc.Semantics // immutable

	chords   []ipc.Chord
	popup    *popup
	tooltip  ref
	list     ipc.List
	scroller *scroller
	field    *field
	motion   *animation
	slot     *slot
	// reported is the size that a listener last heard of.
	reported *geom.Size
}

// ref is a reference to a node that does not keep it alive. The zero value is none.
type ref struct {
	node layout.Node
	born uint32
}

func (s *Scene) ref(n layout.Node) ref {
	if n == 0 {
		return ref{}
	}
	return ref{n, s.nodes[n].born}
}

// deref returns the node, or 0 if it has been destroyed.
func (s *Scene) deref(r ref) layout.Node {
	if r.node == 0 || s.nodes[r.node].born != r.born {
		return 0
	}
	return r.node
}

// lineage yields n and then its ancestors.
func (s *Scene) lineage(n layout.Node) iter.Seq[layout.Node] {
	return func(yield func(layout.Node) bool) {
		for ; n != 0 && yield(n); n = s.tree.Parent(n) {
		}
	}
}

// isWithin reports whether n is ancestor or lies below it.
func (s *Scene) isWithin(n, ancestor layout.Node) bool {
	for up := range s.lineage(n) {
		if up == ancestor {
			return true
		}
	}
	return false
}

type span struct {
	start, end uint32
	declared   *declared
}

type path struct {
	shape     *glyphatlas.Shape
	view      geom.ViewBox
	low, high geom.Vec
	points    int
}

func (n *node) more() *extra {
	if n.extra == nil {
		n.extra = new(extra)
	}
	return n.extra
}

var noExtra extra

// peek returns the extra parts for reading, without giving the node any.
func (n *node) peek() *extra {
	if n.extra == nil {
		return &noExtra
	}
	return n.extra
}

func (n *node) holdsChildren() bool {
	return n.kind == ipc.KindBox || n.kind == ipc.KindList || n.kind == ipc.KindSlot
}

// touch notes that a node has changed, for the next settle.
func (s *Scene) touch(n layout.Node, what flags) {
	nd := s.nodes[n]
	if nd.flags |= what; nd.flags&fresh == 0 || what&attached != 0 {
		s.touched = bulk.Append(s.touched, n)
	}
}
