package clientlib

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"syscall"
	"time"

	"github.com/compositord/compositord/ipc"
)

// Options says how to connect. The zero value suits most apps.
type Options struct {
	// Name is shown in the daemon's statistics. The default is the program's.
	Name string
	// Socket is the daemon's socket. The default is what [ipc.SocketPath] finds.
	Socket string
	// Conn, if set, is used instead of a socket. The app closes it, and ends with it.
	Conn net.Conn
	// OnError is told, on the UI goroutine, of a [*RefusedError] or a mistake in what
	// a view rendered. If it returns nil the app goes on; otherwise [App.Run]
	// returns what it does. By default every error ends Run, except that a
	// [*PanicError], [ErrMissedNotify] or [ErrCopyCut] is logged.
	OnError func(error) error
	// KeepRunning keeps [App.Run] from returning when the last window closes.
	KeepRunning bool
	// MaxOutage, if positive, is how long the app waits for a lost daemon to return,
	// before it ends with [ErrDisconnected]. By default it waits for ever, and if this is negative, not at all.
	MaxOutage time.Duration

	dial dialer // in place of Socket
}

// Connect connects to the daemon; ctx bounds only that. If there is none, the
// error wraps [ErrNoDaemon]. The caller must call [App.Run] or [App.Close].
//
// If the daemon later dies or is restarted, the app connects to the next by itself,
// and every window returns as the user left it.
func Connect(ctx context.Context, options Options) (app *App, err error) {
	app, conn := newApp(options), options.Conn
	if conn == nil {
		if app.dial == nil {
			app.dial, err = socketDialer(options.Socket)
		}
		if err == nil {
			conn, err = app.dial(ctx)
		}
		if err != nil {
			return nil, explainDial(err)
		}
	}
	l, err := app.greet(ctx, conn, false)
	if err != nil {
		return nil, err
	}
	app.link.Store(l)
	go app.stayConnected(l)
	return app, nil
}

type dialer func(context.Context) (net.Conn, error)

// socketDialer settles on a path, so that a replay never goes to another service.
func socketDialer(path string) (_ dialer, err error) {
	if path == "" {
		path, err = ipc.SocketPath()
	}
	return func(ctx context.Context) (net.Conn, error) { return new(net.Dialer).DialContext(ctx, "unix", path) }, err
}

func explainDial(err error) error {
	if errors.Is(err, ipc.ErrNoSocket) || errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ECONNREFUSED) {
		return fmt.Errorf("%w (%w); start it with `compositord &`", ErrNoDaemon, err)
	}
	return fmt.Errorf("connecting to compositord: %w", err)
}

// receive reads the connection until it ends. It runs none of the app's code, so
// it keeps up while the UI goroutine is busy, and wakes that only when it must.
func (a *App) receive(l *link) error {
	for {
		message, err := l.read()
		if err != nil {
			return err
		}
		switch m := message.(type) {
		case ipc.Ack:
			l.restored(m.Surface)
			if s := a.surface(m.Surface); s != nil {
				s.acknowledged(m)
			}
		case ipc.Refused:
			l.restored(m.Surface)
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
		case ipc.ReportWanted:
			go a.sendReport(l)
		case ipc.Ping:
			a.Update(func() { a.answerPing(l) })
		case ipc.Answer:
			m.Body = bytes.Clone(m.Body)
			a.answered(m)
		}
	}
}

// answerPing tells the daemon that all input so far has been dealt with. Keys wait
// for that after a command, so it follows the commit in which a handler may move the focus.
func (a *App) answerPing(l *link) {
	s := a.commanded
	if a.commanded = nil; s == nil {
		l.send(ipc.Pong{})
		return
	}
	s.WhenPresented(func(error) { l.send(ipc.Pong{}) })
}

// Limits returns what the daemon allows this app.
func (a *App) Limits() ipc.Limits { return a.link.Load().limits }
