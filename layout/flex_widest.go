package layout

import "github.com/compositord/compositord/layout/geom"

// A column is as wide as its widest item, and a wrapping row at least so. This file
// keeps that maximum up to date without visiting the other items, so that one label in
// a long list costs one label even where the list's own width comes from its content.

// absorbs reports whether all that column does with the intrinsic widths of an
// item is to take the largest for its own. A change in them then needs no layout.
func (t *Tree) absorbs(column, item *node) bool {
	if !t.isPlainColumn(column) || !item.style.inFlow() {
		return false
	}
	c := container{node: column}
	return item.style.stretchesIn(horizontal, c.selfAlignment(item.style, vertical)) && item.style.ignoresContentWidth()
}

// absorbWidest updates an intrinsic width that n takes from its widest item, after
// those of one item have changed.
func (t *Tree) absorbWidest(n, item *node, old [2]geom.Unit, which ask) {
	if !n.is(knowsMinWidth << which) {
		return
	}
	switch was, now := t.outerWidths(item, old, which); {
	case now.unit() >= n.widths[which]:
		n.widths[which] = now.unit()
	case was.unit() >= n.widths[which]:
		n.flags |= narrowed
	}
}

// outerWidths returns the contribution of an item, with its margins, when its
// intrinsic widths were old, and now.
func (t *Tree) outerWidths(item *node, old [2]geom.Unit, which ask) (was, now dim) {
	var b box
	t.open(&b, item, auto, auto)
	now = t.contribution(&b, which) + b.margins(horizontal)
	item.widths, old = old, item.widths
	was = t.contribution(&b, which) + b.margins(horizontal)
	item.widths = old
	return was, now
}

// findWidest restores the intrinsic widths of a node whose widest item has
// narrowed. The others are as they were, so it is enough to find one as wide.
func (t *Tree) findWidest(n *node) {
	for which := askMinWidth; which <= askMaxWidth; which++ {
		if n.is(knowsMinWidth<<which) && t.takesWidest(n, which) {
			n.widths[which] = t.widestChild(n, which, dim(n.widths[which])).unit()
		}
	}
}

// widestChild returns the largest contribution among the items of n, to none of
// which heights matter. It stops at one that is wide enough.
func (t *Tree) widestChild(n *node, which ask, enough dim) (widest dim) {
	var b box
	for _, id := range t.childrenOf(n) {
		if item := t.at(id); item.style.inFlow() {
			t.open(&b, item, auto, auto)
			if widest = max(widest, t.contribution(&b, which)+b.margins(horizontal)); widest >= enough {
				break
			}
		}
	}
	return widest
}

// takesWidest reports whether an intrinsic width of n is that of its widest item, whatever its height.
func (t *Tree) takesWidest(n *node, which ask) bool {
	s := n.style
	return s.grid == nil && (s.main == vertical || s.wrap && which == askMinWidth) && !n.is(widthNeedsHeight) && !t.general
}

func (t *Tree) isPlainColumn(n *node) bool { return t.takesWidest(n, askMaxWidth) }
