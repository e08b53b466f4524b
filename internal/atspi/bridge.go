package atspi

import (
	"context"
	"log/slog"
	"sync"

	"github.com/godbus/dbus/v5"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/session"
)

const (
	launcherName = "org.a11y.Bus"
	launcherPath = "/org/a11y/bus"
	properties   = "org.freedesktop.DBus.Properties"
)

// Follow calls use with an observer while the session has accessibility switched
// on, and with nil when that ends, until the connection is closed.
func Follow(b *session.Bus, use func(engine.Observer), log *slog.Logger) error {
	return b.WhileOwned(launcherName, func(ctx context.Context, owner string) {
		launcher, changed := b.Object(owner, launcherPath), session.NewBell()
		if err := b.Listen(ctx, owner, properties, func(string, *dbus.Signal) { changed.Ring() }); err != nil {
			return
		}
		session.WhileSame(ctx, changed, func() bool { return enabled(ctx, launcher) }, func(ctx context.Context, _ bool) {
			if err := serve(ctx, launcher, use, log); err != nil && ctx.Err() == nil {
				log.Warn("cannot join the accessibility bus", "why", err)
			}
		})
	})
}

func enabled(ctx context.Context, launcher dbus.BusObject) bool {
	var status struct{ on, reading bool }
	for name, into := range map[string]*bool{"IsEnabled": &status.on, "ScreenReaderEnabled": &status.reading} {
		_ = launcher.CallWithContext(ctx, properties+".Get", 0, "org.a11y.Status", name).Store(into) // no answer is a no
	}
	return status.on || status.reading
}

// serve shows the windows on the accessibility bus, until that goes or ctx ends.
func serve(ctx context.Context, launcher dbus.BusObject, use func(engine.Observer), log *slog.Logger) error {
	b := &bridge{log: log, applications: map[uint32]*application{}}
	if err := launcher.CallWithContext(ctx, launcherName+".GetAddress", 0).Store(&b.address); err != nil {
		return err
	}
	var err error
	if b.bus, err = session.Join(ctx, b.address); err != nil {
		return err
	}
	use(b)
	log.Info("accessibility is on")
	<-b.bus.Done()
	use(nil)
	log.Info("accessibility is off")
	return nil
}

// bridge implements [engine.Observer].
type bridge struct {
	address string
	bus     *session.Bus // which the applications do not outlast
	log     *slog.Logger

	mu           sync.Mutex
	applications map[uint32]*application // by client
}

// User is the bus's owner, since any program of theirs can read all that is on it.
func (b *bridge) User() uint32 { return b.bus.User }

func (b *bridge) Opened(w *engine.Accessible) {
	b.mu.Lock()
	defer b.mu.Unlock()
	app := b.applications[w.Client]
	if app == nil {
		app = startApplication(b, w.ClientName)
		b.applications[w.Client] = app
	}
	app.add(w)
}

func (b *bridge) Stirred(w *engine.Accessible) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.applications[w.Client].work.Ring()
}

func (b *bridge) Closed(w *engine.Accessible) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if app := b.applications[w.Client]; app.remove(w) == 0 {
		app.stop()
		delete(b.applications, w.Client)
	}
}
