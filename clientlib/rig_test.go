package clientlib

import (
	"fmt"
	"image"
	"net"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/present/cpu"
)

var fonts = text.NewLibrary(text.Options{})

// rig runs an app against the real engine, on a fake clock.
type rig struct {
	*testing.T
	engine *engine.Engine
	app    *App
	wire   *valve
	result chan error // of Run
	faults []error    // reported while tolerant
	// tolerant makes the app go on after an error.
	tolerant bool
}

func withRig(t *testing.T, test func(*rig)) { withEngine(t, engine.Options{Painter: cpu.New()}, test) }

func withEngine(t *testing.T, options engine.Options, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		options.Fonts = fonts
		near, far := net.Pipe()
		r := &rig{T: t, engine: engine.New(options), wire: &valve{Conn: near}, result: make(chan error, 1)}
		defer r.engine.Close()
		go r.engine.Serve(far, engine.Peer{})
		var err error
		r.app, err = Connect(t.Context(), Options{Conn: r.wire, OnError: func(err error) error {
			if !r.tolerant {
				return err
			}
			r.faults = append(r.faults, err)
			return nil
		}})
		r.must(err)
		defer r.app.Close()
		go func() { r.result <- r.app.Run(t.Context()) }()
		test(r)
	})
}

// valve can hold back what the app writes, which keeps a commit in flight.
type valve struct {
	net.Conn
	mu   sync.Mutex
	shut bool
	held []byte
}

func (v *valve) Write(p []byte) (int, error) {
	v.mu.Lock()
	shut := v.shut
	if shut {
		v.held = append(v.held, p...)
	}
	v.mu.Unlock()
	if shut {
		return len(p), nil
	}
	return v.Conn.Write(p)
}

// holding runs during with the app's writes held back.
func (r *rig) holding(during func()) {
	v := r.wire
	v.mu.Lock()
	v.shut = true
	v.mu.Unlock()
	during()
	v.mu.Lock()
	held := v.held
	v.shut, v.held = false, nil
	v.mu.Unlock()
	_, err := v.Conn.Write(held)
	r.must(err)
	r.rest()
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// rest lets everything that is under way finish.
func (r *rig) rest() {
	time.Sleep(time.Second)
	synctest.Wait()
}

func (r *rig) open(root Child) *Surface {
	r.Helper()
	s := r.app.Open(Window{Width: 200, Height: 120}, root)
	r.must(s.Presented(r.Context()))
	r.rest()
	return s
}

// do runs change on the UI goroutine, and returns the work that follows.
func (r *rig) do(change func()) Metrics {
	r.Helper()
	before := r.app.Metrics()
	r.app.Update(change)
	r.rest()
	if r.app.ended() {
		r.Fatalf("the app ended: %v", r.app.err)
	}
	return r.app.Metrics().Since(before)
}

func (r *rig) deliver(s *Surface, events ...input.Event) {
	r.Helper()
	for _, event := range events {
		r.must(r.engine.Deliver(engine.Peer{}, s.State().ID, event))
	}
	r.rest()
}

func (r *rig) click(s *Surface, x, y int) {
	at := image.Pt(x, y)
	r.deliver(s, input.PointerButton{At: at, Down: true}, input.PointerButton{At: at})
}

func (r *rig) tree(s *Surface) ipc.TreeNode {
	r.Helper()
	root, err := r.engine.Tree(engine.Peer{}, s.State().ID)
	r.must(err)
	return root
}

func (r *rig) frame(s *Surface) *image.RGBA {
	r.Helper()
	frame, err := r.engine.Screenshot(engine.Peer{}, s.State().ID)
	r.must(err)
	return frame
}

// shows checks the window's texts, with brackets for its boxes.
func (r *rig) shows(s *Surface, want string) {
	r.Helper()
	if got := outline(r.tree(s)); got != want {
		r.Errorf("the window shows %s, want %s", got, want)
	}
}

func outline(n ipc.TreeNode) string {
	if n.Text != "" {
		return n.Text
	}
	var children []string
	for _, child := range n.Children {
		children = append(children, outline(child))
	}
	return fmt.Sprint(children)
}

// stage is a view that renders whatever it was last given.
type stage struct {
	Base
	content Child
	renders int
}

func (s *stage) Render() Child {
	s.renders++
	return s.content
}

func (s *stage) set(content Child) {
	s.content = content
	s.Notify()
}

func staged(content Child) *stage { return &stage{content: content} }

// live is a view that renders with a function.
type live struct {
	Base
	render func() Child
}

func (l *live) Render() Child { return l.render() }
