package clientlib

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/compositord/compositord/ipc"
)

// The app holds the truth, so when the daemon dies it connects to the next and
// replays every window. If its own scene is what kills the daemon, that must not go
// on for ever, and the apps that merely went down with it must not be blamed.

const (
	// A daemon that is away is looked for at intervals that grow from the first to the last.
	firstRetry, lastRetry = 10 * time.Millisecond, 200 * time.Millisecond
	// maxStrikes allows for one death among everyone's replays, and two with the daemon to itself.
	maxStrikes = 3
	// A daemon that dies within probation of a replay may have died of it, however late.
	probation = 5 * time.Second
	// freeRelapses is how often in a row that may happen before the app holds back.
	freeRelapses = 5
	// maxHoldBack bounds how long it then waits.
	maxHoldBack = time.Hour
)

// record is the evidence that the app is what kills the daemon.
type record struct {
	strikes  int // deaths in a row while a replay was unanswered
	relapses int // deaths in a row within probation
}

// note takes in the loss of a link.
func (r *record) note(l *link) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.began.IsZero() {
		return // the daemon saw no replay, so this says nothing
	}
	if r.strikes++; len(l.awaited) == 0 {
		r.strikes = 0
	}
	if r.relapses++; time.Since(l.began) > probation {
		r.relapses = 0
	}
}

// holdBack returns how long to stay away. It is random, so that apps return one at
// a time, and all but the culprit soon outlast their probation.
func (r *record) holdBack() time.Duration {
	if r.relapses <= freeRelapses {
		return 0
	}
	return rand.N(min(time.Second<<min(r.relapses-freeRelapses, 20), maxHoldBack))
}

// restoration follows the replays on a link.
type restoration struct {
	mu      sync.Mutex
	began   time.Time
	awaited map[ipc.SurfaceID]bool
}

// expect starts a restoration.
func (l *link) expect(surfaces []*Surface) {
	if len(surfaces) == 0 {
		l.send(ipc.Restored{})
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.began, l.awaited = time.Now(), map[ipc.SurfaceID]bool{}
	for _, s := range surfaces {
		l.awaited[s.id] = true
	}
}

// restored notes that a surface waits for no replay, and tells the daemon once none does.
func (l *link) restored(id ipc.SurfaceID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.awaited[id] {
		if delete(l.awaited, id); len(l.awaited) == 0 {
			go l.send(ipc.Restored{}) // the reader must not wait for a write
		}
	}
}

// stayConnected reads one link after another, until the app ends.
func (a *App) stayConnected(l *link) {
	var past record
	for {
		err := a.receive(l)
		l.conn.Close()
		close(l.lost)
		if past.note(l); past.strikes == maxStrikes {
			err = ErrKillsDaemon
		} else if a.dial != nil && a.options.MaxOutage >= 0 && !isDismissal(err) && !a.ended() {
			slog.Warn("lost compositord; the windows will return with it")
			l, err = a.reconnect(&past)
		}
		if err != nil {
			a.end(err)
			return
		}
		a.adopt(l)
	}
}

// adopt makes l the link of new surfaces and queries, and has the others follow.
func (a *App) adopt(l *link) {
	a.mu.Lock()
	l.number = a.link.Load().number + 1
	a.link.Store(l)
	a.mu.Unlock()
	if a.ended() {
		l.conn.Close() // end may have closed the one before
	}
	a.Update(func() { a.restore(l) })
}

func isDismissal(err error) bool {
	_, is := errors.AsType[dismissal](err)
	return is
}

// reconnect waits for the next daemon. It polls, because a watch on the socket's
// folder would need one of a user's 128 inotify instances in every app.
func (a *App) reconnect(past *record) (*link, error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		select {
		case <-a.done:
			cancel()
		case <-ctx.Done():
		}
	}()
	if most := a.options.MaxOutage; most > 0 {
		defer time.AfterFunc(most, cancel).Stop()
	}
	for wait, retry := past.holdBack(), firstRetry; ; wait, retry = retry, min(2*retry, lastRetry) {
		select {
		case <-ctx.Done():
			return nil, fmt.Errorf("%w, and it stayed away for %v", ErrDisconnected, a.options.MaxOutage)
		case <-time.After(wait):
		}
		if conn, err := a.dial(ctx); err == nil {
			if l, err := a.greet(ctx, conn, past.strikes > 0); err == nil || isDismissal(err) {
				return l, err
			}
		}
	}
}

// restore moves the surfaces to a link. It runs on the UI goroutine, after all that
// the links before have said.
func (a *App) restore(l *link) {
	a.mu.Lock()
	behind := slices.DeleteFunc(slices.Collect(maps.Values(a.surfaces)), func(s *Surface) bool { return s.link.number >= l.number })
	a.mu.Unlock()
	slices.SortFunc(behind, func(a, b *Surface) int { return cmp.Compare(a.id, b.id) })
	l.expect(behind)
	for _, s := range behind {
		s.moveTo(l)
	}
}

// moveTo has the next commit build the surface anew, on another link.
func (s *Surface) moveTo(l *link) {
	if !s.peek().unanswered {
		s.land()
	}
	s.link, s.inFlight, s.lost = l, false, s.tree.root != nil
	s.riding, s.waiting = nil, append(s.riding, s.waiting...)
	s.tree.releasePointer()
	s.reschedule(func(c *schedule) { c.unanswered, c.configured, c.urgent = false, true, true })
}
