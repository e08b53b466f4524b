package layout

import (
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// This file sizes one box in its containing block, after CSS Box Sizing Levels 3
// and 4. Flex items, grid items, absolute boxes and roots all go through it.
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

// inner converts a size of the border box to one of the content box.
func (b *box) inner(a axis, size dim) geom.Unit {
	if size >= unbounded {
		return geom.Max
	}
	return geom.Unit(max(size-b.trim[a], 0))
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
	case b.contentBox:
		return l.of(b.block[a]) + b.frame[a]
	}
	return max(l.of(b.block[a]), b.frame[a])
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
	if b.contentBox {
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
	return dim(t.query(b.node, question{s, which})[0]) + b.trim[horizontal]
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

// contentOutgrowsRatio reports whether the automatic minimum size of a box with
// an aspect ratio applies (Sizing 4, §4.3).
func (b *box) contentOutgrowsRatio(a axis) bool {
	return b.minSize[a].isAuto() && !b.scrolls && !(b.absolute && b.clips[a]) && !b.node.is(isReplaced)
}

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

// put gives a box that is ready its place in parent, and places its children.
func (t *Tree) put(parent *node, b *box, at, size [2]dim) {
	n := b.node
	before := n.revision
	r := geom.Rect{X: at[0].unit(), Y: at[1].unit(), W: size[0].unit(), H: size[1].unit()}
	if b.looseOrigin || n.basis != 0 {
		t.moveOrigin(n, b.block[horizontal], r.W)
	}
	if r.Size() != n.box.Size() {
		n.revision++
	}
	if parent != nil && (r != n.box || n.revision != before) {
		parent.revision++
	}
	n.box = r
	n.flags &^= isHidden
	switch {
	case len(n.children) == 0:
	case n.is(knowsPlaced) && n.placed.space == b.space && !n.is(displaced):
		n.placed.asked = t.pass
	default:
		t.placeChildren(n, question{b.space, askNothing})
	}
}

// moveOrigin records what the percentages in the edges of n refer to, and has its
// children placed again if its content box may start elsewhere.
func (t *Tree) moveOrigin(n *node, basis dim, width geom.Unit) {
	s := n.style
	if !s.percentEdges {
		basis = 0
	}
	repadded := resolveSides(&s.padding, basis) != resolveSides(&s.padding, dim(n.basis))
	n.basis = max(basis, 0).unit()
	if repadded {
		n.revision++
	}
	if repadded || s.gutterLeads() && width != n.box.W {
		n.flags |= displaced
	}
}
