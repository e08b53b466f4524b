package engine

import (
	"runtime"
	"sync"
	"time"

	"github.com/compositord/compositord/scene"
)

// weighing is a surface's memory as a reader last counted it. Readers do the
// counting, so that frames pay nothing for it.
type weighing struct {
	mu      sync.Mutex
	census  scene.Census
	updates uint64 // of the surface, by then
	expires time.Time
}

const (
	// restFactor keeps the counting of a busy window to a hundredth of the time, however large it is.
	restFactor = 100
	// lockWait is how long a reader waits for a commit before it makes do with the last count.
	lockWait = 5 * time.Millisecond
)

func (s *surface) weigh() scene.Census {
	w := &s.weighing
	w.mu.Lock()
	defer w.mu.Unlock()
	updates, began := s.updates.Load(), time.Now()
	if updates == w.updates || began.Before(w.expires) {
		return w.census
	}
	var census scene.Census
	steps := 0
	for done := false; !done; steps++ {
		if !s.tryLock() {
			return w.census
		}
		done = s.closed.Load() || census.Step(s.scene)
		s.mu.Unlock()
		runtime.Gosched() // to a frame that waits for the lock
	}
	if w.census, w.updates = census, updates; steps > 1 {
		w.expires = began.Add(min(restFactor*time.Since(began), time.Second))
	}
	return census
}

func (s *surface) tryLock() bool {
	const attempts = 20
	for range attempts {
		if s.mu.TryLock() {
			return true
		}
		time.Sleep(lockWait / attempts)
	}
	return false
}
