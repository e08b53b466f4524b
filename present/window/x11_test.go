//go:build cgo && !wayland

package window

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present"
)

// run returns a desktop on the named display, which lasts until the test ends.
func run(t testing.TB, display string, options Options) present.Desktop {
	t.Setenv("DISPLAY", display)
	started, stop, ended := make(chan present.Desktop), make(chan struct{}), make(chan error)
	go func() {
		ended <- Run(options, func(d present.Desktop) error {
			started <- d
			<-stop
			return nil
		})
	}()
	select {
	case d := <-started:
		t.Cleanup(func() {
			close(stop)
			testenv.Must(t, <-ended)
		})
		return d
	case err := <-ended:
		t.Fatal(err)
		return nil
	}
}

// testWindow is a shell, the same window as the X server sees it, and its events.
type testWindow struct {
	present.Shell
	t      testing.TB
	x      testenv.Window
	mu     sync.Mutex
	events []input.Event
}

func open(t testing.TB, x *testenv.Display, d present.Desktop, title string, size image.Point) *testWindow {
	w := &testWindow{t: t}
	var err error
	w.Shell, err = d.Open(present.Traits{Title: title}, size, func(e input.Event) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.events = append(w.events, e)
		if stroke, ok := e.(input.Keystroke); ok {
			w.events = append(w.events, stroke.Meaning()...)
		}
	})
	testenv.Must(t, err)
	t.Cleanup(w.Close)
	w.x = x.Find(title)
	w.expect(input.Expose{})
	return w
}

// expect waits for each event in turn, and forgets those before it.
func (w *testWindow) expect(events ...input.Event) {
	w.t.Helper()
	for _, want := range events {
		w.until(want)
	}
}

// until waits for an event, and returns and forgets those before it.
func (w *testWindow) until(want input.Event) (before []input.Event) {
	w.t.Helper()
	testenv.Eventually(w.t, func() error {
		w.mu.Lock()
		defer w.mu.Unlock()
		i := slices.Index(w.events, want)
		if i < 0 {
			return fmt.Errorf("no %.200s among %.2000s", fmt.Sprintf("%#v", want), fmt.Sprintf("%#v", w.events))
		}
		before, w.events = w.events[:i], w.events[i+1:]
		return nil
	})
	return before
}

func TestWindowEvents(t *testing.T) {
	x := testenv.StartDisplay(t)
	x.StartWindowManager()
	w := open(t, x, run(t, x.Name, Options{Scale: 1.5}), "Événements", image.Pt(200, 100))

	x.Xdotool("windowsize %v 300 150", w.x)
	w.expect(input.Resize{Size: image.Pt(300, 150), Scale: 1.5}, input.Expose{})
	w.SetSize(image.Pt(320, 240))
	w.expect(input.Resize{Size: image.Pt(320, 240), Scale: 1.5}, input.Expose{})
	x.Xdotool("windowminimize %v", w.x)
	w.expect(input.Visibility{Hidden: true})
	x.Xdotool("windowactivate %v", w.x)
	w.expect(input.Visibility{Hidden: false})
	w.x.RequestClose()
	w.expect(input.CloseRequest{})

	w.Close()
	w.SetTraits(present.Traits{Title: "too late"})
	testenv.Eventually(t, func() error {
		if shown := x.Shown(); shown["Événements"] == w.x || shown["too late"] == w.x {
			return fmt.Errorf("the closed window is among %v", shown)
		}
		return nil
	})
}

func TestPointerEvents(t *testing.T) {
	x := testenv.StartDisplay(t)
	w := open(t, x, run(t, x.Name, Options{}), "pointer", image.Pt(200, 100))
	at := image.Pt(30, 40)

	// The pointer has gone on by the time that the press is handled.
	x.Xdotool("mousemove 30 40 keydown shift keydown ctrl click 3 keyup ctrl keyup shift mousemove 500 500")
	w.expect(input.PointerMove{At: at},
		input.PointerButton{At: at, Button: input.Secondary, Down: true, Mods: input.Shift | input.Ctrl},
		input.PointerButton{At: at, Button: input.Secondary, Mods: input.Shift | input.Ctrl},
		input.PointerLeave{})

	x.Xdotool("mousemove 30 40")
	w.expect(input.PointerMove{At: at})

	x.Xdotool("windowmove %v 10 10", w.x)
	at = image.Pt(20, 30)
	w.expect(input.PointerMove{At: at})
	x.Xdotool("mousedown 1 mousemove 0 600 mouseup 1")
	w.expect(input.PointerButton{At: at, Down: true}, input.PointerButton{At: image.Pt(-10, 590)})
}

