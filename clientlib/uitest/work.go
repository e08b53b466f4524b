package uitest

import "github.com/compositord/compositord/ipc"

// Work is what something cost the app and the engine, in all windows.
type Work struct {
	Renders       uint64 // calls of a view's Render
	Rows          uint64 // calls of a list's row function
	Commits       uint64
	BytesSent     uint64
	NodesLaidOut  uint64
	Frames        uint64 // painted
	PixelsDamaged uint64 // device pixels painted again
}

// Measure returns the work that follows from act, which may change views or call
// the harness. A window that act closes counts up to the last frame before that.
func (s *session) Measure(act func()) Work {
	s.flush()
	before := s.totals()
	act()
	s.flush()
	after := s.totals()
	return Work{
		after.Renders - before.Renders, after.Rows - before.Rows, after.Commits - before.Commits, after.BytesSent - before.BytesSent,
		after.NodesLaidOut - before.NodesLaidOut, after.Frames - before.Frames, after.PixelsDamaged - before.PixelsDamaged,
	}
}

// ledger keeps the engine's last figures, which it forgets when a window or the app closes.
type ledger struct {
	nodesLaidOut uint64
	windows      map[ipc.WindowID]ipc.WindowStats
}

// totals returns all the work so far.
func (s *session) totals() Work {
	stats, app := s.engine.Stats(user), s.app.Metrics()
	for _, client := range stats.Clients {
		s.ledger.nodesLaidOut = client.NodesLaidOut
	}
	for _, window := range stats.Windows {
		s.ledger.windows[window.ID] = window
	}
	total := Work{Renders: app.Renders, Rows: app.Rows, Commits: app.Commits, BytesSent: app.BytesSent, NodesLaidOut: s.ledger.nodesLaidOut}
	for _, window := range s.ledger.windows {
		total.Frames += window.FramesPainted
		total.PixelsDamaged += window.PixelsDamaged
	}
	return total
}
