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
func Serve(ctx context.Context, kind Kind, inspector Inspector, log *slog.Logger) (*Server, error) {
	s := &Server{log: log, admit: inspector.Admit}
	open := func(socket *net.UnixConn) (*dbus.Conn, error) {
		s.stream = newStream(socket)
		return dbus.NewConn(s.stream, dbus.WithOutgoingInterceptor(s.stream.intercept))
	}
	_, err := join(ctx, kind.Address(), open, func(conn *dbus.Conn) error {
		s.conn = conn
		if err := s.export(DebugInterface, debugMethods(inspector)); err != nil {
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

func (s *Server) export(name string, methods []method) error {
	table, described := map[string]any{}, introspect.Interface{Name: name}
	for _, m := range methods {
		table[m.name] = s.adapt(m)
		described.Methods = append(described.Methods, m.describe())
	}
	node := &introspect.Node{Interfaces: []introspect.Interface{described, introspect.PeerData}}
	return errors.Join(
		s.conn.ExportMethodTable(table, Path, name),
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
		sender, _ := message.Headers[dbus.FieldSender].Value().(string)
		results, err := s.call(m, sender, args[1:])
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

func (s *Server) call(m method, sender string, args []reflect.Value) (results []reflect.Value, err error) {
	// godbus gives each call a goroutine, and no recovery.
	defer func() {
		if cause := recover(); cause != nil {
			s.log.Error("a bus call panicked", "method", m.name, "cause", cause, "stack", string(debug.Stack()))
			err = errors.New("internal error; see the daemon's log")
		}
	}()
	caller, err := s.identify(sender)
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
