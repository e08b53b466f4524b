package shelf

import (
	"image"
	"math/bits"
	"slices"
)

// Packer tracks the free space of one page. It is not safe for concurrent use.
type Packer struct {
	width   int
	shelves []shelf // from the top, covering the page
}

type shelf struct {
	y, height int
	gaps      []gap // from the left, never adjacent
	widest    int   // of the gaps; the page's width if the shelf is empty
}

type gap struct{ x, width int }

// New returns an empty page.
func New(size image.Point) *Packer {
	p := &Packer{width: size.X}
	p.shelves = []shelf{p.emptyShelf(0, size.Y)}
	return p
}

func (p *Packer) emptyShelf(y, height int) shelf {
	return shelf{y: y, height: height, gaps: []gap{{0, p.width}}, widest: p.width}
}

// Add finds a place for a rectangle, or reports that there is none.
func (p *Packer) Add(size image.Point) (image.Point, bool) {
	// Heights come in four steps to the octave, so that shelves are shared.
	step := 1 << max(bits.Len(uint(size.Y))-3, 1)
	height := (size.Y + step - 1) / step * step

	best, least := -1, 0
	for i := range p.shelves {
		s := &p.shelves[i]
		if s.height < size.Y || s.widest < size.X {
			continue
		}
		// Opening a shelf is better than wasting half of one.
		cost := 2 * (s.height - size.Y)
		if s.widest == p.width {
			cost = height + 1
		}
		if best < 0 || cost < least {
			best, least = i, cost
		}
	}
	if best < 0 {
		return image.Point{}, false
	}
	if s := p.shelves[best]; s.widest == p.width && s.height > height {
		p.shelves[best].height = height
		p.shelves = slices.Insert(p.shelves, best+1, p.emptyShelf(s.y+height, s.height-height))
	}
	s := &p.shelves[best]
	return image.Pt(s.take(size.X), s.y), true
}

// take removes a width from the narrowest gap that has it, and returns its place.
func (s *shelf) take(width int) int {
	best := -1
	for i, g := range s.gaps {
		if g.width >= width && (best < 0 || g.width < s.gaps[best].width) {
			best = i
		}
	}
	taken := s.gaps[best]
	if s.gaps[best] = (gap{taken.x + width, taken.width - width}); taken.width == width {
		s.gaps = slices.Delete(s.gaps, best, best+1)
	}
	s.widest = 0
	for _, g := range s.gaps {
		s.widest = max(s.widest, g.width)
	}
	return taken.x
}

// Remove frees a rectangle that Add placed.
func (p *Packer) Remove(r image.Rectangle) {
	i, _ := slices.BinarySearchFunc(p.shelves, r.Min.Y, func(s shelf, y int) int { return s.y - y })
	if p.shelves[i].give(gap{r.Min.X, r.Dx()}); p.shelves[i].widest < p.width {
		return
	}
	for _, lower := range [2]int{i + 1, i} {
		if lower > 0 && lower < len(p.shelves) && min(p.shelves[lower-1].widest, p.shelves[lower].widest) == p.width {
			p.shelves[lower-1].height += p.shelves[lower].height
			p.shelves = slices.Delete(p.shelves, lower, lower+1)
		}
	}
}

func (s *shelf) give(freed gap) {
	end, _ := slices.BinarySearchFunc(s.gaps, freed.x, func(g gap, x int) int { return g.x - x })
	begin := end
	if end < len(s.gaps) && s.gaps[end].x == freed.x+freed.width {
		freed.width += s.gaps[end].width
		end++
	}
	if begin > 0 && s.gaps[begin-1].x+s.gaps[begin-1].width == freed.x {
		begin--
		freed = gap{s.gaps[begin].x, s.gaps[begin].width + freed.width}
	}
	s.gaps = slices.Replace(s.gaps, begin, end, freed)
	s.widest = max(s.widest, freed.width)
}