func TestWheel(t *testing.T) {
	x := testenv.StartDisplay(t)
	w := open(t, x, run(t, x.Name, Options{}), "wheel", image.Pt(200, 100))
	at := image.Pt(30, 40)
	x.Xdotool("mousemove 30 40 click 4 click 5 keydown ctrl click 6 keyup ctrl keydown shift click 7 keyup shift click 1")
	w.expect(input.PointerMove{At: at})
	want := []input.Event{
		input.Wheel{At: at, Y: -1}, input.Wheel{At: at, Y: 1},
		input.Wheel{At: at, X: -1, Mods: input.Ctrl}, input.Wheel{At: at, X: 1, Mods: input.Shift},
	}
	isKey := func(e input.Event) bool { _, ok := e.(input.Keystroke); return ok }
	if got := slices.DeleteFunc(w.until(input.PointerButton{At: at, Down: true}), isKey); !slices.Equal(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestEachCursorHasItsOwnShape(t *testing.T) {
	x := testenv.StartDisplay(t)
	w := open(t, x, run(t, x.Name, Options{}), "cursors", image.Pt(200, 100))
	x.Xdotool("mousemove 30 40")
	arrow := x.Cursor()
	await := func(cursor style.Cursor, isRight func([]uint32) bool) {
		w.SetCursor(cursor)
		testenv.Eventually(t, func() error {
			if !isRight(x.Cursor()) {
				return fmt.Errorf("cursor %d has the wrong shape", cursor)
			}
			return nil
		})
	}
	seen := map[string]bool{fmt.Sprint(arrow): true}
	for cursor := style.CursorPointer; cursor <= style.CursorNone; cursor++ {
		await(cursor, func(pixels []uint32) bool {
			return !seen[fmt.Sprint(pixels)] && (slices.Max(pixels) == 0) == (cursor == style.CursorNone)
		})
		seen[fmt.Sprint(x.Cursor())] = true
		await([]style.Cursor{style.CursorAuto, style.CursorDefault}[cursor%2], func(pixels []uint32) bool { return slices.Equal(pixels, arrow) })
	}
}

func TestScaleFollowsTheDisplayUnlessSet(t *testing.T) {
	for _, c := range []struct {
		dpi       string
		set, want float64
	}{{"144", 0, 1.5}, {"144", 2, 2}, {"junk", 0, 1}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			x := testenv.StartDisplay(t)
			x.SetResources("Xft.dpi: " + c.dpi + "\n")
			if got := run(t, x.Name, Options{Scale: c.set}).Scale(); got != c.want {
				t.Errorf("scale is %v, want %v", got, c.want)
			}
		})
	}
}

func TestBadSizesAndTitlesDoNotEndTheProcess(t *testing.T) {
	x := testenv.StartDisplay(t)
	d := run(t, x.Name, Options{})
	for _, size := range []image.Point{{}, {-1, 10}, {65536, 10}} {
		if _, err := d.Open(present.Traits{}, size, nil); err == nil {
			t.Errorf("opened a window of %v", size)
		}
	}
	w := open(t, x, d, "good", image.Pt(50, 50))
	w.SetSize(image.Point{})
	w.expect(input.Resize{Size: image.Pt(1, 1), Scale: 1})
	w.SetSize(image.Pt(65536, 2))
	w.expect(input.Resize{Size: image.Pt(maxSide, 2), Scale: 1})
	w.SetTraits(present.Traits{Title: "a\x00b\xff" + strings.Repeat("c", 20<<20)})
	x.Find("a b\uFFFD" + strings.Repeat("c", maxTitleBytes-4))
}

func TestWindowDestroyedFromOutsideAsksToClose(t *testing.T) {
	x := testenv.StartDisplay(t)
	d := run(t, x.Name, Options{})
	w := open(t, x, d, "doomed", image.Pt(200, 200))
	f := newFrame(t, w, image.Pt(200, 200))
	x.Xdotool("windowclose %v", w.x)
	w.expect(input.CloseRequest{})
	f.step()
	w.SetTraits(present.Traits{Title: "gone"})
	w.Close()
	open(t, x, d, "next", image.Pt(50, 50))
}

func TestMissingDisplaySaysWhatToDo(t *testing.T) {
	for display, want := range map[string]string{"": "set DISPLAY", "nonsense": `cannot open display "nonsense"`} {
		t.Setenv("DISPLAY", display)
		err := Run(Options{}, func(present.Desktop) error { return nil })
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "--headless") {
			t.Errorf("DISPLAY=%s gives %v", display, err)
		}
	}
}
