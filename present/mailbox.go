package present

import (
	"sync"

	"github.com/compositord/compositord/internal/input"
)

// mail is what waits for a window's next turn.
type mail struct {
	events []input.Event
	calls  []func()
	stale  bool
	closed bool
}

// mailbox never blocks a sender, and gives one goroutine at a time the turn to
// serve any amount of mail.
type mailbox struct {
	// turns hands the turn to the window's own goroutine.
	turns chan struct{}

	mu     sync.Mutex
	mail   mail
	posted bool // since the last take
	busy   bool // somebody has the turn
}

func (b *mailbox) post(change func(*mail)) {
	if b.claim(change) {
		b.turns <- struct{}{}
	}
}

// claim posts, and reports whether the caller now has the turn.
func (b *mailbox) claim(change func(*mail)) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	change(&b.mail)
	free := !b.busy
	b.posted, b.busy = true, true
	return free
}

func (b *mailbox) take() mail {
	b.mu.Lock()
	defer b.mu.Unlock()
	taken := b.mail
	b.mail, b.posted = mail{}, false
	return taken
}

// release ends a turn. Mail that came during it starts another.
func (b *mailbox) release() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.busy = b.posted; b.busy {
		b.turns <- struct{}{}
	}
}

func (m *mail) invalidate() { m.stale = true }

// add queues an event. Where only the latest of a kind matters, it replaces the one before.
func (m *mail) add(event input.Event) {
	if n := len(m.events); n > 0 && (both[input.PointerMove](m.events[n-1], event) || both[input.Resize](m.events[n-1], event) ||
		both[input.Expose](m.events[n-1], event)) {
		m.events = m.events[:n-1]
	}
	m.events = append(m.events, event)
}

func both[T input.Event](a, b input.Event) bool {
	_, first := a.(T)
	_, second := b.(T)
	return first && second
}
