package engine

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/compositord/compositord/ipc"
)

// reportPatience is how long a reader of statistics waits for clients' own
// figures. A client that is stopped costs that once, and keeps its last ones.
const reportPatience = 100 * time.Millisecond

// reports holds what a client says of its own work.
type reports struct {
	mu    sync.Mutex
	ready bool          // the client has newer figures
	asked chan struct{} // closed by the answer; nil unless one is awaited
	total ipc.ViewStats
	views []ipc.ViewStats
}

// GatherReports brings the figures that clients keep themselves up to date, for
// the next call of [Engine.Stats]. It wakes only clients that have done some work.
func (e *Engine) GatherReports(caller Peer) { e.gatherReports(caller, nil) }

// gatherReports leaves out asker, whose connection is not being read meanwhile.
func (e *Engine) gatherReports(caller Peer, asker *client) {
	e.mu.Lock()
	clients := slices.Collect(maps.Values(e.clients))
	e.mu.Unlock()
	var answers []<-chan struct{}
	for _, c := range clients {
		if c == asker || !caller.Sees(c.peer) {
			continue
		}
		if answer := c.reports.ask(); answer != nil {
			c.out.send(ipc.ReportWanted{})
			answers = append(answers, answer)
		}
	}
	deadline := time.NewTimer(reportPatience)
	defer deadline.Stop()
	for _, answer := range answers {
		select {
		case <-answer:
		case <-deadline.C:
			return
		}
	}
}

func (r *reports) announce() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ready = true
}

// ask returns a channel that the answer closes, or nil if there is no need to ask.
func (r *reports) ask() <-chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.ready || r.asked != nil {
		return nil
	}
	r.ready, r.asked = false, make(chan struct{})
	return r.asked
}

func (r *reports) take(report ipc.Report) error {
	if len(report.Views) > ipc.MaxReportedViews {
		return fmt.Errorf("the report has %d types of view; the limit is %d", len(report.Views), ipc.MaxReportedViews)
	}
	views := make([]ipc.ViewStats, len(report.Views))
	for i, work := range report.Views {
		if len(work.View) > ipc.MaxViewNameBytes {
			return fmt.Errorf("the name of a type of view is %d bytes; the limit is %d", len(work.View), ipc.MaxViewNameBytes)
		}
		views[i] = work.Stats()
	}
	report.Total.View = ""
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.total, r.views = report.Total.Stats(), views; r.asked != nil {
		close(r.asked)
		r.asked = nil
	}
	return nil
}

func (r *reports) read() (total ipc.ViewStats, views []ipc.ViewStats) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.total, append([]ipc.ViewStats{}, r.views...)
}
