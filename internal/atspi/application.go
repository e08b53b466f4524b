package atspi

import (
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/godbus/dbus/v5"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/session"
	"github.com/compositord/compositord/scene"
	"github.com/compositord/compositord/scene/access"
)

const registryName = "org.a11y.atspi.Registry"

// application is a client on the accessibility bus.
type application struct {
	name string
	log  *slog.Logger
	work session.Bell
	stop context.CancelFunc

	bus atomic.Pointer[session.Bus]
	// The registry gives these.
	id      atomic.Int32
	desktop atomic.Pointer[reference]

	mu      sync.Mutex
	windows []*engine.Accessible // replaced, never changed
}

func startApplication(b *bridge, name string) *application {
	ctx, stop := context.WithCancel(b.bus.Context())
	app := &application{name: name, log: b.log, work: session.NewBell(), stop: stop}
	app.desktop.Store(&null)
	go func() {
		if err := app.run(ctx, b.address); err != nil && ctx.Err() == nil {
			b.log.Warn("a client is not on the accessibility bus", "name", name, "why", err)
		}
	}()
	return app
}

func (app *application) add(w *engine.Accessible) {
	app.mu.Lock()
	defer app.mu.Unlock()
	app.windows = append(slices.Clip(app.windows), w)
	app.work.Ring()
}

func (app *application) remove(w *engine.Accessible) (left int) {
	app.mu.Lock()
	defer app.mu.Unlock()
	app.windows = slices.DeleteFunc(slices.Clone(app.windows), func(other *engine.Accessible) bool { return other == w })
	app.work.Ring()
	return len(app.windows)
}

func (app *application) openWindows() []*engine.Accessible {
	app.mu.Lock()
	defer app.mu.Unlock()
	return app.windows
}

// After a burst of events there is a pause, in which changes merge. Nobody can
// listen to sixty tables of prices a second, while a keystroke is never a burst.
const (
	burst      = 16
	burstPause = 100 * time.Millisecond
)

func (app *application) run(ctx context.Context, address string) (err error) {
	defer app.contain(&err)
	bus, err := session.Join(ctx, address, dbus.WithHandler(app))
	if err != nil {
		return err
	}
	defer bus.Close()
	app.bus.Store(bus)
	go app.stayRegistered(bus)
	var announced []*engine.Accessible
	for app.work.Wait(ctx) {
		windows, out := app.openWindows(), events{app: app}
		out.windows(announced, windows)
		for _, w := range windows {
			// A window that has just closed is dealt with in the next round.
			_ = w.Use(func(tree *scene.Access) { out.changes(w, tree, !slices.Contains(announced, w)) })
		}
		announced = windows
		for _, e := range out.queue {
			if err := bus.Emit(e.path, e.name, e.body...); err != nil {
				return err
			}
		}
		if len(out.queue) > burst {
			time.Sleep(burstPause)
		}
	}
	return nil
}

// contain is deferred, and turns a panic into an error.
func (app *application) contain(err *error) {
	if cause := recover(); cause != nil {
		app.log.Error("accessibility panicked", "name", app.name, "cause", cause, "stack", string(debug.Stack()))
		*err = errors.New("internal error; see the daemon's log")
	}
}

// stayRegistered puts the application on the desktop, again for each new registry.
func (app *application) stayRegistered(bus *session.Bus) {
	// These fail with the bus, or for want of a registry, which may yet come.
	_ = bus.BusObject().Call("org.freedesktop.DBus.StartServiceByName", 0, registryName, uint32(0))
	_ = bus.WhileOwned(registryName, func(ctx context.Context, owner string) {
		var desktop reference
		if err := bus.Object(owner, rootPath).CallWithContext(ctx, prefix+"Socket.Embed", 0, app.root()).Store(&desktop); err == nil {
			app.desktop.Store(&desktop)
		} else if ctx.Err() == nil {
			app.log.Warn("the accessibility registry refuses a client", "name", app.name, "why", err)
		}
	})
}

func (app *application) root() reference { return reference{app.bus.Load().Names()[0], rootPath} }

func (app *application) refer(w *engine.Accessible, id access.ID) reference {
	return reference{app.root().Name, pathOf(w, id)}
}
