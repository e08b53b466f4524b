package clientlib

import (
	"time"
)

// Metrics counts work since an app connected: all of it, or that of one type of
// view. The rows of a [List] count towards the view that renders the list.
type Metrics struct {
	Renders uint64 // calls of a view's Render
	Rows    uint64 // calls of a list's row function, to show the row
	// RowsRequested counts the calls that the daemon asked for, to scroll or to copy.
	RowsRequested uint64

	// RenderTime is spent on views and rows, with their widgets and the diff. A
	// view's time leaves out that of the views within it.
	RenderTime, SlowestRender time.Duration
	// DataTime is spent in [Base.AccessData].
	DataTime time.Duration

	// Of the renders after a view's or row's first, these count those that changed
	// values at most, and those that added, removed or moved an element or a view.
	StructureKept, StructureChanged uint64

	// For a type of view, these count the commits that held a change of it, and its part of their bytes.
	Commits   uint64 // sent
	Frames    uint64 // commits presented
	BytesSent uint64

	// Latency runs from the first Notify that a frame answers until the app hears
	// that the frame is presented. It is summed over the frames.
	Latency, SlowestLatency time.Duration

	extremes *extremes // nil in a difference
}

// extremes let a difference have a slowest render and latency of its own.
type extremes struct{ renders, latencies peaks }

// MeanRender returns the mean time that a view or a row took.
func (m Metrics) MeanRender() time.Duration { return time.Duration(m.wire("").Stats().MeanRender) }

// MeanLatency returns the mean time from Notify to the screen.
func (m Metrics) MeanLatency() time.Duration { return time.Duration(m.wire("").Stats().MeanLatency) }

// RepeatRate returns the share of rebuilds that kept their structure, from 0 to 1.
// With no rebuilds it is 0.
func (m Metrics) RepeatRate() float64 { return m.wire("").Stats().RepeatRate }

// Since returns the work done between an earlier reading and m, with the slowest
// render and latency of that time.
func (m Metrics) Since(earlier Metrics) Metrics {
	if m.extremes != nil {
		m.SlowestRender = m.extremes.renders.after(earlier.Renders + earlier.Rows)
		m.SlowestLatency = m.extremes.latencies.after(earlier.Frames)
		m.extremes = nil
	}
	m.Renders -= earlier.Renders
	m.Rows -= earlier.Rows
	m.RowsRequested -= earlier.RowsRequested
	m.RenderTime -= earlier.RenderTime
	m.DataTime -= earlier.DataTime
	m.StructureKept -= earlier.StructureKept
	m.StructureChanged -= earlier.StructureChanged
	m.Commits -= earlier.Commits
	m.Frames -= earlier.Frames
	m.BytesSent -= earlier.BytesSent
	m.Latency -= earlier.Latency
	return m
}

// ViewMetrics holds the metrics of each type of view, by a name such as "main.Chart".
type ViewMetrics map[string]Metrics

// Since returns the work done between an earlier reading and v. Types that did none are left out.
func (v ViewMetrics) Since(earlier ViewMetrics) ViewMetrics {
	work := ViewMetrics{}
	for name, now := range v {
		if m := now.Since(earlier[name]); m != (Metrics{}) {
			work[name] = m
		}
	}
	return work
}

// Metrics returns all the work so far. Reading it wakes nothing.
func (a *App) Metrics() Metrics {
	a.meter.mu.Lock()
	defer a.meter.mu.Unlock()
	return a.meter.total.read()
}

// ViewMetrics returns the work so far of each type of view that has been shown.
func (a *App) ViewMetrics() ViewMetrics {
	a.meter.mu.Lock()
	defer a.meter.mu.Unlock()
	all := make(ViewMetrics, len(a.meter.byName))
	for name, account := range a.meter.byName {
		all[name] = account.read()
	}
	return all
}

// AccessData calls read, and counts its time as [Metrics.DataTime]. It tells the
// cost of an app's own queries from that of describing their results. It belongs
// on the UI goroutine. A call within another counts once.
func (b *Base) AccessData(read func()) {
	m := b.mount.Load()
	if m == nil || m.tree.app.meter.paused {
		read()
		return
	}
	meter := &m.tree.app.meter
	began := meter.now()
	meter.paused = true
	defer func() {
		meter.paused = false
		spent := meter.now() - began
		meter.charge(m.account, func(a *account) { a.DataTime += spent })
	}()
	read()
}

// peaks holds each sample of a series that no later one has reached. They fall,
// and there are about as many as the logarithm of the series' length.
type peaks []peak

type peak struct {
	sample uint64 // counted from 1
	value  time.Duration
}

// maxPeaks is reached only by a series that keeps falling. The last peak then stands for those after it.
const maxPeaks = 64

func (p *peaks) add(sample uint64, value time.Duration) {
	kept := *p
	for len(kept) > 0 && kept[len(kept)-1].value <= value {
		kept = kept[:len(kept)-1]
	}
	if len(kept) == maxPeaks {
		kept[maxPeaks-1].sample = sample
		return
	}
	kept = append(kept, peak{sample, value})
	*p = kept
}

// after returns the greatest value that follows a number of samples.
func (p peaks) after(samples uint64) time.Duration {
	for _, peak := range p {
		if peak.sample > samples {
			return peak.value
		}
	}
	return 0
}
