package engine

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/compositord/compositord/ipc"
)

// patience is how long an app may leave input unanswered before it is marked.
const patience = 5 * time.Second

// pulse tells whether a client answers. It has a timer only while input waits for the client.
type pulse struct {
	hung atomic.Bool

	mu    sync.Mutex
	timer *time.Timer // nil unless a ping is unanswered
	// more says that input followed the ping, which its answer does not cover.
	more    bool
	answers uint64
}

// awaitsApp reports whether the user now expects something of the app.
func awaitsApp(message ipc.Message) bool {
	switch m := message.(type) {
	case ipc.Event:
		return m.Kind != ipc.Enter && m.Kind != ipc.Leave && m.Kind != ipc.Resize && m.Kind != ipc.DragMove
	case ipc.Edited:
		return !m.ByClient
	case ipc.RowsWanted, ipc.CopyWanted, ipc.CloseRequested:
		return true
	}
	return false
}

func (c *client) ping() {
	p := &c.pulse
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.more = p.timer != nil; p.more {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(patience, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.timer == timer {
			c.setHung(true)
		}
	})
	p.timer = timer
	c.out.send(ipc.Ping{})
}

// mark returns the count of answers by which the client has dealt with all that it has been sent.
func (p *pulse) mark() uint64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	mark := p.answers
	for _, owed := range [...]bool{p.timer != nil, p.more} {
		if owed {
			mark++
		}
	}
	return mark
}

// owes reports whether the client has yet to reach a mark.
func (p *pulse) owes(mark uint64) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.answers < mark
}

func (c *client) answered() {
	more := c.pulse.stop()
	if c.setHung(false); more {
		c.ping()
	}
	for _, s := range c.surfaces {
		s.typist.appAnswered()
	}
}

func (p *pulse) stop() (more bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.timer.Stop()
	}
	p.answers++
	more, p.timer, p.more = p.more, nil, false
	return more
}

func (c *client) setHung(hung bool) {
	if c.pulse.hung.Swap(hung) == hung {
		return
	}
	c.log.Info("client's responsiveness changed", "responding", !hung)
	c.engine.mu.Lock()
	defer c.engine.mu.Unlock()
	for _, s := range c.engine.windows {
		if s.client == c {
			s.window.Invalidate()
		}
	}
}
