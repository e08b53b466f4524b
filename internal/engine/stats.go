package engine

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene"
)

// Stats returns the work done for the clients that caller may see. It wakes
// no window, and waits only a moment for a commit.
func (e *Engine) Stats(caller Peer) ipc.Stats {
	stats := ipc.Stats{
		Renderer: e.options.Painter.Name(), Adapter: e.options.Painter.Adapter(),
		Clients: []ipc.ClientStats{}, Windows: []ipc.WindowStats{}, Caches: map[string]ipc.CacheStats{},
	}
	for name, cache := range e.options.Fonts.Stats() {
		stats.Caches[name] = ipc.CacheStats(cache)
	}
	e.mu.Lock()
	clients, windows := slices.Collect(maps.Values(e.clients)), slices.Collect(maps.Values(e.windows))
	e.mu.Unlock()
	for _, c := range clients {
		// A connection that has only asked questions is a reader of these figures.
		if caller.Sees(c.peer) && c.commits.Load() > 0 {
			stats.Clients = append(stats.Clients, c.stats())
		}
	}
	for _, s := range windows {
		if caller.Sees(s.client.peer) {
			stats.Windows = append(stats.Windows, s.stats())
		}
	}
	slices.SortFunc(stats.Clients, func(a, b ipc.ClientStats) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(stats.Windows, func(a, b ipc.WindowStats) int { return cmp.Compare(a.ID, b.ID) })
	for _, w := range stats.Windows {
		if i, found := slices.BinarySearchFunc(stats.Clients, w.Client, func(c ipc.ClientStats, id uint32) int { return cmp.Compare(c.ID, id) }); found {
			stats.Clients[i].MemoryBytes += w.MemoryBytes
			stats.Clients[i].GPUBytes += w.GPUBytes
		}
	}
	return stats
}

func (e *Engine) onGPU() bool { return e.options.Painter.Name() == "gpu" }

func (c *client) stats() ipc.ClientStats {
	atlas := c.atlas.Stats()
	var mirrored uint64
	if c.engine.onGPU() {
		mirrored = atlas.Bytes
	}
	app, views := c.reports.read()
	return ipc.ClientStats{
		App: app, Views: views,
		ID: c.id, Name: *c.name.Load(), PID: c.peer.PID, UID: c.peer.UID,
		Nodes: c.nodes.Load(), Commits: c.commits.Load(), BytesReceived: c.bytesReceived.Load(), NodesLaidOut: c.nodesLaidOut.Load(),
		MemoryBytes: atlas.Bytes, GPUBytes: mirrored,
		Atlas: ipc.AtlasStats{Glyphs: atlas.Glyphs, CacheStats: ipc.CacheStats{
			Hits: atlas.Hits, Misses: atlas.Misses, Evictions: atlas.Evictions, Bytes: atlas.Bytes, Budget: atlas.Budget,
		}},
	}
}

func (s *surface) stats() ipc.WindowStats {
	stats, work := s.board.read(), s.window.Counters()
	stats.ID, stats.Client = s.windowID, s.client.id
	stats.FramesPainted, stats.FramesReused, stats.PixelsDamaged = work.FramesPainted, work.FramesReused, work.PixelsDamaged
	stats.BytesUploaded, stats.DrawCalls = work.BytesUploaded, work.DrawCalls
	stats.Overlays = names(uint8(s.overlays.Load()), ipc.OverlayNames()...)
	census := s.weigh()
	stats.MemoryBytes, stats.GPUBytes = census.Bytes, stats.GPUBytes+census.GPUBytes
	if !s.client.engine.onGPU() {
		stats.MemoryBytes += uint64(math.Ceil(stats.Width*stats.Scale)*math.Ceil(stats.Height*stats.Scale)) * uint64(display.RGBA)
	}
	return stats
}

// noticeboard holds a window's figures under a lock that is never held for long.
type noticeboard struct {
	mu        sync.Mutex
	stats     ipc.WindowStats
	latencies [256]time.Duration // a ring
	frames    int

	spent         stages
	animators     [scene.MaxAnimators]ipc.Culprit
	animatorCount int
	records       [framesKept]record // a ring
	recorded      uint64
}

func (b *noticeboard) describe(title string, size geom.Size, scale float64, animating int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.stats.Title, b.stats.Width, b.stats.Height, b.stats.Scale = title, size.W.Pixels(), size.H.Pixels(), scale
	b.stats.Animating = uint64(animating)
}

func (b *noticeboard) addLatency(latency time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.latencies[b.frames%len(b.latencies)] = latency
	b.frames++
}

func (b *noticeboard) read() ipc.WindowStats {
	b.mu.Lock()
	stats, ring, frames := b.stats, b.latencies, b.frames
	stats.Stages, stats.Animators = b.spent.describe(), append([]ipc.Culprit{}, b.animators[:b.animatorCount]...)
	b.mu.Unlock()
	if sorted := ring[:min(frames, len(ring))]; len(sorted) > 0 {
		slices.Sort(sorted)
		percentile := func(p int) float64 { return milliseconds(sorted[len(sorted)*p/100]) }
		stats.Latency = ipc.Latency{P50: percentile(50), P99: percentile(99)}
	}
	return stats
}
