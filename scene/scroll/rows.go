package scroll

import (
	"slices"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/scene/draft"
)

// Row is a row that exists.
type Row struct {
	// ID stays with the row when its index changes.
	ID     uint32
	Height geom.Unit
}

// Layout is a virtual list as it is laid out.
type Layout struct {
	List ipc.List
	// Rows are those from List.First on.
	Rows  []Row
	Width geom.Unit
	// PaddingTop lies before the first row.
	PaddingTop geom.Unit
	Scale      draft.Scale
	Unanchored bool // see [ipc.Unanchored]
}

// rows is what a virtual list adds to a scroller.
type rows struct {
	count, first, padding int64
	resident              []Row
	heights               heights
	// What the heights hold for.
	fixed           bool
	estimate, width geom.Unit
	scale           draft.Scale

	goal goal
	// asked is the last request, while it is unanswered.
	asked Span
}

// Span is the rows from First up to End.
type Span struct{ First, End int64 }

func (s Span) holds(t Span) bool { return t.First >= t.End || s.First <= t.First && t.End <= s.End }

func (r *rows) span() Span          { return Span{r.first, r.first + int64(len(r.resident))} }
func (r *rows) has(row int64) bool  { return r.span().holds(Span{row, row + 1}) }
func (r *rows) top(row int64) int64 { return r.padding + r.heights.top(row) }
func (r *rows) find(y int64) int64 {
	return min(r.heights.find(max(y-r.padding, 0)), max(r.count-1, 0))
}
func (r *rows) between(top, bottom int64) Span {
	return Span{r.find(top), min(r.find(bottom-1)+1, r.count)}
}

func (r *rows) clone() *rows {
	clone := *r
	clone.resident, clone.heights.root = slices.Clone(r.resident), r.heights.root.clone()
	return &clone
}

// tolerance is the change in a row's height that is ignored.
const tolerance = geom.Px / 4

// SetRows takes a new layout of a virtual list, and keeps the reading position.
// It returns the height of the content, for [Scroller.Fit], and a function from
// the old index of a row to its new one, which is a guess for rows that do not exist.
func (s *Scroller) SetRows(l Layout) (height int64, moved func(int64) int64) {
	if s.rows == nil {
		s.rows = &rows{heights: heights{estimate: 1}, scale: l.Scale, padding: int64(l.Scale.Pixels(l.PaddingTop))}
	}
	r, count, first := s.rows, int64(l.List.Count), int64(l.List.First)
	indices, reordered := r.match(first, l.Rows)
	anchor, shift := s.anchor(indices)
	if l.Unanchored {
		anchor = r.find(s.position[Y])
	}
	within := Rescale(s.position[Y]-r.top(anchor), r.scale, l.Scale)
	oldFirst := r.first
	moved = func(row int64) int64 {
		if i := row - oldFirst; i >= 0 && i < int64(len(indices)) && indices[i] >= 0 {
			return indices[i]
		}
		return max(0, min(row+shift, count-1))
	}

	if reordered || count < r.count || r.fixed != l.List.Fixed || r.estimate != l.List.RowHeight || r.width != l.Width || r.scale != l.Scale {
		r.heights = heights{estimate: pixels(l.List.RowHeight, l.Scale)}
		r.fixed, r.estimate, r.width, r.scale = l.List.Fixed, l.List.RowHeight, l.Width, l.Scale
	}
	if reordered || count != r.count || r.span() != (Span{first, first + int64(len(l.Rows))}) {
		r.asked = Span{}
	}
	r.count, r.first, r.padding = count, first, int64(l.Scale.Pixels(l.PaddingTop))
	r.resident = append(r.resident[:0], l.Rows...)
	if !r.fixed {
		for i, row := range r.resident {
			r.heights.set(first+int64(i), pixels(row.Height, l.Scale))
		}
	}
	if l.Unanchored {
		r.goal.row, anchor = max(min(r.goal.row, count-1), 0), max(min(anchor, count-1), 0)
	} else {
		r.goal.row, anchor = moved(r.goal.row), moved(anchor)
	}

	position := r.top(anchor) + min(within, r.heights.of(anchor)-1)
	s.bias, s.position[Y] = s.bias+position-s.position[Y], position
	return r.top(count), moved
}

// pixels never gives 0, so that a viewport holds a bounded number of rows.
func pixels(height geom.Unit, scale draft.Scale) int64 { return int64(max(scale.Pixels(height), 1)) }

// match returns the new index of each resident row, or -1, and whether any
// differs from its old one. It undoes changes of height too small to count.
func (r *rows) match(first int64, next []Row) (indices []int64, reordered bool) {
	indices = make([]int64, len(r.resident))
	var byID map[uint32]int
	for i, old := range r.resident {
		j := int(r.first-first) + i
		if j < 0 || j >= len(next) || next[j].ID != old.ID {
			if byID == nil {
				byID = make(map[uint32]int, len(next))
				for k, row := range next {
					byID[row.ID] = k
				}
			}
			var survives bool
			if j, survives = byID[old.ID]; !survives {
				indices[i] = -1
				continue
			}
			reordered = true
		}
		indices[i] = first + int64(j)
		if change := next[j].Height - old.Height; max(change, -change) < tolerance {
			next[j].Height = old.Height
		}
	}
	return indices, reordered
}

// anchor returns the old index of the row that must keep its place on screen,
// and by how much indices around it change.
func (s *Scroller) anchor(indices []int64) (row, shift int64) {
	r := s.rows
	visible := r.between(s.position[Y], s.position[Y]+s.viewport[Y])
	for i, index := range indices {
		if old := r.first + int64(i); index >= 0 {
			if shift = index - old; old >= visible.End {
				break
			}
			if old >= visible.First {
				return old, shift
			}
		}
	}
	return visible.First, shift
}

// Resident returns the rows that exist.
func (s *Scroller) Resident() Span { return s.rows.span() }

// RowsBetween returns the rows that lie between two heights of the content's layer.
func (s *Scroller) RowsBetween(top, bottom int) Span {
	return s.rows.between(int64(top)+s.bias, int64(bottom)+s.bias)
}

// RowTop returns the position of a row's top.
func (s *Scroller) RowTop(row int64) int64 { return s.rows.top(row) }

// RowHeight returns the room that a row has.
func (s *Scroller) RowHeight(row int64) int64 { return s.rows.heights.of(row) }

// InLayer returns where a vertical position lies in the content's layer.
func (s *Scroller) InLayer(y int64) int64 { return y - s.bias }

// TopRow returns the row at the top of the viewport, and how far down it that top is.
func (s *Scroller) TopRow() (row, offset int64) {
	if s.rows == nil {
		return 0, s.position[Y]
	}
	row = s.rows.find(s.position[Y])
	return row, s.position[Y] - s.rows.top(row)
}

// Wanted returns the rows to ask the client for, if it is time to ask. A list
// wants a viewport's worth on each side, and asks when half of that is used up.
func (s *Scroller) Wanted() (Span, bool) {
	r, top, height := s.rows, s.position[Y], s.viewport[Y]
	needed := r.between(top-height/2, top+height+height/2)
	if r.span().holds(needed) || r.asked.holds(needed) {
		return Span{}, false
	}
	r.asked = r.between(top-height, top+2*height)
	return r.asked, true
}
