package layout

import (
	"cmp"
	"slices"

	"github.com/compositord/compositord/layout/style"
)

// This file, grid_intrinsic.go and grid_spanning.go are the track sizing algorithm (§12.3).

// sizing is the kind of a track's minimum or maximum, once percentages are resolved.
type sizing uint8

const (
	fixedTrack sizing = 1 << iota
	flexibleTrack
	autoTrack
	minContentTrack
	maxContentTrack

	intrinsicTrack = autoTrack | minContentTrack | maxContentTrack
	anyTrack       = intrinsicTrack | fixedTrack | flexibleTrack
)

// infinite is a growth limit that is not set. No sum of sizes reaches it.
const infinite dim = 1 << 60

type track struct {
	base, limit dim // the base size and the growth limit
	fitted      dim // the base size that its items alone call for
	bound       dim // a fixed maximum or the argument of fit-content(), or infinite
	at          dim
	// planned is the increase that a group of spanning items asks for, or auto,
	// and incurred that which the current item does.
	planned, incurred dim
	reach             [2]dim // of the items that share its first baseline, and its last
	flex              float32
	min, max          sizing
	relative          bool // its size depends on the room
	collapsed         bool
	infinitelyGrows   bool
}

// sizeTracks sizes and positions the tracks of one axis.
func (g *grid) sizeTracks(x *gridAxis) {
	g.initializeTracks(x)
	g.resolveIntrinsicSizes(x)
	g.maximizeTracks(x)
	g.expandFlexibleTracks(x)
	g.stretchAutoTracks(x)
	g.alignTracks(x)
	x.sized = true
}

// initializeTracks is §12.4.
func (g *grid) initializeTracks(x *gridAxis) {
	x.sized = false
	cycle, listed := len(x.implicit), x.counted+x.rounds*x.repeated
	for i := range min(x.leading, len(x.tracks)) {
		x.tracks[i].initialize(x.implicit[cycle-1-(x.leading-1-i)%cycle], x.room)
	}
	for i := x.leading + listed; i < len(x.tracks); i++ {
		x.tracks[i].initialize(x.implicit[(i-x.leading-listed)%cycle], x.room)
	}
	for i := range x.groups {
		group := &x.groups[i]
		if len(group.tracks) == 0 {
			continue
		}
		first, rounds := x.extentOf(group)
		tracks := x.tracks[x.leading+first:][:rounds*len(group.tracks)]
		for j := range tracks {
			tracks[j].initialize(group.tracks[j%len(group.tracks)], x.room)
		}
		if group.repeat == 0 && x.autoFit {
			g.collapseEmpty(x, tracks)
		}
	}
}

func (t *track) initialize(size trackSize, room dim) {
	*t = track{
		base: size.min.of(room), limit: infinite, bound: infinite, planned: auto,
		min: sizingOf(size.min, room), max: sizingOf(size.max, room),
		relative: size.min.isPercent() || size.max.isPercent() || size.max.unit == style.UnitFr,
	}
	switch {
	case size.fitContent:
		if t.max == fixedTrack {
			t.bound = size.max.of(room)
		}
		t.max = maxContentTrack
	case t.max == fixedTrack:
		t.limit = max(size.max.of(room), t.base)
		t.bound = t.limit
	case t.max == flexibleTrack:
		t.flex = size.max.factor
	}
}

func sizingOf(l length, room dim) sizing {
	switch {
	case l.resolves(room):
		return fixedTrack
	case l.unit == style.UnitFr:
		return flexibleTrack
	case l.unit == style.UnitMinContent:
		return minContentTrack
	case l.unit == style.UnitMaxContent:
		return maxContentTrack
	}
	return autoTrack
}

// collapseEmpty collapses those tracks of repeat(auto-fit) that no item is in.
func (g *grid) collapseEmpty(x *gridAxis, repeated []track) {
	for i := range repeated {
		repeated[i].collapsed = true
	}
	for i := range g.items {
		spanned := x.tracksOf(g.items[i].area[x.axis])
		for j := range spanned {
			spanned[j].collapsed = false
		}
	}
	for i := range repeated {
		if t := &repeated[i]; t.collapsed {
			t.initialize(trackSize{min: length{unit: style.UnitPx}, max: length{unit: style.UnitPx}}, 0)
			t.collapsed = true
		}
	}
}

// dependsOnRoom reports whether the tracks would come out differently in a definite room.
func (g *grid) dependsOnRoom(x *gridAxis) bool {
	return g.node.style.gap[x.axis].isPercent() || slices.ContainsFunc(x.tracks, func(t track) bool { return t.relative })
}

// freeSpace returns what the tracks leave of the room, or auto.
func (g *grid) freeSpace(x *gridAxis) dim {
	switch {
	case x.room != auto:
		return max(x.room-x.extent(), 0)
	case x.axis == horizontal && g.ask == askMinWidth:
		return 0
	}
	return auto
}

