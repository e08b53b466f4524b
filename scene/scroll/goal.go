package scroll

import (
	"time"

	"github.com/compositord/compositord/ipc"
)

// goal is a row to go to, which is pursued until the rows around it are measured.
type goal struct {
	set    bool
	mode   ipc.ScrollMode
	row    int64
	offset int64
}

// MoveToRow goes to a row as mode says, gliding as [Scroller.MoveTo] does if
// all the rows on the way exist. Others could not be trusted to keep their heights.
func (s *Scroller) MoveToRow(mode ipc.ScrollMode, row, offset int64, start time.Time) {
	r := s.rows
	g := goal{set: true, mode: mode, row: max(0, min(row, r.count-1)), offset: offset}
	if top, _ := s.TopRow(); !r.has(g.row) || !r.has(top) {
		start = time.Time{}
	}
	if s.MoveTo(s.positionOf(g), start); start.IsZero() {
		r.goal, s.pinned = g, s.pinned && g.row == r.count-1
		s.pursueGoal()
	}
}

func (s *Scroller) positionOf(g goal) Vector {
	top, height := s.rows.top(g.row), s.rows.heights.of(g.row)
	switch g.mode {
	case ipc.ScrollToShow:
		return s.Show(Vector{s.position[X], top}, Vector{s.position[X], top + height})
	case ipc.ScrollToCenter:
		return Vector{s.position[X], top + (height-s.viewport[Y])/2}
	default:
		return Vector{s.position[X], top + g.offset}
	}
}

func (s *Scroller) pursueGoal() {
	if r := s.rows; r != nil && r.goal.set {
		s.place(s.positionOf(r.goal))
		r.goal.set = !r.span().holds(r.between(s.position[Y], s.position[Y]+s.viewport[Y]))
	}
}
