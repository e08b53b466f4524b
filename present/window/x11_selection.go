//go:build cgo && !wayland

package window

import (
	"sync"
	"time"
)

// maxTransfers bounds the unfinished transfers in each direction. One more ends
// the oldest, so those that stall need no timer.
const maxTransfers = 16

// selection exchanges text through one X selection, as chapter 2 of the ICCCM
// describes. Its offer and request are safe for concurrent use, and take effect
// in order on a goroutine that never waits for another program.
type selection struct {
	x     messenger
	name  atom
	atoms struct{ targets, timestamp, incremental, utf8, mimeUTF8, text atom }

	mu    sync.Mutex
	tasks []func()
	wake  chan struct{}
	ended chan struct{}

	// These belong to the goroutine.
	now     func() time.Time
	home    slot // its window owns the selection
	offered string
	claims  int       // offers that wait to learn the server's time
	since   timestamp // of the last claim
	sends   []*send
	pastes  []*paste
}

// openSelection takes a name such as CLIPBOARD or PRIMARY.
func openSelection(name string) (*selection, error) {
	x, err := connectMessenger()
	if err != nil {
		return nil, err
	}
	s := &selection{x: x, name: x.atom(name), wake: make(chan struct{}, 1), ended: make(chan struct{}), now: time.Now}
	s.home = slot{x.newWindow(), s.name}
	a := &s.atoms
	a.targets, a.timestamp, a.incremental = x.atom("TARGETS"), x.atom("TIMESTAMP"), x.atom("INCR")
	a.utf8, a.mimeUTF8, a.text = x.atom("UTF8_STRING"), x.atom("text/plain;charset=utf-8"), x.atom("TEXT")
	go s.run()
	return s, nil
}

func (s *selection) close() {
	s.x.hangUp()
	<-s.ended
	s.x.close()
}

// offer makes text the selection.
func (s *selection) offer(text string) { s.post(func() { s.claim(text) }) }

// request calls receive with the selection's text, if that comes in time.
func (s *selection) request(receive func(string)) { s.post(func() { s.startPaste(receive) }) }

func (s *selection) post(task func()) {
	s.mu.Lock()
	s.tasks = append(s.tasks, task)
	s.mu.Unlock()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *selection) run() {
	defer close(s.ended)
	events := make(chan any)
	go s.x.listen(events)
	for {
		select {
		case event, ok := <-events:
			if !ok {
				return
			}
			s.handle(event)
		case <-s.wake:
			s.mu.Lock()
			tasks := s.tasks
			s.tasks = nil
			s.mu.Unlock()
			for _, task := range tasks {
				task()
			}
		}
		s.x.flush()
	}
}

func (s *selection) handle(event any) {
	switch e := event.(type) {
	case dataRequested:
		s.serve(e)
	case slotEmptied:
		s.sendPiece(e.slot)
	case windowDestroyed:
		s.endSends(func(t *send) bool { return t.to.window == e.window })
	case selectionLost:
		if !s.isOurs(s.x.owner(s.name)) {
			s.offered = ""
		}
	case dataAnswered:
		s.receiveAnswer(e)
	case slotFilled:
		if e.slot == s.home {
			s.finishClaim(e.time)
		} else {
			s.receivePiece(e.slot)
		}
	}
}
