package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"time"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/renderer"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/window"
)

// Config is what an operator decides. The zero value holds the defaults.
type Config struct {
	Socket   string // if not [ipc.ListenPath]
	Bus      BusChoice
	Headless bool
	Renderer renderer.Choice
	Scale    float64 // if not the display's, or 1 when headless
}

// Run serves until ctx ends, and then ends every client and removes the socket.
// It belongs on the main thread. An error is one line that says what to do.
func Run(ctx context.Context, config Config, log *slog.Logger) error {
	// The socket comes first, so that early clients wait in its queue.
	path := cmp.Or(config.Socket, ipc.ListenPath())
	socket, err := listen(path)
	if err != nil {
		return fmt.Errorf("cannot listen on %s: %w", path, err)
	}
	defer socket.unlock()
	defer socket.Close()

	d := daemon{config, socket.UnixListener, log}
	if config.Headless {
		return d.serve(ctx, nil)
	}
	return window.Run(window.Options{Scale: config.Scale}, func(desktop present.Desktop) error { return d.serve(ctx, desktop) })
}

type daemon struct {
	config   Config
	listener *net.UnixListener
	log      *slog.Logger
}

func (d daemon) serve(ctx context.Context, desktop present.Desktop) error {
	fonts := text.NewLibrary(text.Options{SystemFonts: true})
	go fonts.Families() // finds the fonts before the first client needs them
	painter, why, err := renderer.Open(d.config.Renderer)
	if err != nil {
		return err
	}
	defer painter.Close()
	if err := renderer.Warm(painter); err != nil {
		return err
	}

	e := engine.New(engine.Options{
		Painter: painter, Desktop: desktop, Scale: d.config.Scale, Fonts: fonts, Limits: ipc.DefaultLimits(), Log: d.log,
	})
	defer e.Close()

	joined, leave, err := joinBus(ctx, cmp.Or(d.config.Bus, AutoBus), e, d.log)
	if err != nil {
		return err
	}
	defer leave()

	d.log.Info("serving", "socket", d.listener.Addr(), "bus", joined, "headless", desktop == nil,
		"renderer", painter.Name(), "adapter", painter.Adapter(), "why", why)
	d.accept(ctx, e)
	d.log.Info("stopping", "why", context.Cause(ctx))
	return nil
}

// acceptPause is the wait after a failure to accept. The usual cause is a lack
// of descriptors, which lasts until some client leaves.
const acceptPause = 250 * time.Millisecond

// accept passes each admitted connection to e, until ctx ends.
func (d daemon) accept(ctx context.Context, e *engine.Engine) {
	defer context.AfterFunc(ctx, func() { d.listener.Close() })()
	for {
		conn, err := d.listener.AcceptUnix()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			d.log.Warn("cannot accept a client", "why", err)
			time.Sleep(acceptPause)
			continue
		}
		peer, err := identify(conn)
		if err != nil {
			d.log.Warn("refused a client", "why", err)
			conn.Close()
			continue
		}
		go e.Serve(conn, peer)
	}
}

// identify returns who is at the other end, and an error unless that user is admitted.
func identify(conn *net.UnixConn) (engine.Peer, error) {
	who, err := credentials(conn)
	if err != nil {
		return engine.Peer{}, err
	}
	peer := engine.Peer{PID: uint32(who.Pid), UID: who.Uid}
	return peer, admit(peer, uint32(os.Geteuid()))
}

// admit lets in the daemon's owner and root. The socket's mode says the same,
// but a careless chmod can undo that.
func admit(peer engine.Peer, owner uint32) error {
	if peer.UID != owner && peer.UID != 0 {
		return fmt.Errorf("process %d is of user %d, and this daemon serves user %d", peer.PID, peer.UID, owner)
	}
	return nil
}
