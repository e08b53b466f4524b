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
	if p.more = p.timer != nil; !p.more {
		c.pingLocked()
	}
}

func (c *client) pingLocked() {
	p := &c.pulse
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
	p := &c.pulse
	// In one step, or a mark taken meanwhile would miss the next ping.
	p.mu.Lock()
	if p.settle() {
		c.pingLocked()
	}
	p.mu.Unlock()
	c.setHung(false)
	for _, s := range c.surfaces {
		s.typist.appAnswered()
	}
}

func (p *pulse) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.settle()
}

// settle counts an answer, and reports whether another ping is due. The caller holds mu.
func (p *pulse) settle() (more bool) {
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
