//go:build cgo

package pixeltest_test

import (
	"errors"
	"image"
	"testing"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/renderer"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/present/gpu"
	"github.com/compositord/compositord/present/window"
)

// shown is a canvas in a real window.
type shown struct {
	*stage
	present.Canvas
	x       *testenv.Display
	xWindow testenv.Window
}

// inWindow runs test with a painter of its own, which may not outlive the display.
func inWindow(t *testing.T, choice renderer.Choice, test func(w *shown)) {
	x := testenv.StartDisplay(t)
	t.Setenv("DISPLAY", x.Name)
	before := gpu.LiveObjects()
	check(t, window.Run(window.Options{}, func(desktop present.Desktop) error {
		t.Run(choice.String(), func(t *testing.T) {
			painter, _, err := renderer.Open(choice)
			check(t, err)
			t.Cleanup(painter.Close)
			w := &shown{stage: newStage(t, 200, 120), x: x}
			shell, err := desktop.Open(present.Traits{Title: "painted"}, w.size, func(input.Event) {})
			check(t, err)
			t.Cleanup(shell.Close)
			w.xWindow = x.Find("painted")
			w.Canvas, err = painter.NewCanvas(shell)
			check(t, err)
			t.Cleanup(w.Close)
			check(t, w.Resize(w.size))
			w.fill(left, red)
			w.shapes(display.Box, nil, box(uneven, halfBlue))
			w.paint(w, w.bounds())
			test(w)
		})
		return nil
	}))
	if left := gpu.LiveObjects() - before; left != 0 {
		t.Errorf("%d GPU objects are left", left)
	}
}

func (w *shown) expectOnScreen() {
	w.t.Helper()
	want := snapshot(w.t, w)
	pixeltest.Close(w.t, want, w.cold(pixeltest.Painter(w.t, renderer.CPU)), pixeltest.Tolerance)
	testenv.Eventually(w.t, func() error { return w.xWindow.Shows(want) })
}

func TestAWindowShowsItsFrame(t *testing.T) {
	for _, way := range []struct {
		choice    renderer.Choice
		swapchain string
	}{{renderer.CPU, ""}, {renderer.GPU, ""}, {renderer.GPU, "1"}} {
		t.Setenv("COMPOSITORD_SWAPCHAIN", way.swapchain)
		inWindow(t, way.choice, func(w *shown) {
			w.expectOnScreen()

			// More frames than a swapchain has textures, each with other damage.
			for i := range 8 {
				w.paint(w, w.fill(image.Rect(0, 0, 9, 9).Add(image.Pt(24*i, 13*i)), green).Reach)
			}
			w.expectOnScreen()

			w.xWindow.Cover(image.Rect(20, 20, 90, 70))()
			check(w.t, w.Present())
			w.expectOnScreen()

			for _, size := range []image.Point{{333, 201}, {340, 190}, {61, 47}} {
				w.x.Xdotool("windowsize --sync %v %d %d", w.xWindow, size.X, size.Y)
				for range 4 { // the canvas has not heard of it yet
					w.paint(w, w.bounds())
				}
				w.size = size
				check(w.t, w.Resize(size))
				w.paint(w, w.bounds())
				w.expectOnScreen()
			}
		})
	}
}

func TestADestroyedWindowIsAnErrorToItsSwapchain(t *testing.T) {
	t.Setenv("COMPOSITORD_SWAPCHAIN", "1")
	for _, resize := range []bool{false, true} {
		inWindow(t, renderer.GPU, func(w *shown) {
			w.x.Xdotool("windowclose %v", w.xWindow)
			if resize {
				check(w.t, w.Resize(image.Pt(90, 90)))
			}
			testenv.Eventually(w.t, func() error {
				if w.Present() == nil {
					return errors.New("presenting still succeeds")
				}
				return nil
			})
			snapshot(w.t, w)
		})
	}
}
