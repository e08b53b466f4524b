package layout

import "github.com/compositord/compositord/layout/style"

// A stack is a column whose items do not flex: the shape of every long list. Its
// short path handles each item in one visit and keeps nothing about it.

// stackTraits returns what a style, on an item, rules out for a stack.
func (s *Style) stackTraits() (found flags) {
	height, margin := s.size[vertical], s.edges.margin[vertical]
	fixed := height.unit == style.UnitPx
	if !s.basis.isAuto() || !fixed && !height.isAuto() || s.hasContentBound(vertical) ||
		s.hasRelativeSize(vertical) || s.percentEdges || s.autoMargins[vertical] || margin[0] < 0 || margin[1] < 0 ||
		isBaseline(s.alignSelf[vertical]) {
		found |= unstackable
	}
	if s.grow != 0 {
		found |= mayGrow
	}
	if s.shrink != 0 && (fixed || s.scrolls || !s.minSize[vertical].isAuto()) {
		found |= mayShrink // otherwise its automatic minimum is its size
	}
	return found
}

// isStack reports whether the short path applies.
func (c *container) isStack() bool {
	s := c.node.style
	if s.main != vertical || s.wrap || s.reverse || c.ask != askHeight && c.ask != askNothing || c.general {
		return false
	}
	obstacles := unstackable | widthNeedsHeight | reordered
	if c.minHeight > 0 {
		obstacles |= mayGrow
	}
	if dim(c.maxHeight) < unbounded {
		obstacles |= mayShrink
	}
	fromTop := isStretch(s.alignContent[horizontal]) || obstacles&(mayGrow|mayShrink) == 0
	return fromTop && !c.node.is(obstacles) && !isBaseline(s.alignItems[vertical])
}

// stack lays out the items of a stack, and returns their height.
func (c *container) stack() reply {
	gap := c.node.style.gap[vertical].of(dim(c.height))
	c.size[horizontal] = dim(c.width)
	if c.placing {
		c.findOrigin()
	}
	var (
		b     box
		model *node // the node of b, if another of its style can follow its example
		y     dim
		top   dim // from y to the model's box
	)
	for _, id := range c.childrenOf(c.node) {
		n := c.at(id)
		if model != nil && n.follows(model, b.trim[vertical]) {
			n.placed.asked = c.pass
			if at := (y + top).unit(); n.box.Y != at || n.box.X != model.box.X {
				n.box.X, n.box.Y = model.box.X, at
				c.node.revision++
			}
			y += dim(n.box.H) + b.margins(vertical) + gap
		} else if n.style.inFlow() {
			if model = nil; c.stackItem(&b, n, y) && c.placing && n.isSettled() && !b.shifted {
				model, top = n, c.origin[vertical]+b.edges.margin[vertical][0]
			}
			y += b.height + b.margins(vertical) + gap
		}
	}
	content := max(y-gap, 0)
	if c.size[vertical] = c.fit(content); c.placing {
		c.placeAbsoluteInFlex()
	}
	if c.ask == askNothing {
		return reply{}
	}
	return reply{content.unit()}
}

// isSettled reports whether n has placed its children, in the space that a stack measures it in.
func (n *node) isSettled() bool { return n.flags&(knowsPlaced|displaced|heightIsBasis) == knowsPlaced }

// follows reports whether n is already laid out as a stack would, given an item of
// the same style that is, so that at most it has to move.
func (n *node) follows(model *node, trim dim) bool {
	return n.style == model.style && n.isSettled() && n.placed.space == model.placed.space && (n.flags^model.flags)&placedForHeight == 0 &&
		n.box.W == model.box.W && dim(n.box.H) == n.placed.fit(dim(n.placed.content))+trim
}

// stackItem sizes an item whose margin box starts at y, and places it if the stack
// is placing. It reports whether every item of that style gets the same space.
func (c *container) stackItem(b *box, n *node, y dim) (uniform bool) {
	c.open(b, n, dim(c.width), dim(c.height))
	align := c.selfAlignment(b.Style, vertical)
	stretched := b.stretchesIn(horizontal, align)
	if stretched {
		b.stretch[horizontal] = stretchStrongly
	}
	width := c.usedWidth(b)
	lo, hi := b.definiteBounds(vertical)
	if height := b.definite(vertical, b.size[vertical]); height != auto {
		b.impose(width, clamp(height, lo, hi), true)
	} else {
		definite := dim(c.height) != auto
		c.measureIn(b, b.spaceOf(width, auto, lo, hi), lo, hi, c.placing && (!definite || !n.is(heightIsBasis)))
		c.resize(b, width, b.height, definite)
	}
	if c.placing {
		x := c.alignSelf(b, align, horizontal, false, dim(c.width)-width-b.margins(horizontal))
		c.place(b, [2]dim{x, y + b.edges.margin[vertical][0]}, [2]dim{width, b.height})
	}
	exact := n.is(placedForHeight) || dim(b.space.height) != auto
	return stretched && exact && b.ignoresContentWidth() && b.trim == b.frame && !b.looseOrigin
}

// stretchesIn reports whether a flex item fills its line, across which axis a runs.
func (o *outer) stretchesIn(a axis, align style.Align) bool {
	return isStretch(align) && o.size[a].isAuto() && !o.autoMargins[a]
}

// ignoresContentWidth reports whether the width, once stretched, is blind to the content.
func (o *outer) ignoresContentWidth() bool { return o.ratio == 0 && !o.hasContentBound(horizontal) }
