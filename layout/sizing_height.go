package layout

// spaceOf converts the sizes of a border box to a space for its content.
func (b *box) spaceOf(width, height, lo, hi dim) space {
	s := space{b.inner(horizontal, width), auto.unit(), b.inner(vertical, lo), b.inner(vertical, hi)}
	if height != auto {
		s.height = b.inner(vertical, height)
	}
	return s
}

// intrinsicHeight returns the height that the content takes at a width, whatever
// the box's own height and aspect ratio.
func (t *Tree) intrinsicHeight(b *box, width dim, place bool) dim {
	lo, hi := b.definiteBounds(vertical)
	if b.wrapsColumns() {
		breaks := b.givenHeight() // where the columns do
		if b.size[vertical].isPercent() {
			breaks = auto
		}
		if breaks == auto && b.ratio != 0 {
			breaks = b.transfer(vertical, width)
		}
		hi = clamp(orElse(breaks, hi), lo, hi)
	}
	return t.measureIn(b, b.spaceOf(width, auto, lo, hi), lo, hi, place)
}

// measureIn returns the height of the content and its trim in a space, and notes
// what the box comes to there.
func (t *Tree) measureIn(b *box, s space, lo, hi dim, place bool) dim {
	h := t.askHeight(b.node, s, place && !b.looseOrigin) + b.trim[vertical]
	b.space, b.height = s, clamp(h, lo, hi)
	return h
}

// contentHeight returns what the content keywords mean for the height at a width.
func (t *Tree) contentHeight(b *box, width dim, place bool) dim {
	if b.ratio != 0 {
		return b.transfer(vertical, width)
	}
	return t.intrinsicHeight(b, width, place)
}

// heightOf resolves any vertical size at a width, or gives auto.
func (t *Tree) heightOf(b *box, l length, width dim) dim {
	if l.isContent() {
		return t.contentHeight(b, width, false)
	}
	return b.definite(vertical, l)
}

// heightBounds returns the minimum and maximum heights. A minimum of auto counts as 0.
func (t *Tree) heightBounds(b *box, width dim) (lo, hi dim) {
	lo, hi = b.frame[vertical], unbounded
	if l := b.minSize[vertical]; !l.isAuto() {
		lo = orElse(t.heightOf(b, l, width), lo)
	}
	if l := b.maxSize[vertical]; !l.isAuto() {
		hi = orElse(t.heightOf(b, l, width), hi)
	}
	return lo, max(lo, hi)
}

// fixHeight applies the minimum and maximum to a height that does not come from the
// content, and leaves the box ready to be placed. Bounds that do come from the
// content move the box's edge, but not what its percentages refer to.
func (t *Tree) fixHeight(b *box, width, height dim) dim {
	lo, hi := b.definiteBounds(vertical)
	height = clamp(height, lo, hi)
	least, most := b.minSize[vertical].isContent(), b.maxSize[vertical].isContent()
	if !least && !most {
		t.resize(b, width, height, true)
		return height
	}
	var content dim
	if b.ratio != 0 {
		content = b.transfer(vertical, width)
	} else {
		content = t.askHeight(b.node, b.spaceOf(width, height, height, height), false) + b.trim[vertical]
	}
	b.height = height
	if most {
		b.height = max(min(b.height, content), lo)
	}
	if least {
		b.height = max(b.height, content)
	}
	if b.ratio != 0 {
		height = b.height // no content had to be measured after all
	}
	b.space = b.spaceOf(width, height, b.height, b.height)
	return b.height
}

// usedHeight returns the height of the box at a width, and leaves it ready to be
// placed so. With place, the caller expects to do that.
func (t *Tree) usedHeight(b *box, width dim, place bool) dim {
	if given := b.givenHeight(); given != auto && !b.prefersRatio() {
		return t.fixHeight(b, width, given)
	}
	lo, hi := t.heightBounds(b, width)
	if b.ratio == 0 {
		t.measureIn(b, b.spaceOf(width, auto, lo, hi), lo, hi, place)
		return b.height
	}
	h := clamp(b.transfer(vertical, width), lo, hi)
	if b.contentOutgrowsRatio(vertical) && !b.size[vertical].isPercent() {
		t.measureIn(b, b.spaceOf(width, h, h, hi), h, hi, place)
	} else {
		b.impose(width, h, true)
	}
	return b.height
}

// impose leaves the box ready to be placed at a size that its container chose.
func (b *box) impose(width, height dim, definite bool) {
	basis := auto
	if definite {
		basis = height
	}
	b.space, b.height = b.spaceOf(width, basis, height, height), height
}

// resize is impose, except that a box which was measured at just that size keeps
// the space that it was measured in, where the content cannot tell them apart.
func (t *Tree) resize(b *box, width, height dim, definite bool) {
	same := b.height == height && b.space.width == b.inner(horizontal, width)
	if !same || definite && dim(b.space.height) == auto && (t.general || b.node.is(heightIsBasis)) {
		b.impose(width, height, definite)
	}
}

// baseline returns the first or last baseline of a box that is ready to be placed,
// from its top. If its content has none, its bottom edge stands in.
func (t *Tree) baseline(b *box, last bool) (y dim, ofContent bool) {
	if b.node.isEmpty() || b.node.is(isReplaced) {
		return b.height, false
	}
	found := t.query(b.node, question{b.space, askBaselines})[index(last)]
	if found == noBaseline {
		return b.height, false
	}
	y = dim(found) + b.border[vertical][0] + b.padding[vertical][0].of(b.block[horizontal])
	if b.scrolls {
		y = clamp(y, 0, b.height)
	}
	return y, true
}

// index turns a choice into an index of a pair.
func index(second bool) int {
	if second {
		return 1
	}
	return 0
}
