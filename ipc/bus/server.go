package bus

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"reflect"
	"runtime/debug"
	"sync"

	"github.com/godbus/dbus/v5"
	"github.com/godbus/dbus/v5/introspect"
)

// Caller is who made a call, as the bus vouches. PID is zero if it does not know.
type Caller struct{ PID, UID uint32 }

// Server is a daemon's connection to a bus.
type Server struct {
	conn   *dbus.Conn
	stream *stream
	log    *slog.Logger
	admit  func(user uint32, groups []uint32) error

	debugMethods []method
	callers      *callers

	warnOfHaste sync.Once // since any user of the bus could fill the log
}

// Serve owns [Name] on a bus, and answers calls until the server is closed. It
// fails if another daemon has the name. ctx bounds only the start.
func Serve(ctx context.Context, kind Kind, inspector Inspector, compositor Compositor, log *slog.Logger) (*Server, error) {
	s := &Server{log: log, admit: inspector.Admit, debugMethods: debugMethods(inspector)}
	s.callers = &callers{server: s, compositor: compositor, queues: map[string]*queue{}}
	open := func(socket *net.UnixConn) (_ *dbus.Conn, err error) {
		s.stream = &stream{buffered: buffer(socket)}
		s.conn, err = dbus.NewConn(s.stream, dbus.WithSerialGenerator(s.stream), dbus.WithIncomingInterceptor(s.intercept))
		return s.conn, err
	}
	_, err := join(ctx, kind.Address(), open, func(conn *dbus.Conn) error {
		context.AfterFunc(conn.Context(), s.callers.close)
		if err := s.describe(); err != nil {
			return err
		}
		reply, err := conn.RequestName(Name, dbus.NameFlagDoNotQueue)
		if err == nil && reply != dbus.RequestNameReplyPrimaryOwner {
			return fmt.Errorf("another daemon owns %s", Name)
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%s bus: %w", kind, err)
	}
	return s, nil
}

// Done is closed once the server has left the bus, or the bus has gone.
func (s *Server) Done() <-chan struct{} { return s.conn.Context().Done() }

// Close leaves the bus. Calls that have begun may still be running.
func (s *Server) Close() error { return s.conn.Close() }

// describe has godbus answer for the object's description, and refuse the methods that it lacks.
func (s *Server) describe() error {
	node := &introspect.Node{Interfaces: []introspect.Interface{
		describe(CompositorInterface, compositorMethods, eventSignal), describe(DebugInterface, s.debugMethods), introspect.PeerData,
	}}
	return errors.Join(
		s.conn.ExportMethodTable(map[string]any{}, Path, CompositorInterface),
		s.conn.ExportMethodTable(map[string]any{}, Path, DebugInterface),
		s.conn.Export(introspect.NewIntrospectable(node), Path, introspect.IntrospectData.Name),
	)
}

// intercept sees every message on the goroutine that reads the bus. It takes our
// calls from godbus, which would give each a goroutine and so lose their order.
func (s *Server) intercept(message *dbus.Message) {
	if message.Type == dbus.TypeSignal && header(message, dbus.FieldSender) == busName && header(message, dbus.FieldMember) == "NameOwnerChanged" {
		var owned, from, to string
		if dbus.Store(message.Body, &owned, &from, &to) == nil && to == "" {
			s.callers.depart(owned)
		}
	} else if c, ok := claim(message, DebugInterface, s.debugMethods); ok {
		go s.answer(&c, func() (any, error) { return s.identify(c.sender()) })
	} else if c, ok := claim(message, CompositorInterface, compositorMethods); ok && !s.callers.enqueue(c) {
		s.reply(&c, nil, fmt.Errorf("over %d bytes of calls are waiting; wait for some replies", maxBacklog))
	}
}

// answer runs a call's handler, with what identify returns before the arguments, and replies.
func (s *Server) answer(c *call, identify func() (any, error)) {
	defer func() {
		if cause := recover(); cause != nil {
			s.log.Error("a bus call panicked", "method", c.method.name, "cause", cause, "stack", string(debug.Stack()))
			s.reply(c, nil, errors.New("internal error; see the daemon's log"))
		}
	}()
	results, err := c.run(identify)
	s.reply(c, results, err)
	for _, result := range results {
		if file, ok := reflect.TypeAssert[*os.File](result); ok {
			file.Close()
		}
	}
}

func (s *Server) reply(c *call, results []reflect.Value, err error) {
	if c.message.Flags&dbus.FlagNoReplyExpected != 0 {
		return
	}
	if err == nil {
		err = s.stream.send(dbus.TypeMethodReply, c.sender(), headers{dbus.FieldReplySerial: c.message.Serial()}, results...)
	}
	if err == nil {
		return
	}
	fields := headers{dbus.FieldReplySerial: c.message.Serial(), dbus.FieldErrorName: ErrorFailed}
	if errors.Is(err, errArguments) {
		fields[dbus.FieldErrorName] = dbus.ErrMsgInvalidArg.Name
	}
	_ = s.stream.send(dbus.TypeError, c.sender(), fields, reflect.ValueOf(shortened(err.Error()))) // only a bus that has gone refuses this
}

func (s *Server) identify(sender string) (Caller, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	var credentials dictionary
	err := s.conn.BusObject().CallWithContext(ctx, busName+".GetConnectionCredentials", 0, sender).Store(&credentials)
	if refusal, ok := errors.AsType[dbus.Error](err); ok && refusal.Name == busName+".Error.NameHasNoOwner" {
		// Nobody is there to take an error, so the log is the only witness.
		s.warnOfHaste.Do(func() {
			s.log.Warn("a call was dropped, because its sender left the bus before it could be identified; callers must await a reply, as dbus-send does with --print-reply")
		})
	}
	if err != nil {
		return Caller{}, fmt.Errorf("identifying the caller: %w", err)
	}
	uid, known := credentials["UnixUserID"].Value().(uint32)
	if !known {
		return Caller{}, errors.New("the bus does not know the caller's user")
	}
	pid, _ := credentials["ProcessID"].Value().(uint32)
	groups, _ := credentials["UnixGroupIDs"].Value().([]uint32)
	return Caller{PID: pid, UID: uid}, s.admit(uid, groups)
}
