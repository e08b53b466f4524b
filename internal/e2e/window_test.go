package e2e

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/testenv"
)

// show opens a window on any content, and waits for its first frame.
func (c *client) show(options ui.Window, root ui.Child) *window {
	c.t.Helper()
	w := &window{Surface: c.Open(options, root), client: c, title: options.Title}
	testenv.Must(c.t, w.Presented(c.ctx))
	return w
}

// expectSize waits until the X server and the app agree that the window has so many pixels.
func (w *window) expectSize(x *testenv.Display, width, height int) {
	w.t.Helper()
	want, shown := image.Pt(width, height), x.Find(w.title)
	await(w.t, "the size on the screen", want, func() image.Point { return shown.Bounds().Size() })
	await(w.t, "the size that the app knows", want, func() image.Point {
		state := w.State()
		return image.Pt(int(math.Ceil(state.Width*state.Scale)), int(math.Ceil(state.Height*state.Scale)))
	})
}

func TestTheDesktopLearnsAnAppsIdentity(t *testing.T) {
	t.Parallel()
	x, d := startOnScreen(t, true)
	c := connect(t, d, "ledger")
	pixels := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	pixels.Set(0, 0, color.NRGBA{0x10, 0x20, 0x30, 0xff})
	pixels.Set(1, 0, color.NRGBA{R: 0xff, A: 0x80})
	w := c.show(ui.Window{Title: "named", AppID: "org.example.Ledger", Icon: ui.NewPicture(pixels)}, ui.Box().Size(200, 100))
	c.show(ui.Window{Title: "plain"}, ui.Box().Size(200, 100))

	for title, id := range map[string]string{"named": "org.example.Ledger", "plain": "ledger"} {
		if got := string(x.Find(title).Property("WM_CLASS")); got != id+"\x00"+id+"\x00" {
			t.Errorf("the class of %q is %q, want %s", title, got, id)
		}
	}
	shown := x.Find("named")
	icon := func() string { return string(shown.Property("_NET_WM_ICON")) }
	want, _ := binary.Append(nil, binary.NativeEndian, []uint32{2, 1, 0xff102030, 0x80ff0000})
	await(t, "the icon", string(want), icon)
	w.Configure(func(w *ui.Window) { w.Icon = nil })
	await(t, "having the icon", false, func() bool { return icon() == string(want) })
}

func TestSizeLimitsHoldForTheUserTheAppAndTheContent(t *testing.T) {
	t.Parallel()
	x, d := startOnScreen(t, true, "--scale=2")
	c := connect(t, d, "limits")
	w := c.show(ui.Window{Title: "limited", Width: 500, Height: 100, MinWidth: 120, MinHeight: 80, MaxWidth: 300}, ui.Box())
	w.expectSize(x, 600, 200)
	x.Xdotool("windowsize %v 10 10", x.Find(w.title))
	w.expectSize(x, 240, 160)
	x.Xdotool("windowsize %v 1000 700", x.Find(w.title))
	w.expectSize(x, 600, 700)
	w.Configure(func(w *ui.Window) { w.MaxHeight = 200 })
	w.expectSize(x, 600, 400)
	w.Configure(func(w *ui.Window) { w.MaxWidth, w.Width = 0, 400 })
	w.expectSize(x, 800, 400)

	tile := ui.Box().Size(100, 40)
	tiles := ui.Row(tile, tile, tile).CSS("flex-wrap", "wrap")
	c.show(ui.Window{Title: "fitted"}, tiles).expectSize(x, 600, 80)
	c.show(ui.Window{Title: "wrapped", MaxWidth: 200}, tiles).expectSize(x, 400, 160)
	c.show(ui.Window{Title: "padded", MinWidth: 350, MinHeight: 90}, tiles).expectSize(x, 700, 180)
	c.show(ui.Window{Title: "cut", MaxWidth: 80, MaxHeight: 60}, tiles).expectSize(x, 160, 120)
}

func TestFullScreenAndBack(t *testing.T) {
	t.Parallel()
	for _, managed := range []bool{true, false} {
		t.Run(fmt.Sprint("managed=", managed), func(t *testing.T) {
			t.Parallel()
			x, d := startOnScreen(t, managed)
			w := connect(t, d, "kiosk").show(ui.Window{Title: "kiosk", Width: 300, Height: 200, MaxWidth: 400, FullScreen: true}, &panel{bottom: "corner"})
			expectFull := func() {
				w.expectSize(x, 1400, 900)
				await(t, "the window's place", x.Screen().Bounds(), x.Find(w.title).Bounds)
				w.expectOn(x)
			}
			expectFull()
			w.Configure(func(w *ui.Window) { w.FullScreen = false })
			w.expectSize(x, 300, 200)
			w.Configure(func(w *ui.Window) { w.FullScreen = true })
			expectFull()
			w.Configure(func(w *ui.Window) { w.FullScreen, w.Height = false, 250 })
			w.expectSize(x, 300, 250)
		})
	}
}

func TestAnAppMayRefuseToClose(t *testing.T) {
	t.Parallel()
	x, d := startOnScreen(t, true)
	asked := make(chan struct{}, 2)
	w := connect(t, d, "editor").show(ui.Window{Title: "unsaved", OnCloseRequest: func() { asked <- struct{}{} }}, ui.Box().Size(200, 100))
	for want := 1; want <= cap(asked); want++ {
		x.Find(w.title).RequestClose()
		await(t, "the number of requests", want, func() int { return len(asked) })
	}
	w.expectOn(x)
	w.Surface.Close()
	await(t, "being on the screen", false, func() bool { return x.Shown()[w.title] != testenv.Window{} })
}

func TestImpossibleWindowsAreRefusedByName(t *testing.T) {
	t.Parallel()
	d := testenv.StartDaemon(t, testenv.DaemonOptions{})
	for want, options := range map[string]ui.Window{
		"no less than its least": {MinWidth: 200, MaxWidth: 100},
		"not a number":           {MinHeight: float32(math.NaN())},
		"limits.window_size":     {MinWidth: 1e6},
		"application id":         {AppID: strings.Repeat("a", 5000)},
		"1024 pixels a side":     {Icon: ui.NewPicture(image.NewRGBA(image.Rect(0, 0, 1025, 1)))},
	} {
		app, err := ui.Connect(t.Context(), ui.Options{Socket: d.Socket})
		testenv.Must(t, err)
		options.OnState = func(ui.WindowState) { app.Close() }
		app.Open(options, ui.Box())
		if err := app.Run(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
