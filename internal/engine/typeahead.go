package engine

import (
	"sync/atomic"
	"time"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
)

// patienceWithApp is how long keys wait for the app to answer a command. A prompt app
// takes a frame or two, and the typing of one that is busy must go on.
const patienceWithApp = 250 * time.Millisecond

// command is the last event that may make the app move the focus, as by opening a dialog.
type command struct {
	at   time.Time
	mark uint64 // the pulse's
}

// typeahead keeps keys behind a command until the app has answered it, so that they
// go to where it has put the focus.
type typeahead struct {
	awaited *time.Timer // nil unless input is held for it
	holding atomic.Bool // the same, for other goroutines
	// last is the key that is down. Its repeats do not wait, or they would pile up at a slow app.
	last input.Key
	// overdue is the pulse's mark of an answer that came too late. Until it does, no key waits.
	overdue uint64
}

// HoldsKeys reports whether input to a window waits for its app to answer a command.
func (e *Engine) HoldsKeys(caller Peer, id ipc.WindowID) bool {
	s, err := e.find(caller, id)
	return err == nil && s.typist.ahead.holding.Load()
}

// awaitApp starts to hold input, if a key must wait for the app.
func (t *typist) awaitApp(key input.Key) {
	a, pulse := &t.ahead, &t.surface.client.pulse
	if key == a.last && key.Name != "" {
		return
	}
	t.surface.mu.Lock()
	asked := t.surface.command
	t.surface.mu.Unlock()
	wait := patienceWithApp - time.Since(asked.at)
	a.holding.Store(true) // before the pulse is read, so that no answer is missed
	if wait <= 0 || pulse.owes(a.overdue) || !pulse.owes(asked.mark) {
		a.holding.Store(false)
		a.last = key
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(wait, func() {
		t.soon(func() (bool, error) {
			if a.awaited != timer {
				return false, nil
			}
			a.overdue = asked.mark
			return t.reconsiderApp()
		})
	})
	a.awaited = timer
}

// appAnswered follows each Pong, on the connection's goroutine.
func (t *typist) appAnswered() {
	if t.ahead.holding.Load() {
		t.soon(t.reconsiderApp)
	}
}

// reconsiderApp offers the held input again.
func (t *typist) reconsiderApp() (stale bool, err error) {
	if a := &t.ahead; a.awaited != nil {
		a.awaited.Stop()
		a.awaited = nil
		a.holding.Store(false)
	}
	return t.release()
}
