package engine_test

import (
	"errors"
	"fmt"
	"image"
	"net"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/cpu"
	"github.com/compositord/compositord/present/display"
)

const mib = 1 << 20

// greet connects as somebody, and leaves the answer unread.
func greet(t *testing.T, e *engine.Engine, who engine.Peer) *peer {
	ours, theirs := net.Pipe()
	go e.Serve(theirs, who)
	p := &peer{t: t, conn: ours, in: ipc.NewReader(ours, 1<<30)}
	p.send(ipc.Hello{Version: ipc.Version})
	return p
}

// try sends a commit, and returns why it was refused or the client ended, or "".
func (p *peer) try(surface ipc.SurfaceID, ops *ipc.Encoder) string {
	p.serial++
	message := ipc.AppendMessage(nil, ipc.Commit{Surface: surface, Serial: p.serial, Ops: ops.Bytes()})
	go func() { _, _ = p.conn.Write(message) }() // the daemon may stop reading
	for {
		m, err := p.in.Read()
		p.must(err)
		switch m := m.(type) {
		case ipc.Ack:
			return ""
		case ipc.Refused:
			return m.Reason
		case ipc.Fatal:
			return m.Reason
		}
	}
}

// square returns a first commit with the root 1.
func (p *peer) square(side float32) *ipc.Encoder {
	ops := new(ipc.Encoder)
	p.must(errors.Join(ops.Configure(ipc.Window{Width: side, Height: side}), ops.Create(1, ipc.KindBox, 0, 0), ops.SetRoot(1)))
	return ops
}

// style defines a style from names and values.
func (p *peer) style(ops *ipc.Encoder, id ipc.StyleID, css ...string) {
	p.must(ops.DefineStyle(id, 0, p.declare(css...)))
}

func (p *peer) declare(css ...string) (all []property.Declaration) {
	for i := 0; i < len(css); i += 2 {
		parsed, err := property.Parse(css[i], css[i+1])
		p.must(err)
		all = append(all, parsed...)
	}
	return all
}

func wantLimit(t *testing.T, reason, limit string) {
	t.Helper()
	if limit == "" && reason != "" || limit != "" && !strings.Contains(reason, "(limits."+limit+")") {
		t.Errorf("got %q, want the limit %q", reason, limit)
	}
}

func allocated() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.TotalAlloc
}

