package layout

import (
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// This file is the baselines that a grid's items share, and its own.

// shimBaselines is §12.5, step 1: it finds the baselines that items share. Once the tracks
// are sized it finds them again, for the items in their areas.
func (g *grid) shimBaselines(x *gridAxis) {
	a := x.axis
	for i := range x.tracks {
		x.tracks[i].reach = [2]dim{noAscent, noAscent}
	}
	for i := range g.items {
		it := &g.items[i]
		it.reach[a] = noAscent
		s := it.node.style
		if !isBaseline(g.selfAlignment(s, a)) || s.autoMargins[a] {
			continue
		}
		var b box
		if x.sized {
			g.openInArea(&b, it)
		} else {
			g.openForTracks(&b, x, it)
		}
		track, last := g.baselineTrack(it, a)
		if size := g.sizeForTracks(&b, a, askMinWidth); !g.baselineIsCyclic(&b, x, it, last) {
			it.reach[a] = g.reachOf(&b, a, size, last)
			track.reach[index(last)] = max(track.reach[index(last)], it.reach[a])
		}
	}
}

// baselineIsCyclic reports whether an edge stands in for an item's baseline, and
// depends on tracks that depend on it in turn (§11.4).
func (g *grid) baselineIsCyclic(b *box, x *gridAxis, it *gridItem, last bool) bool {
	a := x.axis
	minima, maxima := kindsOf(x.tracksOf(it.area[a]))
	if minima|maxima == fixedTrack || !b.hasRelativeSize(a) {
		return false
	}
	if a == horizontal {
		return true
	}
	_, ofContent := g.baseline(b, last)
	return !ofContent
}

// baselineTrack returns the track in which an item shares a baseline, and which baseline.
func (g *grid) baselineTrack(it *gridItem, a axis) (t *track, last bool) {
	if g.selfAlignment(it.node.style, a) == style.AlignLastBaseline {
		return &g.axes[a].tracks[it.area[a].end-1], true
	}
	return &g.axes[a].tracks[it.area[a].start], false
}

// reachOf returns how far the first baseline lies from the start of the margin
// box, or the last from its end.
func (g *grid) reachOf(b *box, a axis, size dim, last bool) dim {
	ascent := g.ascent(b, a, size, last)
	if last {
		return size + b.margins(a) - ascent
	}
	return ascent
}

// containerBaseline returns the container's first or last baseline (§11.6).
func (g *grid) containerBaseline(last bool) geom.Unit {
	if len(g.items) == 0 {
		return noBaseline
	}
	// rank orders the items by row and then by column, from the near corner.
	rank := func(it *gridItem) int64 {
		if last {
			return -(int64(it.area[vertical].end)<<32 + int64(it.area[horizontal].end))
		}
		return int64(it.area[vertical].start)<<32 + int64(it.area[horizontal].start)
	}
	nearest := &g.items[0]
	for i := range g.items {
		if it := &g.items[i]; rank(it) < rank(nearest) || last && rank(it) == rank(nearest) {
			nearest = it
		}
	}
	row := &g.axes[vertical].tracks[nearest.area[vertical].start]
	if last {
		row = &g.axes[vertical].tracks[nearest.area[vertical].end-1]
	}
	if row.reach[index(last)] == noAscent && row.reach[index(!last)] != noAscent {
		last = !last // the row's other shared baseline stands in
	}
	switch reach := row.reach[index(last)]; {
	case reach == noAscent:
		var b box
		at, _ := g.layOutItem(&b, nearest)
		y, _ := g.baseline(&b, last)
		return (at[vertical] + y).unit()
	case last:
		return (row.at + row.base - reach).unit()
	default:
		return (row.at + reach).unit()
	}
}
