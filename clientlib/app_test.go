package clientlib

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/png"
	"net"
	"path/filepath"
	"strings"
	"testing"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/present/cpu"
)

func TestWithNoDaemonRunSaysHowToStartOne(t *testing.T) {
	dir := testenv.SocketDir(t)
	stale, err := net.ListenUnix("unix", &net.UnixAddr{Name: filepath.Join(dir, "stale")})
	testenv.Must(t, err)
	stale.SetUnlinkOnClose(false)
	stale.Close()
	for _, name := range []string{"missing", "stale"} {
		t.Setenv(ipc.SocketEnv, filepath.Join(dir, name))
		err := Run(t.Context(), Window{}, Box())
		if !errors.Is(err, ErrNoDaemon) || !strings.Contains(err.Error(), name) || !strings.Contains(err.Error(), "start it with") {
			t.Errorf("%s socket: %v", name, err)
		}
	}
}

func TestRunEndsWithItsContext(t *testing.T) {
	path := filepath.Join(testenv.SocketDir(t), "socket")
	listener, err := net.Listen("unix", path)
	testenv.Must(t, err)
	defer listener.Close()
	e := engine.New(engine.Options{Painter: cpu.New(), Fonts: fonts})
	defer e.Close()
	go func() {
		if conn, err := listener.Accept(); err == nil {
			e.Serve(conn, engine.Peer{})
		}
	}()
	t.Setenv(ipc.SocketEnv, path)
	ctx, cancel := context.WithCancel(t.Context())
	var state WindowState
	window := Window{Width: 30, Height: 20, OnState: func(s WindowState) { state = s; cancel() }}
	if err := Run(ctx, window, Box()); !errors.Is(err, context.Canceled) || state != (WindowState{1, 30, 20, 1}) {
		t.Errorf("Run returned %v after %+v", err, state)
	}
}

func TestLosingTheDaemonEndsRun(t *testing.T) {
	withRig(t, func(r *rig) {
		s := r.open(Box())
		r.engine.Close()
		for _, err := range []error{<-r.result, s.Presented(r.Context())} {
			if !errors.Is(err, ErrDisconnected) {
				r.Errorf("got %v", err)
			}
		}
	})
}

func TestWindowsOpenAndCloseAtAnyTime(t *testing.T) {
	withRig(t, func(r *rig) {
		view, asked := staged(Text("v")), 0
		first, second := r.open(view), r.open(Text("2"))
		second.Configure(func(w *Window) { w.OnCloseRequest = func() { asked++ } })
		r.deliver(second, input.CloseRequest{})
		r.deliver(first, input.CloseRequest{})
		if windows := r.engine.Stats(engine.Peer{}).Windows; asked != 1 || len(windows) != 1 || windows[0].ID != second.State().ID {
			r.Errorf("asked %d times, leaving %+v", asked, windows)
		}
		if err := first.Presented(r.Context()); !errors.Is(err, ErrClosed) {
			r.Errorf("a closed window gave %v", err)
		}
		var third *Surface
		r.do(func() { second.Close(); third = r.app.Open(Window{}, view) })
		r.shows(third, "v")
		third.Close()
		r.must(<-r.result)
	})
}

func TestARefusedCommitKeepsTheFrameAndItsHandlers(t *testing.T) {
	limits := ipc.DefaultLimits()
	limits.TextBytes, limits.MessageBytes = 10, 1000
	withEngine(t, engine.Options{Painter: cpu.New(), Limits: limits}, func(r *rig) {
		r.tolerant = true
		var clicks []string
		row := func(key, text string) Child {
			return Row(Text(text).Grow(1).Key(key).OnClick(func() { clicks = append(clicks, key) })).Grow(1)
		}
		view, bystander := staged(row("AAPL", "good")), staged(Image(NewPicture(filled(4, 4, 99))).Padding(2))
		s := r.open(Row(view, bystander))
		good := r.frame(s)

		r.do(func() { view.set(row("MSFT", "far too long a text")) })
		r.do(func() { view.set(row("NVDA", strings.Repeat("x", 2000))) })
		pixeltest.Equal(r, r.frame(s), good)
		for i, want := range []string{
			`commit refused: node 5 (stage > Text "MSFT"): text is 19 bytes; the limit is 10 (limits.text_bytes)`,
			"(limits.message_bytes)",
		} {
			if len(r.faults) != 2 || !strings.HasSuffix(r.faults[i].Error(), want) {
				r.Fatalf("reported %v, want %s", r.faults, want)
			}
		}
		if _, ok := errors.AsType[*RefusedError](s.Presented(r.Context())); !ok {
			r.Error("Presented did not give the refusal")
		}
		r.click(s, 5, 5)

		r.do(func() { view.set(row("INTC", "good")) })
		r.must(s.Presented(r.Context()))
		pixeltest.Equal(r, r.frame(s), good)
		r.click(s, 5, 5)
		if got := strings.Join(clicks, " "); got != "AAPL INTC" || bystander.renders != 1 {
			r.Errorf("clicked %s; the other view rendered %d times", got, bystander.renders)
		}
	})
}

