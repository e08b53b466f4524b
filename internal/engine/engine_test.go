package engine_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"io"
	"net"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/cpu"
	"github.com/compositord/compositord/present/display"
)

var owner = engine.Peer{PID: 7, UID: 1000}

// withEngine runs a test on a fake clock, and fails it if a goroutine outlives the engine.
func withEngine(t *testing.T, options engine.Options, test func(*testing.T, *engine.Engine)) {
	t.Helper()
	if options.Fonts = text.NewLibrary(text.Options{}); options.Painter == nil {
		options.Painter = cpu.New()
	}
	synctest.Test(t, func(t *testing.T) {
		e := engine.New(options)
		defer e.Close()
		test(t, e)
	})
}

// peer is a client that speaks the protocol by hand.
type peer struct {
	t      *testing.T
	conn   net.Conn
	in     *ipc.Reader
	serial ipc.Serial
	window ipc.WindowID
}

func dial(t *testing.T, e *engine.Engine) *peer {
	ours, theirs := net.Pipe()
	go e.Serve(theirs, owner)
	return &peer{t: t, conn: ours, in: ipc.NewReader(ours, 1<<30)}
}

// open connects, and shows a window with the text node 2.
func open(t *testing.T, e *engine.Engine) *peer {
	t.Helper()
	p := dial(t, e)
	p.send(ipc.Hello{Version: ipc.Version, Name: "test"})
	await[ipc.Welcome](p)
	var ops ipc.Encoder
	p.must(errors.Join(ops.Configure(ipc.Window{Title: "T", Width: 80, Height: 30}), ops.Create(1, ipc.KindBox, 0, 0), ops.SetRoot(1), ops.Create(2, ipc.KindText, 0, 1)))
	p.commit(&ops)
	p.window = await[ipc.WindowState](p).Window
	await[ipc.Ack](p)
	return p
}

func (p *peer) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *peer) send(m ipc.Message) {
	p.t.Helper()
	_, err := p.conn.Write(ipc.AppendMessage(nil, m))
	p.must(err)
}

func (p *peer) commit(ops *ipc.Encoder) {
	p.serial++
	p.send(ipc.Commit{Surface: 1, Serial: p.serial, Ops: ops.Bytes()})
}

func (p *peer) write(content string) {
	var ops ipc.Encoder
	p.must(ops.SetText(2, content, nil))
	p.commit(&ops)
}

// await skips messages up to the next of type M.
func await[M ipc.Message](p *peer) M {
	p.t.Helper()
	for {
		m, err := p.in.Read()
		p.must(err)
		if wanted, ok := m.(M); ok {
			return wanted
		}
	}
}

func (p *peer) stats(e *engine.Engine) ipc.WindowStats {
	p.t.Helper()
	synctest.Wait()
	for _, w := range e.Stats(owner).Windows {
		if w.ID == p.window {
			return w
		}
	}
	p.t.Fatalf("window %d is gone", p.window)
	return ipc.WindowStats{}
}

func (p *peer) wantCold(e *engine.Engine) {
	p.t.Helper()
	got, err := e.Screenshot(owner, p.window)
	p.must(err)
	want, err := e.ColdScreenshot(owner, p.window)
	p.must(err)
	pixeltest.Equal(p.t, got, want)
}

func TestAnIdleWindowPaintsAtOnceAndABusyOneAtTheFrameRate(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		p := open(t, e)
		time.Sleep(time.Second)
		start := time.Now()
		p.write("a")
		if await[ipc.Ack](p); time.Since(start) != 0 {
			t.Errorf("an idle window waited %v", time.Since(start))
		}
		frames := 0
		for ; time.Since(start) < time.Second; frames++ {
			p.write(strings.Repeat("b", frames%3))
			await[ipc.Ack](p)
		}
		if frames < 60 || frames > 62 {
			t.Errorf("a flood got %d frames in a second", frames)
		}
	})
}

func TestAClientThatHonoursWaitIsNeverKeptWaiting(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		p := open(t, e)
		time.Sleep(time.Second)
		for i := range 300 {
			p.write(strings.Repeat("b", i%3))
			time.Sleep(await[ipc.Ack](p).Wait)
		}
		if latency := p.stats(e).Latency; latency.P99 != 0 {
			t.Errorf("commits waited in the daemon: %+v", latency)
		}
	})
}

