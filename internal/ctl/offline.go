package ctl

import (
	"context"
	"net"
	"os"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/scenefile"
	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/renderer"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
)

// Picture is a scene file, drawn.
type Picture struct {
	PNG []byte
	// CutOff says that the content, which the window was to fit, is larger than any window.
	CutOff bool
}

// Render draws a scene file without a daemon. The first frame of a new engine is a cold one.
func Render(ctx context.Context, path string, choice renderer.Choice, scale float64) (picture Picture, err error) {
	err = offline(ctx, path, choice, scale, func(ctx context.Context, app *ui.App, window *scenefile.Window) (err error) {
		state := window.State()
		picture.CutOff = max(state.Width, state.Height)*state.Scale > float64(app.Limits().WindowSize)
		picture.PNG, err = app.Query(ctx, ipc.TopicScreenshot, state.ID)
		return err
	})
	return picture, err
}

// Layout lays out a scene file without a daemon.
func Layout(ctx context.Context, path string) (root scenefile.Box, err error) {
	err = offline(ctx, path, renderer.CPU, 1, func(ctx context.Context, _ *ui.App, window *scenefile.Window) (err error) {
		root, err = window.Layout(ctx)
		return err
	})
	return root, err
}

// offline shows a scene file in an engine in this process. The scene takes the
// same way as it would to a daemon, so the results are the same.
func offline(ctx context.Context, path string, choice renderer.Choice, scale float64, ask func(context.Context, *ui.App, *scenefile.Window) error) error {
	painter, _, err := renderer.Open(choice)
	if err != nil {
		return err
	}
	defer painter.Close()
	server := engine.New(engine.Options{Painter: painter, Scale: scale, Fonts: text.NewLibrary(text.Options{SystemFonts: true})})
	defer server.Close()

	ours, theirs := net.Pipe()
	go server.Serve(theirs, engine.Peer{PID: uint32(os.Getpid()), UID: uint32(os.Getuid())})
	app, err := ui.Connect(ctx, ui.Options{Name: clientName, Conn: ours, OnError: scenefile.IgnoreRefusals})
	if err != nil {
		return err
	}
	return show(ctx, app, path, func(scenefile.Event) {}, func(ctx context.Context, window *scenefile.Window) error {
		return ask(ctx, app, window)
	})
}
