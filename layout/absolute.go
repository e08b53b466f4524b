package layout

import "github.com/compositord/compositord/layout/style"

// This file places absolute boxes, after CSS Positioned Layout Level 3, §4.

// span is a stretch of an axis, in the coordinates of a [container].
type span struct{ start, end dim }

func (s span) size() dim { return s.end - s.start }

// anchor is where an absolute box goes along one axis.
type anchor struct {
	block span // the containing block
	// Without insets, the box sits at an edge of its static position.
	static span
	edge   edge
	safe   bool
}

// paddingBox returns the extent of the padding box along an axis.
func (c *container) paddingBox(a axis) span {
	padding, basis, start := &c.node.style.padding[a], dim(c.node.basis), c.startSide(a)
	return span{-padding[start].of(basis), c.size[a] + padding[1-start].of(basis)}
}

// placeAbsolute sizes and places an absolute child.
func (c *container) placeAbsolute(child *node, anchors [2]anchor) {
	var b box
	c.open(&b, child, max(anchors[horizontal].block.size(), 0), max(anchors[vertical].block.size(), 0))
	var rooms [2]span
	for a := horizontal; a <= vertical; a++ {
		rooms[a] = c.insetBlock(&b, a, &anchors[a])
		b.room[a] = max(rooms[a].size(), 0)
		if b.pinned(a) {
			b.stretch[a] = stretchingOf(&b, b.alignSelf[a])
		}
	}
	var at, size [2]dim
	size[horizontal] = c.usedWidth(&b)
	size[vertical] = c.usedHeight(&b, size[horizontal], true)
	for a := horizontal; a <= vertical; a++ {
		at[a] = c.absoluteOffset(&b, a, &anchors[a], rooms[a], size[a])
	}
	c.place(&b, at, size)
}

// pinned reports whether the box has both insets along an axis.
func (b *box) pinned(a axis) bool {
	return b.inset[a][0].resolves(0) && b.inset[a][1].resolves(0)
}

// insetBlock returns the inset-modified containing block (§3.5.1).
func (c *container) insetBlock(b *box, a axis, at *anchor) span {
	side := c.startSide(a)
	start, end := b.inset[a][side], b.inset[a][1-side]
	room := span{at.block.start + start.of(b.block[a]), at.block.end - end.of(b.block[a])}
	switch {
	case b.pinned(a):
		room.end = max(room.end, room.start)
	case start.resolves(0) || end.resolves(0):
	case at.edge == atStart:
		room.start = at.static.start
	case at.edge == atEnd:
		room.end = at.static.end
	default:
		middle := at.static.start + at.static.size()/2
		half := min(middle-room.start, room.end-middle)
		room = span{middle - half, middle + half}
	}
	return room
}

// absoluteOffset returns where the border box starts in its room (§4.2 and §4.3).
func (c *container) absoluteOffset(b *box, a axis, at *anchor, room span, size dim) dim {
	side := c.startSide(a)
	outer := size + b.margins(a)
	free := room.size() - outer
	start := room.start + b.edges.margin[a][side]
	align := b.alignSelf[a]
	switch {
	case b.pinned(a):
	case b.inset[a][side].resolves(0):
		return start
	case b.inset[a][1-side].resolves(0):
		return start + free
	case at.safe && free < 0:
		return start
	default:
		return start + at.edge.offset(free)
	}

	if b.autoMargins[a] {
		e := autoMarginEdge(b, a, side)
		if e == atCenter && free < 0 && a == horizontal {
			return start
		}
		return start + e.offset(free)
	}
	offset := c.alignIn(free, align, a, false, b.Style)
	if free < 0 && align > style.AlignNormal && !isSafe(align) {
		// A box that overflows its room is kept in its parent if it can be.
		whole := c.paddingBox(a)
		limit := span{min(room.start, whole.start), max(room.end, whole.end)}
		if c.node.style.scrolls {
			limit.end = infinite // what lies that way can be scrolled to
		}
		offset = clamp(offset, limit.start-room.start, limit.end-outer-room.start)
	}
	return start + offset
}
