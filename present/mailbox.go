package present

import (
	"sync"

	"github.com/compositord/compositord/internal/input"
)

// mail is what waits for a window's goroutine.
type mail struct {
	events []input.Event
	calls  []func()
	stale  bool
	closed bool
}

// mailbox never blocks a sender, and wakes its reader once for any amount of mail.
type mailbox struct {
	mu   sync.Mutex
	mail mail
	wake chan struct{}
}

func (b *mailbox) post(change func(*mail)) {
	b.mu.Lock()
	change(&b.mail)
	b.mu.Unlock()
	select {
	case b.wake <- struct{}{}:
	default:
	}
}

func (b *mailbox) take() mail {
	b.mu.Lock()
	defer b.mu.Unlock()
	taken := b.mail
	b.mail = mail{}
	return taken
}

// add queues an event. Where only the latest of a kind matters, it replaces the one before.
func (m *mail) add(event input.Event) {
	if n := len(m.events); n > 0 && (both[input.PointerMove](m.events[n-1], event) || both[input.Resize](m.events[n-1], event)) {
		m.events = m.events[:n-1]
	}
	m.events = append(m.events, event)
}

func both[T input.Event](a, b input.Event) bool {
	_, first := a.(T)
	_, second := b.(T)
	return first && second
}
