package layout

import "math"

// This file shares what an item needs among the several tracks that it spans (§12.5.1).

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
