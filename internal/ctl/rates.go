package ctl

import (
	"cmp"
	"slices"
	"time"

	"github.com/compositord/compositord/ipc"
)

// Activity is what the daemon did over a span of time.
type Activity struct {
	Seconds float64 `json:"seconds"`
	// Clients has the busiest first.
	Clients []ClientActivity `json:"clients"`
}

// ClientActivity is the work done for one client and its windows.
type ClientActivity struct {
	ID   uint32 `json:"id"`
	Name string `json:"name"`
	PID  uint32 `json:"pid"`
	UID  uint32 `json:"uid"`
	// Busy is the share of the time that its frames took, in all their stages.
	Busy      float64 `json:"busy"`
	PerSecond Rates   `json:"per_second"`

	// The rest is as it stood at the end.
	Windows     []Window      `json:"windows"`
	Nodes       uint64        `json:"nodes"`
	MemoryBytes uint64        `json:"memory_bytes"`
	GPUBytes    uint64        `json:"gpu_bytes"`
	Animators   []ipc.Culprit `json:"animating_nodes"`
}

// Window names a window.
type Window struct {
	ID    ipc.WindowID `json:"id"`
	Title string       `json:"title"`
}

// Rates holds how fast the counters of the same names rose.
type Rates struct {
	Commits       float64 `json:"commits"`
	BytesReceived float64 `json:"bytes_received"`
	NodesLaidOut  float64 `json:"nodes_laid_out"`
	FramesPainted float64 `json:"frames_painted"`
	PixelsDamaged float64 `json:"pixels_damaged"`
	BytesUploaded float64 `json:"bytes_uploaded"`
}

// Compare returns the activity between two readings from one daemon. What came
// between them counts from zero, and what went is left out.
func Compare(before, after ipc.Stats, elapsed time.Duration) Activity {
	activity := Activity{Seconds: elapsed.Seconds(), Clients: make([]ClientActivity, len(after.Clients))}
	rate := func(from, to uint64) float64 { return float64(to-from) / activity.Seconds }

	oldClients := index(before.Clients, func(c ipc.ClientStats) uint32 { return c.ID })
	clients := map[uint32]*ClientActivity{}
	for i, c := range after.Clients {
		old := oldClients[c.ID]
		activity.Clients[i] = ClientActivity{
			ID: c.ID, Name: c.Name, PID: c.PID, UID: c.UID, Nodes: c.Nodes, MemoryBytes: c.MemoryBytes, GPUBytes: c.GPUBytes,
			Windows: []Window{}, Animators: []ipc.Culprit{},
			PerSecond: Rates{
				Commits: rate(old.Commits, c.Commits), BytesReceived: rate(old.BytesReceived, c.BytesReceived),
				NodesLaidOut: rate(old.NodesLaidOut, c.NodesLaidOut),
			},
		}
		clients[c.ID] = &activity.Clients[i]
	}

	oldWindows := index(before.Windows, func(w ipc.WindowStats) ipc.WindowID { return w.ID })
	for _, w := range after.Windows {
		c, old := clients[w.Client], oldWindows[w.ID]
		if c == nil {
			continue // its first commit is not yet counted
		}
		c.Windows, c.Animators = append(c.Windows, Window{w.ID, w.Title}), append(c.Animators, w.Animators...)
		c.Busy += (w.Stages.Total() - old.Stages.Total()) / 1000 / activity.Seconds
		c.PerSecond.FramesPainted += rate(old.FramesPainted, w.FramesPainted)
		c.PerSecond.PixelsDamaged += rate(old.PixelsDamaged, w.PixelsDamaged)
		c.PerSecond.BytesUploaded += rate(old.BytesUploaded, w.BytesUploaded)
	}
	slices.SortStableFunc(activity.Clients, func(a, b ClientActivity) int { return cmp.Compare(b.Busy, a.Busy) })
	return activity
}

func index[K comparable, V any](values []V, key func(V) K) map[K]V {
	byKey := make(map[K]V, len(values))
	for _, value := range values {
		byKey[key(value)] = value
	}
	return byKey
}
