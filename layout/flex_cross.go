package layout

import (
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// noAscent is the ascent of a line in which no item aligns by that baseline.
const noAscent = -4 * unbounded

// sizeLines runs steps 7 and 8, and returns what the lines take of the cross axis.
func (f *flexbox) sizeLines() (total dim) {
	for i := range f.lines {
		line := &f.lines[i]
		line.size, line.ascent = 0, [2]dim{noAscent, noAscent}
		line.descent = line.ascent
		items := f.itemsOf(line)
		for j := range items {
			it := &items[j]
			f.findCrossSize(it)
			outer := it.extent[f.cross] + it.margins(f.cross)
			if f.alignsByBaseline(it) {
				group := index(it.align == style.AlignLastBaseline)
				it.ascent = f.ascent(&it.box, f.cross, it.extent[f.cross], group == 1)
				line.ascent[group] = max(line.ascent[group], it.ascent)
				line.descent[group] = max(line.descent[group], outer-it.ascent)
				outer = line.ascent[group] + line.descent[group]
			}
			line.size = max(line.size, outer)
		}
		line.asks = line.size
		total += line.size + f.gaps[f.cross]
	}
	return max(total-f.gaps[f.cross], 0)
}

// findCrossSize is step 7: the hypothetical cross size.
func (f *flexbox) findCrossSize(it *flexItem) {
	c := &f.container
	if f.main == vertical {
		if (it.ratio != 0 || it.node.is(widthNeedsHeight)) && f.hasDefiniteHeight(it) && c.ask > askMaxWidth {
			it.imposed = it.extent[vertical]
			it.extent[horizontal] = f.usedWidth(&it.box)
		}
		return
	}
	if it.stretched && !f.wrap && c.minHeight == c.maxHeight && c.ask != askHeight {
		it.extent[vertical] = 0 // the line's size is known, and the item will take it
		return
	}
	it.extent[vertical] = f.usedHeight(&it.box, it.extent[horizontal], c.placing && !it.stretched)
}

// hasDefiniteHeight reports whether the flexed size of a column's item is definite (§9.8).
func (f *flexbox) hasDefiniteHeight(it *flexItem) bool {
	return f.block[vertical] != auto || it.definiteBasis || it.ratio != 0
}

func (f *flexbox) alignsByBaseline(it *flexItem) bool {
	return isBaseline(it.align) && !it.autoMargins[f.cross]
}

// alignLines runs steps 9, 15 and 16: align-content.
func (f *flexbox) alignLines() {
	c, count := &f.container, len(f.lines)
	if count == 0 {
		return
	}
	if !f.wrap {
		f.lines[0].at, f.lines[0].size = 0, c.size[f.cross]
		return
	}
	free := c.size[f.cross] - f.gaps[f.cross]*dim(count-1)
	for i := range f.lines {
		free -= f.lines[i].size
	}
	align := f.alignContent[vertical]
	if isStretch(align) && free > 0 {
		for i := range f.lines {
			share := free / dim(count-i)
			f.lines[i].size += share
			free -= share
		}
	}
	spacing := c.distribute(align, f.cross, f.wrapReverse, free, count)
	var at dim
	for i := range f.lines {
		line := f.lineFromStart(i)
		line.at = at + spacing.before(i)
		at += line.size + f.gaps[f.cross]
	}
}

// lineFromStart counts lines from the top, or from the side where text starts.
func (f *flexbox) lineFromStart(i int) *flexLine {
	if f.wrapReverse {
		i = len(f.lines) - 1 - i
	}
	return &f.lines[i]
}

// alignCross runs steps 11, 13 and 14: stretching, auto margins and align-self.
func (f *flexbox) alignCross(line *flexLine) {
	items, cross := f.itemsOf(line), f.cross
	for i := range items {
		it := &items[i]
		f.findUsedCrossSize(it, line.size)
		if !f.alignsByBaseline(it) {
			free := line.size - it.extent[cross] - it.margins(cross)
			it.at[cross] = line.at + f.container.alignSelf(&it.box, it.align, cross, f.wrapReverse, free)
			continue
		}
		last := it.align == style.AlignLastBaseline
		it.ascent = f.ascent(&it.box, cross, it.extent[cross], last) // its size may have changed
		baseline := line.ascent[index(last)]
		if last != f.wrapReverse {
			baseline = line.size - line.descent[index(last)]
		}
		it.at[cross] = line.at + baseline - it.ascent + it.edges.margin[cross][f.startSide(cross)]
	}
}

// findUsedCrossSize is step 11. It leaves the item ready to be placed.
func (f *flexbox) findUsedCrossSize(it *flexItem, lineSize dim) {
	b, cross := &it.box, f.cross
	if it.stretched || it.usesRoom[cross] || f.wrapsColumns() {
		b.room[cross] = lineSize
		if it.stretched {
			b.stretch[cross] = stretchStrongly
		}
		if cross == vertical {
			it.extent[vertical] = f.usedHeight(b, it.extent[horizontal], false)
		} else if f.wrap {
			it.extent[horizontal] = f.usedWidth(b)
		}
	}
	if f.main == vertical {
		f.resize(b, it.extent[horizontal], it.extent[vertical], f.hasDefiniteHeight(it))
	}
}

// containerBaseline returns the container's first or last baseline (§8.5).
func (f *flexbox) containerBaseline(last bool) geom.Unit {
	if len(f.lines) == 0 {
		return noBaseline
	}
	items := f.itemsOf(f.lineFromStart(index(last) * (len(f.lines) - 1)))
	if f.main == horizontal {
		// The group at the line's near edge comes first, then the other.
		for _, byLast := range [...]bool{last != f.wrapReverse, last == f.wrapReverse} {
			for i := range items {
				if it := &items[i]; f.alignsByBaseline(it) && byLast == (it.align == style.AlignLastBaseline) {
					return (it.at[vertical] + it.ascent - it.edges.margin[vertical][0]).unit()
				}
			}
		}
	}
	it := &items[index(last != f.reverse)*(len(items)-1)]
	y, _ := f.baseline(&it.box, last)
	return (it.at[vertical] + y).unit()
}
