//go:build desktop

package e2e

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/testenv"
)

// wayland is a daemon on Weston.
type wayland struct {
	*testenv.Weston
	t      *testing.T
	daemon *testenv.Daemon
}

func startOnWayland(t *testing.T, layout string, o testenv.DaemonOptions, scales ...int) wayland {
	o.Weston = testenv.StartWeston(t, layout, scales...)
	return wayland{o.Weston, t, testenv.StartDaemon(t, o)}
}

func (d wayland) do(format string, args ...any) { d.Display.Xdotool(format, args...) }

// expect waits until the screen shows exactly a window's cold frame, and returns where.
// The outermost pixels are left out: on a scaled output, libdecor's first shadow bleeds over them.
func (d wayland) expect(w *window) (at image.Point) {
	d.t.Helper()
	testenv.Eventually(d.t, func() (err error) {
		cold := asRGBA(w.cold())
		at, err = d.Locate(cold.SubImage(cold.Rect.Inset(1)).(*image.RGBA))
		return err
	})
	return at
}

func (d wayland) expectState(w *window, width, height, scale float64) {
	d.t.Helper()
	await(d.t, "the window's state", ui.WindowState{ID: w.State().ID, Width: width, Height: height, Scale: scale}, w.State)
}

// pointAt moves the pointer to a place in a window whose corner is at origin.
func (d wayland) pointAt(origin image.Point, x, y int) {
	d.do("mousemove %d %d", origin.X+x, origin.Y+y)
}

func asRGBA(picture image.Image) *image.RGBA {
	copied := image.NewRGBA(picture.Bounds())
	draw.Draw(copied, copied.Rect, picture, image.Point{}, draw.Src)
	return copied
}

func TestDesktopWaylandShowsTheGalleryAsX11Does(t *testing.T) {
	x, onX11 := startOnScreen(t, false, "--renderer=gpu")
	x.Xdotool("mousemove 9999 9999")
	testenv.Start(t, onX11.Client("examples/gallery"))
	d := startOnWayland(t, "us", testenv.DaemonOptions{}, 1)
	testenv.Start(t, d.daemon.Client("examples/gallery"))

	shown := x.Find("Gallery")
	testenv.Eventually(t, func() error {
		want, err := shown.Pixels()
		testenv.Must(t, err)
		if want.RGBAAt(0, 0) == want.RGBAAt(want.Rect.Dx()-1, want.Rect.Dy()-1) {
			return errors.New("X11 does not show the gallery's title bar")
		}
		_, err = d.Locate(want)
		return err
	})
	if stats := connect(t, d.daemon, "observer").stats(); stats.Renderer != "gpu" {
		t.Errorf("the default painter is %s", stats.Renderer)
	}
}

func TestDesktopWaylandScaleSizeAndFullScreen(t *testing.T) {
	// With a library that cannot be loaded, GLFW draws frames of its own.
	broken := t.TempDir()
	testenv.Must(t, os.WriteFile(filepath.Join(broken, "libdecor-0.so.0"), nil, 0o600))
	for name, o := range map[string]testenv.DaemonOptions{
		"gpu": {}, "cpu": {Flags: []string{"--renderer=cpu"}}, "no libdecor": {Env: []string{"LD_LIBRARY_PATH=" + broken}},
	} {
		t.Run(name, func(t *testing.T) {
			d := startOnWayland(t, "us", o, 2)
			c := connect(t, d.daemon, "scaled-app")
			w := c.open("scaled")
			d.expectState(w, 400, 240, 2)
			d.pointAt(d.expect(w), 2*button.Max.X-6, 2*button.Max.Y-6)
			d.do("click 1")
			d.ParkPointer()
			await(t, "the number of clicks", 1, func() int {
				clicks := make(chan int)
				c.Update(func() { clicks <- w.view.clicks })
				return <-clicks
			})
			if graph := d.SceneGraph(); !strings.Contains(graph, "window 'scaled' of scaled-app") {
				t.Errorf("Weston does not know the title and the application id:\n%s", graph)
			}
			for i := range 5 { // more frames than there are buffers
				w.set([]*string{&w.view.top, &w.view.bottom}[i%2], fmt.Sprint("frame ", i))
				d.expect(w)
			}

			w.Configure(func(w *ui.Window) { w.Width, w.Height = 300.5, 201 })
			d.expectState(w, 301, 201, 2)
			d.expect(w)

			// Frames of the old size keep coming while the compositor sets new ones.
			stop := keepChanging(w)
			maximize := func() {
				d.do("key super+shift+m")
				await(t, "being maximized", true, func() bool { return w.State().Width > 600 })
			}
			maximize()
			w.Configure(func(w *ui.Window) { w.Width, w.Height = 200, 150 })
			w.set(&w.view.top, "maximized")
			d.do("key super+shift+m")
			d.expectState(w, 200, 150, 2)
			for _, before := range []func(){maximize, func() {}} {
				before()
				w.Configure(func(w *ui.Window) { w.FullScreen = true })
				d.expectState(w, 700, 450, 2)
				w.Configure(func(w *ui.Window) { w.FullScreen = false })
				d.expectState(w, 200, 150, 2)
			}
			stop()
			d.expect(w)
		})
	}
}

