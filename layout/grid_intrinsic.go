package layout

import (
	"cmp"
	"slices"

	"github.com/compositord/compositord/layout/style"
)

// contributionKind is one of the sizes that an item asks of its tracks.
type contributionKind uint8

const (
	minimumContribution contributionKind = iota
	minContentContribution
	maxContentContribution
)

// resolveIntrinsicSizes is §12.5.
func (g *grid) resolveIntrinsicSizes(x *gridAxis) {
	g.shimBaselines(x)
	shareFlexible := slices.ContainsFunc(g.items, func(it gridItem) bool {
		_, maxima := kindsOf(x.tracksOf(it.area[x.axis]))
		return it.area[x.axis].count() > 1 && maxima&flexibleTrack != 0
	})
	waiting := g.spanning.take(len(g.items))[:0]
	for i := range g.items {
		it := &g.items[i]
		area := it.area[x.axis]
		switch minima, maxima := kindsOf(x.tracksOf(area)); {
		case (minima|maxima)&intrinsicTrack == 0:
		case area.count() == 1 && !g.general && (!shareFlexible || maxima != flexibleTrack):
			g.fitTrack(x, it)
		case maxima&flexibleTrack != 0:
			waiting = append(waiting, spanningItem{it, spansFlexible})
		default:
			waiting = append(waiting, spanningItem{it, area.count()})
		}
	}
	slices.SortFunc(waiting, func(a, b spanningItem) int { return cmp.Compare(a.span, b.span) })
	g.finishFit(x, false)
	for rest := waiting; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].span == rest[0].span {
			n++
		}
		for i := range growths {
			g.accommodate(x, rest[:n], &growths[i])
		}
		rest = rest[n:]
	}
	g.spanning.give(waiting)
	g.finishFit(x, true)
}

// fitTrack is step 2, for one item in one track. It serves a flexible track too,
// as long as no item spans one.
func (g *grid) fitTrack(x *gridAxis, it *gridItem) {
	t := &x.tracks[it.area[x.axis].start]
	var b box
	g.openForTracks(&b, x, it)
	var least dim
	switch t.min {
	case autoTrack:
		least = g.contributionOf(&b, x, it, minimumContribution)
	case minContentTrack:
		least = g.contributionOf(&b, x, it, minContentContribution)
	case maxContentTrack:
		least = g.contributionOf(&b, x, it, maxContentContribution)
	}
	t.base = max(t.base, least)
	if t.max&intrinsicTrack == 0 {
		return
	}
	kind := maxContentContribution
	if t.max == minContentTrack {
		kind = minContentContribution
	}
	if most := min(g.contributionOf(&b, x, it, kind), t.bound); t.limit == infinite || most > t.limit {
		t.limit = most
	}
}

// finishFit keeps the growth limits at or above the base sizes. At the end, step
// 5, it also replaces those that are infinite.
func (g *grid) finishFit(x *gridAxis, end bool) {
	for i := range x.tracks {
		t := &x.tracks[i]
		if t.limit < t.base || end && t.limit == infinite {
			t.limit = t.base
		}
		t.fitted = t.base
	}
}

// openForTracks starts to size an item whose area has no size yet along an axis.
func (g *grid) openForTracks(b *box, x *gridAxis, it *gridItem) {
	across := x.axis.other()
	var area [2]dim
	area[x.axis], area[across] = auto, g.axes[across].areaSize(it.area[across])
	g.openItem(b, it, area[horizontal], area[vertical])
}

func (g *grid) sizeForTracks(b *box, a axis, which ask) dim {
	if a == horizontal {
		return g.contribution(b, which)
	}
	return g.usedHeight(b, g.usedWidth(b), false)
}

func (g *grid) itemContribution(x *gridAxis, it *gridItem, kind contributionKind) dim {
	var b box
	g.openForTracks(&b, x, it)
	return g.contributionOf(&b, x, it, kind)
}

// contributionOf returns a contribution of an item, with its margins and its baseline's shim.
func (g *grid) contributionOf(b *box, x *gridAxis, it *gridItem, kind contributionKind) dim {
	a := x.axis
	preferred := b.size[a].unit
	if kind == minimumContribution && preferred != style.UnitPx && preferred != style.UnitMinContent && preferred != style.UnitMaxContent {
		return max(g.minimumSize(b, x, it), 0)
	}
	which := askMinWidth
	if kind == maxContentContribution {
		which = askMaxWidth
	}
	size := g.sizeForTracks(b, a, which)
	if it.reach[a] != noAscent {
		track, last := g.baselineTrack(it, a)
		size += track.reach[index(last)] - g.reachOf(b, a, size, last)
	}
	return max(size+b.margins(a), 0)
}

// minimumSize returns an item's outer minimum size, which may be the automatic one (§6.6).
func (g *grid) minimumSize(b *box, x *gridAxis, it *gridItem) dim {
	a := x.axis
	area, least := it.area[a], b.minSize[a]
	minima, maxima := kindsOf(x.tracksOf(area))
	switch {
	case !least.isAuto() && a == horizontal:
		return orElse(g.widthOf(b, least, askMinWidth), b.frame[a]) + b.margins(a)
	case !least.isAuto() || b.scrolls || minima&autoTrack == 0 || maxima&flexibleTrack != 0 && area.count() > 1:
		return orElse(b.definite(a, least), b.frame[a]) + b.margins(a)
	}
	size := g.contributionOf(b, x, it, minContentContribution)
	if maxima == fixedTrack {
		size = clamp(size, b.frame[a]+b.margins(a), x.fixedSize(area))
	}
	return size
}
