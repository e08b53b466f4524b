package layout

import (
	"slices"

	"github.com/compositord/compositord/layout/geom"
)

// This file is what a grid does for lines.go. Its lines are its rows.

// keepLines keeps the rows if each depends only on its own items and the columns,
// and if the items come row by row.
func (g *grid) keepLines() {
	k := g.startKeeping(len(g.items))
	rows := g.axes[vertical].tracks
	if k == nil || g.node.is(widthNeedsHeight) || slices.ContainsFunc(rows, func(t track) bool { return t.relative }) {
		return
	}
	if len(rows)+len(g.axes[horizontal].tracks) > len(g.items)+fewItems {
		return // what a tree holds must follow its nodes, and a style can ask for a great many tracks
	}
	k.areas = slices.Grow(k.areas[:0], len(g.items))
	for i := range g.items {
		it := &g.items[i]
		row := it.area[vertical]
		if row.count() > 1 || int(row.end) < len(k.starts) || isBaseline(g.selfAlignment(it.node.style, horizontal)) {
			k.items = k.items[:0]
			return
		}
		k.add(it.node, int(row.start))
		k.areas = append(k.areas, it.area[horizontal])
	}
	k.finish()
	for a := range k.tracks {
		k.tracks[a] = append(k.tracks[a][:0], g.axes[a].tracks...)
	}
}

// reviewGridRow places the items of a row again, unless they ask another height of it.
func (c *container) reviewGridRow(k *keptLines, index int) bool {
	g := grid{container: *c, gridStyle: c.node.style.grid}
	g.axes[horizontal] = gridAxis{axis: horizontal, tracks: k.tracks[horizontal], sized: true}
	g.axes[vertical] = gridAxis{axis: vertical, tracks: c.tracks.take(1)}
	rows, first := &g.axes[vertical], int(k.starts[index])
	defer c.tracks.give(rows.tracks)
	g.items = c.gridItems.take(int(k.starts[index+1]) - first)
	defer c.gridItems.give(g.items)
	for i := range g.items {
		g.items[i] = gridItem{node: c.at(k.items[first+i]), area: [2]lines{k.areas[first+i], {0, 1}}, reach: [2]dim{noAscent, noAscent}}
	}

	row, was := &rows.tracks[0], &k.tracks[vertical][index]
	*row = was.unfitted()
	if g.resolveIntrinsicSizes(rows); row.fitted != was.fitted || row.limit != was.limit {
		return false
	}
	row.base, rows.sized = was.base, true
	g.shimBaselines(rows)
	g.placeItemsInAreas()
	return true
}

// unfitted returns a track as it was before any item had a say.
func (t *track) unfitted() track {
	bare := *t
	bare.base, bare.limit = 0, infinite
	if t.min == fixedTrack {
		bare.base = t.fitted
	}
	if t.max == fixedTrack {
		bare.limit = t.bound
	}
	return bare
}

// keepsColumns reports whether the columns and intrinsic widths of a grid stay the
// same although an item's intrinsic widths, which were old, have changed. A column
// heeds only the most that its items ask, so it is enough that a like one asks as much.
func (t *Tree) keepsColumns(n *node, k *keptLines, item *node, old [2]geom.Unit) bool {
	first := int(k.starts[item.line])
	at := first + slices.Index(k.items[first:], item.id)
	area, measured := k.areas[at], n.is(knowsMinWidth|knowsMaxWidth)
	if measured && n.style.grid.templates[horizontal].repeated > 0 {
		return false // the items were in other columns for that
	}
	if !slices.ContainsFunc(k.tracks[horizontal][area.start:area.end], func(t track) bool {
		return (t.min|t.max)&intrinsicTrack != 0 || measured && t.relative
	}) {
		return true
	}
	if area.count() > 1 || item.style.hasContentBound(horizontal) || item.style.ratio != 0 {
		return false
	}
	// Many edits at once must not each search the whole grid.
	for step := 1; step < len(k.items) && k.searched < maxSearches*len(k.items); step++ {
		k.searched++
		i := at + step
		if i >= len(k.items) {
			i -= len(k.items)
		}
		if k.areas[i] == area && t.at(k.items[i]).covers(item, old) {
			return true
		}
	}
	return false
}

// maxSearches is how often the items of a grid can be searched in the time that laying it out takes.
const maxSearches = 16

// covers reports whether n is sized as item is, from intrinsic widths that are
// no less than the item's are and were.
func (n *node) covers(item *node, old [2]geom.Unit) bool {
	for which := askMinWidth; which <= askMaxWidth; which++ {
		if now := item.widths[which]; now != old[which] && (!n.is(knowsMinWidth<<which) || n.widths[which] < max(now, old[which])) {
			return false
		}
	}
	return n.is(isReplaced) == item.is(isReplaced) && (n.style == item.style || n.style.outer == item.style.outer)
}
