package ipc

// Stats is the daemon's account of its work. Counters only rise, and readers
// subtract. Gauges are marked.
type Stats struct {
	Renderer string                `json:"renderer"`
	Adapter  string                `json:"adapter"`
	Clients  []ClientStats         `json:"clients"`
	Windows  []WindowStats         `json:"windows"`
	Caches   map[string]CacheStats `json:"caches"`
}

// ClientStats describes one connection.
type ClientStats struct {
	ID            uint32     `json:"id"`
	Name          string     `json:"name"`
	PID           uint32     `json:"pid"`
	UID           uint32     `json:"uid"`
	Nodes         uint64     `json:"nodes"` // gauge
	Commits       uint64     `json:"commits"`
	BytesReceived uint64     `json:"bytes_received"`
	NodesLaidOut  uint64     `json:"nodes_laid_out"`
	Atlas         AtlasStats `json:"atlas"`
	MemoryBytes   uint64     `json:"memory_bytes"` // gauge: of its windows and its atlas
	GPUBytes      uint64     `json:"gpu_bytes"`    // gauge: likewise
	// App and Views are as the client last reported them. See [Report].
	App   ViewStats   `json:"app"`
	Views []ViewStats `json:"views"`
}

// AtlasStats describes a client's glyph atlas.
type AtlasStats struct {
	Glyphs uint64 `json:"glyphs"` // gauge
	CacheStats
}

// CacheStats describes a cache.
type CacheStats struct {
	Hits      uint64 `json:"hits"`
	Misses    uint64 `json:"misses"`
	Evictions uint64 `json:"evictions"`
	Bytes     uint64 `json:"bytes"`  // gauge
	Budget    uint64 `json:"budget"` // gauge
}

// WindowStats describes one window.
type WindowStats struct {
	ID            WindowID `json:"id"`
	Client        uint32   `json:"client"`
	Title         string   `json:"title"`
	Width         float64  `json:"width"` // logical pixels
	Height        float64  `json:"height"`
	Scale         float64  `json:"scale"`
	FramesPainted uint64   `json:"frames_painted"`
	FramesReused  uint64   `json:"frames_reused"` // presented without painting
	PixelsDamaged uint64   `json:"pixels_damaged"`
	BytesUploaded uint64   `json:"bytes_uploaded"`
	DrawCalls     uint64   `json:"draw_calls"`
	Animating     uint64   `json:"animating"` // gauge: nodes that keep frames coming
	Latency       Latency  `json:"latency_ms"`
	Stages        Stages   `json:"stage_ms"` // summed over all frames
	// Animators names the first few of the nodes that Animating counts.
	Animators   []Culprit `json:"animating_nodes"`
	MemoryBytes uint64    `json:"memory_bytes"` // gauge: nodes, text, images, primitives and a frame in memory
	GPUBytes    uint64    `json:"gpu_bytes"`    // gauge: the frame, primitives and images on the device
	Overlays    []string  `json:"overlays"`
}

// Latency is the time from receiving a commit to presenting it, in
// milliseconds, over a window's recent frames.
type Latency struct {
	P50 float64 `json:"p50"`
	P99 float64 `json:"p99"`
}
