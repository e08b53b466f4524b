package layout

import (
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// Constraint is the room that a root is given along one axis. The zero value is
// [MaxContent].
type Constraint struct {
	kind constraintKind
	size dim
}

type constraintKind uint8

const (
	maxContent constraintKind = iota
	minContent
	atMost
	exactly
)

// Under these constraints, a root whose style gives no size takes that of its content.
var (
	MinContent = Constraint{kind: minContent}
	MaxContent = Constraint{kind: maxContent}
)

// Exactly forces the size of the root's border box, whatever its style.
func Exactly(size geom.Unit) Constraint { return Constraint{exactly, clamp(dim(size), 0, unbounded)} }

// AtMost lets the root's style and content decide its size, up to a limit, which
// is also what its percentages refer to.
func AtMost(size geom.Unit) Constraint { return Constraint{atMost, clamp(dim(size), 0, unbounded)} }

func (c Constraint) basis() dim {
	if c.kind < atMost {
		return auto
	}
	return c.size
}

// Layout brings the boxes at and below root, a detached node, up to date. The
// root's box is at the origin. An error is a [*LimitError]; the boxes are then
// unspecified until the cause is removed and Layout is called again.
func (t *Tree) Layout(root Node, width, height Constraint) error {
	n := t.detached(root)
	t.pass++
	t.err, t.failed, t.excess = nil, t.failed[:0], 0
	if n.is(queued) {
		t.settle(n, 1, false)
	}
	if t.err == nil && n.style.display != style.DisplayNone {
		t.placeRoot(n, width, height)
	}
	if t.err == nil {
		return nil
	}
	for _, failed := range t.failed {
		t.queue(t.at(failed), edited) // so that the next pass meets the fault again
	}
	return t.err
}

func (t *Tree) placeRoot(n *node, width, height Constraint) {
	var b box
	t.open(&b, n, width.basis(), height.basis())
	if height.kind == exactly {
		b.imposed = height.size
	}
	var w dim
	switch width.kind {
	case exactly:
		w = width.size
	case atMost:
		w = min(t.usedWidth(&b), width.size)
	case minContent:
		w = t.contribution(&b, askMinWidth)
	case maxContent:
		w = t.contribution(&b, askMaxWidth)
	}
	if height.kind == exactly || t.usedHeight(&b, w, true) > height.size && height.kind == atMost {
		b.impose(w, height.size, true)
	}
	t.put(nil, n, geom.Rect{W: w.unit(), H: b.height.unit()}, b.space, b.block[horizontal])
}

// fail records that n is past a limit.
func (t *Tree) fail(n *node, err *LimitError) {
	if t.err == nil {
		t.err = err.at(n.id)
	}
}
