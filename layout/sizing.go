package layout

import (
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// The sizing files size one box in its containing block, after CSS Box Sizing Levels 3
// and 4. Flex items, grid items, absolute boxes and roots all go through them.
// Every size is that of the border box.

// stretching says what an auto size does with the room that it is given.
type stretching uint8

const (
	fitContent      stretching = iota
	stretchWeakly              // fills it, unless an aspect ratio gives a size
	stretchStrongly            // fills it
)

// box is a node as its container sees it while sizing it.
type box struct {
	node *node
	*Style
	edges
	trim  [2]dim // the frame and any scrollbar: all that lies outside the content box
	block [2]dim // the containing block, which percentages refer to; may be auto
	room  [2]dim // what the margin box may fill; may be auto
	// imposed is a definite height that the container has decided on, or auto.
	imposed dim
	// space is where the content was last measured or is to be placed, and
	// height is what the box then came to, or auto.
	space   space
	height  dim
	stretch [2]stretching
	// flexing says that a column has yet to decide the height, so the style's is not final.
	flexing bool
}

// open starts to size n in a containing block.
func (t *Tree) open(b *box, n *node, width, height dim) {
	s := n.style
	b.node, b.Style = n, s
	if s.percentEdges {
		b.edges = s.resolveEdges(width)
	} else {
		b.edges = s.edges
	}
	b.trim = b.frame
	if s.scrolls {
		for a, taken := range s.gutter {
			if taken {
				b.trim[a] += t.gutter
			}
		}
	}
	b.block, b.room = [2]dim{width, height}, [2]dim{width, height}
	b.imposed, b.height, b.stretch, b.flexing = auto, auto, [2]stretching{}, false
}

// margins returns the sum of both margins along an axis.
func (b *box) margins(a axis) dim { return b.edges.margin[a][0] + b.edges.margin[a][1] }

// innerSize converts a size of the border box to one of the content box.
func innerSize(size, trim dim) geom.Unit {
	if size >= unbounded {
		return geom.Max
	}
	return geom.Unit(max(size-trim, 0))
}

func (b *box) inner(a axis, size dim) geom.Unit { return innerSize(size, b.trim[a]) }

// borderSize converts a size of the box that box-sizing names to one of the border box.
func (o *outer) borderSize(size, frame dim) dim {
	if o.contentBox {
		return size + frame
	}
	return max(size, frame)
}

// filled returns the size at which the margin box fills the room, or auto.
func (b *box) filled(a axis) dim {
	if b.room[a] == auto {
		return auto
	}
	return max(b.room[a]-b.margins(a), b.frame[a])
}

// definite resolves a size that does not depend on content, and gives auto for any other.
func (b *box) definite(a axis, l length) dim {
	if l.unit == style.UnitAuto {
		return auto
	}
	return b.resolve(a, l)
}

func (b *box) resolve(a axis, l length) dim {
	switch {
	case l.unit == style.UnitStretch:
		return b.filled(a)
	case !l.resolves(b.block[a]):
		return auto
	}
	return b.borderSize(l.of(b.block[a]), b.frame[a])
}

// orElse returns size unless it is auto.
func orElse(size, fallback dim) dim {
	if size == auto {
		return fallback
	}
	return size
}

// definiteBounds returns the minimum and maximum sizes that do not depend on content.
func (b *box) definiteBounds(a axis) (lo, hi dim) {
	lo = orElse(b.definite(a, b.minSize[a]), b.frame[a])
	return lo, max(lo, orElse(b.definite(a, b.maxSize[a]), unbounded))
}

// transfer converts a size along the other axis to one along a, through the aspect ratio.
func (b *box) transfer(a axis, size dim) dim {
	if size >= unbounded {
		return unbounded
	}
	ratio := float64(b.ratio)
	if a == vertical {
		ratio = 1 / ratio
	}
	if b.contentBox || b.node.is(isReplaced) {
		return truncate(float64(size-b.frame[a.other()])*ratio*singleSlack) + b.frame[a]
	}
	return max(truncate(float64(size)*ratio*singleSlack), b.frame[a])
}

// transferredBounds returns what the bounds of the other axis mean along a.
func (b *box) transferredBounds(a axis) (lo, hi dim) {
	lo, hi = b.definiteBounds(a.other())
	return b.transfer(a, lo), b.transfer(a, hi)
}

// prefersRatio reports whether the height would stretch, but for the aspect ratio.
func (b *box) prefersRatio() bool {
	return b.ratio != 0 && b.stretch[vertical] == stretchWeakly && b.size[vertical].isAuto()
}

// givenHeight returns the height, before its bounds, that the box has if nothing
// is known of its width or content, or auto.
func (b *box) givenHeight() dim {
	if !b.size[vertical].isAuto() {
		return b.resolve(vertical, b.size[vertical])
	}
	if b.stretch[vertical] != fitContent {
		return b.filled(vertical)
	}
	return auto
}

// definiteHeight returns the height if it is known before the width, or auto.
func (b *box) definiteHeight() dim {
	if b.imposed != auto || b.flexing {
		return b.imposed
	}
	h := b.givenHeight()
	if h == auto {
		return auto
	}
	lo, hi := b.definiteBounds(vertical)
	return clamp(h, lo, hi)
}