func TestASecondCommitInFlightIsRefused(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		p := open(t, e)
		p.write("a")
		p.write("b")
		if refused := await[ipc.Refused](p); refused.Serial != 3 || !strings.Contains(refused.Reason, "in flight") {
			t.Errorf("got %+v", refused)
		}
		if ack := await[ipc.Ack](p); ack.Serial != 2 {
			t.Errorf("got %+v", ack)
		}
	})
}

func TestExposeReusesTheFrameAndResizeRepaints(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		p := open(t, e)
		p.write("text")
		await[ipc.Ack](p)
		before, laidOut := p.stats(e), e.Stats(owner).Clients[0].NodesLaidOut
		time.Sleep(time.Hour)
		p.wantCold(e)
		if after := p.stats(e); !reflect.DeepEqual(after, before) {
			t.Errorf("rest and screenshots took %+v to %+v", before, after)
		}

		p.must(e.Expose(owner, p.window))
		p.must(e.Deliver(owner, p.window, input.Expose{}))
		before.FramesReused += 2
		if after := p.stats(e); !reflect.DeepEqual(after, before) || e.Stats(owner).Clients[0].NodesLaidOut != laidOut {
			t.Errorf("two exposes gave %+v, want %+v and no layout", after, before)
		}

		for _, resize := range []input.Resize{{Size: image.Pt(100, 40), Scale: 1}, {Size: image.Pt(100, 40), Scale: 2}} {
			time.Sleep(time.Second)
			painted := p.stats(e).FramesPainted
			p.must(e.Deliver(owner, p.window, resize))
			if after := p.stats(e); after.FramesPainted != painted+1 || after.Width != 100/resize.Scale {
				t.Errorf("%+v gave %+v", resize, after)
			}
			p.wantCold(e)
		}
	})
}

func TestExposeAllPresentsEveryWindowWithoutPainting(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		peers := []*peer{open(t, e), open(t, e)}
		e.ExposeAll()
		for _, p := range peers {
			if w := p.stats(e); w.FramesReused != 1 || w.FramesPainted != 1 {
				t.Errorf("a window has %+v", w)
			}
		}
	})
}

func TestAHiddenWindowIsAcknowledgedSlowlyAndIsCurrentWhenShown(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		p := open(t, e)
		p.must(e.Deliver(owner, p.window, input.Visibility{Hidden: true}))
		acks := 0
		for start := time.Now(); time.Since(start) < time.Second; acks++ {
			p.write(strings.Repeat("b", 1+acks%3))
			await[ipc.Ack](p)
		}
		if painted := p.stats(e).FramesPainted; acks > 11 || painted != 1 {
			t.Errorf("%d acknowledgements and %d frames", acks, painted)
		}
		p.must(e.Deliver(owner, p.window, input.Visibility{}))
		if painted := p.stats(e).FramesPainted; painted != 2 {
			t.Errorf("%d frames once shown, want 2", painted)
		}
		p.wantCold(e)
	})
}

func TestBadBytesEndOnlyTheirClient(t *testing.T) {
	hello := ipc.AppendMessage(nil, ipc.Hello{Version: ipc.Version})
	limits := ipc.DefaultLimits()
	limits.MessageBytes = 1000
	for cause, stream := range map[string][]byte{
		"must be Hello":        ipc.AppendMessage(nil, ipc.Query{}),
		"protocol version 9":   ipc.AppendMessage(nil, ipc.Hello{Version: 9}),
		"may not send":         ipc.AppendMessage(bytes.Clone(hello), ipc.Ack{}),
		"limits.message_bytes": ipc.AppendMessage(bytes.Clone(hello), ipc.Commit{Ops: make([]byte, 2000)}),
	} {
		withEngine(t, engine.Options{Limits: limits}, func(t *testing.T, e *engine.Engine) {
			good, bad := open(t, e), dial(t, e)
			go func() { _, _ = bad.conn.Write(stream) }() // the daemon may hang up half way
			if fatal := await[ipc.Fatal](bad); !strings.Contains(fatal.Reason, cause) {
				t.Errorf("got %q, want it to say %q", fatal.Reason, cause)
			}
			if _, err := bad.in.Read(); !errors.Is(err, io.EOF) {
				t.Errorf("the connection stayed open: %v", err)
			}
			good.write("still here")
			await[ipc.Ack](good)
		})
	}
}

