package raster

import (
	"math"
	"slices"
)

// strand is an edge that runs right across a slab, by its heights at both sides.
type strand struct {
	left, right float64
	winding     int32
}

func (s strand) at(t float64) float64 { return s.left + (s.right-s.left)*t }

// follow adds the exact coverage of the commonest cluster: edges that all run one
// way and change the winding number by one, and so are a single line across.
func (s *Scanner) follow(cluster []track, change int32) {
	for i := range cluster {
		t := &cluster[i]
		left, right := greater(t.x0, float64(s.column)), lesser(t.x1, float64(s.column+1))
		s.canvas.ramp(t.top, t.bottom, change*(int32(right*full)-int32(left*full)))
	}
}

// integrate adds the exact coverage of a cluster, given the winding number
// above it. It cuts the column into slabs wherever an edge ends.
func (s *Scanner) integrate(cluster []track, winding int32) {
	left, right := float64(s.column), float64(s.column+1)
	cuts := s.cuts[:0]
	for i := range cluster {
		for _, x := range [2]float64{cluster[i].x0, cluster[i].x1} {
			if left < x && x < right && !slices.Contains(cuts, x) {
				cuts = append(cuts, x)
			}
		}
	}
	slices.Sort(cuts)
	cuts = append(cuts, right)
	s.cuts = cuts
	for _, right := range cuts {
		strands := s.strands[:0]
		for i := range cluster {
			if t := &cluster[i]; t.x0 <= left && right <= t.x1 {
				added := strand{t.yAt(left), t.yAt(right), t.winding}
				place := len(strands)
				strands = append(strands, added)
				for ; place > 0 && added.left < strands[place-1].left; place-- {
					strands[place] = strands[place-1]
				}
				strands[place] = added
			}
		}
		s.strands = strands
		s.integrateSlab(left, right, winding)
		left = right
	}
}

// integrateSlab goes from one crossing of strands to the next. In between their
// order holds, and so does which of them bound the figure.
func (s *Scanner) integrateSlab(left, right float64, above int32) {
	strands := s.strands
	for from, start := 0.0, int32(left*full); ; {
		to, upper := 1.0, -1
		for i := 1; i < len(strands); i++ {
			if overtaken := strands[i-1].right - strands[i].right; overtaken > 0 {
				lead := greater(strands[i].left-strands[i-1].left, 0)
				if t := lead / (lead + overtaken); t < to {
					to, upper = t, i-1
				}
			}
		}
		end := int32(right * full)
		if upper >= 0 {
			end = int32((left + (right-left)*to) * full)
		}
		if end > start {
			winding := above
			for _, strand := range strands {
				if change := s.inside(winding+strand.winding) - s.inside(winding); change != 0 {
					s.canvas.ramp(strand.at(from), strand.at(to), change*(end-start))
				}
				winding += strand.winding
			}
			from, start = to, end
		}
		if upper < 0 {
			return
		}
		strands[upper], strands[upper+1] = strands[upper+1], strands[upper]
	}
}

const (
	// samples is the number of vertical lines that sample a column.
	samples = 16
	// shortList is the most crossings that are best sorted by insertion.
	shortList = 32
	// The more edges share a column, the more of it is solid, and the fewer
	// samples tell as much. These are the counts past which they are halved.
	thicket, scribble = sortLimitForMany, 512
)

// sample adds the coverage of a crowded cluster, given the winding number above it.
func (s *Scanner) sample(cluster []track, above int32) {
	lines := s.crossings[:]
	if len(cluster) > scribble {
		lines = lines[:samples/4]
	} else if len(cluster) > thicket {
		lines = lines[:samples/2]
	}
	left, count := float64(s.column), float64(len(lines))
	for i := range cluster {
		t := &cluster[i]
		first := int(greater(math.Ceil((t.x0-left)*count-0.5), 0))
		end := int(lesser(math.Ceil((t.x1-left)*count-0.5), count))
		if first >= end {
			continue
		}
		y, step := t.yAt(left+(float64(first)+0.5)/count)*subRows+0.5, t.slope*subRows/count
		leftward := t.winding >> 1 & 1
		for line := first; line < end; line++ {
			lines[line] = append(lines[line], int32(y)<<1|leftward)
			y += step
		}
	}
	width := int32(full / len(lines))
	for line, crossings := range lines {
		lines[line] = crossings[:0]
		if len(crossings) > max(shortList, s.block.Dy()/4) { // sorting would cost more
			s.count(crossings, above, width)
			continue
		}
		sortCrossings(crossings)
		winding := above
		for _, crossing := range crossings {
			next := winding + windingOf(crossing)
			if change := s.inside(next) - s.inside(winding); change != 0 {
				s.canvas.step(crossing>>1, change*width)
			}
			winding = next
		}
	}
}

// sortCrossings sorts a short list with no branch on its values, which are too
// random to predict.
func sortCrossings(crossings []int32) {
	if len(crossings) > shortList {
		slices.Sort(crossings)
		return
	}
	for i, carried := range crossings {
		for j, other := range crossings[:i] {
			crossings[j], carried = min(other, carried), max(other, carried)
		}
		crossings[i] = carried
	}
}

// count does for a great many crossings what sorting does for a few, in linear
// time: it totals their windings in bins of a sixteenth of a row.
func (s *Scanner) count(crossings []int32, winding, width int32) {
	const binRows = subRows / 16
	s.tally = zeroed(s.tally, s.block.Dy()*subRows/binRows+1)
	for _, crossing := range crossings {
		s.tally[(crossing>>1+binRows/2)/binRows] += windingOf(crossing)
	}
	for bin, sum := range s.tally {
		if change := s.inside(winding+sum) - s.inside(winding); change != 0 {
			s.canvas.step(int32(bin)*binRows, change*width)
		}
		winding += sum
	}
}

// windingOf reads a crossing, which is a height in sub-rows above a bit for its direction.
func windingOf(crossing int32) int32 { return 1 - crossing&1*2 }
