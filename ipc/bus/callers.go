package bus

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/godbus/dbus/v5"

	"github.com/compositord/compositord/ipc"
)

const (
	// maxBacklog bounds the bytes of one caller's waiting calls, each of which weighs
	// callOverhead more than its arguments. Only a caller who awaits no replies gets near.
	maxBacklog   = 64 << 20
	callOverhead = 512
)

// callers answers [CompositorInterface], each caller in the order of its calls.
type callers struct {
	server     *Server
	compositor Compositor

	mu     sync.Mutex
	queues map[string]*queue // by the caller's unique name
}

// queue holds one caller's calls. It has a goroutine only while there are any.
type queue struct {
	sender string
	script Script // nil until the caller is admitted; it belongs to the goroutine

	calls    []call
	backlog  int
	working  bool
	departed bool
}

// weight is what a call adds to its caller's backlog.
func (c *call) weight() int {
	weight := callOverhead
	for _, argument := range c.message.Body {
		text, _ := argument.(string)
		weight += len(text)
	}
	return weight
}

// enqueue reports whether there was room for the call.
func (s *callers) enqueue(c call) bool {
	sender := c.sender()
	s.mu.Lock()
	defer s.mu.Unlock()
	q := s.queues[sender]
	if q == nil {
		q = &queue{sender: sender}
		s.queues[sender] = q
	}
	if q.backlog > maxBacklog {
		return false
	}
	q.calls, q.backlog = append(q.calls, c), q.backlog+c.weight()
	s.start(q)
	return true
}

// depart ends a caller's script, after the calls that it has already made.
func (s *callers) depart(sender string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if q := s.queues[sender]; q != nil {
		q.departed = true
		s.start(q)
	}
}

// close ends every script, once the bus has gone.
func (s *callers) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, q := range s.queues {
		q.departed = true
		s.start(q)
	}
}

func (s *callers) start(q *queue) {
	if !q.working {
		q.working = true
		go s.work(q)
	}
}

func (s *callers) work(q *queue) {
	for {
		s.mu.Lock()
		calls := q.calls
		q.calls = nil
		over := calls == nil && (q.departed || q.script == nil || s.server.conn.Context().Err() != nil)
		if q.working = calls != nil; over {
			delete(s.queues, q.sender)
		}
		s.mu.Unlock()
		if over && q.script != nil {
			q.script.Leave()
			s.unwatch(q.sender)
		}
		if calls == nil {
			return
		}
		for i := range calls {
			c := &calls[i]
			s.server.answer(c, func() (_ any, err error) {
				if q.script == nil {
					q.script, err = s.admit(q.sender)
				}
				return q.script, err
			})
			s.mu.Lock()
			q.backlog, *c = q.backlog-c.weight(), call{}
			s.mu.Unlock()
		}
	}
}

// departureOf matches one caller's leaving. A match for all would wake an idle daemon.
func departureOf(sender string) string {
	return fmt.Sprintf("type='signal',sender='%s',member='NameOwnerChanged',arg0='%s'", busName, sender)
}

func (s *callers) admit(sender string) (Script, error) {
	// The bus answers in order, so a caller whom it identifies leaves after the match is made.
	watching := s.server.conn.BusObject().Go(busName+".AddMatch", 0, nil, departureOf(sender))
	caller, err := s.server.identify(sender)
	if err == nil {
		err = (<-watching.Done).Err
	}
	if err != nil {
		s.unwatch(sender)
		return nil, err
	}
	return s.compositor.Attend(caller, func(window ipc.WindowID, event string) { s.signal(sender, window, event) }), nil
}

func (s *callers) unwatch(sender string) {
	s.server.conn.BusObject().Go(busName+".RemoveMatch", dbus.FlagNoReplyExpected, nil, departureOf(sender))
}

func (s *callers) signal(to string, window ipc.WindowID, event string) {
	fields := headers{dbus.FieldPath: dbus.ObjectPath(Path), dbus.FieldInterface: CompositorInterface, dbus.FieldMember: eventSignal.Name}
	if err := s.server.stream.send(dbus.TypeSignal, to, fields, reflect.ValueOf(window), reflect.ValueOf(event)); err != nil {
		s.server.log.Warn("an event was dropped", "window", window, "why", err)
	}
}
