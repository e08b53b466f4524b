package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/internal/alarm"
	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/renderer"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/present"
)

type daemon struct {
	config    Config
	log       *slog.Logger
	listener  *net.UnixListener
	admission admission
	watchdog  watchdog
	painters  painters
	started   bool
}

// painters opens the painter. See [renderer.Record].
type painters interface {
	Open(renderer.Choice) (painter present.Painter, why string, err error)
}

// retryPause slows the restarts of a daemon that cannot start. The unit's own
// pause is much shorter, so that windows come back at once after a crash.
const retryPause = 2 * time.Second

// Run serves until ctx ends, and then ends every client and removes the socket.
// It belongs on the main thread. An error is one line that says what to do.
func Run(ctx context.Context, config Config, log *slog.Logger) error {
	d := &daemon{config: config, log: log}
	err := d.run(ctx)
	if err != nil && !d.started && Supervised() {
		notify(log, "STATUS="+err.Error())
		alarm.Sleep(ctx, retryPause)
	}
	return err
}

func (d *daemon) run(ctx context.Context) error {
	// The socket comes first, so that early clients wait in its queue.
	socket, err := openSocket(d.config)
	if err != nil {
		return err
	}
	defer socket.release()
	d.listener, d.admission = socket.UnixListener, admission{uint32(os.Geteuid()), socket.group}
	if d.painters == nil {
		path := socket.Addr().String()
		d.painters = renderer.Record(filepath.Join(cmp.Or(os.Getenv("RUNTIME_DIRECTORY"), filepath.Dir(path)), filepath.Base(path)+".gpu-losses"))
	}

	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	d.watchdog = startWatchdog(running, d.log)
	if d.config.Headless {
		return d.serve(ctx, nil)
	}
	return d.serveOnDisplay(ctx)
}

func (d *daemon) serve(ctx context.Context, desktop present.Desktop) error {
	fonts := text.NewLibrary(text.Options{SystemFonts: true})
	go fonts.Families() // finds the fonts before the first client needs them
	painter, why, err := d.openPainter(desktop)
	if err != nil {
		return err
	}
	defer painter.Close()

	ctx, halt := context.WithCancelCause(ctx)
	defer halt(nil)
	e := engine.New(engine.Options{
		Painter: painter, Desktop: desktop, Scale: d.config.Scale, Fonts: fonts, Log: d.log, Clock: alarm.Kernel, FreeMemory: debug.FreeOSMemory,
		Limits: d.config.Limits, Totals: d.config.Totals, Atlas: glyphatlas.Options{Limit: d.config.AtlasBytes},
		Halts: func(err error) bool {
			if renderer.Lost(err) {
				halt(lostError{err})
			}
			return renderer.Lost(err)
		},
	})
	defer e.Close()
	d.watchdog.watch(e.Probe)
	defer d.watchdog.watch(func() {})

	if timer, err := onResume(e.ExposeAll); err != nil {
		d.log.Warn("windows will not be presented again after a suspend", "why", err)
	} else {
		defer timer.Close()
	}

	joined, leave, err := joinBus(ctx, d.config.Bus, inspector{e, d.admission}, d.log)
	if err != nil {
		return err
	}
	defer leave()
	if desktop != nil && d.config.Bus.allowsSession() {
		defer joinDesktop(ctx, e, d.log)()
	}

	d.started = true
	d.log.Info("serving", "socket", d.listener.Addr(), "bus", joined, "headless", desktop == nil,
		"renderer", painter.Name(), "adapter", painter.Adapter(), "why", why)
	notify(d.log, fmt.Sprintf("READY=1\nSTATUS=Painting with the %s painter on %s", painter.Name(), painter.Adapter()))
	d.accept(ctx, e)
	d.log.Info("stopping", "why", context.Cause(ctx))
	notify(d.log, "STOPPING=1")
	if lost, ok := errors.AsType[lostError](context.Cause(ctx)); ok {
		return lost
	}
	return nil
}

// lostError is the loss of the GPU, from which only a new process recovers.
type lostError struct{ cause error }

func (e lostError) Error() string {
	return e.cause.Error() + "; start again, and the clients will return"
}

// acceptPause is the wait after a failure to accept. The usual cause is a lack
// of descriptors, which lasts until some client leaves.
const acceptPause = 250 * time.Millisecond

// accept passes each admitted connection to e, until ctx ends.
func (d *daemon) accept(ctx context.Context, e *engine.Engine) {
	defer context.AfterFunc(ctx, func() { d.listener.Close() })()
	for {
		conn, err := d.listener.AcceptUnix()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			d.log.Warn("cannot accept a client", "why", err)
			alarm.Sleep(ctx, acceptPause)
			continue
		}
		if peer, err := d.admission.identify(conn); err != nil {
			go e.Refuse(conn, peer, err)
		} else {
			go e.Serve(conn, peer)
		}
	}
}
