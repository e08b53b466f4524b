package layout

import "github.com/compositord/compositord/layout/style"

// intrinsicWidth returns the min-content or max-content width, whatever the
// box's own width and aspect ratio.
func (t *Tree) intrinsicWidth(b *box, which ask) dim {
	if !b.node.is(widthNeedsHeight) {
		return t.askWidth(b.node, which) + b.trim[horizontal]
	}
	if b.node.isEmpty() {
		return b.trim[horizontal]
	}
	var s space
	if h := b.definiteHeight(); h != auto {
		s = b.spaceOf(0, h, h, h)
	} else {
		lo, hi := b.definiteBounds(vertical)
		s = b.spaceOf(0, auto, lo, hi)
	}
	if s.width = auto.unit(); b.boundsShapeTracks() {
		s.width = b.block[horizontal].unit()
	}
	// Narrower content is taller, which a ratio can turn into a greater width.
	width := t.query(b.node, question{s, askMinWidth})[0]
	if which == askMaxWidth {
		width = max(width, t.query(b.node, question{s, askMaxWidth})[0])
	}
	return dim(width) + b.trim[horizontal]
}

// contentWidth returns what min-content or max-content mean for the box.
func (t *Tree) contentWidth(b *box, which ask) dim {
	if b.ratio == 0 {
		return t.intrinsicWidth(b, which)
	}
	if h := b.definiteHeight(); h != auto {
		return b.transfer(horizontal, h)
	}
	lo, hi := b.transferredBounds(horizontal)
	return clamp(t.intrinsicWidth(b, which), lo, hi)
}

// fitWidth returns the fit-content width. Without definite room it takes the
// intrinsic width that is being asked for.
func (t *Tree) fitWidth(b *box, which ask) dim {
	room := b.filled(horizontal)
	if room == auto {
		return t.contentWidth(b, which)
	}
	if widest := t.contentWidth(b, askMaxWidth); widest <= room {
		return widest
	}
	return max(t.contentWidth(b, askMinWidth), room)
}

// widthOf resolves any horizontal size, or gives auto.
func (t *Tree) widthOf(b *box, l length, which ask) dim {
	switch l.unit {
	case style.UnitAuto:
		return auto
	case style.UnitMinContent:
		return t.contentWidth(b, askMinWidth)
	case style.UnitMaxContent:
		return t.contentWidth(b, askMaxWidth)
	case style.UnitFitContent:
		return t.fitWidth(b, which)
	}
	return b.resolve(horizontal, l)
}

// widthBounds returns the minimum and maximum widths. A minimum of auto counts as 0.
func (t *Tree) widthBounds(b *box, which ask) (lo, hi dim) {
	lo, hi = b.frame[horizontal], unbounded
	if l := b.minSize[horizontal]; !l.isAuto() {
		lo = orElse(t.widthOf(b, l, which), lo)
	}
	if l := b.maxSize[horizontal]; !l.isAuto() {
		hi = orElse(t.widthOf(b, l, which), hi)
	}
	return lo, max(lo, hi)
}

// usedWidth returns the width of the box in a containing block of definite width.
func (t *Tree) usedWidth(b *box) dim { return t.contribution(b, askMaxWidth) }

// contribution returns the width of the box. Where the containing block has no
// width, that is its min-content or max-content contribution, less its margins.
func (t *Tree) contribution(b *box, which ask) dim {
	preferred := b.size[horizontal]
	fromRatio := b.widthFollowsHeight()
	w, fromContent := t.widthOf(b, preferred, which), preferred.isContent()
	if s := b.stretch[horizontal]; w == auto && (s == stretchStrongly || s == stretchWeakly && !fromRatio) {
		w = b.filled(horizontal)
		fromRatio = fromRatio && w == auto
	}
	if w == auto {
		w, fromContent = t.fitWidth(b, which), true
	}
	if which == askMinWidth && b.block[horizontal] == auto && b.isCompressible() {
		w = 0
	}
	lo, hi := t.widthBounds(b, which)
	if b.ratio == 0 {
		return clamp(w, lo, hi)
	}
	if fromRatio && (fromContent || b.absolute) && b.contentOutgrowsRatio(horizontal) {
		lo = min(t.intrinsicWidth(b, askMinWidth), hi)
	}
	if preferred.isAuto() && b.stretch[horizontal] != stretchStrongly {
		least, most := b.transferredBounds(horizontal)
		w = clamp(w, least, most)
	}
	return clamp(w, lo, hi)
}

// widthFollowsHeight reports whether the style gives a height from which the aspect ratio can size the width.
func (b *box) widthFollowsHeight() bool {
	if b.ratio == 0 || b.definiteHeight() == auto || b.givenHeight() == auto {
		return false
	}
	return !b.prefersRatio() || b.room[horizontal] == auto || b.absolute && b.stretch[horizontal] == fitContent
}

// isCompressible reports whether the box asks no width of a container that has none
// to spare, as an image with a percentage does (Sizing 3, §5.2.2).
func (b *box) isCompressible() bool {
	return b.node.is(isReplaced) && (b.size[horizontal].isRelative() || b.maxSize[horizontal].isRelative())
}

// contentOutgrowsRatio reports whether the automatic minimum size of a box with
// an aspect ratio applies (Sizing 4, §4.3).
func (b *box) contentOutgrowsRatio(a axis) bool {
	return b.minSize[a].isAuto() && !b.scrolls && (!b.absolute || !b.clips[a]) && !b.node.is(isReplaced)
}