func TestDesktopWaylandScrollsAmongResizesLeaveNoWrongPixel(t *testing.T) {
	d := startOnWayland(t, "us", testenv.DaemonOptions{Flags: []string{"--renderer=cpu"}}, 1)
	l, random := connect(t, d.daemon, "app").openLedger("ledger"), rand.New(rand.NewPCG(1, 2))
	for range 6 {
		size := nearSize(random).Div(2) // so that the window stays on the screen
		l.Configure(func(w *ui.Window) { w.Width, w.Height = float32(size.X), float32(size.Y) })
		l.scroll(random)
		d.expectState(l.window, float64(size.X), float64(size.Y), 1)
		l.scroll(random)
		d.expect(l.window)
	}
}

func TestDesktopWaylandUserGoesBetweenFullScreenAndMaximized(t *testing.T) {
	d := startOnWayland(t, "us", testenv.DaemonOptions{Flags: []string{"--renderer=cpu"}}, 2)
	w := connect(t, d.daemon, "app").open("sized")
	d.expect(w)
	defer keepChanging(w)()
	const fullScreen, maximize = "f", "m"
	settle := func(width, height float64) {
		t.Helper()
		d.expectState(w, width, height, 2)
		w.set(&w.view.top, fmt.Sprint(time.Now())) // Weston's keys go by the last frame
	}
	press := func(key string, width, height float64) {
		t.Helper()
		d.do("key super+shift+%s", key)
		settle(width, height)
	}
	press(fullScreen, 700, 450)
	press(fullScreen, 400, 240)

	press(maximize, 700, 426)
	press(fullScreen, 700, 450)
	press(fullScreen, 700, 426)
	press(maximize, 400, 240)

	press(fullScreen, 700, 450)
	w.Configure(func(w *ui.Window) { w.Width, w.Height = 800, 200 }) // wider than the screen
	toggleUnseen := func() {
		d.do("key super+shift+m sleep 0.5") // nothing tells when it is done
		settle(700, 450)
	}
	toggleUnseen()
	toggleUnseen()
	press(fullScreen, 800, 200)

	w.Configure(func(w *ui.Window) { w.FullScreen = true })
	settle(700, 450)
	toggleUnseen()
	w.Configure(func(w *ui.Window) { w.FullScreen = false })
	settle(700, 426)
	press(maximize, 800, 200)
}

func TestDesktopWaylandScaleFollowsTheOutput(t *testing.T) {
	d := startOnWayland(t, "us", testenv.DaemonOptions{}, 1, 2)
	// A window opens under the pointer, which is on the second output, with the scale of the first.
	w := connect(t, d.daemon, "odd").show(ui.Window{Title: "odd", Width: 201, Height: 121}, &panel{top: "odd"})
	d.expectState(w, 201, 121, 2)
	d.expect(w)

	w.Configure(func(w *ui.Window) { w.FullScreen = true }) // on the first output
	d.expectState(w, 700, 900, 1)
	d.expect(w)
}

func TestDesktopX11IsTheDefaultUnderXwayland(t *testing.T) {
	weston := testenv.StartWeston(t, "us", 1)
	x := weston.StartXwayland()
	d := wayland{weston, t, testenv.StartDaemon(t, testenv.DaemonOptions{Display: x, Env: []string{weston.Env()}})}
	w := connect(t, d.daemon, "classic").open("classic")
	w.expectOn(x)
	d.expect(w)
}

// keepChanging gives a window a new frame as often as it takes one.
func keepChanging(w *window) (stop func()) {
	var stopping atomic.Bool
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for i := 0; !stopping.Load() && w.Presented(w.ctx) == nil; i++ {
			w.view.Update(func() { w.view.bottom = fmt.Sprint(i) })
		}
	}()
	return func() {
		stopping.Store(true)
		<-stopped
	}
}

func TestDesktopWaylandInputAndClipboard(t *testing.T) {
	d := startOnWayland(t, "de", testenv.DaemonOptions{}, 1)
	c, f := connect(t, d.daemon, "typist"), new(form)
	var turned atomic.Int32
	w := c.show(ui.Window{Title: "form", Width: 300}, ui.Column(f).OnWheel(func(e ui.Event) { turned.Add(int32(e.DY)) }))
	d.pointAt(d.expect(w), 100, 20)
	d.do("click 5 click 5 click 4")
	await(t, "the distance scrolled", 48, turned.Load)

	d.do("click 1 key z shift+y adiaeresis dead_acute e at")
	await(t, "the field", "zYäé@", f.text)
	d.do("key ctrl+a ctrl+c")
	await(t, "the clipboard", "zYäé@", func() string {
		text, _ := d.Command("wl-paste", "--no-newline").Output() // it fails until there is an owner
		return string(text)
	})

	// Those tools take the keyboard for a moment, so keys are sent until they arrive.
	send := func(keys, want string) {
		t.Helper()
		await(t, "the field after "+keys, want, func() string {
			if f.text() != want {
				d.do("click 1 key ctrl+a %s sleep 0.2", keys)
			}
			return f.text()
		})
	}
	owner := testenv.Start(t, d.Command("wl-copy", "--foreground", "é語"))
	send("ctrl+v", "é語")
	owner.Signal(syscall.SIGSTOP)
	send("ctrl+v o k", "ok")

	d.do("keydown x")
	await(t, "a held key repeating", true, func() bool { return strings.HasSuffix(f.text(), "xxx") })
	// The key is still held when its window goes, for longer than it takes to repeat.
	w.Surface.Close()
	await(t, "the number of windows", 0, func() int { return len(c.stats().Windows) })
	d.do("sleep 0.5 keyup x")
	d.ParkPointer()
	d.expect(c.open("after"))
}

