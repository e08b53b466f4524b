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
	"slices"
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

	warnOfHaste sync.Once // since any user of the bus could fill the log
}

// method describes one member of an interface. Its handler is a function of a
// [Caller] and the arguments, which returns the results and an error. One result
// may be an *os.File, which the caller gets as a descriptor and the server closes.
type method struct {
	name    string
	args    []string // the names of the arguments, and then of the results
	handler any
}

// Serve owns [Name] on a bus, and answers calls until the server is closed. It
// fails if another daemon has the name. ctx bounds only the start.
func Serve(ctx context.Context, kind Kind, inspector Inspector, compositor Compositor, log *slog.Logger) (*Server, error) {
	s := &Server{log: log, admit: inspector.Admit}
	scripts := &callers{server: s, compositor: compositor, queues: map[string]*queue{}}
	open := func(socket *net.UnixConn) (_ *dbus.Conn, err error) {
		s.stream = newStream(socket)
		s.conn, err = dbus.NewConn(s.stream, dbus.WithOutgoingInterceptor(s.stream.intercept), dbus.WithIncomingInterceptor(scripts.intercept))
		return s.conn, err
	}
	_, err := join(ctx, kind.Address(), open, func(conn *dbus.Conn) error {
		context.AfterFunc(conn.Context(), scripts.close)
		if err := s.export(debugMethods(inspector)); err != nil {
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

// export has godbus answer [DebugInterface], and describes both interfaces.
func (s *Server) export(methods []method) error {
	table := map[string]any{}
	for _, m := range methods {
		table[m.name] = s.adapt(m)
	}
	node := &introspect.Node{Interfaces: []introspect.Interface{
		describe(CompositorInterface, compositorMethods, eventSignal), describe(DebugInterface, methods), introspect.PeerData,
	}}
	return errors.Join(
		s.conn.ExportMethodTable(table, Path, DebugInterface),
		s.conn.Export(introspect.NewIntrospectable(node), Path, introspect.IntrospectData.Name),
	)
}

// types returns those of the method's arguments and results on the bus.
func (m method) types() (in, out []reflect.Type) {
	t := reflect.TypeOf(m.handler)
	in, out = slices.Collect(t.Ins())[1:], slices.Collect(t.Outs())[:t.NumOut()-1]
	if i := slices.Index(out, reflect.TypeFor[*os.File]()); i >= 0 {
		out[i] = reflect.TypeFor[dbus.UnixFDIndex]()
	}
	return in, out
}

func describe(name string, methods []method, signals ...introspect.Signal) introspect.Interface {
	described := introspect.Interface{Name: name, Signals: signals}
	for _, m := range methods {
		described.Methods = append(described.Methods, m.describe())
	}
	return described
}

func (m method) describe() introspect.Method {
	described := introspect.Method{Name: m.name}
	in, out := m.types()
	for i, t := range slices.Concat(in, out) {
		arg := introspect.Arg{Name: m.args[i], Type: dbus.SignatureOfType(t).String(), Direction: "in"}
		if i >= len(in) {
			arg.Direction = "out"
		}
		described.Args = append(described.Args, arg)
	}
	return described
}

// adapt returns m's handler in the form that godbus calls: the message comes
// first, and a *dbus.Error last.
func (s *Server) adapt(m method) any {
	in, out := m.types()
	signature := reflect.FuncOf(slices.Insert(in, 0, reflect.TypeFor[dbus.Message]()), append(out, reflect.TypeFor[*dbus.Error]()), false)
	return reflect.MakeFunc(signature, func(args []reflect.Value) []reflect.Value {
		message, _ := reflect.TypeAssert[dbus.Message](args[0])
		results, err := s.call(m, args[1:], func() (any, error) { return s.identify(header(&message, dbus.FieldSender)) })
		if err == nil {
			err = s.pack(results, message.Flags&dbus.FlagNoReplyExpected == 0)
		}
		var failure *dbus.Error
		if err != nil {
			failure, results = dbus.NewError(ErrorFailed, []any{cleanString(err.Error())}), nil
			for _, t := range out {
				results = append(results, reflect.Zero(t))
			}
		}
		return append(results, reflect.ValueOf(failure))
	}).Interface()
}

// maxReply keeps a reply under 32 MiB, past which a system bus drops its sender.
const maxReply = 31 << 20

// pack readies results for their reply, if one is wanted.
func (s *Server) pack(results []reflect.Value, wanted bool) error {
	for i, result := range results {
		switch value := result.Interface().(type) {
		case string:
			if len(value) > maxReply {
				return fmt.Errorf("the reply is %d bytes, and a bus carries %d; use compositorctl", len(value), maxReply)
			}
		case *os.File:
			var ticket dbus.UnixFDIndex
			if wanted {
				ticket = s.stream.lend(value)
			} else {
				value.Close()
			}
			results[i] = reflect.ValueOf(ticket)
		}
	}
	return nil
}

// call runs m's handler, with what identify returns before the arguments.
func (s *Server) call(m method, args []reflect.Value, identify func() (any, error)) (results []reflect.Value, err error) {
	// godbus gives each call a goroutine, and no recovery.
	defer func() {
		if cause := recover(); cause != nil {
			s.log.Error("a bus call panicked", "method", m.name, "cause", cause, "stack", string(debug.Stack()))
			err = errors.New("internal error; see the daemon's log")
		}
	}()
	caller, err := identify()
	if err != nil {
		return nil, err
	}
	results = reflect.ValueOf(m.handler).Call(slices.Insert(args, 0, reflect.ValueOf(caller)))
	last := len(results) - 1
	err, _ = reflect.TypeAssert[error](results[last])
	return results[:last], err
}

func (s *Server) identify(sender string) (Caller, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	var credentials dictionary
	err := s.conn.BusObject().CallWithContext(ctx, "org.freedesktop.DBus.GetConnectionCredentials", 0, sender).Store(&credentials)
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