func TestAThemeChangeRendersNothing(t *testing.T) {
	withRig(t, func(r *rig) {
		theme := Theme{"back": {Light: RGB(0xff0000), Dark: RGB(0x0000ff)}}
		s := r.app.Open(Window{Width: 9, Height: 9, Theme: theme}, staged(Box().Background(Token("back"))))
		r.rest()
		for _, step := range []struct {
			change func(*Window)
			want   color.RGBA
		}{
			{func(w *Window) { w.Title = "red" }, color.RGBA{255, 0, 0, 255}},
			{func(w *Window) { w.Scheme = SchemeDark }, color.RGBA{0, 0, 255, 255}},
			{func(w *Window) { w.Theme["back"] = ThemeColor{Dark: RGB(0x00ff00)} }, color.RGBA{0, 255, 0, 255}},
			{func(w *Window) { delete(w.Theme, "back") }, color.RGBA{255, 255, 255, 255}},
		} {
			work := r.do(func() { s.Configure(step.change) })
			if got := r.frame(s).RGBAAt(4, 4); got != step.want || work.Renders != 0 {
				r.Errorf("shows %v after %+v, want %v", got, work, step.want)
			}
		}
	})
}

func TestAPictureIsSentOnceAndThenByRegion(t *testing.T) {
	withRig(t, func(r *rig) {
		const whole = 100 * 100 * 4
		picture, view := NewPicture(filled(100, 100, 10)), staged(nil)
		s := r.open(view)
		if work := r.do(func() { view.set(Row(Image(picture), Image(picture)).Align(Start)) }); work.BytesSent/whole != 1 {
			r.Errorf("showing it twice cost %+v", work)
		}
		work := r.do(func() {
			picture.Draw(image.Pt(2, 2), filled(2, 2, 200))
			picture.Draw(image.Pt(98, 98), filled(9, 9, 100))
		})
		frame := r.frame(s)
		if work.Renders != 0 || work.BytesSent > 80 || frame.RGBAAt(103, 3).R != 200 || frame.RGBAAt(99, 99).R != 100 {
			r.Errorf("two small regions cost %+v, and show %v and %v", work, frame.RGBAAt(103, 3), frame.RGBAAt(99, 99))
		}
		r.do(func() { view.set(Row()) })
		if work := r.do(func() { picture.Draw(image.Point{}, filled(9, 9, 0)) }); work != (Metrics{}) || len(picture.unsent) > 0 {
			r.Errorf("drawing on a picture that is not shown cost %+v", work)
		}
	})
}

func TestAnOutlineMayBeChangedInPlace(t *testing.T) {
	withRig(t, func(r *rig) {
		shape := Polyline([]Vec{{}, {X: 20}, {Y: 20}})
		view := staged(Path(shape, ViewBox{}))
		s := r.open(view)
		r.do(func() { shape.Points[0] = Vec{X: 20, Y: 20}; view.Notify() })
		if frame := r.frame(s); frame.RGBAAt(2, 2).R != 255 || frame.RGBAAt(17, 17).R != 0 {
			r.Error("the old outline is shown")
		}
	})
}

func TestInspection(t *testing.T) {
	withRig(t, func(r *rig) {
		var at Event
		s := r.open(Row(Box().Width(30), Text("a").Width(50).Key("k").OnClickAt(func(e Event) { at = e })))
		root, err := s.Tree(r.Context())
		r.must(err)
		if n := root.Children[1]; n.Key != "k" || n.X != 30 || n.Width != 50 || n.Text != "a" {
			r.Errorf("tree has %+v", n)
		}
		if r.click(s, 35, 7); int(at.X) != 5 || int(at.Y) != 7 {
			r.Errorf("clicked at %+v", at)
		}
		stats, err := r.app.Stats(r.Context())
		r.must(err)
		if stats.Clients[0].Nodes != 3 || stats.Clients[0].BytesReceived != r.app.Metrics().BytesSent {
			r.Errorf("stats %+v", stats.Clients)
		}
		shot, err := r.app.Query(r.Context(), ipc.TopicScreenshot, s.State().ID)
		r.must(err)
		if config, err := png.DecodeConfig(bytes.NewReader(shot)); err != nil || config.Width != 200 {
			r.Errorf("screenshot %+v, %v", config, err)
		}
		if _, err := r.app.Query(r.Context(), ipc.TopicTree, 99); err == nil {
			r.Error("an unknown window has a tree")
		}
	})
}

func TestACopyPastTheMessageLimitIsReported(t *testing.T) {
	limits := ipc.DefaultLimits()
	limits.MessageBytes = 10_000
	withEngine(t, engine.Options{Painter: cpu.New(), Limits: limits}, func(r *rig) {
		r.tolerant = true
		var list Ref
		s := r.open(staged(List(1000, func(int) Child { return Text("123456789").Selectable() }).Ref(&list)))
		r.do(list.SelectAll)
		r.deliver(s, input.Key{Name: "c", Mods: input.Ctrl})
		if len(r.faults) != 1 || !errors.Is(r.faults[0], ErrCopyCut) || !strings.Contains(r.faults[0].Error(), "501 of 1000 rows") {
			r.Errorf("reported %v", r.faults)
		}
	})
}
