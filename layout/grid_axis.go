package layout

import "github.com/compositord/compositord/layout/geom"

// This file is one axis of a grid: how many tracks it has, and where they lie.

// gridAxis is the columns or the rows.
type gridAxis struct {
	*template
	axis   axis
	tracks []track
	// The explicit grid has explicit tracks, follows leading implicit ones, and
	// has rounds of the automatic repetition in it.
	leading, explicit, rounds int

	gap    dim
	room   dim // of the content box, or auto
	lo, hi dim // the bounds of a room that is auto
	sized  bool
}

// defineAxis works out the room and the explicit grid (§7).
func (g *grid) defineAxis(a axis) {
	x := &g.axes[a]
	x.template, x.axis = &g.templates[a], a
	g.setRoom(x, g.block()[a])
	switch {
	case x.room != auto:
	case a == vertical:
		x.lo, x.hi = dim(g.minHeight), dim(g.maxHeight)
	default:
		var own box
		g.open(&own, g.node, dim(g.width), auto)
		lo, hi := own.definiteBounds(a)
		x.lo, x.hi = dim(own.inner(a, lo)), dim(own.inner(a, hi))
	}
	if x.repeated > 0 {
		x.rounds = x.countRounds(g.node.style.gap[a])
	}
	x.explicit = max(x.counted+x.rounds*x.repeated, x.areas)
}

func (g *grid) setRoom(x *gridAxis, room dim) {
	x.room, x.lo, x.hi = room, room, room
	x.gap = g.node.style.gap[x.axis].of(room)
}

// countRounds returns how often repeat(auto-fill) or repeat(auto-fit) repeats (§7.2.3.2).
func (x *gridAxis) countRounds(gapLength length) int {
	room, fill := x.hi, true
	if room == unbounded {
		room, fill = x.lo, false
	}
	gap := gapLength.of(x.room)
	free, round := room+gap, dim(0)
	for _, group := range x.groups {
		for _, size := range group.tracks {
			taken := size.min.of(x.lo)
			if !size.fitContent {
				taken = max(taken, size.max.of(x.lo))
			}
			if !fill && taken > 0 && (size.min.isPercent() || size.max.isPercent()) {
				taken++ // percentages are rounded down, and five of 20% must still cover the room
			}
			if group.repeat == 0 {
				round += max(taken, dim(geom.Px)) + gap
			}
			free -= (taken + gap) * dim(group.repeat)
		}
	}
	if !fill {
		free += round - 1
	}
	return int(clamp(free/round, 1, dim((MaxTracks-x.counted)/x.repeated)))
}

// extent returns the length of the tracks and the gaps between them.
func (x *gridAxis) extent() dim {
	total := -x.gap
	for i := range x.tracks {
		if t := &x.tracks[i]; !t.collapsed {
			total += t.base + x.gap
		}
	}
	return max(total, 0)
}

// alignTracks positions the tracks (§11.5).
func (g *grid) alignTracks(x *gridAxis) {
	var spacing spacing
	if x.room != auto {
		count := 0
		for i := range x.tracks {
			count += index(!x.tracks[i].collapsed)
		}
		spacing = g.distribute(g.node.style.alignContent[x.axis], x.axis, false, x.room-x.extent(), count)
	}
	var at dim
	seen := 0
	for i := range x.tracks {
		t := &x.tracks[i]
		t.at = at + spacing.before(seen)
		if !t.collapsed {
			at += t.base + x.gap
			seen++
		}
	}
}

func (x *gridAxis) tracksOf(l lines) []track { return x.tracks[l.start:l.end] }

// areaSize returns the size of a range of tracks. Before they are sized, it may be auto.
func (x *gridAxis) areaSize(l lines) dim {
	if !x.sized {
		return x.fixedSize(l)
	}
	first, last := &x.tracks[l.start], &x.tracks[l.end-1]
	return clamp(last.at+last.base-first.at, 0, unbounded)
}

// fixedSize returns the sum of the maximums of a range of tracks if all are fixed, or auto.
func (x *gridAxis) fixedSize(l lines) dim {
	tracks := x.tracksOf(l)
	total := -x.gap
	for i := range tracks {
		if tracks[i].max != fixedTrack {
			return auto
		}
		total += tracks[i].bound + x.gap
	}
	return min(total, unbounded)
}
