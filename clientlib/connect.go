package clientlib

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"syscall"

	"github.com/compositord/compositord/ipc"
)

// Options says how to connect. The zero value suits most apps.
type Options struct {
	// Name is shown in the daemon's statistics. The default is the program's.
	Name string
	// Socket is the daemon's socket. The default is what [ipc.SocketPath] finds.
	Socket string
	// Conn, if set, is used instead of a socket. The app closes it.
	Conn net.Conn
	// OnError is told, on the UI goroutine, of a [*RefusedError] or a mistake in what
	// a view rendered. If it returns nil the app goes on; otherwise [App.Run]
	// returns what it does. By default every error ends Run.
	OnError func(error) error
	// KeepRunning keeps [App.Run] from returning when the last window closes.
	KeepRunning bool
}

// maxAnswer is above the largest screenshot or tree that the daemon can send.
const maxAnswer = 1 << 30

// Connect connects to the daemon; ctx bounds only that. If there is none, the
// error wraps [ErrNoDaemon]. The caller must call [App.Run] or [App.Close].
func Connect(ctx context.Context, options Options) (*App, error) {
	conn := options.Conn
	if conn == nil {
		var err error
		if conn, err = dial(ctx, options.Socket); err != nil {
			return nil, err
		}
	}
	conn = quieted(conn)
	app := newApp(conn, options)
	reader := ipc.NewReader(conn, maxAnswer)
	stop := context.AfterFunc(ctx, app.Close)
	err := app.greet(reader)
	if !stop() {
		err = context.Cause(ctx)
	}
	if err != nil {
		app.Close()
		return nil, err
	}
	go app.receive(reader)
	return app, nil
}

func dial(ctx context.Context, path string) (conn net.Conn, err error) {
	if path == "" {
		path, err = ipc.SocketPath()
	}
	if err == nil {
		conn, err = new(net.Dialer).DialContext(ctx, "unix", path)
	}
	switch {
	case err == nil:
		return conn, nil
	case errors.Is(err, ipc.ErrNoSocket), errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ECONNREFUSED):
		return nil, fmt.Errorf("%w (%w); start it with `compositord &`", ErrNoDaemon, err)
	}
	return nil, fmt.Errorf("connecting to compositord: %w", err)
}

func (a *App) greet(reader *ipc.Reader) error {
	a.send(ipc.Hello{Version: ipc.Version, Name: cmp.Or(a.options.Name, filepath.Base(os.Args[0]))})
	message, err := read(reader)
	if err != nil {
		return err
	}
	welcome, ok := message.(ipc.Welcome)
	switch {
	case !ok:
		return fmt.Errorf("%w: it answered Hello with %T", ErrDisconnected, message)
	case welcome.Version != ipc.Version:
		return fmt.Errorf("compositord speaks protocol version %d, and this app version %d", welcome.Version, ipc.Version)
	}
	a.limits = welcome.Limits
	return nil
}

// read returns the next message, or why the connection has ended.
func read(reader *ipc.Reader) (ipc.Message, error) {
	message, err := reader.Read()
	if errors.Is(err, io.EOF) {
		return nil, ErrDisconnected
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDisconnected, err)
	}
	if fatal, ok := message.(ipc.Fatal); ok {
		return nil, fmt.Errorf("%w: %s", ErrDisconnected, fatal.Reason)
	}
	return message, nil
}

// receive reads the connection until it ends. It runs none of the app's code, so
// it keeps up while the UI goroutine is busy, and wakes that only when it must.
func (a *App) receive(reader *ipc.Reader) {
	for {
		message, err := read(reader)
		if err != nil {
			a.end(err)
			return
		}
		switch m := message.(type) {
		case ipc.Ack:
			if s := a.surface(m.Surface); s != nil {
				s.acknowledged(m)
			}
		case ipc.Refused:
			a.relay(m.Surface, func(s *Surface) { s.refused(m) })
		case ipc.Event:
			a.relay(m.Surface, func(s *Surface) { s.tree.dispatch(m, m.Serial == s.serial) })
		case ipc.Scrolled:
			a.relay(m.Surface, func(s *Surface) { s.tree.scrolled(m, m.Serial == s.serial) })
		case ipc.Focused:
			a.relay(m.Surface, func(s *Surface) { s.tree.focusMoved(m, m.Serial == s.serial) })
		case ipc.Edited:
			a.relay(m.Surface, func(s *Surface) { s.tree.textEdited(m, m.Serial == s.serial) })
		case ipc.Selected:
			a.relay(m.Surface, func(s *Surface) { s.tree.selected(m, m.Serial == s.serial) })
		case ipc.RowsWanted:
			a.relay(m.Surface, func(s *Surface) { s.tree.rowsWanted(m, m.Serial == s.serial) })
		case ipc.CopyWanted:
			a.relay(m.Surface, func(s *Surface) { s.tree.copyWanted(m, m.Serial == s.serial) })
		case ipc.WindowState:
			a.relay(m.Surface, func(s *Surface) { s.setState(m) })
		case ipc.CloseRequested:
			a.relay(m.Surface, (*Surface).closeRequested)
		case ipc.Ping:
			a.Update(func() { a.send(ipc.Pong{}) })
		case ipc.Answer:
			m.Body = bytes.Clone(m.Body)
			a.answered(m)
		}
	}
}

// send writes a message. A write fails only once the connection has ended, and
// it is the reader that reports that, since it may find the daemon's reason.
func (a *App) send(message ipc.Message) {
	const kept = 64 << 10
	a.writeMu.Lock()
	defer a.writeMu.Unlock()
	a.outgoing = ipc.AppendMessage(a.outgoing[:0], message)
	a.bytesSent.Add(uint64(len(a.outgoing)))
	_, _ = a.conn.Write(a.outgoing)
	if cap(a.outgoing) > kept {
		a.outgoing = nil
	}
}

// Limits returns what the daemon allows this app.
func (a *App) Limits() ipc.Limits { return a.limits }
