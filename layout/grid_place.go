package layout

import "slices"

// placeItems runs the grid item placement algorithm (§8.5). It returns the number
// of tracks along each axis, unless the grid is past a limit.
func (g *grid) placeItems() (counts [2]int, ok bool) {
	if g.excess > excessAllowed {
		return counts, g.refuse("the number of tracks in outsize grids", g.excess, excessAllowed)
	}
	allowed := stepsAllowed(len(g.childrenOf(g.node)))
	g.budget = allowed
	allAuto := g.generateItems()
	for a := range g.axes {
		counts[a] = g.anchorAxis(&g.axes[a])
	}
	minor, major := g.flow, g.flow.other()
	switch {
	case g.budget < 0:
	case allAuto && !g.general:
		for i := range g.items {
			across, along := int32(i/counts[minor]), int32(i%counts[minor])
			g.items[i].area[minor], g.items[i].area[major] = lines{along, along + 1}, lines{across, across + 1}
		}
	default:
		g.autoPlace(int32(counts[minor]))
	}
	if g.budget < 0 {
		g.excess += allowed
		return counts, g.refuse("the number of tracks that the grid's items cross", allowed-g.budget, allowed)
	}
	for a := range g.axes {
		if g.axes[a].explicit == 0 {
			counts[a] = 0 // as in browsers, an empty explicit grid draws no tracks towards itself
		}
	}
	for i := range g.items {
		for a, area := range g.items[i].area {
			counts[a] = max(counts[a], int(area.end))
		}
	}
	g.excess += max(allowed-g.budget+counts[horizontal]+counts[vertical]-ordinaryTracks*(1+len(g.items)), 0)
	return counts, true
}

// refuse fails the pass at this grid, and returns false.
func (g *grid) refuse(what string, value, most int) bool {
	g.fail(g.node, &LimitError{Limit: "tracks", What: what, Value: int64(value), Max: int64(most)})
	g.failed = append(g.failed, g.node.id)
	return false
}

// generateItems collects the items with what their styles say of their areas,
// and reports whether none says anything.
func (g *grid) generateItems() (allAuto bool) {
	children := g.children()
	g.items = g.gridItems.take(len(children))[:0]
	allAuto = true
	for _, id := range children {
		child := g.at(id)
		if !child.style.inFlow() {
			continue
		}
		it := gridItem{node: child, area: [2]lines{{0, 1}, {0, 1}}}
		if placement := child.style.placement; placement != nil && g.budget >= 0 {
			allAuto = false
			for a := range it.area {
				it.area[a], it.anchored[a] = g.resolveLines(&g.axes[a], &placement[a])
				g.budget -= int(it.area[a].count())
			}
		}
		g.items = append(g.items, it)
	}
	g.release(children)
	return allAuto
}

// anchorAxis adds the implicit tracks that come before the explicit grid, and
// returns how many tracks the items need before any is auto-placed.
func (g *grid) anchorAxis(x *gridAxis) int {
	var first int32
	for i := range g.items {
		first = min(first, g.items[i].area[x.axis].start)
	}
	x.leading = int(-first)
	count := x.leading + x.explicit
	for i := range g.items {
		it := &g.items[i]
		if area := &it.area[x.axis]; it.anchored[x.axis] {
			*area = lines{area.start - first, area.end - first}
		}
		count = max(count, int(it.area[x.axis].end))
	}
	return count
}

// resolveLines reads an item's placement along one axis (§8.3). Line 0 is the
// first of the explicit grid. Without an anchor, only the size counts.
func (g *grid) resolveLines(x *gridAxis, edges *[2]gridLine) (area lines, anchored bool) {
	from, to := &edges[0], &edges[1]
	var start, end int
	switch fromLine, toLine := from.index != 0 && !from.span, to.index != 0 && !to.span; {
	case fromLine && toLine:
		start, end = g.findLine(x, from), g.findLine(x, to)
		start, end = min(start, end), max(start, end)
		end = max(end, start+1)
	case fromLine:
		start = g.findLine(x, from)
		end = g.countLines(x, to.name, start, max(to.index, 1))
	case toLine:
		end = g.findLine(x, to)
		start = g.countLines(x, from.name, end, -max(from.index, 1))
	default:
		if !from.span {
			from = to
		}
		if from.name != "" {
			return lines{0, 1}, false
		}
		return lines{0, int32(max(from.index, 1))}, false
	}
	return lines{int32(start), int32(end)}, true
}

func (g *grid) findLine(x *gridAxis, line *gridLine) int {
	switch {
	case line.areaName != "" && len(x.names[line.areaName]) > 0:
		return g.countLines(x, line.areaName, -1, 1)
	case line.index > 0:
		return g.countLines(x, line.name, -1, line.index)
	}
	return g.countLines(x, line.name, x.explicit+1, line.index)
}

// countLines returns the nth line with a name after a given line, or for a
// negative n, before it. The implicit lines on that side have every name.
func (g *grid) countLines(x *gridAxis, name string, from, n int) int {
	if name == "" {
		return from + n
	}
	named := g.linesNamed(x, name)
	if n > 0 {
		next, _ := slices.BinarySearch(named, from+1)
		if ahead := len(named) - next; n > ahead {
			return max(from, x.explicit) + n - ahead
		}
		return named[next+n-1]
	}
	behind, _ := slices.BinarySearch(named, from)
	if -n > behind {
		return min(from, 0) + n + behind
	}
	return named[behind+n]
}

// linesNamed lists the explicit lines that have a name, until it is next called.
func (g *grid) linesNamed(x *gridAxis, name string) []int {
	named := g.placer.named[:0]
	for _, line := range x.names[name] {
		if g.budget -= 1 + len(named); g.budget < 0 {
			break
		}
		if line.group == noGroup {
			named = append(named, line.offset)
			continue
		}
		group := &x.groups[line.group]
		first, rounds := x.extentOf(group)
		for round := range rounds {
			named = append(named, first+round*len(group.tracks)+line.offset)
		}
	}
	g.budget -= len(named)
	slices.Sort(named)
	g.placer.named = named
	return slices.Compact(named)
}

// extentOf returns a group's first track in the explicit grid, and how often it repeats.
func (x *gridAxis) extentOf(group *trackGroup) (first, rounds int) {
	switch {
	case group.repeat == 0:
		return group.first, x.rounds
	case group.afterAuto:
		return group.first + x.rounds*x.repeated, group.repeat
	}
	return group.first, group.repeat
}
