package scene

import (
	"image"
	"unsafe"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
)

// MaxAnimators is how many of the nodes that keep frames coming a [Frame] names.
const MaxAnimators = 16

func (s *Scene) culprit(n layout.Node, why string) ipc.Culprit {
	return ipc.Culprit{Node: s.nodes[n].id, ID: s.nodes[n].name, Why: why}
}

// Boxes calls visit with the border box of each node in the last update's
// display list, and the part of that which no clip hides, in the window.
func (s *Scene) Boxes(visit func(box, visible image.Rectangle)) { s.views.top.boxesBelow(visit) }

func (v *view) boxesBelow(visit func(box, visible image.Rectangle)) {
	for _, child := range v.children {
		box := child.shape.Rect.Bounds()
		visit(child.own().Bounds(box), child.own().ToWindow(box))
		child.boxesBelow(visit)
	}
}

// Census adds up a scene's memory a little at a time, so that no frame waits
// long for it. It leaves out the atlas and the frame. The zero value is ready.
type Census struct {
	Bytes, GPUBytes uint64
	next            int
}

// Step counts some more of s, and reports whether it has counted all.
func (c *Census) Step(s *Scene) (done bool) {
	const (
		nodesAtOnce     = 1024
		layoutNodeBytes = 112
	)
	bytes := 0
	for end := min(c.next+nodesAtOnce, len(s.nodes)); c.next < end; c.next++ {
		bytes += s.nodes[c.next].bytes()
	}
	if done = c.next >= len(s.nodes); done {
		p := &s.views.draft.Primitives
		bytes += s.count*layoutNodeBytes + bytesOf(p.Shapes.All()) + bytesOf(p.Sprites.All()) + bytesOf(p.Stops.All())
		for picture := range s.images.live {
			if picture.bitmap != nil {
				held, mirrored := picture.bitmap.Bytes()
				bytes, c.GPUBytes = bytes+held, c.GPUBytes+uint64(mirrored)
			}
		}
	}
	c.Bytes += uint64(bytes)
	return done
}

func bytesOf[T any](values []T) int { return cap(values) * int(unsafe.Sizeof(*new(T))) }

func (n *node) bytes() int {
	bytes := int(unsafe.Sizeof(*n)) + len(n.name) + len(n.text)
	if n.paragraph != nil {
		bytes += n.paragraph.Bytes()
	}
	if n.view != nil {
		bytes += int(unsafe.Sizeof(*n.view))
	}
	if n.extra != nil {
		bytes += int(unsafe.Sizeof(*n.extra)) + bytesOf(n.extra.spans)
	}
	return bytes
}
