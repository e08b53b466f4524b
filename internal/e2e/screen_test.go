package e2e

import (
	"fmt"
	"image"
	"image/color"
	"reflect"
	"testing"

	"github.com/compositord/compositord/internal/testenv"
)

func TestScreenEqualsTheColdFrame(t *testing.T) {
	onScreens(t, false, func(t *testing.T, x *testenv.Display, d *testenv.Daemon) {
		w := connect(t, d, "app").open("panel")
		last := w.expectOn(x)
		if got := color.RGBAModel.Convert(last.At(button.Min.X+5, 120)); got != (color.RGBA{0x2b, 0x5f, 0xd9, 0xff}) {
			t.Fatalf("the button is %v", got)
		}

		// More frames than a swap chain has images, each changing one far corner.
		before := w.counters()
		for i := range 8 {
			w.set([]*string{&w.view.top, &w.view.bottom}[i%2], fmt.Sprintf("%d.%02d", 230+i, 7*i))
			now := w.expectOn(x)
			if reflect.DeepEqual(now, last) {
				t.Fatalf("update %d changed no pixel", i)
			}
			last = now
		}
		after := w.counters()
		if frames, pixels := after.FramesPainted-before.FramesPainted, after.PixelsDamaged-before.PixelsDamaged; frames != 8 || pixels > 8*2000 {
			t.Errorf("8 labels cost %d frames and %d pixels", frames, pixels)
		}

		for _, size := range []image.Point{{700, 500}, {123, 77}, panelSize} {
			x.Xdotool("windowsize %v %d %d", x.Find("panel"), size.X, size.Y)
			await(t, "the client's size", size, func() image.Point { return image.Pt(int(w.State().Width), int(w.State().Height)) })
			w.set(&w.view.bottom, size.String())
			w.expectOn(x)
		}
	})
}

func TestUncoveringReusesTheFrame(t *testing.T) {
	onScreens(t, false, func(t *testing.T, x *testenv.Display, d *testenv.Daemon) {
		w := connect(t, d, "app").open("panel")
		w.expectOn(x)
		shown := x.Find("panel")
		for _, hidden := range []image.Rectangle{image.Rect(0, 0, 200, 120), {Max: panelSize}} {
			uncover := shown.Cover(hidden)
			w.set(&w.view.top, "changed under "+hidden.String())
			if shown.Shows(w.cold()) == nil {
				t.Fatal("the cover hides nothing")
			}
			before, laidOut := w.counters(), w.stats().Clients[0].NodesLaidOut
			uncover()
			w.expectOn(x)
			if after := w.counters(); after.FramesReused <= before.FramesReused || after.FramesPainted != before.FramesPainted {
				t.Errorf("uncovering went from %+v to %+v", before, after)
			}
			if more := w.stats().Clients[0].NodesLaidOut - laidOut; more != 0 {
				t.Errorf("uncovering laid out %d nodes", more)
			}
		}
	})
}

func TestClickReachesTheHandlerAtAnyScale(t *testing.T) {
	onPainters(t, func(t *testing.T, painter string) {
		// Openbox, when it is short of CPU, sometimes fails to pass on one of several quick clicks, even to xev.
		x, d := startOnScreen(t, false, painter, "--scale=1.5")
		w := connect(t, d, "app").open("panel")
		if size := w.expectOn(x).Bounds().Max; size != panelSize.Mul(3).Div(2) || w.State().Scale != 1.5 {
			t.Errorf("the window measures %v at scale %v", size, w.State().Scale)
		}

		// The first would be on the button without the scale, and the second only with it.
		miss, hit, shown := button.Min.Add(image.Pt(5, 5)), button.Max.Add(image.Pt(100, 50)), x.Find("panel")
		x.Xdotool("mousemove --window %[1]v %[2]d %[3]d click 1 mousemove --window %[1]v %[4]d %[5]d click --repeat 3 --delay 1 1",
			shown, miss.X, miss.Y, hit.X, hit.Y)
		label := func() string {
			root, err := w.Tree(w.ctx)
			testenv.Must(t, err)
			return root.Children[1].Children[0].Text
		}
		await(t, "the button's label", "3 clicks", label)
		w.expectOn(x)
		if got := label(); got != "3 clicks" {
			t.Errorf("in the end the button says %q", got)
		}
	})
}

func TestClientsHaveWindowsOfTheirOwn(t *testing.T) {
	onScreens(t, false, func(t *testing.T, x *testenv.Display, d *testenv.Daemon) {
		var windows []*window
		for row := range 3 {
			c := connect(t, d, fmt.Sprint("app", row))
			for column := range 2 {
				w := c.open(fmt.Sprintf("panel %d.%d", row, column))
				x.Xdotool("windowmove %v %d %d", x.Find(w.title), column*panelSize.X, row*panelSize.Y)
				windows = append(windows, w)
			}
		}
		for _, w := range windows {
			w.view.Update(func() { w.view.bottom = "of " + w.title })
		}
		for _, w := range windows {
			testenv.Must(t, w.Presented(w.ctx))
			w.expectOn(x)
		}
		if stats := windows[0].stats(); len(stats.Clients) != 3 || len(stats.Windows) != 6 {
			t.Errorf("the daemon has %+v", stats)
		}

		// One is closed by the user, and one is destroyed by another program.
		x.Find(windows[0].title).RequestClose()
		x.Xdotool("windowclose %v", x.Find(windows[2].title))
		await(t, "the number of windows", 4, func() int { return len(windows[0].stats().Windows) })
		await(t, "the number on the screen", 4, func() int { return len(x.Shown()) })
		for _, w := range []*window{windows[1], windows[3], windows[4]} {
			w.set(&w.view.top, "still here")
			w.expectOn(x)
		}
	})
}

func TestMinimizedWindowBlocksNoOther(t *testing.T) {
	onScreens(t, true, func(t *testing.T, x *testenv.Display, d *testenv.Daemon) {
		c := connect(t, d, "app")
		hidden, other := c.open("hidden"), c.open("other")
		id := x.Find("hidden")
		x.Xdotool("windowmove %v 0 0 windowmove %v 600 400 windowminimize %[1]v", id, x.Find("other"))

		// Once the daemon knows, an update is acknowledged without a frame.
		round := 0
		await(t, "the frames for one hidden update", 0, func() uint64 {
			before := hidden.counters().FramesPainted
			round++
			hidden.set(&hidden.view.top, fmt.Sprint("round ", round))
			return hidden.counters().FramesPainted - before
		})
		hiddenBefore, otherBefore := hidden.counters().FramesPainted, other.counters().FramesPainted
		for i := range 10 {
			hidden.view.Update(func() { hidden.view.bottom = fmt.Sprint("unseen ", i) })
			other.set(&other.view.bottom, fmt.Sprint("seen ", i))
		}
		other.expectOn(x)
		testenv.Must(t, hidden.Presented(c.ctx))
		if h, o := hidden.counters().FramesPainted-hiddenBefore, other.counters().FramesPainted-otherBefore; h != 0 || o != 10 {
			t.Errorf("the hidden window painted %d frames, and the other %d", h, o)
		}

		x.Xdotool("windowactivate %v", id)
		hidden.expectOn(x)
	})
}
