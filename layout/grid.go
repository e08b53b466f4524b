package layout

import "github.com/compositord/compositord/layout/style"

// The grid files follow CSS Grid Layout Level 2, whose sections they cite.

// lines is a range of tracks: from one line up to another.
type lines struct{ start, end int32 }

func (l lines) count() int32 { return l.end - l.start }

// gridItem is an item of the container that is being laid out.
type gridItem struct {
	node *node
	area [2]lines
	// anchored says that the area has a position along the axis, and not just a size.
	anchored [2]bool
	// reach is how far the item's baseline lies from the margin edge that it
	// aligns from, or noAscent.
	reach [2]dim
}

// grid is a grid container that is being laid out.
type grid struct {
	container
	*gridStyle
	axes  [2]gridAxis
	items []gridItem
	// budget is the steps that the items may still take; see stepsAllowed.
	budget int
}

// grid answers the container's question by the grid layout algorithm (§12).
func (c *container) grid() (r reply) {
	g := grid{container: *c, gridStyle: c.node.style.grid}
	g.defineAxis(horizontal)
	g.defineAxis(vertical)
	if counts, ok := g.placeItems(); ok {
		tracks := c.tracks.take(counts[horizontal] + counts[vertical])
		g.axes[horizontal].tracks, g.axes[vertical].tracks = tracks[:counts[horizontal]], tracks[counts[horizontal]:]
		r = g.layOut()
		c.tracks.give(tracks)
	}
	c.gridItems.give(g.items)
	return r
}

func (g *grid) layOut() (r reply) {
	columns, rows := &g.axes[horizontal], &g.axes[vertical]
	g.initializeTracks(rows)
	g.sizeTracks(columns)
	widthsNeedRows := g.node.is(widthNeedsHeight) && g.anyItemNeedsHeight()
	if g.ask <= askMaxWidth {
		if widthsNeedRows {
			g.sizeTracks(rows)
			g.sizeTracks(columns)
		}
		return reply{columns.extent().unit()}
	}
	g.sizeTracks(rows)
	content := rows.extent()
	if g.ask == askHeight {
		if r[0] = content.unit(); !g.placing {
			return r
		}
	}

	// Steps 3 and 4: what depended on a size that is known only now is done again.
	g.size = [2]dim{dim(g.width), g.fit(content)}
	again := widthsNeedRows
	if rows.room == auto || rows.room != g.size[vertical] && g.node.style.ratio != 0 {
		again = again || g.minHeight == g.maxHeight || g.dependsOnRoom(rows)
		g.setRoom(rows, g.size[vertical])
		g.alignTracks(rows)
	}
	if widthsNeedRows {
		g.sizeTracks(columns)
	}
	if again {
		g.sizeTracks(rows)
	}
	g.shimBaselines(columns)
	g.shimBaselines(rows)
	if g.ask == askBaselines {
		return reply{g.containerBaseline(false), g.containerBaseline(true)}
	}
	g.placeAll()
	return r
}

// anyItemNeedsHeight reports whether the rows can change what an item asks of the columns.
func (g *grid) anyItemNeedsHeight() bool {
	for i := range g.items {
		it := &g.items[i]
		s := it.node.style
		if !it.node.is(widthNeedsHeight) && s.ratio == 0 || s.size[horizontal].unit == style.UnitPx {
			continue
		}
		stretched := s.size[vertical].isAuto() && !s.autoMargins[vertical] && isStretch(g.selfAlignment(s, vertical))
		minima, maxima := kindsOf(g.axes[horizontal].tracksOf(it.area[horizontal]))
		if (stretched || s.hasRelativeSize(vertical)) && minima|maxima != fixedTrack {
			return true
		}
	}
	return false
}

// openItem starts to size an item in an area.
func (g *grid) openItem(b *box, it *gridItem, width, height dim) {
	g.open(b, it.node, width, height)
	for a := horizontal; a <= vertical; a++ {
		if !b.autoMargins[a] {
			b.stretch[a] = stretchingOf(b, g.selfAlignment(b.Style, a))
		}
	}
}

func (g *grid) openInArea(b *box, it *gridItem) {
	g.openItem(b, it, g.axes[horizontal].areaSize(it.area[horizontal]), g.axes[vertical].areaSize(it.area[vertical]))
}

// layOutItem sizes an item in its area, and returns where it goes (§11).
func (g *grid) layOutItem(b *box, it *gridItem) (at, size [2]dim) {
	g.openInArea(b, it)
	size[horizontal] = g.usedWidth(b)
	size[vertical] = g.usedHeight(b, size[horizontal], g.placing)
	for a := horizontal; a <= vertical; a++ {
		align := g.selfAlignment(b.Style, a)
		if isBaseline(align) && it.reach[a] == noAscent {
			align |= style.AlignSafe // the fallback
		}
		at[a] = g.axes[a].tracks[it.area[a].start].at + g.alignSelf(b, align, a, false, b.block[a]-size[a]-b.margins(a))
		if it.reach[a] == noAscent {
			continue
		}
		track, last := g.baselineTrack(it, a)
		shim := track.reach[index(last)] - it.reach[a]
		if last {
			shim = -shim
		}
		at[a] += shim
	}
	return at, size
}

// placeAll sets the boxes of all children.
func (g *grid) placeAll() {
	g.findOrigin()
	g.placeItemsInAreas()
	g.keepLines()
	for child := range g.absoluteChildren {
		g.placeAbsolute(child, [2]anchor{g.areaAnchor(child, horizontal), g.areaAnchor(child, vertical)})
	}
}

func (g *grid) placeItemsInAreas() {
	var b box
	for i := range g.items {
		at, size := g.layOutItem(&b, &g.items[i])
		g.place(&b, at, size)
	}
}

// areaAnchor finds the containing block of an absolute child (§10.1). A line
// that is auto, or not in the grid, stands for the padding edge.
func (g *grid) areaAnchor(child *node, a axis) anchor {
	x, block := &g.axes[a], g.paddingBox(a)
	if placement := child.style.placement; placement != nil {
		if area, anchored := g.resolveLines(x, &placement[a]); anchored {
			if at, ok := x.lineOffset(int(area.start)+x.leading, false); ok && placement[a][0].index != 0 {
				block.start = at
			}
			if at, ok := x.lineOffset(int(area.end)+x.leading, true); ok && placement[a][1].index != 0 {
				block.end = at
			}
			block.end = max(block.end, block.start)
		}
	}
	align := g.selfAlignment(child.style, a)
	return anchor{block: block, static: block, edge: g.edgeOf(align, a, false, child.style), safe: isSafe(child.style.alignSelf[a])}
}

// lineOffset returns where an area starts or ends at a line, if the grid has the line.
func (x *gridAxis) lineOffset(line int, end bool) (dim, bool) {
	switch count := len(x.tracks); {
	case line < 0 || line > count:
		return 0, false
	case count == 0:
		return 0, true
	case line == 0 || !end && line < count:
		return x.tracks[line].at, true
	}
	for line > 1 && x.tracks[line-1].collapsed {
		line--
	}
	return x.tracks[line-1].at + x.tracks[line-1].base, true
}
