package engine

import (
	"sync"
	"time"
)

const (
	// turnTime is the longest that a suspect has the daemon to itself.
	turnTime = 5 * time.Second
	// maxTurnWait keeps clients that only claim to be suspects from shutting out the real ones.
	maxTurnWait = 4 * turnTime
)

// awaitSuspects waits until no other suspect is replaying: see [ipc.Hello]. The
// function that it returns ends the turn, and may be called more than once.
func (e *Engine) awaitSuspects() (end func()) {
	select {
	case e.suspect <- struct{}{}:
	case <-time.After(maxTurnWait):
		return func() {}
	}
	release := sync.OnceFunc(func() { <-e.suspect })
	timer := time.AfterFunc(turnTime, release)
	return func() {
		timer.Stop()
		release()
	}
}
