package ipc

// A client's own figures reach the daemon only while somebody reads statistics,
// and only if they have changed:
//
//	client: ReportReady      once, after doing some work
//	daemon: ReportWanted     when statistics are next read
//	client: Report           after which it may send ReportReady again
//
// So a client at rest is never woken, even while it is being watched.

// ReportReady says that the client has a newer [Report] than it last sent.
type ReportReady struct{}

// ReportWanted asks for a [Report].
type ReportWanted struct{}

// Report holds a client's work so far, for each type of view.
type Report struct {
	Total ViewWork
	// Views has at most [MaxReportedViews] entries.
	Views []ViewWork
}

// The bounds of a [Report].
const (
	MaxReportedViews = 1024
	MaxViewNameBytes = 256
)

// ViewWork is the work of one type of view, or of all. Times are nanoseconds.
type ViewWork struct {
	View             string `json:"view"`
	Renders          uint64 `json:"renders"`
	Rows             uint64 `json:"rows"`
	RowsRequested    uint64 `json:"rows_requested"`
	RenderTime       uint64 `json:"render_ns"`
	SlowestRender    uint64 `json:"slowest_render_ns"`
	DataTime         uint64 `json:"data_ns"`
	StructureKept    uint64 `json:"structure_kept"`
	StructureChanged uint64 `json:"structure_changed"`
	Frames           uint64 `json:"frames"`
	BytesSent        uint64 `json:"bytes_sent"`
	Latency          uint64 `json:"latency_ns"` // summed over the frames
	SlowestLatency   uint64 `json:"slowest_latency_ns"`
}

// ViewStats is [ViewWork] with its means.
type ViewStats struct {
	ViewWork
	MeanRender  uint64  `json:"mean_render_ns"`
	MeanLatency uint64  `json:"mean_latency_ns"`
	RepeatRate  float64 `json:"repeat_rate"` // the share of rebuilds that kept their structure
}

// Stats adds the means to w.
func (w ViewWork) Stats() ViewStats {
	return ViewStats{
		ViewWork:    w,
		MeanRender:  w.RenderTime / max(w.Renders+w.Rows, 1),
		MeanLatency: w.Latency / max(w.Frames, 1),
		RepeatRate:  float64(w.StructureKept) / max(float64(w.StructureKept)+float64(w.StructureChanged), 1),
	}
}

func (ReportReady) tag() tag                { return tagReportReady }
func (m ReportReady) code(c *coder) Message { return decoded(c, m) }

func (ReportWanted) tag() tag                { return tagReportWanted }
func (m ReportWanted) code(c *coder) Message { return decoded(c, m) }

func (Report) tag() tag { return tagReport }
func (m Report) code(c *coder) Message {
	const leastBytes = 13 // a byte for each field
	c.viewWork(&m.Total)
	list(c, &m.Views, leastBytes)
	for i := range m.Views {
		c.viewWork(&m.Views[i])
	}
	return decoded(c, m)
}

func (c *coder) viewWork(w *ViewWork) {
	c.string(&w.View)
	for _, count := range [...]*uint64{
		&w.Renders, &w.Rows, &w.RowsRequested, &w.RenderTime, &w.SlowestRender, &w.DataTime,
		&w.StructureKept, &w.StructureChanged, &w.Frames, &w.BytesSent, &w.Latency, &w.SlowestLatency,
	} {
		unsigned(c, count)
	}
}
