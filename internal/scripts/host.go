package scripts

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"runtime/debug"
	"sync"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/scenefile"
	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/quota"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/bus"
)

// clientName is what the statistics call a caller's scenes.
const clientName = "dbus"

// Host shows scenes for callers. It outlives a connection to the bus, as kept
// windows do, and they all end with the engine.
type Host struct {
	engine *engine.Engine
	log    *slog.Logger

	mu      sync.Mutex // also guards each client's users
	windows map[ipc.WindowID]*window
}

// client is one caller's connection to the engine. It ends with its last window.
type client struct {
	*ui.App
	ctx    context.Context // ends when the app does, with the reason
	memory *quota.Meter    // of its scenes; the engine counts what it is sent of them
	users  int             // windows that are open or opening
}

// window is a scene on screen.
type window struct {
	*scenefile.Window
	owner  *script
	client *client
	memory share
}

// NewHost returns a host whose scenes are clients of e.
func NewHost(e *engine.Engine, log *slog.Logger) *Host {
	return &Host{engine: e, log: log, windows: map[ipc.WindowID]*window{}}
}

// Attend implements [bus.Compositor].
func (h *Host) Attend(caller bus.Caller, signal func(ipc.WindowID, string)) bus.Script {
	return &script{host: h, peer: engine.Peer(caller), signal: signal}
}

// connect returns a running client with one user.
func (h *Host) connect(peer engine.Peer) (*client, error) {
	ours, theirs := net.Pipe()
	go h.engine.Serve(theirs, peer)
	app, err := ui.Connect(context.Background(), ui.Options{Name: clientName, Conn: ours, OnError: scenefile.IgnoreRefusals, KeepRunning: true})
	if err != nil {
		return nil, err
	}
	ctx, end := context.WithCancelCause(context.Background())
	c := &client{App: app, ctx: ctx, memory: h.engine.Memory(peer.UID), users: 1}
	go func() {
		defer h.forget(c)
		defer end(ui.ErrClosed)
		defer func() {
			if cause := recover(); cause != nil {
				h.log.Error("a caller's scene panicked", "pid", peer.PID, "cause", cause, "stack", string(debug.Stack()))
			}
		}()
		if err := app.Run(ctx); err != nil {
			end(err)
		}
	}()
	return c, nil
}

// makeRoom takes the memory for reading a text, before any is used. The caller gives it back with done.
func (c *client) makeRoom(text string) (done func(), err error) {
	weight := int64(scenefile.Weigh([]byte(text)))
	return func() { c.memory.Give(weight) }, c.memory.Take(weight)
}

// use adds a user to c, unless it has ended.
func (h *Host) use(c *client) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if c == nil || c.users == 0 || c.ctx.Err() != nil {
		return false
	}
	c.users++
	return true
}

func (h *Host) release(c *client) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if c.users--; c.users == 0 {
		c.Close()
	}
}

func (h *Host) add(id ipc.WindowID, w *window) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if w.client.ctx.Err() == nil {
		h.windows[id] = w
	}
	return context.Cause(w.client.ctx)
}

// find returns a window, if may allows it. Others are as good as absent.
func (h *Host) find(id ipc.WindowID, may func(owner engine.Peer) bool) (*window, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if w := h.windows[id]; w != nil && may(w.owner.peer) {
		return w, nil
	}
	return nil, fmt.Errorf("no window that your user opened with Show has id %d", id)
}

// take removes and returns the windows that match.
func (h *Host) take(match func(*window) bool) (taken []*window) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for id, w := range h.windows {
		if match(w) {
			delete(h.windows, id)
			w.memory.release()
			taken = append(taken, w)
		}
	}
	return taken
}

// close closes the windows that match.
func (h *Host) close(match func(*window) bool) {
	for _, w := range h.take(match) {
		w.Close(w.client.ctx)
		h.release(w.client)
	}
}

// forget follows the end of a client, which has taken any windows with it.
func (h *Host) forget(c *client) {
	for _, w := range h.take(func(w *window) bool { return w.client == c }) {
		w.owner.report(w.State().ID, scenefile.Event{Kind: scenefile.Closed})
	}
}
