package e2e

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"slices"
	"testing"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
)

// onPainters runs test for each painter, with the daemon's flag for it.
func onPainters(t *testing.T, test func(t *testing.T, painter string)) {
	t.Parallel()
	for _, choice := range pixeltest.Choices {
		t.Run(choice.String(), func(t *testing.T) {
			t.Parallel()
			test(t, "--renderer="+choice.String())
		})
	}
}

// onScreens runs test for each way in which frames reach an X server.
func onScreens(t *testing.T, managed bool, test func(*testing.T, *testenv.Display, *testenv.Daemon)) {
	t.Parallel()
	for name, options := range map[string]testenv.DaemonOptions{
		"cpu":       {Flags: []string{"--renderer=cpu"}},
		"gpu":       {Flags: []string{"--renderer=gpu"}},
		"swapchain": {Flags: []string{"--renderer=gpu"}, Env: []string{"COMPOSITORD_SWAPCHAIN=1"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			options.Display = startDisplay(t, managed)
			test(t, options.Display, testenv.StartDaemon(t, options))
		})
	}
}

func startDisplay(t *testing.T, managed bool) *testenv.Display {
	x := testenv.StartDisplay(t)
	if managed {
		x.StartWindowManager()
	}
	return x
}

// startOnScreen starts a display and a daemon on it.
func startOnScreen(t *testing.T, managed bool, flags ...string) (*testenv.Display, *testenv.Daemon) {
	x := startDisplay(t, managed)
	return x, testenv.StartDaemon(t, testenv.DaemonOptions{Display: x, Flags: flags})
}

// client is a connection from the test's own process.
type client struct {
	*ui.App
	t   *testing.T
	ctx context.Context
}

func connect(t *testing.T, d *testenv.Daemon, name string) *client {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	app, err := ui.Connect(ctx, ui.Options{Name: name, Socket: d.Socket, KeepRunning: true})
	ended := make(chan struct{})
	t.Cleanup(cancel)
	testenv.Must(t, err)
	go func() {
		defer close(ended)
		if err := app.Run(ctx); err != nil && t.Context().Err() == nil {
			t.Errorf("client %s: %v", name, err)
		}
	}()
	t.Cleanup(func() { <-ended })
	return &client{app, t, ctx}
}

func (c *client) stats() ipc.Stats {
	c.t.Helper()
	stats, err := c.Stats(c.ctx)
	testenv.Must(c.t, err)
	return stats
}

// panel has a label in each of two far corners, and a button between them.
type panel struct {
	ui.Base
	top, bottom string
	clicks      int
}

// The panel's logical size, and its button's place while it has that size.
var (
	panelSize = image.Pt(400, 240)
	button    = image.Rect(150, 100, 250, 140)
)

func (p *panel) Render() ui.Child {
	return ui.Box(
		ui.Text(p.top).Absolute().Left(10).Top(10),
		ui.Box(ui.Textf("%d clicks", p.clicks)).Center().Size(float32(button.Dx()), float32(button.Dy())).
			Radius(8).Border(1, ui.RGB(0x8fb4ff)).Background(ui.RGB(0x2b5fd9)).OnClick(func() { p.clicks++ }),
		ui.Text(p.bottom).Absolute().Right(10).Bottom(10),
	).Center().Background(ui.RGB(0x14161a)).Color(ui.RGB(0xe6e8eb)).FontFamily("Inter").FontSize(13)
}

// window is an open panel.
type window struct {
	*ui.Surface
	*client
	view  *panel
	title string
}

func (c *client) open(title string) *window {
	c.t.Helper()
	view := &panel{top: title, bottom: "0.00"}
	options := ui.Window{Title: title, Width: float32(panelSize.X), Height: float32(panelSize.Y)}
	w := &window{c.Open(options, view), c, view, title}
	testenv.Must(c.t, w.Presented(c.ctx))
	return w
}

// set changes one of the view's labels, and waits for its frame.
func (w *window) set(label *string, text string) {
	w.t.Helper()
	w.view.Update(func() { *label = text })
	testenv.Must(w.t, w.Presented(w.ctx))
}

func (w *window) counters() ipc.WindowStats {
	w.t.Helper()
	windows := w.stats().Windows
	i := slices.IndexFunc(windows, func(s ipc.WindowStats) bool { return s.ID == w.State().ID })
	if i < 0 {
		w.t.Fatalf("window %q is not among %+v", w.title, windows)
	}
	return windows[i]
}

// cold returns the window's state drawn from nothing.
func (w *window) cold() image.Image { return w.picture(ipc.TopicColdScreenshot) }

func (w *window) picture(topic ipc.Topic) image.Image {
	w.t.Helper()
	body, err := w.Query(w.ctx, topic, w.State().ID)
	testenv.Must(w.t, err)
	picture, err := png.Decode(bytes.NewReader(body))
	testenv.Must(w.t, err)
	return picture
}

// expectOn waits until the X server shows exactly the cold frame, and returns that.
func (w *window) expectOn(x *testenv.Display) (cold image.Image) {
	w.t.Helper()
	shown, cold := x.Find(w.title), w.cold()
	testenv.Eventually(w.t, func() error { return shown.Shows(cold) })
	return cold
}

// await waits until get returns want.
func await[T comparable](t *testing.T, what string, want T, get func() T) {
	t.Helper()
	testenv.Eventually(t, func() error {
		if got := get(); got != want {
			return fmt.Errorf("%s is %v, want %v", what, got, want)
		}
		return nil
	})
}
