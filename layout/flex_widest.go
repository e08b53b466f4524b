package layout

import "github.com/compositord/compositord/layout/geom"

// A column is as wide as its widest item. This file keeps that maximum up to date
// without visiting the other items, so that one label in a long list costs one
// label even where the list's own width comes from its content.

// absorbs reports whether all that column does with the intrinsic widths of an
// item is to take the largest for its own. A change in them then needs no layout.
func (t *Tree) absorbs(column, item *node) bool {
	if !t.isPlainColumn(column) || !item.style.inFlow() {
		return false
	}
	c := container{node: column}
	return item.style.stretchesIn(horizontal, c.selfAlignment(item.style, vertical)) && item.style.ignoresContentWidth()
}

// absorb updates the intrinsic widths of a column after those of an item have changed.
func (t *Tree) absorb(column, item *node, old [2]geom.Unit) {
	var b box
	t.open(&b, item, auto, auto)
	lo, hi := b.definiteBounds(horizontal)
	outer := func(content geom.Unit) geom.Unit {
		return (clamp(dim(content)+b.trim[horizontal], lo, hi) + b.margins(horizontal)).unit()
	}
	for which := askMinWidth; which <= askMaxWidth; which++ {
		switch widest, now := &column.widths[which], outer(item.widths[which]); {
		case !column.is(knowsMinWidth << which):
		case now >= *widest:
			*widest = now
		case outer(old[which]) >= *widest:
			column.flags |= narrowed
		}
	}
}

// findWidest restores the intrinsic widths of a column whose widest item has
// narrowed. The others are as they were, so it is enough to find one as wide.
func (t *Tree) findWidest(column *node) {
	for which := askMinWidth; which <= askMaxWidth; which++ {
		if column.is(knowsMinWidth << which) {
			column.widths[which] = t.widestChild(column, which, dim(column.widths[which])).unit()
		}
	}
}

// widestChild returns the largest contribution among the items of n, to none of
// which heights matter. It stops at one that is wide enough.
func (t *Tree) widestChild(n *node, which ask, enough dim) (widest dim) {
	var b box
	for _, id := range n.children {
		if item := t.at(id); item.style.inFlow() {
			t.open(&b, item, auto, auto)
			if widest = max(widest, t.contribution(&b, which)+b.margins(horizontal)); widest >= enough {
				break
			}
		}
	}
	return widest
}

// isPlainColumn reports whether n is as wide as its widest item, whatever its height.
func (t *Tree) isPlainColumn(n *node) bool {
	return n.style.grid == nil && n.style.main == vertical && !n.is(widthNeedsHeight) && !t.general
}