func TestMalformedOperationsKeepTheLastGoodFrame(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		p := open(t, e)
		var ops ipc.Encoder
		p.must(errors.Join(ops.SetText(2, "applied", nil), ops.SetText(2, "truncated", nil)))
		p.send(ipc.Commit{Surface: 1, Serial: 2, Ops: ops.Bytes()[:len(ops.Bytes())-3]})
		if refused := await[ipc.Refused](p); !strings.Contains(refused.Reason, "malformed") {
			t.Errorf("got %+v", refused)
		}
		if tree, err := e.Tree(owner, p.window); err != nil || tree.Children[0].Text != "" || p.stats(e).FramesPainted != 1 {
			t.Errorf("the scene changed: %+v, %v", tree, err)
		}
	})
}

// brittle panics on the frame after the first.
type brittle struct{ present.Painter }

type brittleCanvas struct {
	present.Canvas
	painted bool
}

func (b brittle) NewCanvas(shell present.Shell) (present.Canvas, error) {
	canvas, err := b.Painter.NewCanvas(shell)
	return &brittleCanvas{Canvas: canvas}, err
}

func (c *brittleCanvas) Paint(plan *display.Plan) (present.Work, error) {
	if c.painted {
		panic("broken canvas")
	}
	c.painted = true
	return c.Canvas.Paint(plan)
}

func TestAPanicEndsOnlyItsClient(t *testing.T) {
	withEngine(t, engine.Options{Painter: brittle{cpu.New()}}, func(t *testing.T, e *engine.Engine) {
		victim, other := open(t, e), open(t, e)
		victim.write("x")
		if fatal := await[ipc.Fatal](victim); !strings.Contains(fatal.Reason, "broken canvas") {
			t.Errorf("got %q", fatal.Reason)
		}
		synctest.Wait()
		if windows := e.Stats(owner).Windows; len(windows) != 1 || windows[0].ID != other.window {
			t.Errorf("the windows are %+v", windows)
		}
	})
}

func TestAClientThatNeverReadsBlocksNoWindowAndLeavesNothing(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		p := open(t, e)
		p.write("unread")
		time.Sleep(time.Minute)
		p.must(e.Deliver(owner, p.window, input.CloseRequest{}))
		if painted := p.stats(e).FramesPainted; painted != 2 {
			t.Errorf("%d frames, want 2", painted)
		}
		await[ipc.CloseRequested](p)

		p.must(p.conn.Close())
		synctest.Wait()
		if stats := e.Stats(owner); len(stats.Clients)+len(stats.Windows) != 0 {
			t.Errorf("left behind: %+v", stats)
		}
	})
}

func TestACallerSeesOnlyItsOwnUsersWindows(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		p, stranger := open(t, e), engine.Peer{UID: 1001}
		if _, err := e.Screenshot(stranger, p.window); err == nil || len(e.Stats(stranger).Windows) != 0 {
			t.Error("another user saw the window")
		}
		if _, err := e.Screenshot(engine.Peer{}, p.window); err != nil {
			t.Errorf("root: %v", err)
		}
		p.send(ipc.Query{Topic: ipc.TopicStats})
		var stats ipc.Stats
		p.must(json.Unmarshal(await[ipc.Answer](p).Body, &stats))
		if c := stats.Clients[0]; c.Name != "test" || c.PID != owner.PID || c.Nodes != 2 || c.Commits != 1 {
			t.Errorf("got %+v", c)
		}
	})
}

func TestAStalledClientGetsEveryPressButOnlyTheLatestMove(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		p := open(t, e)
		var ops ipc.Encoder
		p.must(ops.Listen(1, ipc.DragStart.Mask()|ipc.DragMove.Mask()|ipc.DragEnd.Mask()))
		p.commit(&ops)
		await[ipc.Ack](p)
		for range 2 {
			p.must(e.Deliver(owner, p.window, input.PointerButton{Down: true}))
			synctest.Wait() // until the writer is stuck
			for x := range 500 {
				p.must(e.Deliver(owner, p.window, input.PointerMove{At: image.Pt(x, 0)}))
			}
			p.must(e.Deliver(owner, p.window, input.PointerButton{At: image.Pt(499, 0)}))
		}
		for range 2 {
			start, move, end := await[ipc.Event](p), await[ipc.Event](p), await[ipc.Event](p)
			if start.Kind != ipc.DragStart || move.Delta.X.Pixels() != 499 || end.Kind != ipc.DragEnd {
				t.Fatalf("got %+v, %+v, %+v", start, move, end)
			}
		}
	})
}
