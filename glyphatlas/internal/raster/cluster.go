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
	s.cuts = append(cuts, right)
	for _, right := range s.cuts {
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
	// scribble is the number of edges in one column that leave it all but
	// solid, so that a quarter of the samples tell as much.
	scribble = 1024
)

// sample adds the coverage of a crowded cluster, given the winding number above it.
func (s *Scanner) sample(cluster []track, above int32) {
	lines := s.crossings[:]
	if len(cluster) > scribble {
		lines = lines[:samples/4]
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
		upward := t.winding >> 1 & 1
		for line := first; line < end; line++ {
			lines[line] = append(lines[line], int32(y)<<1|upward)
			y += step
		}
	}
	width := int32(full / len(lines))
	for line, crossings := range lines {
		slices.Sort(crossings)
		winding := above
		for _, crossing := range crossings {
			next := winding + 1 - crossing&1*2
			if change := s.inside(next) - s.inside(winding); change != 0 {
				s.canvas.step(crossing>>1, change*width)
			}
			winding = next
		}
		lines[line] = crossings[:0]
	}
}
