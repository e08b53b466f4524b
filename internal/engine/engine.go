package engine

import (
	"cmp"
	"image"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/internal/alarm"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/scene"
)

// Options holds an engine's back ends and settings. Painter and Fonts are required.
type Options struct {
	Painter present.Painter
	Desktop present.Desktop // nil for offscreen windows
	Scale   float64         // of offscreen windows; 0 is 1
	Fonts   *text.Library
	Atlas   glyphatlas.Options // of each client
	Limits  ipc.Limits         // zero for the defaults
	Totals  Totals             // zero for the defaults
	Log     *slog.Logger       // nil for none
	Clock   alarm.Clock        // of frames
	// FreeMemory, if set, is called a while after large scenes have shrunk or gone.
	FreeMemory func()
	// Halts, if set, hears why a window has failed, and reports whether the engine
	// will be closed for it. The client is then not blamed, and so comes back.
	Halts func(error) bool
	// Audit, if set, is given every frame with the same state drawn from nothing.
	// It runs on the window's goroutine, and is for tests.
	Audit func(window ipc.WindowID, frame, cold *image.RGBA)
}

// Peer is who is at the other end, according to the kernel or the bus.
type Peer struct{ PID, UID uint32 }

// Sees reports whether p may inspect what belongs to owner.
func (p Peer) Sees(owner Peer) bool { return p.UID == 0 || p.UID == owner.UID }

// Engine serves clients. It is safe for concurrent use.
type Engine struct {
	options   Options
	accounts  *accounts
	serving   sync.WaitGroup
	settings  atomic.Pointer[Settings]
	clipboard clipboard
	reclaimer reclaimer
	slots     slots
	suspect   chan struct{} // full while a suspect replays

	observer    atomic.Pointer[Observer]
	inputMethod atomic.Pointer[InputMethod]

	mu         sync.Mutex
	closed     bool
	clients    map[uint32]*client
	windows    map[ipc.WindowID]*surface
	lastClient uint32
	lastWindow ipc.WindowID
	overlays   overlayDefaults
}

// New returns an engine with no clients.
func New(options Options) *Engine {
	options.Scale = cmp.Or(options.Scale, 1)
	options.Limits = cmp.Or(options.Limits, ipc.DefaultLimits())
	options.Totals = cmp.Or(options.Totals, DefaultTotals())
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	return &Engine{
		options: options, accounts: newAccounts(options.Totals), suspect: make(chan struct{}, 1),
		clients: map[uint32]*client{}, windows: map[ipc.WindowID]*surface{}, overlays: overlayDefaults{},
	}
}

// Serve speaks the protocol on conn until either side ends it. It then closes
// conn, and frees all that the client had.
func (e *Engine) Serve(conn net.Conn, peer Peer) {
	connections := e.accounts.user(peer.UID).connections
	if err := connections.Take(1); err != nil {
		e.Refuse(conn, peer, err)
		return
	}
	defer connections.Give(1)
	c := e.admit(conn, peer)
	if c == nil {
		_ = conn.Close() // the engine has stopped, and nobody is left to tell
		return
	}
	defer e.serving.Done()
	c.serve()
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.clients, c.id)
}

// Refuse tells a client why it is not served, and closes conn.
func (e *Engine) Refuse(conn net.Conn, peer Peer, why error) {
	e.options.Log.Warn("refused a client", "pid", peer.PID, "uid", peer.UID, "why", why)
	// Closing before the greeting is read would fail the client's write, and hide the reason.
	const greetingTime, greetingBytes = 100 * time.Millisecond, 2 * maxNameBytes
	_ = conn.SetReadDeadline(time.Now().Add(greetingTime))
	_, _ = conn.Read(make([]byte, greetingBytes))
	newOutbox(conn).closeWith(ipc.Fatal{Reason: why.Error()})
}

func (e *Engine) admit(conn net.Conn, peer Peer) *client {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return nil
	}
	e.lastClient++
	c := newClient(e, e.lastClient, conn, peer)
	e.clients[c.id] = c
	e.serving.Add(1)
	return c
}

// Close ends every client, and waits until they are gone.
func (e *Engine) Close() {
	e.mu.Lock()
	e.closed = true
	for _, c := range e.clients {
		c.out.close()
	}
	e.mu.Unlock()
	e.serving.Wait()
}

// Probe returns unless something that all clients need is stuck: the engine, the
// painter or the window system's thread. One client's long work does not hold it up.
func (e *Engine) Probe() {
	e.mu.Lock()
	closed := e.closed
	e.mu.Unlock()
	if closed {
		return
	}
	if canvas, err := e.options.Painter.NewCanvas(nil); err == nil {
		canvas.Close() // which takes its turn on the GPU's queue
	}
	if desktop, ok := e.options.Desktop.(interface{ Probe() }); ok {
		desktop.Probe()
	}
}

// ExposeAll has every window present its retained frame again.
func (e *Engine) ExposeAll() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, s := range e.windows {
		s.window.Deliver(input.Expose{})
	}
}

// Settings is what the user has chosen for all windows.
type Settings = scene.Settings

// SetSettings applies settings to every window.
func (e *Engine) SetSettings(settings Settings) {
	e.settings.Store(&settings)
	e.invalidateAll()
}

func (e *Engine) invalidateAll() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, s := range e.windows {
		s.window.Invalidate()
	}
}

// Settings returns the settings in force.
func (e *Engine) Settings() Settings { return *cmp.Or(e.settings.Load(), &Settings{}) }

func (e *Engine) scale() float64 {
	if e.options.Desktop != nil {
		return e.options.Desktop.Scale()
	}
	return e.options.Scale
}

// register gives a surface's window an id, under which it can be inspected.
func (e *Engine) register(s *surface) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.lastWindow++
	s.windowID = e.lastWindow
	e.windows[s.windowID] = s
	s.inheritOverlays()
}

func (e *Engine) unregister(s *surface) {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.windows, s.windowID)
}
