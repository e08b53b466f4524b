package layout

import (
	"math"

	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// A plain row is a single line of items whose styles are in pixels, and which fit.
// Most containers of an interface are one. Its short path uses sizes that were
// resolved with the style, and gives way to the general path if an item would
// shrink, or grow into a bound.

// plainSizes is the sizes of a border box whose style has only pixels for them.
type plainSizes struct {
	size, lo, hi [2]dim // size is auto, or within the bounds
	margins      [2]dim
}

// resolvePlainSizes fills in s.plain, and returns the trait that says if it is of no use.
func (s *Style) resolvePlainSizes() flags {
	b := box{Style: s, edges: s.edges}
	for a := horizontal; a <= vertical; a++ {
		for _, l := range [...]length{s.size[a], s.minSize[a], s.maxSize[a]} {
			if !l.isAuto() && l.unit != style.UnitPx {
				return intricate
			}
		}
		lo, hi := b.definiteBounds(a)
		s.plain.size[a], s.plain.lo[a], s.plain.hi[a], s.plain.margins[a] = auto, lo, hi, b.margins(a)
		if size := b.definite(a, s.size[a]); size != auto {
			s.plain.size[a] = clamp(size, lo, hi)
		}
	}
	flexesFreely := s.basis.resolves(0) && s.grow != 0 && s.shrink != 0
	if !s.basis.isAuto() && !flexesFreely || s.looseOrigin || s.shifted || isBaseline(s.alignSelf[vertical]) ||
		s.gutter != [2]bool{} || s.autoMargins != [2]bool{} {
		return intricate
	}
	return 0
}

// rowItem is an item of a plain row.
type rowItem struct {
	node          *node
	width, height dim
	space         space
}

// maxRowItems is how many items fit the short path's array, which is on the stack.
const maxRowItems = 12

func (c *container) isPlainRow() bool {
	s := c.node.style
	return s.main == horizontal && !s.wrap && !s.reverse && !isBaseline(s.alignItems[vertical]) && c.ask != askBaselines &&
		!c.node.is(intricate|widthNeedsHeight|reordered|hasOutOfFlow) && c.node.count <= maxRowItems && !c.general
}

// plainWidth returns the contribution of an item, less its margins.
func (t *Tree) plainWidth(n *node, which ask) dim {
	s := n.style
	if w := s.plain.size[horizontal]; w != auto {
		return w
	}
	return clamp(t.askWidth(n, which)+s.edges.frame[horizontal], s.plain.lo[horizontal], s.plain.hi[horizontal])
}

// plainRow answers the container's question, unless it needs the general path.
func (c *container) plainRow() (r reply, ok bool) {
	children := c.childrenOf(c.node)
	if c.ask <= askMaxWidth {
		total := c.node.style.gap[horizontal].of(auto) * dim(len(children)-1)
		for _, id := range children {
			n := c.at(id)
			total += c.plainWidth(n, c.ask) + n.style.plain.margins[horizontal]
		}
		return reply{max(total, 0).unit()}, true
	}
	var array [maxRowItems]rowItem
	items := array[:len(children)]
	gap := c.node.style.gap[horizontal].of(dim(c.width))
	free, ok := c.sizeRowWidths(items, dim(c.width)-gap*dim(len(items)-1))
	if !ok {
		return r, false
	}
	content := c.sizeRowHeights(items)
	if c.ask == askHeight {
		r[0] = content.unit()
	}
	if c.placing {
		c.size = [2]dim{dim(c.width), c.fit(content)}
		c.placeRow(items, gap, free)
	}
	return r, true
}

// sizeRowWidths shares room among the items, and returns what is left.
func (c *container) sizeRowWidths(items []rowItem, room dim) (free dim, ok bool) {
	var factors float64
	free = room
	for i, id := range c.childrenOf(c.node) {
		n := c.at(id)
		s := n.style
		var w dim
		if s.grow == 0 {
			w = c.plainWidth(n, askMaxWidth)
		} else {
			w = c.plainBase(n)
			factors += float64(s.grow)
		}
		items[i].node, items[i].width = n, w
		free -= w + s.plain.margins[horizontal]
	}
	if free < 0 || factors < 1 {
		return free, free >= 0 && factors == 0
	}
	perFactor := float64(free) / factors
	factors = 0
	var given dim
	for i := range items {
		it := &items[i]
		s := it.node.style
		if s.grow == 0 {
			continue
		}
		factors += float64(s.grow)
		due := dim(math.RoundToEven(factors * perFactor))
		it.width, given = it.width+due-given, due
		if it.width < s.plain.lo[horizontal] || it.width > s.plain.hi[horizontal] {
			return 0, false
		}
		hasAutomaticMinimum := !s.basis.isAuto() && s.minSize[horizontal].isAuto() && !s.scrolls
		if hasAutomaticMinimum && it.width < c.askWidth(it.node, askMinWidth)+s.edges.frame[horizontal] {
			return 0, false
		}
	}
	return 0, true
}

// plainBase returns the flex base size of an item.
func (c *container) plainBase(n *node) dim {
	s := n.style
	basis := s.basis
	if basis.isAuto() {
		if basis = s.size[horizontal]; basis.isAuto() {
			return c.askWidth(n, askMaxWidth) + s.edges.frame[horizontal]
		}
	}
	return s.borderSize(basis.of(dim(c.width)), s.edges.frame[horizontal])
}

// sizeRowHeights gives the items their hypothetical heights, and returns that of the line.
func (c *container) sizeRowHeights(items []rowItem) (line dim) {
	for i := range items {
		it := &items[i]
		s := it.node.style
		plain, frame := &s.plain, &s.edges.frame
		width := innerSize(it.width, frame[horizontal])
		stretched := isStretch(c.selfAlignment(s, vertical))
		switch it.height = plain.size[vertical]; {
		case it.height != auto:
			it.space = definiteSpace(width, innerSize(it.height, frame[vertical]))
		case stretched && c.minHeight == c.maxHeight && c.ask != askHeight:
			continue // the line's size is known, and the item will take it
		case stretched && dim(c.height) != auto:
			it.height = clamp(dim(c.height)-plain.margins[vertical], plain.lo[vertical], plain.hi[vertical])
			it.space = definiteSpace(width, innerSize(it.height, frame[vertical]))
		default:
			lo, hi := plain.lo[vertical], plain.hi[vertical]
			it.space = space{width, auto.unit(), innerSize(lo, frame[vertical]), innerSize(hi, frame[vertical])}
			it.height = clamp(c.askHeight(it.node, it.space, c.placing && !stretched)+frame[vertical], lo, hi)
		}
		line = max(line, it.height+plain.margins[vertical])
	}
	return line
}

func (c *container) placeRow(items []rowItem, gap, free dim) {
	c.findOrigin()
	spacing := c.distribute(c.node.style.alignContent[horizontal], horizontal, false, free, len(items))
	start := c.startSide(horizontal)
	var along dim
	for i := range items {
		it := &items[i]
		s := it.node.style
		plain, margin := &s.plain, &s.edges.margin
		align, room := c.selfAlignment(s, vertical), c.size[vertical]-plain.margins[vertical]
		if isStretch(align) && plain.size[vertical] == auto {
			if h := clamp(room, plain.lo[vertical], plain.hi[vertical]); h != it.height || it.node.is(heightIsBasis) {
				it.height = h
				it.space = definiteSpace(innerSize(it.width, s.edges.frame[horizontal]), innerSize(h, s.edges.frame[vertical]))
			}
		}
		x := along + spacing.before(i) + margin[horizontal][start]
		if start == 1 {
			x = c.size[horizontal] - x - it.width
		}
		y := margin[vertical][0] + c.alignIn(room-it.height, align, vertical, false, s)
		r := geom.Rect{X: (x + c.origin[horizontal]).unit(), Y: (y + c.origin[vertical]).unit(), W: it.width.unit(), H: it.height.unit()}
		c.put(c.node, it.node, r, it.space, 0)
		along += it.width + plain.margins[horizontal] + gap
	}
}
