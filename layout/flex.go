package layout

import "github.com/compositord/compositord/layout/style"

// The flex files follow CSS Flexible Box Layout Level 1, §9. A step's number is
// the one that it has there.

// flexItem is an item of the container that is being laid out.
type flexItem struct {
	box
	base, lo, hi dim // the flex base size, and the bounds of the main size
	// extent is the item's size, and at its position, by axis. The main size is
	// hypothetical until the line has flexed.
	extent, at [2]dim
	ascent     dim // from the cross-start margin edge to the baseline that it aligns by
	align      style.Align

	stretched     bool
	definiteBasis bool
	// minPending says that the automatic minimum is not in lo yet. It is known not
	// to exceed the base size, so it is worked out only if the item has to shrink.
	minPending bool
	frozen     bool
}

// flexLine is a run of items.
type flexLine struct {
	start, end int
	used       dim // by the hypothetical main sizes, margins and gaps
	at, size   dim // along the cross axis
	asks       dim // the size before it is stretched
	// How far the items that align by their first baseline reach to either side
	// of it, and those that align by their last.
	ascent, descent [2]dim
}

// flexbox is a flex container that is being laid out.
type flexbox struct {
	container
	*Style
	cross axis
	block [2]dim
	gaps  [2]dim
	items []flexItem
	lines []flexLine
}

// flex answers the container's question by a short path if one applies, and
// otherwise by the flex layout algorithm.
func (c *container) flex() reply {
	if c.ask <= askMaxWidth && c.takesWidest(c.node, c.ask) {
		return reply{c.widestChild(c.node, c.ask, unbounded).unit()}
	}
	if c.isPlainRow() {
		if r, ok := c.plainRow(); ok {
			return r
		}
	}
	if c.isStack() {
		return c.stack()
	}
	return c.generalFlex()
}

func (c *container) newFlexbox() flexbox {
	s, block := c.node.style, c.block()
	return flexbox{container: *c, Style: s, cross: s.main.other(), block: block, gaps: [2]dim{s.gap[0].of(block[0]), s.gap[1].of(block[1])}}
}

// release gives back the items and lines.
func (f *flexbox) release() {
	f.Tree.flexLines.give(f.lines)
	f.flexItems.give(f.items)
}

func (c *container) generalFlex() reply {
	f, children := c.newFlexbox(), c.children()
	f.generateItems(children)
	c.release(children)
	var r reply
	if c.ask <= askMaxWidth {
		r[0] = max(f.intrinsicWidth(), 0).unit()
	} else {
		r = f.layOut()
	}
	f.release()
	return r
}

func (f *flexbox) layOut() (r reply) {
	c := &f.container
	content := f.sizeMainAxis()
	if f.main == vertical && c.ask == askHeight && !c.placing {
		return reply{content.unit()}
	}
	f.flexLines()
	if lines := f.sizeLines(); f.main == horizontal {
		content = lines
		c.size[vertical] = c.fit(content)
	}
	if c.ask == askHeight {
		if r[0] = content.unit(); !c.placing {
			return r
		}
	}
	f.alignLines()
	for i := range f.lines {
		f.alignCross(&f.lines[i])
		f.alignMain(&f.lines[i])
	}
	if c.ask == askBaselines {
		return reply{f.containerBaseline(false), f.containerBaseline(true)}
	}
	f.placeAll()
	return r
}

func (f *flexbox) itemsOf(line *flexLine) []flexItem { return f.items[line.start:line.end] }

// generateItems is step 1.
func (f *flexbox) generateItems(children []Node) {
	c := &f.container
	f.items = c.flexItems.take(len(children))
	count := 0
	for _, id := range children {
		child := c.at(id)
		if !child.style.inFlow() {
			continue
		}
		it := &f.items[count]
		count++
		c.open(&it.box, child, f.block[horizontal], f.block[vertical])
		it.align = c.selfAlignment(it.Style, vertical)
		it.stretched = it.stretchesIn(f.cross, it.align)
		if it.stretched && !f.wrap {
			it.stretch[f.cross] = stretchStrongly // §9.8, case 3
		}
	}
	f.items = f.items[:count]
}

// sizeMainAxis runs steps 3 to 5, and returns the length of the longest line.
func (f *flexbox) sizeMainAxis() dim {
	c := &f.container
	for i := range f.items {
		f.findBaseSize(&f.items[i])
	}
	c.size[horizontal] = dim(c.width)
	if f.main == horizontal {
		return f.collectLines(dim(c.width))
	}
	longest := f.collectLines(orElse(dim(c.height), dim(c.maxHeight)))
	c.size[vertical] = c.fit(longest)
	return longest
}

// collectLines is step 5. It returns the length of the longest line.
func (f *flexbox) collectLines(room dim) (longest dim) {
	most := 1
	if f.wrap {
		most = len(f.items)
	}
	f.lines = f.Tree.flexLines.take(most)[:0]
	var line flexLine
	for i := range f.items {
		it := &f.items[i]
		outer := it.extent[f.main] + it.margins(f.main)
		if i > 0 {
			if joined := line.used + f.gaps[f.main] + outer; !f.wrap || joined <= room {
				outer = joined
			} else {
				f.lines = append(f.lines, line)
				longest = max(longest, line.used)
				line.start = i
			}
		}
		line.used, line.end = outer, i+1
	}
	if len(f.items) > 0 {
		f.lines = append(f.lines, line)
	}
	return max(longest, line.used)
}

// placeAll sets the boxes of all children.
func (f *flexbox) placeAll() {
	f.findOrigin()
	f.placeItems(f.items)
	if f.wrapsRows() {
		f.keepLines()
	}
	f.placeAbsoluteInFlex()
}

func (f *flexbox) placeItems(items []flexItem) {
	for i := range items {
		it := &items[i]
		f.place(&it.box, it.at, it.extent)
	}
}

// placeAbsoluteInFlex positions each absolute child as if it were the only item (§4.1).
func (c *container) placeAbsoluteInFlex() {
	s := c.node.style
	for child := range c.absoluteChildren {
		var anchors [2]anchor
		for a := horizontal; a <= vertical; a++ {
			anchors[a] = anchor{block: c.paddingBox(a), static: span{0, c.size[a]}}
		}
		main, cross := &anchors[s.main], &anchors[s.main.other()]
		main.edge = c.edgeOf(s.alignContent[horizontal], s.main, s.reverse, child.style)
		cross.edge = c.edgeOf(c.selfAlignment(child.style, vertical), s.main.other(), s.wrapReverse, child.style)
		cross.safe = isSafe(child.style.alignSelf[vertical])
		c.placeAbsolute(child, anchors)
	}
}
