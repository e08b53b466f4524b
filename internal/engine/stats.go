package engine

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
)

// Stats returns the work done for the clients that caller may see. It wakes
// no window, and waits for no commit.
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
		if caller.sees(c.peer) && c.commits.Load() > 0 {
			stats.Clients = append(stats.Clients, c.stats())
		}
	}
	for _, s := range windows {
		if caller.sees(s.client.peer) {
			stats.Windows = append(stats.Windows, s.stats())
		}
	}
	slices.SortFunc(stats.Clients, func(a, b ipc.ClientStats) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(stats.Windows, func(a, b ipc.WindowStats) int { return cmp.Compare(a.ID, b.ID) })
	return stats
}

func (c *client) stats() ipc.ClientStats {
	atlas := c.atlas.Stats()
	return ipc.ClientStats{
		ID: c.id, Name: *c.name.Load(), PID: c.peer.PID, UID: c.peer.UID,
		Nodes: c.nodes.Load(), Commits: c.commits.Load(), BytesReceived: c.bytesReceived.Load(), NodesLaidOut: c.nodesLaidOut.Load(),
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
	return stats
}

// noticeboard holds a window's figures under a lock that is never held for long.
type noticeboard struct {
	mu        sync.Mutex
	stats     ipc.WindowStats
	latencies [256]time.Duration // a ring
	frames    int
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
	b.mu.Unlock()
	if sorted := ring[:min(frames, len(ring))]; len(sorted) > 0 {
		slices.Sort(sorted)
		percentile := func(p int) float64 { return sorted[len(sorted)*p/100].Seconds() * 1000 }
		stats.Latency = ipc.Latency{P50: percentile(50), P99: percentile(99)}
	}
	return stats
}
