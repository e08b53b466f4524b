package layout

import "github.com/compositord/compositord/layout/geom"

// This file is what a wrapping row does for lines.go.

func (f *flexbox) keepLines() {
	k := f.startKeeping(len(f.items))
	if k == nil {
		return
	}
	k.flexLines = append(k.flexLines[:0], f.lines...)
	for i := range f.lines {
		for j := f.lines[i].start; j < f.lines[i].end; j++ {
			k.add(f.items[j].node, i)
		}
	}
	k.finish()
}

// reviewFlexLine places the items of a line again, unless its breaks or its height change.
func (c *container) reviewFlexLine(k *keptLines, index int) bool {
	// The line before it and the item after it show whether the breaks stay.
	was, first := &k.flexLines[index], int(k.starts[max(index-1, 0)])
	f := c.newFlexbox()
	f.generateItems(k.items[first:min(was.end+1, len(k.items))])
	f.sizeMainAxis()
	defer f.release()
	nth := min(index, 1)
	if nth >= len(f.lines) || first+f.lines[nth].start != was.start || first+f.lines[nth].end != was.end {
		return false
	}
	all := f.lines
	f.lines = all[nth : nth+1]
	f.flexLines()
	f.sizeLines()
	line := &f.lines[0]
	if f.lines = all; line.asks != was.asks {
		return false
	}
	line.at, line.size = was.at, was.size
	f.alignCross(line)
	f.alignMain(line)
	f.placeItems(f.itemsOf(line))
	return true
}

// absorbInRows updates the intrinsic widths of a wrapping row after those of an item
// have changed, and reports whether it could without visiting the others.
func (t *Tree) absorbInRows(row, item *node, old [2]geom.Unit) bool {
	if !row.is(knowsMinWidth | knowsMaxWidth) {
		return true
	}
	// The max-content width is the sum over the items, unless it has met a bound.
	isSum := func() bool {
		return row.widths[askMinWidth] < row.widths[askMaxWidth] && row.widths[askMaxWidth] < geom.Max
	}
	s := item.style
	if row.is(knowsMaxWidth) && (!isSum() || !s.basis.isAuto() && (s.grow == 0 || s.shrink == 0)) {
		return false
	}
	t.absorbWidest(row, item, old, askMinWidth)
	if !row.is(knowsMaxWidth) {
		return true
	}
	was, now := t.outerWidths(item, old, askMaxWidth)
	row.widths[askMaxWidth] = (dim(row.widths[askMaxWidth]) + now - was).unit()
	return isSum()
}
