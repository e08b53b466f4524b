package ctl

import (
	"cmp"
	"context"
	"io"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/scenefile"
	"github.com/compositord/compositord/ipc"
)

// clientName is what the daemon's statistics call us.
const clientName = "compositorctl"

// Connect connects to the daemon, on the usual socket if socket is empty.
func Connect(ctx context.Context, socket string) (*ui.App, error) {
	return ui.Connect(ctx, ui.Options{Name: clientName, Socket: socket, OnError: scenefile.IgnoreRefusals})
}

// RunOptions says how [Run] shows a scene.
type RunOptions struct {
	Socket  string
	Updates io.Reader
	Report  func(scenefile.Event)
	// Keep leaves the window open at the end of the updates, until the user closes it.
	// So does "keep" in the scene.
	Keep bool
	// Watch applies the file again whenever it is saved.
	Watch bool
}

// Run shows a scene file in the daemon and applies updates to it. It returns when
// the last is presented, or the window is closed.
func Run(ctx context.Context, path string, options RunOptions) (err error) {
	var saves *watcher
	if options.Watch { // before the file is read, so that no save is missed
		if saves, err = watch(path); err != nil {
			return err
		}
		defer saves.Close()
	}
	app, err := Connect(ctx, options.Socket)
	if err != nil {
		// A mistake in the file is the more useful thing to hear of.
		_, mistake := scenefile.ReadFile(path, ipc.DefaultLimits())
		return cmp.Or(mistake, err)
	}
	return show(ctx, app, path, options.Report, func(ctx context.Context, window *scenefile.Window) error {
		ended := make(chan error, 2)
		if saves != nil {
			go func() { ended <- saves.each(ctx, window.Reload) }()
		}
		updates := poll(options.Updates)
		defer updates.Close()
		go func() {
			if err := window.Feed(ctx, updates); err != nil || !options.Keep && !window.Keep() {
				ended <- err
			}
		}()
		select {
		case err := <-ended:
			return err
		case <-ctx.Done():
			return nil
		}
	})
}

// show runs app with a scene file open, until use returns or the app ends. It
// does not then wait for use, which may be blocked on input.
func show(ctx context.Context, app *ui.App, path string, report func(scenefile.Event), use func(context.Context, *scenefile.Window) error) error {
	defer app.Close()
	scene, err := scenefile.ReadFile(path, app.Limits())
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() {
		window, err := scene.Open(ctx, app, report)
		if err == nil {
			err = use(ctx, window)
		}
		stop(cmp.Or(err, ui.ErrClosed)) // which Run takes for success
	}()
	return app.Run(ctx)
}
