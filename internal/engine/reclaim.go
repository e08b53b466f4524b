package engine

import (
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	// reclaimBytes is how much lighter the scenes must have become for a collection to be worth its while.
	reclaimBytes = 8 << 20
	// reclaimDelay lets a scene that is only being replaced use the memory again.
	reclaimDelay = 2 * time.Second
)

// reclaimer gives memory back once, a while after scenes have shrunk or gone. An
// idle daemon allocates nothing, so the collector would otherwise not run.
type reclaimer struct {
	mu sync.Mutex
	// fallen is how far the weight of all scenes is below its peak since the last time.
	fallen int
	timer  *time.Timer // nil unless it is running
}

// reweigh notes that a scene has gained weight, or lost it.
func (e *Engine) reweigh(gain int) {
	r := &e.reclaimer
	r.mu.Lock()
	defer r.mu.Unlock()
	r.fallen = max(r.fallen-gain, 0)
	if r.fallen >= reclaimBytes && r.timer == nil && e.options.FreeMemory != nil {
		r.timer = time.AfterFunc(reclaimDelay, e.reclaim)
	}
}

func (e *Engine) reclaim() {
	if !e.reclaimer.due() {
		return
	}
	e.mu.Lock()
	surfaces := slices.Collect(maps.Values(e.windows))
	e.mu.Unlock()
	for _, s := range surfaces {
		s.shrink()
	}
	e.options.FreeMemory()
}

func (r *reclaimer) due() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.timer = nil; r.fallen < reclaimBytes {
		return false
	}
	r.fallen = 0
	return true
}

// shrink passes over a surface that is busy with a commit or a dump, since that may take long.
func (s *surface) shrink() {
	if !s.structure.TryLock() {
		return
	}
	defer s.structure.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.weight > 0 { // it is not closed
		s.scene.Shrink()
	}
}

// setWeight is called with the surface's lock.
func (s *surface) setWeight(weight int) {
	if weight != s.weight {
		s.client.engine.reweigh(weight - s.weight)
		s.weight = weight
	}
}
