package bus

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"

	"github.com/compositord/compositord/ipc"
)

const (
	busName = "org.freedesktop.DBus"

	// maxBacklog bounds the bytes of one caller's waiting calls, each of which weighs
	// callOverhead more than its arguments. Only a caller who awaits no replies gets near.
	maxBacklog   = 64 << 20
	callOverhead = 512
)

// callers answers [CompositorInterface]. godbus gives each call a goroutine, which
// loses their order, so these calls are taken from it as it reads them.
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

type call struct {
	method  method
	message dbus.Message
	weight  int
}

// intercept sees every message in order, on the goroutine that reads the bus.
func (s *callers) intercept(message *dbus.Message) {
	sender, name, member := header(message, dbus.FieldSender), header(message, dbus.FieldInterface), header(message, dbus.FieldMember)
	if message.Type == dbus.TypeSignal && sender == busName && member == "NameOwnerChanged" {
		var owned, from, to string
		if dbus.Store(message.Body, &owned, &from, &to) == nil && to == "" {
			s.depart(owned)
		}
	}
	at := slices.IndexFunc(compositorMethods, func(m method) bool { return m.name == member })
	if message.Type != dbus.TypeMethodCall || message.Headers[dbus.FieldPath].Value() != dbus.ObjectPath(Path) ||
		at < 0 || name != CompositorInterface && name != "" {
		return
	}
	c := call{compositorMethods[at], *message, callOverhead}
	message.Type = 0 // which godbus ignores
	for _, argument := range message.Body {
		text, _ := argument.(string)
		c.weight += len(text)
	}
	if !s.enqueue(sender, c) {
		s.reply(&c.message, nil, fmt.Errorf("over %d bytes of calls are waiting; wait for some replies", maxBacklog))
	}
}

func header(message *dbus.Message, field dbus.HeaderField) string {
	value, _ := message.Headers[field].Value().(string)
	return value
}

func (s *callers) enqueue(sender string, c call) bool {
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
	q.calls, q.backlog = append(q.calls, c), q.backlog+c.weight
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
			results, err := s.answer(q, c)
			s.reply(&c.message, results, err)
			s.mu.Lock()
			q.backlog, *c = q.backlog-c.weight, call{}
			s.mu.Unlock()
		}
	}
}

var errArguments = errors.New("wrong arguments")

func (s *callers) answer(q *queue, c *call) (results []reflect.Value, err error) {
	in, _ := c.method.types()
	var signature strings.Builder
	for _, t := range in {
		signature.WriteString(dbus.SignatureOfType(t).String())
	}
	want := signature.String()
	if got, _ := c.message.Headers[dbus.FieldSignature].Value().(dbus.Signature); got.String() != want {
		return nil, fmt.Errorf("%w: %s takes %q, not %q", errArguments, c.method.name, want, got)
	}
	args := make([]reflect.Value, len(in))
	for i, t := range in {
		args[i] = reflect.ValueOf(c.message.Body[i]).Convert(t)
	}
	return s.server.call(c.method, args, func() (_ any, err error) {
		if q.script == nil {
			q.script, err = s.admit(q.sender)
		}
		return q.script, err
	})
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

func (s *callers) reply(to *dbus.Message, results []reflect.Value, err error) {
	wanted := to.Flags&dbus.FlagNoReplyExpected == 0
	if err == nil {
		err = s.server.pack(results, wanted)
	}
	if !wanted {
		return
	}
	sender, fields := header(to, dbus.FieldSender), map[dbus.HeaderField]any{dbus.FieldReplySerial: to.Serial()}
	if err != nil {
		if fields[dbus.FieldErrorName] = ErrorFailed; errors.Is(err, errArguments) {
			fields[dbus.FieldErrorName] = dbus.ErrMsgInvalidArg.Name
		}
		s.send(dbus.TypeError, sender, fields, cleanString(err.Error()))
		return
	}
	var body []any
	for _, result := range results {
		body = append(body, result.Interface())
	}
	s.send(dbus.TypeMethodReply, sender, fields, body...)
}

func (s *callers) signal(to string, window ipc.WindowID, event string) {
	if len(event) > maxReply {
		s.server.log.Warn("an event is too long for a bus", "window", window, "bytes", len(event))
		return
	}
	fields := map[dbus.HeaderField]any{
		dbus.FieldPath: dbus.ObjectPath(Path), dbus.FieldInterface: CompositorInterface, dbus.FieldMember: eventSignal.Name,
	}
	s.send(dbus.TypeSignal, to, fields, window, event)
}

func (s *callers) send(kind dbus.Type, to string, fields map[dbus.HeaderField]any, body ...any) {
	message := &dbus.Message{Type: kind, Flags: dbus.FlagNoReplyExpected, Headers: map[dbus.HeaderField]dbus.Variant{}, Body: body}
	if fields[dbus.FieldDestination] = to; len(body) > 0 {
		fields[dbus.FieldSignature] = dbus.SignatureOf(body...)
	}
	for field, value := range fields {
		message.Headers[field] = dbus.MakeVariant(value)
	}
	s.server.conn.Send(message, nil)
}