// share is one track's claim on space that is being given out.
type share struct {
	track  *track
	room   dim // the most that it takes
	weight float64
}

// shareEqually adds space to what the tracks have incurred, by weight and up to
// the room of each. It returns what is left.
func shareEqually(shares []share, space dim) dim {
	if len(shares) > 1 {
		slices.SortStableFunc(shares, func(a, b share) int { return cmp.Compare(a.room, b.room) })
	}
	var weights float64
	for _, s := range shares {
		weights += s.weight
	}
	for _, s := range shares {
		due := space
		if s.weight < weights {
			due = dim(float64(space) * s.weight / weights)
		}
		due = min(due, s.room)
		s.track.incurred += due
		space, weights = space-due, weights-s.weight
	}
	return space
}

// growBases gives space to the base sizes, each up to the room that it is said to have.
func (g *grid) growBases(x *gridAxis, space dim, room func(*track) dim) {
	shares := g.shares.take(len(x.tracks))[:0]
	for i := range x.tracks {
		if t := &x.tracks[i]; room(t) > 0 {
			t.incurred = 0
			shares = append(shares, share{t, room(t), 1})
		}
	}
	shareEqually(shares, space)
	for _, s := range shares {
		s.track.base += s.track.incurred
	}
	g.shares.give(shares)
}

// maximizeTracks is §12.6.
func (g *grid) maximizeTracks(x *gridAxis) {
	switch free := g.freeSpace(x); free {
	case 0:
	case auto:
		for i := range x.tracks {
			x.tracks[i].base = x.tracks[i].limit
		}
	default:
		g.growBases(x, free, func(t *track) dim { return t.limit - t.base })
	}
}

// expandFlexibleTracks is §12.7.
func (g *grid) expandFlexibleTracks(x *gridAxis) {
	free := g.freeSpace(x)
	if _, maxima := kindsOf(x.tracks); free == 0 || maxima&flexibleTrack == 0 {
		return
	}
	var fraction float64
	if free != auto {
		fraction = g.findFraction(x, x.tracks, x.room)
	} else {
		for i := range x.tracks {
			if t := &x.tracks[i]; t.max == flexibleTrack {
				fraction = max(fraction, float64(t.base)/max(float64(t.flex), 1))
			}
		}
		for i := range g.items {
			it := &g.items[i]
			spanned := x.tracksOf(it.area[x.axis])
			if _, maxima := kindsOf(spanned); maxima&flexibleTrack != 0 {
				fraction = max(fraction, g.findFraction(x, spanned, g.itemContribution(x, it, maxContentContribution)))
			}
		}
	}
	var carry float64 // the parts of a step that earlier tracks left over
	for i := range x.tracks {
		if t := &x.tracks[i]; t.max == flexibleTrack {
			exact := fraction*float64(t.flex) + carry
			if size := truncate(exact * singleSlack); size >= t.base {
				t.base, carry = size, min(max(exact-float64(size), 0), 1)
			}
		}
	}
}

// findFraction finds the size of an fr at which tracks fill a space (§12.7.1).
func (g *grid) findFraction(x *gridAxis, tracks []track, space dim) float64 {
	flexible := g.shares.take(len(tracks))[:0]
	defer g.shares.give(flexible)
	space += x.gap
	var factors float64
	for i := range tracks {
		switch t := &tracks[i]; {
		case t.collapsed:
		case t.flex > 0:
			space -= x.gap
			factors += float64(t.flex)
			flexible = append(flexible, share{track: t, weight: float64(t.base) / float64(t.flex)})
		default:
			space -= t.base + x.gap
		}
	}
	// The tracks that need the largest fr are the first to turn out inflexible.
	slices.SortFunc(flexible, func(a, b share) int { return cmp.Compare(b.weight, a.weight) })
	for _, s := range flexible {
		if fraction := float64(space) / max(factors, 1); fraction*singleSlack >= s.weight {
			return fraction
		}
		space, factors = space-s.track.base, factors-float64(s.track.flex)
	}
	return 0
}

// stretchAutoTracks is §12.8.
func (g *grid) stretchAutoTracks(x *gridAxis) {
	if !isStretch(g.node.style.alignContent[x.axis]) {
		return
	}
	free := g.freeSpace(x)
	if free == auto {
		free = x.lo - x.extent()
	}
	if free > 0 {
		g.growBases(x, free, func(t *track) dim { return infinite * dim(index(t.max == autoTrack)) })
	}
}

// kindsOf returns the kinds of minimum and of maximum that occur among tracks.
func kindsOf(tracks []track) (minima, maxima sizing) {
	for i := range tracks {
		minima, maxima = minima|tracks[i].min, maxima|tracks[i].max
	}
	return minima, maxima
}
