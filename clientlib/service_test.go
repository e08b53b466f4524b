package clientlib

import (
	"bytes"
	"context"
	"image"
	"net"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/present/cpu"
)

// service is a daemon for several apps that can die and be restarted, on a fake clock.
type service struct {
	*testing.T
	mu            sync.Mutex
	engine        *engine.Engine // nil while it is dead
	conns         []net.Conn
	limits        ipc.Limits
	deaths, dials int
	// fuse counts down the writes until the daemon dies, if it is positive.
	fuse atomic.Int32
}

// restartTime is how long a service takes to come back from a death by poison.
const restartTime = 100 * time.Millisecond

// A daemon dies of reading quickPoison, and a second after reading slowPoison.
const quickPoison, slowPoison = "cyanide", "arsenic"

func withService(t *testing.T, test func(*service)) {
	synctest.Test(t, func(t *testing.T) {
		d := &service{T: t}
		d.start()
		t.Cleanup(func() {
			time.Sleep(time.Minute)
			d.kill()
		})
		test(d)
	})
}

func (d *service) start() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.engine = engine.New(engine.Options{Painter: cpu.New(), Fonts: fonts, Limits: d.limits})
}

func (d *service) current() *engine.Engine {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.engine
}

func (d *service) counts() (deaths, dials int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.deaths, d.dials
}

// cut ends every connection at once, if e is still the daemon.
func (d *service) cut(e *engine.Engine) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if e != d.engine {
		return false
	}
	for _, conn := range d.conns {
		conn.Close()
	}
	d.engine, d.conns = nil, nil
	d.deaths++
	return true
}

func (d *service) kill() {
	if e := d.current(); e != nil && d.cut(e) {
		e.Close()
	}
}

// restart kills the daemon, runs meanwhile, and gives the apps a second with the next.
func (d *service) restart(meanwhile func()) {
	d.kill()
	time.Sleep(time.Minute)
	meanwhile()
	time.Sleep(time.Minute)
	d.start()
	time.Sleep(time.Second)
	synctest.Wait()
}

// taster is the daemon's end of a connection.
type taster struct {
	net.Conn
	fuse *atomic.Int32
	die  func()
}

func (c taster) Write(p []byte) (int, error) {
	if c.fuse.Add(-1) == 0 {
		n, _ := c.Conn.Write(p[:len(p)/2])
		c.die()
		return n, net.ErrClosed
	}
	return c.Conn.Write(p)
}

func (c taster) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if bytes.Contains(p[:n], []byte(quickPoison)) {
		time.Sleep(time.Millisecond)
		c.die()
	} else if bytes.Contains(p[:n], []byte(slowPoison)) {
		time.AfterFunc(time.Second, c.die)
	}
	return n, err
}

func (d *service) dial(uid uint32) (net.Conn, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	e := d.engine
	if d.dials++; e == nil {
		return nil, syscall.ECONNREFUSED
	}
	near, far := net.Pipe()
	d.conns = append(d.conns, far)
	go e.Serve(taster{far, &d.fuse, func() {
		if d.cut(e) {
			go e.Close()
			time.AfterFunc(restartTime, d.start)
		}
	}}, engine.Peer{UID: uid})
	return near, nil
}

// tenant is an app with one window.
type tenant struct {
	*Surface
	d      *service
	result chan error // of Run
}

func (d *service) run(uid uint32, options Options, window Window, root Child) *tenant {
	d.Helper()
	options.dial = func(context.Context) (net.Conn, error) { return d.dial(uid) }
	app, err := Connect(d.Context(), options)
	if err != nil {
		d.Fatal(err)
	}
	a := &tenant{app.Open(window, root), d, make(chan error, 1)}
	go func() { a.result <- app.Run(d.Context()) }()
	a.rig().rest()
	return a
}

func (d *service) open(root Child) *tenant {
	return d.run(0, Options{}, Window{Width: 200, Height: 120}, root)
}

func (a *tenant) rig() *rig                     { return &rig{T: a.d.T, engine: a.d.current(), app: a.app} }
func (a *tenant) frame() *image.RGBA            { return a.rig().frame(a.Surface) }
func (a *tenant) deliver(events ...input.Event) { a.rig().deliver(a.Surface, events...) }
func (a *tenant) click(x, y int)                { a.rig().click(a.Surface, x, y) }
func (a *tenant) laidOut() ipc.TreeNode         { return a.rig().tree(a.Surface) }

func (a *tenant) shows(want string) {
	a.d.Helper()
	a.rig().shows(a.Surface, want)
}