func TestDesktopWaylandHiddenWindowBlocksNoOther(t *testing.T) {
	for _, painter := range []string{"gpu", "cpu"} {
		t.Run(painter, func(t *testing.T) {
			d := startOnWayland(t, "us", testenv.DaemonOptions{Flags: []string{"--renderer=" + painter}}, 1)
			c := connect(t, d.daemon, "two")
			other, hidden := c.open("other"), c.open("hidden")
			const minimizeX, titleY = -80, -12 // libdecor's third button from the right
			d.pointAt(d.expect(hidden), panelSize.X+minimizeX, titleY)
			d.do("sleep 0.1 click 1")
			d.ParkPointer()
			before := asRGBA(hidden.cold())
			await(t, "the minimized window showing", false, func() bool { _, err := d.Locate(before); return err == nil })

			stop := keepChanging(hidden)
			for i := range 30 {
				other.set(&other.view.bottom, fmt.Sprint(i))
				hidden.set(&hidden.view.top, fmt.Sprint(i))
			}
			d.expect(other)
			await(t, "the frames that two changes of the minimized window cost", 0, func() uint64 {
				before := hidden.counters().FramesPainted
				hidden.set(&hidden.view.top, "one")
				hidden.set(&hidden.view.top, "two")
				return hidden.counters().FramesPainted - before
			})
			stop()
			d.do("keydown super key Tab Tab keyup super") // the switcher offers minimized windows last
			d.expect(hidden)
		})
	}
}

func TestDesktopWaylandDaemonRestsAndEndsWithItsCompositor(t *testing.T) {
	for _, busy := range []bool{false, true} {
		t.Run(fmt.Sprint("busy=", busy), func(t *testing.T) {
			d := startOnWayland(t, "us", testenv.DaemonOptions{}, 1)
			app := testenv.Start(t, d.daemon.Client("bench/watchlist", map[bool]string{false: "idle", true: "tick-all"}[busy]))
			c := connect(t, d.daemon, "observer")
			await(t, "having a frame", true, func() bool { w := c.stats().Windows; return len(w) == 1 && w[0].FramesPainted > 0 })
			if !busy {
				await(t, "being at rest", true, func() bool {
					before := d.daemon.CPUTime()
					time.Sleep(time.Second)
					return d.daemon.CPUTime()-before < time.Millisecond
				})
			}

			d.Signal(syscall.SIGKILL)
			if status, said := d.daemon.Wait(), d.daemon.Stderr(); status != 1 || !strings.Contains(said, "lost Wayland display") {
				t.Errorf("the daemon ended with status %d", status)
			}
			// The app was not told to close, so its window returns with the display.
			d = startOnWayland(t, "us", testenv.DaemonOptions{Socket: d.daemon.Socket}, 1)
			await(t, "the number of windows", 1, func() int {
				if app.Exited() {
					t.Fatal("the app has exited")
				}
				stats, _ := c.Stats(c.ctx) // it fails until the client is back too
				return len(stats.Windows)
			})
		})
	}
}

func TestDesktopWaylandSaysWhatIsMissing(t *testing.T) {
	dir := testenv.SocketDir(t)
	headless := testenv.Command(t, "weston", "--backend=headless-backend.so", "--socket=seatless", "--no-config")
	headless.Env = append(headless.Env, "XDG_RUNTIME_DIR="+dir)
	testenv.Start(t, headless)
	testenv.Eventually(t, func() error { _, err := os.Stat(filepath.Join(dir, "seatless")); return err })

	for display, want := range map[string]string{"seatless": "has no wl_seat", "absent": "check WAYLAND_DISPLAY"} {
		cmd, _ := testenv.DaemonCommand(t, testenv.DaemonOptions{Weston: new(testenv.Weston), Env: []string{"WAYLAND_DISPLAY=" + filepath.Join(dir, display)}})
		daemon := testenv.Start(t, cmd)
		if status, said := daemon.Wait(), daemon.Stderr(); status != 1 || !strings.Contains(said, want) || strings.Count(said, "\n") != 1 {
			t.Errorf("%s: status %d and %q, want one line with %q", display, status, said, want)
		}
	}
}