func TestALimitRefusesByNameBeforeTheMemoryIsAllocated(t *testing.T) {
	totals := engine.DefaultTotals()
	totals.MemoryBytes, totals.GPUBytes = 8*mib, 8*mib
	for name, c := range map[string]struct {
		limit string
		ask   func(*peer, *ipc.Encoder)
	}{
		"nodes": {"memory_bytes", func(p *peer, ops *ipc.Encoder) {
			for id := range ipc.NodeID(200_000) {
				p.must(ops.Create(id+3, ipc.KindBox, 0, 1))
			}
		}},
		"styles": {"memory_bytes", func(p *peer, ops *ipc.Encoder) {
			for id := range ipc.StyleID(200_000) {
				p.must(ops.DefineStyle(id+1, 0, nil))
			}
		}},
		"a high id": {"memory_bytes", func(p *peer, ops *ipc.Encoder) { p.must(ops.DefineStyle(1<<21, 0, nil)) }},
		"journal": {"memory_bytes", func(p *peer, ops *ipc.Encoder) {
			for range 500_000 {
				p.must(ops.SetStyle(2, 0))
			}
		}},
		"text":    {"memory_bytes", func(p *peer, ops *ipc.Encoder) { p.must(ops.SetText(2, strings.Repeat("x", mib), nil)) }},
		"image":   {"gpu_bytes", func(p *peer, ops *ipc.Encoder) { p.must(ops.DefineImage(1, image.Pt(8000, 8000))) }},
		"a frame": {"gpu_bytes", func(p *peer, ops *ipc.Encoder) { p.must(ops.Configure(ipc.Window{Width: 8000, Height: 8000})) }},
		"groups": {"gpu_bytes", func(p *peer, ops *ipc.Encoder) {
			p.must(ops.Configure(ipc.Window{Width: 500, Height: 500}))
			p.style(ops, 1, "opacity", "0.5", "padding", "1px", "background", "red")
			for id := range ipc.NodeID(20) {
				p.must(ops.Create(id+3, ipc.KindBox, 1, map[bool]ipc.NodeID{true: 1, false: id + 2}[id == 0]))
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			withEngine(t, engine.Options{Totals: totals}, func(t *testing.T, e *engine.Engine) {
				p := open(t, e)
				var ops, small ipc.Encoder
				c.ask(p, &ops)
				before := allocated()
				wantLimit(t, p.try(1, &ops), c.limit)
				if used := allocated() - before; used > 24*mib {
					t.Errorf("the refusal took %d bytes", used)
				}
				p.must(small.SetText(2, "still here", nil))
				wantLimit(t, p.try(1, &small), "")
				p.wantCold(e)
			})
		})
	}
}

func TestAUsersClientsShareTotalsThatComeBack(t *testing.T) {
	stranger := engine.Peer{PID: 8, UID: 1001}
	for limit, lower := range map[string]func(*engine.Totals){
		"user_connections":  func(l *engine.Totals) { l.UserConnections = 2 },
		"user_windows":      func(l *engine.Totals) { l.UserWindows = 2 },
		"user_memory_bytes": func(l *engine.Totals) { l.UserMemoryBytes = 6 * mib },
		"user_gpu_bytes":    func(l *engine.Totals) { l.UserGPUBytes = 6 * mib },
		"connections":       func(l *engine.Totals) { l.Connections = 2 },
	} {
		totals := engine.DefaultTotals()
		lower(&totals)
		withEngine(t, engine.Options{Totals: totals}, func(t *testing.T, e *engine.Engine) {
			join := func(who engine.Peer, want string) *peer {
				t.Helper()
				p := greet(t, e, who)
				ops := p.square(500)
				p.must(errors.Join(ops.Create(2, ipc.KindText, 0, 1), ops.SetText(2, strings.Repeat("word ", 20_000), nil)))
				wantLimit(t, p.try(1, ops), want)
				return p
			}
			for range 3 {
				clients := []*peer{join(owner, ""), join(owner, ""), join(owner, limit)}
				if limit != "connections" {
					clients = append(clients, join(stranger, ""))
				}
				for _, p := range clients {
					p.conn.Close()
				}
				synctest.Wait()
			}
		})
	}
}

func TestHalfAMessageCountsTowardsMemory(t *testing.T) {
	totals := engine.DefaultTotals()
	totals.MemoryBytes = mib
	withEngine(t, engine.Options{Totals: totals}, func(t *testing.T, e *engine.Engine) {
		p := open(t, e)
		go func() { _, _ = p.conn.Write(ipc.AppendMessage(nil, ipc.Commit{Ops: make([]byte, 4*mib)})[:2*mib]) }()
		wantLimit(t, await[ipc.Fatal](p).Reason, "memory_bytes")
	})
}

func TestGlyphsCountTowardsBothLimits(t *testing.T) {
	small := engine.DefaultTotals()
	small.GPUBytes = 3 * mib
	for limit, options := range map[string]engine.Options{"atlas_bytes": {Atlas: glyphatlas.Options{Limit: mib}}, "gpu_bytes": {Totals: small}} {
		withEngine(t, options, func(t *testing.T, e *engine.Engine) {
			p := greet(t, e, owner)
			ops := p.square(500)
			for i := range 60 {
				p.style(ops, ipc.StyleID(i+1), "position", "absolute", "font-size", fmt.Sprint(300+i, "px"))
				p.must(errors.Join(ops.Create(ipc.NodeID(i+2), ipc.KindText, ipc.StyleID(i+1), 1), ops.SetText(ipc.NodeID(i+2), "WM", nil)))
			}
			wantLimit(t, p.try(1, ops), limit)
		})
	}
}

func TestAnImagesSmallerCopiesAreCountedAndFreed(t *testing.T) {
	totals := engine.DefaultTotals()
	totals.GPUBytes = 3 * mib // the frame, the image, and twice its size in copies
	withEngine(t, engine.Options{Totals: totals}, func(t *testing.T, e *engine.Engine) {
		p := greet(t, e, owner)
		ops := p.square(50)
		p.must(errors.Join(ops.DefineImage(1, image.Pt(500, 500)), ops.Create(2, ipc.KindImage, 0, 1), ops.SetImage(2, 1)))
		wantLimit(t, p.try(1, ops), "")
		var together ipc.Encoder
		id := ipc.StyleID(2)
		for _, w := range []int{500, 360, 250, 180, 125} {
			for _, h := range []int{500, 360, 250, 180, 125} {
				id++
				ops.Reset()
				p.style(ops, id, "position", "absolute", "width", fmt.Sprint(w, "px"), "height", fmt.Sprint(h, "px"))
				p.must(errors.Join(ops.SetStyle(2, id), together.Create(ipc.NodeID(id), ipc.KindImage, id, 1), together.SetImage(ipc.NodeID(id), 1)))
				wantLimit(t, p.try(1, ops), "")
			}
		}
		wantLimit(t, p.try(1, &together), "gpu_bytes")
	})
}

// slowPainter takes a second for each frame, and counts those in progress.
type slowPainter struct {
	present.Painter
	painting atomic.Int32
}

type slowCanvas struct {
	present.Canvas
	painter *slowPainter
}

func (p *slowPainter) NewCanvas(shell present.Shell) (present.Canvas, error) {
	canvas, err := p.Painter.NewCanvas(shell)
	return slowCanvas{canvas, p}, err
}

func (c slowCanvas) Paint(plan *display.Plan) (present.Work, error) {
	c.painter.painting.Add(1)
	defer c.painter.painting.Add(-1)
	time.Sleep(time.Second)
	return c.Canvas.Paint(plan)
}

func TestAProcessTakesAtMostHalfOfTheCores(t *testing.T) {
	painter, share := &slowPainter{Painter: cpu.New()}, max(1, runtime.GOMAXPROCS(0)/2)
	withEngine(t, engine.Options{Painter: painter}, func(t *testing.T, e *engine.Engine) {
		var greedy []*peer
		for range share + 5 {
			greedy = append(greedy, greet(t, e, owner))
		}
		synctest.Wait()
		for _, p := range greedy {
			p.commit(p.square(10))
		}
		if synctest.Wait(); int(painter.painting.Load()) != share {
			t.Errorf("%d frames are in progress, want %d", painter.painting.Load(), share)
		}
		modest, began := greet(t, e, engine.Peer{PID: 8, UID: owner.UID}), time.Now()
		if wantLimit(t, modest.try(1, modest.square(10)), ""); time.Since(began) != time.Second {
			t.Errorf("another process's frame took %v", time.Since(began))
		}
	})
}
