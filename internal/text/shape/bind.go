package shape

import (
	"math/bits"
	"slices"

	"github.com/compositord/compositord/internal/bulk"
	"github.com/compositord/compositord/internal/text/lookups"
)

// Matching gives up once it costs about what HarfBuzz would, or when a rule
// reaches further than the distances that fit a word of bits.
const (
	stepsPerRun    = 4096
	stepsPerLetter = 64
	maxReach       = 63
)

// bind marks the letters that a rule may involve, and reports whether there are any.
func (p *Plan) bind(s *Scratch) (bound, ok bool) {
	s.bound = bulk.Grow(s.bound[:0], len(s.letters))[:len(s.letters)]
	clear(s.bound)
	s.steps = stepsPerRun + stepsPerLetter*len(s.letters)
	mark := func(first, last int) {
		bound = true
		for i := first; i <= last; i++ {
			s.bound[i] = true
		}
	}
	next := 0 // the letters before it have had their rules tried
	for _, first := range s.suspects {
		first := int(first)
		if p.pair(s.letters[first], s.letters[first+1])&irregular != 0 {
			mark(first, first+1)
		}
		for next = max(next, first); next <= first+1; next++ {
			for _, pattern := range s.letters[next].Patterns {
				if after := s.reach(next, 1, pattern.After); after >= 0 {
					if before := s.reach(next, -1, pattern.Before); before >= 0 {
						mark(next-before, next+after)
					}
				}
			}
		}
		if s.steps < 0 {
			return false, false
		}
	}
	return bound, true
}

// reach returns how far from letter i, in the direction of step, sets may match,
// or -1 if they cannot.
func (s *Scratch) reach(i, step int, sets []lookups.Set) int {
	matched := uint64(1) // the distances at which the last set may have matched
	for _, set := range sets {
		open := matched << 1
		for matched = 0; open != 0; open &= open - 1 {
			distance := bits.TrailingZeros64(open)
			j := i + step*distance
			if uint(j) >= uint(len(s.letters)) {
				break
			}
			if s.steps--; distance == maxReach {
				s.steps = -1
				return -1
			}
			if s.letters[j].In(set) {
				matched |= 1 << distance
			}
			if s.letters[j].Vanishes {
				open |= 2 << distance
			}
		}
		if matched == 0 {
			return -1
		}
	}
	return bits.Len64(matched) - 1
}

// mayBind reports whether a rule could get as far as one step between two letters.
func mayBind(first, second *letter) bool {
	return slices.ContainsFunc(first.Patterns, func(p *lookups.Pattern) bool {
		return len(p.After) > 0 && (second.Vanishes || second.In(p.After[0]))
	}) || slices.ContainsFunc(second.Patterns, func(p *lookups.Pattern) bool {
		return len(p.After) == 0 && (first.Vanishes || first.In(p.Before[0]))
	})
}
