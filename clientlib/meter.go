package clientlib

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/compositord/compositord/ipc"
)

// meter keeps an app's [Metrics].
type meter struct {
	epoch time.Time

	// These belong to the UI goroutine.
	byType map[reflect.Type]*account
	paused bool // data access is not being timed

	// mu guards the rest, and every account.
	mu      sync.Mutex
	total   account
	byName  map[string]*account
	changed bool  // the daemon lacks some of the figures
	told    *link // on which it has been told so
}

// account is the work of one type of view, or of all.
type account struct {
	Metrics            // whose extremes are a copy of those below, or nil if they have changed since
	renders, latencies peaks
}

func (a *account) read() Metrics {
	if a.extremes == nil { // so that readings with no work between them are equal
		a.SlowestRender, a.SlowestLatency = a.renders.after(0), a.latencies.after(0)
		a.extremes = &extremes{slices.Clone(a.renders), slices.Clone(a.latencies)}
	}
	return a.Metrics
}

// now reads the monotonic clock alone, which is half the cost of [time.Now].
func (m *meter) now() time.Duration { return time.Since(m.epoch) }

func (m *meter) accountOf(view View) *account {
	t := reflect.TypeOf(view)
	if known := m.byType[t]; known != nil {
		return known
	}
	name := strings.TrimPrefix(t.String(), "*")
	name = name[:min(len(name), ipc.MaxViewNameBytes)]
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.byName == nil {
		m.byName, m.byType = map[string]*account{}, map[reflect.Type]*account{}
	}
	if m.byName[name] == nil {
		m.byName[name] = new(account)
	}
	m.byType[t] = m.byName[name]
	return m.byName[name]
}

// charge applies add to the total, and to view unless that is nil.
func (m *meter) charge(view *account, add func(*account)) {
	m.mu.Lock()
	if add(&m.total); view != nil {
		add(view)
	}
	m.changed = true
	m.mu.Unlock()
}

// rendering is the cost of a render, or what the views within one have cost so far.
type rendering struct {
	time     time.Duration
	bytes    int
	reshaped bool // it added, removed or moved something
	panicked bool
}

// rendered accounts for one render of a view or a row.
func (m *meter) rendered(view *mount, first bool, cost rendering) {
	_, isRow := view.view.(*row)
	m.charge(view.account, func(a *account) {
		if isRow {
			a.Rows++
		} else {
			a.Renders++
		}
		a.RenderTime, a.extremes = a.RenderTime+cost.time, nil
		a.renders.add(a.Renders+a.Rows, cost.time)
		switch {
		case first:
		case cost.reshaped:
			a.StructureChanged++
		default:
			a.StructureKept++
		}
	})
}

func (m *meter) rowsRequested(list *node, rows uint64) {
	m.charge(list.account(), func(a *account) { a.RowsRequested += rows })
}

func (m *meter) sent(message ipc.Message, bytes int) {
	switch message.(type) {
	case ipc.ReportReady, ipc.Report: // reading the figures does not move them
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.total.BytesSent += uint64(bytes)
}

// bill is what a commit holds of each type of view.
type bill struct {
	items []billItem
	asked time.Duration // the first of its notifies, or else the start of its pass
}

type billItem struct {
	account *account // nil for the rows of a list that is in no view
	bytes   int
	asked   time.Duration
}

func (b *bill) reset(now time.Duration) { b.items, b.asked = b.items[:0], now }

func (b *bill) add(item billItem) {
	b.asked = min(b.asked, item.asked)
	for i := len(b.items) - 1; i >= 0; i-- {
		if known := &b.items[i]; known.account == item.account {
			known.bytes, known.asked = known.bytes+item.bytes, min(known.asked, item.asked)
			return
		}
	}
	if item.account != nil {
		b.items = append(b.items, item)
	}
}

// committed accounts for a commit that is about to be sent, and copies its bill to inFlight.
func (m *meter) committed(b, inFlight *bill) {
	m.mu.Lock()
	defer m.mu.Unlock()
	inFlight.items, inFlight.asked = append(inFlight.items[:0], b.items...), b.asked
	m.total.Commits++
	for _, item := range b.items {
		item.account.Commits++
		item.account.BytesSent += uint64(item.bytes)
	}
	m.changed = true
}

// presented accounts for the acknowledgement of a commit.
func (m *meter) presented(inFlight *bill) {
	now := m.now()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.total.presented(now - inFlight.asked)
	for _, item := range inFlight.items {
		item.account.presented(now - item.asked)
	}
	m.changed = true
}

func (a *account) presented(latency time.Duration) {
	a.Frames++
	a.Latency, a.extremes = a.Latency+latency, nil
	a.latencies.add(a.Frames, latency)
}

// announce tells the daemon that the figures have changed, unless it knows.
func (l *link) announce() {
	if l.meter.mustAnnounce(l) {
		l.send(ipc.ReportReady{})
	}
}

// sendReport answers [ipc.ReportWanted], without the UI goroutine.
func (a *App) sendReport(l *link) {
	report := a.meter.report(true)
	// An acknowledgement changes the figures and starts no pass, so it is announced ahead.
	a.mu.Lock()
	awaited := false
	for _, s := range a.surfaces {
		awaited = awaited || s.schedule.unanswered
	}
	a.mu.Unlock()
	if awaited {
		a.meter.charge(nil, func(*account) {})
	}
	l.announce()
	l.send(report)
}

// mustAnnounce reports whether the caller is to send [ipc.ReportReady].
func (m *meter) mustAnnounce(l *link) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.changed || m.told == l {
		return false
	}
	m.told = l
	return true
}

// report returns the figures for the daemon. If it asked for them, it needs telling of the next change.
func (m *meter) report(asked bool) ipc.Report {
	m.mu.Lock()
	defer m.mu.Unlock()
	if asked {
		m.changed, m.told = false, nil
	}
	report := ipc.Report{Total: m.total.read().wire("")}
	names := slices.Sorted(maps.Keys(m.byName))
	for _, name := range names[:min(len(names), ipc.MaxReportedViews)] {
		report.Views = append(report.Views, m.byName[name].read().wire(name))
	}
	return report
}

func (m Metrics) wire(view string) ipc.ViewWork {
	return ipc.ViewWork{
		View: view, Renders: m.Renders, Rows: m.Rows, RowsRequested: m.RowsRequested,
		RenderTime: uint64(m.RenderTime), SlowestRender: uint64(m.SlowestRender), DataTime: uint64(m.DataTime),
		StructureKept: m.StructureKept, StructureChanged: m.StructureChanged, Frames: m.Frames, BytesSent: m.BytesSent,
		Latency: uint64(m.Latency), SlowestLatency: uint64(m.SlowestLatency),
	}
}
