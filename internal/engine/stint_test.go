package engine_test

import (
	"errors"
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"testing"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/cpu"
)

// heavy holds legal commits that would each take many minutes.
var heavy = map[string]func(*peer, *ipc.Encoder){
	"clips": func(p *peer, ops *ipc.Encoder) {
		p.style(ops, 1, "width", "100%", "height", "100%", "overflow", "hidden", "rotate", "1deg", "border-radius", "50%", "background", "#f008")
		for id := range ipc.NodeID(500) {
			p.must(ops.Create(id+2, ipc.KindBox, 1, id+1))
		}
	},
	"overdraw": func(p *peer, ops *ipc.Encoder) {
		p.style(ops, 1, "position", "absolute", "inset", "0", "background", "linear-gradient(33deg, #f008, #00f8)")
		for id := range ipc.NodeID(20_000) {
			p.must(ops.Create(id+2, ipc.KindBox, 1, 1))
		}
	},
	"paths": func(p *peer, ops *ipc.Encoder) {
		p.style(ops, 1, "position", "absolute", "inset", "0", "stroke", "red", "stroke-width", "2000px", "fill", "none")
		path := geom.Path{Verbs: []geom.Verb{geom.MoveTo}, Points: []geom.Vec{{}}}
		for i := range 1100 {
			path.Verbs, path.Points = append(path.Verbs, geom.LineTo), append(path.Points, geom.Vec{X: float32(i), Y: float32(i % 2 * 2000)})
		}
		for id := range ipc.NodeID(1000) {
			p.must(errors.Join(ops.Create(id+2, ipc.KindPath, 1, 1), ops.SetPath(id+2, path, geom.ViewBox{})))
		}
	},
	"operations": func(p *peer, ops *ipc.Encoder) {
		const children = 50_000
		for id := range ipc.NodeID(children) {
			p.must(ops.Create(id+2, ipc.KindBox, 0, 1))
		}
		for range 500_000 {
			p.must(ops.SetChildren(1, []ipc.Children{{First: 1, Count: children - 1}, {Count: 1}}))
		}
	},
	"commands": func(p *peer, ops *ipc.Encoder) {
		p.style(ops, 1, "font-size", "9px")
		focused := p.declare("font-size", "10px")
		focused[0].State = style.Focus
		p.must(errors.Join(ops.DefineStyle(2, 1, focused), ops.SetStyle(1, 2), ops.SetTraits(1, ipc.Focusable)))
		for id := range ipc.NodeID(5000) {
			p.must(errors.Join(ops.Create(id+2, ipc.KindText, 0, 1), ops.SetText(id+2, fmt.Sprint(id), nil)))
		}
		for i := range ipc.NodeID(500_000) {
			p.must(ops.Focus(i % 2))
		}
	},
}

// beginHeavy has a client on a real socket and the real clock send a heavy commit. served is closed once it is gone.
func beginHeavy(t *testing.T, painter present.Painter, seconds int64, name string) (p *peer, served <-chan struct{}) {
	totals := engine.DefaultTotals()
	totals.WorkSeconds = seconds
	e := engine.New(engine.Options{Painter: painter, Fonts: text.NewLibrary(text.Options{}), Totals: totals})
	t.Cleanup(e.Close)
	listener, err := net.Listen("unix", filepath.Join(testenv.SocketDir(t), "socket"))
	testenv.Must(t, err)
	defer listener.Close()
	ours, err := net.Dial("unix", listener.Addr().String())
	testenv.Must(t, err)
	theirs, err := listener.Accept()
	testenv.Must(t, err)
	done := make(chan struct{})
	go func() {
		defer close(done)
		e.Serve(theirs, owner)
	}()

	p = &peer{t: t, conn: ours, in: ipc.NewReader(ours, 1<<30)}
	p.send(ipc.Hello{Version: ipc.Version})
	await[ipc.Welcome](p)
	ops := p.square(2000)
	heavy[name](p, ops)
	p.commit(ops)
	return p, done
}

func awaitGone(t *testing.T, served <-chan struct{}) {
	testenv.Eventually(t, func() error {
		select {
		case <-served:
			return nil
		default:
			return errors.New("the client is still served")
		}
	})
}

func TestHeavyWorkEndsWithItsClient(t *testing.T) {
	run := func(t *testing.T, painter present.Painter, name string) {
		t.Run(name, func(t *testing.T) {
			p, served := beginHeavy(t, painter, 3600, name)
			if name != "commands" && name != "operations" {
				await[ipc.WindowState](p)
			}
			p.conn.Close()
			awaitGone(t, served)
		})
	}
	pixeltest.Painters(t, func(t *testing.T, painter present.Painter) {
		run(t, painter, "clips")
		run(t, painter, "overdraw")
	})
	for _, name := range []string{"paths", "operations", "commands"} {
		run(t, cpu.New(), name)
	}
}

func TestWorkThatTakesTooLongEndsTheClientByName(t *testing.T) {
	for name, job := range map[string]string{"clips": "a frame", "commands": "a commit"} {
		t.Run(name, func(t *testing.T) {
			p, served := beginHeavy(t, cpu.New(), 1, name)
			reason := await[ipc.Fatal](p).Reason
			if wantLimit(t, reason, "work_seconds"); !strings.Contains(reason, job) {
				t.Errorf("%q does not name %s", reason, job)
			}
			awaitGone(t, served)
		})
	}
}
