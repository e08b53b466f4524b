package engine_test

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/present"
)

func (s *subject) setOverlay(o ipc.Overlay, on bool) {
	s.t.Helper()
	testenv.Must(s.t, s.engine.SetOverlay(s.user, s.id, o, on))
}

func (s *subject) picture(take func(engine.Peer, ipc.WindowID) (*image.RGBA, error)) *image.RGBA {
	s.t.Helper()
	picture, err := take(s.user, s.id)
	testenv.Must(s.t, err)
	return picture
}

// covered returns the bounds and the number of the pixels that overlays change.
func (s *subject) covered() (bounds image.Rectangle, count int) {
	s.t.Helper()
	under, over := s.picture(s.engine.Screenshot), s.picture(s.engine.OverlaidScreenshot)
	for y := range under.Rect.Dy() {
		for x := range under.Rect.Dx() {
			if under.RGBAAt(x, y) != over.RGBAAt(x, y) {
				bounds, count = bounds.Union(image.Rect(x, y, x+1, y+1)), count+1
			}
		}
	}
	return bounds, count
}

func TestEachOverlayCoversWhatItExplains(t *testing.T) {
	pixeltest.Painters(t, func(t *testing.T, painter present.Painter) {
		withEngine(t, engine.Options{Painter: painter}, func(t *testing.T, e *engine.Engine) {
			s := openSubject(t, e, owner, ui.Box(tile("a", 30, 80, 0x00ff00)))
			expect := func(what string, bounds image.Rectangle, count int) {
				t.Helper()
				if got, n := s.covered(); got != bounds || n != count {
					t.Errorf("%s covers %d pixels in %v, want %d in %v", what, n, got, count, bounds)
				}
			}
			s.setOverlay(ipc.OverlayDamage, true)
			expect("no damage", image.Rectangle{}, 0)
			s.show(ui.Box(tile("a", 30, 80, 0x00c000)))
			expect("a flash", image.Rect(30, 80, 50, 90), 20*10)
			pass(time.Second)
			expect("an old flash", image.Rectangle{}, 0)
			s.setOverlay(ipc.OverlayDamage, false)

			s.setOverlay(ipc.OverlayLayout, true)
			outline := func(w, h int) int { return 2*(w+h) - 4 }
			expect("two boxes", image.Rect(0, 0, 200, 120), outline(200, 120)+outline(20, 10))
			s.show(ui.Box(ui.Box().Absolute().Left(50).Top(50).Size(30, 30))) // which paints nothing
			expect("an empty box", image.Rect(0, 0, 200, 120), outline(200, 120)+outline(30, 30))
			s.setOverlay(ipc.OverlayLayout, false)

			s.show(ui.Box().Background(ui.RGB(0x808080)))
			s.setOverlay(ipc.OverlayFrameTime, true)
			expect("the chart", image.Rect(96, 0, 200, 54), 104*54)
			s.deliver(input.Resize{Size: image.Pt(300, 120), Scale: 1})
			expect("the chart of a wider window", image.Rect(196, 0, 300, 54), 104*54)
			s.setOverlay(ipc.OverlayFrameTime, false)
			expect("no overlay", image.Rectangle{}, 0)
		})
	})
}

func TestOverlaysMoveNoCounter(t *testing.T) {
	type outcome struct {
		Stats  []ipc.Stats
		Frames []ipc.Frame
	}
	pixeltest.Painters(t, func(t *testing.T, painter present.Painter) {
		run := func(overlaid bool) (o outcome) {
			withEngine(t, engine.Options{Painter: painter}, func(t *testing.T, e *engine.Engine) {
				content := func(i int) ui.Element { return ui.Box(ui.Textf("step %d", i), stripes()) }
				s := openSubject(t, e, owner, content(0))
				for i, step := range []func(){
					func() { s.show(content(1)) },
					func() { s.deliver(input.PointerMove{At: image.Pt(110, 70)}, input.Wheel{At: image.Pt(110, 70), Y: 1}) },
					func() { testenv.Must(t, e.Expose(owner, s.id)) },
					func() { s.deliver(input.Resize{Size: image.Pt(300, 180), Scale: 1.5}) },
					func() { s.show(content(23)) },
					func() { s.show(content(456)) },
				} {
					if overlaid {
						s.setOverlay(ipc.Overlay(i%3), i < 3)
					}
					step()
					pass(5 * time.Second)
					pixeltest.Equal(t, s.picture(e.Screenshot), s.picture(e.ColdScreenshot))
					stats := e.Stats(owner)
					// These are gauges, and a canvas that is new has smaller buffers.
					stats.Windows[0].Overlays, stats.Windows[0].GPUBytes, stats.Clients[0].GPUBytes = nil, 0, 0
					o.Stats = append(o.Stats, stats)
				}
				o.Frames = s.frames()
			})
			return o
		}
		if diff := cmp.Diff(run(false), run(true)); diff != "" {
			t.Errorf("-plain +overlaid:\n%s", diff)
		}
	})
}

func TestAnOverlayForAllReachesOnlyTheCallersWindows(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		root, other := engine.Peer{}, engine.Peer{UID: 1001}
		open := func(users ...engine.Peer) {
			for _, user := range users {
				openSubject(t, e, user, ui.Box())
			}
		}
		expect := func(want string) {
			t.Helper()
			pass(time.Second)
			var got []string
			for _, w := range e.Stats(root).Windows {
				got = append(got, fmt.Sprint(w.Overlays))
			}
			if got := strings.Join(got, " "); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
		open(owner, other)
		testenv.Must(t, e.SetOverlay(owner, 0, ipc.OverlayLayout, true))
		open(owner, other)
		expect("[layout] [] [layout] []")
		testenv.Must(t, e.SetOverlay(root, 0, ipc.OverlayDamage, true))
		testenv.Must(t, e.SetOverlay(root, 0, ipc.OverlayLayout, false))
		testenv.Must(t, e.SetOverlay(other, 0, ipc.OverlayDamage, false))
		open(owner, other)
		expect("[damage] [] [damage] [] [damage] []")
	})
}
