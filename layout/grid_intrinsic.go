package layout

import (
	"cmp"
	"math"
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

// growth is one of the passes of §12.5, step 3.
type growth struct {
	kind contributionKind
	// limits says that it raises growth limits, and not base sizes.
	limits bool
	// affects is the kinds of minimum, or of maximum, of the tracks that grow.
	affects sizing
	// overflows is the kinds of maximum that grow on once all are at their limits.
	overflows sizing
}

var growths = [...]growth{
	{minimumContribution, false, intrinsicTrack, intrinsicTrack},
	{minContentContribution, false, minContentTrack | maxContentTrack, intrinsicTrack},
	{maxContentContribution, false, maxContentTrack, autoTrack | maxContentTrack},
	{minContentContribution, true, intrinsicTrack, anyTrack},
	{maxContentContribution, true, autoTrack | maxContentTrack, anyTrack},
}

// spanningItem is an item that waits for its turn, which comes by its span.
type spanningItem struct {
	*gridItem
	span int32
}

// spansFlexible is the turn of the items in flexible tracks, whatever their span.
const spansFlexible = math.MaxInt32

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

// shimBaselines is step 1: it finds the baselines that items share. Once the tracks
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

// affected returns the size that a pass raises, counting an infinite limit as the base size.
func (p *growth) affected(t *track) dim {
	if p.limits && t.limit != infinite {
		return t.limit
	}
	return t.base
}

func (p *growth) applies(t *track, flexible bool) bool {
	if p.limits {
		return t.max&p.affects != 0 && !flexible
	}
	return t.min&p.affects != 0 && (!flexible || t.max == flexibleTrack)
}

// room returns how far a track may grow in a pass: up to its limit, or beyond.
func (p *growth) room(t *track, beyond bool) dim {
	switch {
	case !p.limits && (beyond || t.limit == infinite):
		return infinite
	case !p.limits:
		return t.limit - t.base
	case !beyond && t.limit != infinite && !t.infinitelyGrows:
		return 0
	case t.bound == infinite:
		return infinite
	}
	return max(t.bound-p.affected(t)-t.incurred, 0)
}

// accommodate runs one pass for a group of items (§12.5.1).
func (g *grid) accommodate(x *gridAxis, group []spanningItem, p *growth) {
	for _, it := range group {
		g.planIncrease(x, it, p)
	}
	for _, it := range group {
		spanned := x.tracksOf(it.area[x.axis])
		for i := range spanned {
			t := &spanned[i]
			if p.limits && p.kind == maxContentContribution {
				t.infinitelyGrows = false
			}
			switch {
			case t.planned == auto:
			case p.limits:
				t.infinitelyGrows = t.limit == infinite && p.kind == minContentContribution
				t.limit = p.affected(t) + t.planned
			default:
				t.base += t.planned
				t.limit = max(t.limit, t.base)
			}
			t.planned = auto
		}
	}
}

// planIncrease distributes what one item still needs among its tracks.
func (g *grid) planIncrease(x *gridAxis, it spanningItem, p *growth) {
	spanned, flexible := x.tracksOf(it.area[x.axis]), it.span == spansFlexible
	shares := g.shares.take(len(spanned))[:0]
	defer g.shares.give(shares)
	has := -x.gap
	var overflows sizing
	var factors float64
	for i := range spanned {
		t := &spanned[i]
		has += p.affected(t) + x.gap
		if p.applies(t, flexible) {
			t.incurred, t.planned = 0, max(t.planned, 0)
			shares = append(shares, share{t, p.room(t, false), 1})
			overflows |= t.max & p.overflows
			factors += float64(t.flex)
		}
	}
	if len(shares) == 0 {
		return
	}
	if factors > 0 {
		for i := range shares {
			shares[i].weight = float64(shares[i].track.flex)
		}
	}
	if left := shareEqually(shares, max(g.itemContribution(x, it.gridItem, p.kind)-has, 0)); left > 0 {
		for i := range shares {
			s := &shares[i]
			if s.room = 0; overflows == 0 || s.track.max&overflows != 0 {
				s.room = p.room(s.track, true)
			}
		}
		shareEqually(shares, left)
	}
	for _, s := range shares {
		s.track.planned = max(s.track.planned, s.track.incurred)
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
