package glyphatlas

import (
	"cmp"
	"slices"
)

// staleAfter is how many updates a page must go unused before another pool may
// have its memory.
const staleAfter = 64

// churn notices a live chart too large for the budget. Its new masks are drawn
// while the old are still pinned, so freeing the old pages after each update
// would only have the next update allocate them again.
type churn struct {
	drew, grew bool // masks and mask pages, in this update
	freed      bool // a mask page, after the update before
	live       bool // a freed page was wanted again, and masks have changed ever since
}

func (s *store) trim() {
	s.updates++
	s.churn = churn{live: s.churn.drew && (s.churn.live || s.churn.freed && s.churn.grew)}
	for _, p := range s.pools() {
		s.shed(p)
	}
	if s.bytes <= s.budget {
		return
	}
	masks := s.masks.bytes
	if s.churn.live && s.masks.pinnedBytes()*8 > masks {
		// Only the chart's pages pass the budget, and they cost the text nothing.
		s.freeFrom(s.budget+masks, &s.pictures, &s.glyphs)
		return
	}
	s.freePagesDownTo(s.budget)
	s.churn.freed = s.masks.bytes < masks
	s.drain()
}

func (p *pool) pinnedBytes() int {
	texels := 0
	for _, page := range p.pages {
		texels += page.pinned
	}
	return texels * int(p.format)
}

// freePagesDownTo frees pages that have no pins until the rest fit in target.
func (s *store) freePagesDownTo(target int) {
	pools := s.pools()
	s.freeFrom(target, pools[:]...)
}

func (s *store) freeFrom(target int, pools ...*pool) {
	for _, p := range pools {
		for s.bytes > target {
			page := p.stalest()
			if page == nil {
				break
			}
			s.free(p, page)
		}
	}
}

// stalest returns the page with no pins that was used longest ago, if any.
func (p *pool) stalest() (found *page) {
	for _, page := range p.pages {
		if page.pinned == 0 && (found == nil || page.used <= found.used) {
			found = page
		}
	}
	return found
}

// freeStalePages tries to make room within the budget for a page of one pool,
// from pages of the others that have long been unused. Masks take from nobody.
func (s *store) freeStalePages(taker *pool, bytes int) bool {
	for _, p := range s.pools() {
		for s.bytes+bytes > s.budget && p != taker && taker != &s.masks {
			page := p.stalest()
			if page == nil || s.updates-page.used < staleAfter {
				break
			}
			s.free(p, page)
		}
	}
	return s.bytes+bytes <= s.budget
}

// drain deals with a few pins that hold many pages past the budget. They cannot
// be moved, but the entries of the emptiest pages can be forgotten: what is
// placed again then lands elsewhere, and those pages lose their last pins.
func (s *store) drain() {
	excess, pinned := s.bytes-s.drainingBytes()-s.budget, 0
	if excess <= 0 {
		return
	}
	for _, p := range s.pools() {
		pinned += p.pinnedBytes()
	}
	if pinned > s.budget/2 {
		return // they would not fit in the pages that stay
	}
	var candidates []*page
	for _, p := range s.pools() {
		// One page of each pool stays, to take them in.
		staying := slices.DeleteFunc(slices.Clone(p.pages), func(page *page) bool { return page.draining })
		candidates = append(candidates, staying[min(1, len(staying)):]...)
	}
	slices.SortStableFunc(candidates, func(a, b *page) int { return cmp.Compare(a.pinned*b.bytes(), b.pinned*a.bytes()) })
	for _, page := range candidates {
		if excess <= 0 {
			return
		}
		excess -= page.bytes()
		page.draining = true
		for e := range page.entries {
			if s.forget(e); e.pins == 0 {
				s.evict(e)
			}
		}
	}
}

func (s *store) drainingBytes() (bytes int) {
	for _, p := range s.pools() {
		for _, page := range p.pages {
			if page.draining {
				bytes += page.bytes()
			}
		}
	}
	return bytes
}
