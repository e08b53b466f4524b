package uitest

import (
	"context"
	"image"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/pixeldiff"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/cpu"
)

// Harness drives one window of an app. Its methods must be called from the
// test's goroutine, and end the test if they cannot do what they are asked.
type Harness struct {
	scope
	*session
	id      ipc.WindowID // 0 until the first window is known
	surface *ui.Surface

	pointer   image.Point
	mods      input.Mods
	lastPress time.Time
	pressedAt image.Point
}

// session is what the windows of one app share.
type session struct {
	t      testing.TB
	config config
	engine *engine.Engine
	app    *ui.App
	// resume lets the UI goroutine go on. It is nil while that runs.
	resume chan struct{}
	busy   bool                          // it is kept waiting while time goes by
	parked atomic.Pointer[chan struct{}] // the last resume that it has come to wait for
	ended  chan struct{}                 // closed once App.Run has returned
	stale  atomic.Bool                   // a frame has differed from its cold one
	audits atomic.Uint64                 // frames compared
	ledger ledger
}

// user is the one user of the engine.
var user engine.Peer

// Fonts are read once for all tests.
var (
	embeddedFonts = sync.OnceValue(func() *text.Library { return text.NewLibrary(text.Options{}) })
	systemFonts   = sync.OnceValue(func() *text.Library { return text.NewLibrary(text.Options{SystemFonts: true}) })
)

// New starts an app, and opens a window that shows root. It must be called within
// [testing/synctest.Test]. The app ends with the test.
//
// With a nil root it opens none. The harness then drives the first window that is
// opened through [Harness.App].
func New(t testing.TB, root ui.Child, options ...Option) *Harness {
	t.Helper()
	if !inBubble() {
		t.Fatal("uitest.New needs a fake clock: call it within synctest.Test(t, func(t *testing.T) { ... })")
	}
	s := &session{t: t, config: config{window: ui.Window{Width: 800, Height: 600}}, ended: make(chan struct{})}
	for _, option := range options {
		option(&s.config)
	}
	s.ledger.windows = map[ipc.WindowID]ipc.WindowStats{}
	s.start()
	if root == nil {
		return s.drive(0)
	}
	return s.Open(s.config.window, root)
}

func (s *session) start() {
	s.t.Helper()
	fonts := embeddedFonts
	if s.config.systemFonts {
		fonts = systemFonts
	}
	s.engine = engine.New(engine.Options{Painter: cpu.New(), Scale: s.config.scale, Fonts: fonts(), Audit: s.audit})
	s.t.Cleanup(s.engine.Close)
	s.applySettings()
	near, far := net.Pipe()
	go s.engine.Serve(far, user)
	var err error
	s.app, err = ui.Connect(s.t.Context(), ui.Options{Name: "uitest", Conn: near, OnError: s.report})
	s.must(err)
	go func() {
		defer close(s.ended)
		if err := s.app.Run(context.WithoutCancel(s.t.Context())); err != nil {
			s.t.Errorf("the app ended: %v", err)
		}
	}()
	s.t.Cleanup(s.stop)
	s.park()
}

func (s *session) stop() {
	if !s.t.Failed() {
		s.flush() // to check what the test did last
	}
	s.app.Close()
	s.unpark()
	<-s.ended
}

func (s *session) report(err error) error {
	if s.config.onError != nil {
		s.config.onError(err)
	} else {
		s.t.Error(err)
	}
	return nil
}

func (s *session) audit(window ipc.WindowID, frame, cold *image.RGBA) {
	if s.audits.Add(1); s.stale.Load() {
		return
	}
	if err := pixeldiff.Compare(frame, cold, 0); err != nil && !s.stale.Swap(true) {
		s.t.Errorf("a frame of window %d differs from its state drawn from nothing, which is a fault in compositord: %v", window, err)
	}
}

func (s *session) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *session) drive(id ipc.WindowID) *Harness {
	h := &Harness{session: s, id: id}
	h.scope.h = h
	return h
}

// App returns the app under test.
func (s *session) App() *ui.App { return s.app }

// Open opens another window, and returns the harness that drives it.
func (s *session) Open(window ui.Window, root ui.Child) *Harness {
	s.t.Helper()
	surface := s.app.Open(window, root)
	s.Settle()
	h := s.drive(surface.State().ID)
	if h.surface = surface; h.id == 0 {
		s.t.Fatalf("the window %q did not open", window.Title)
	}
	return h
}

// Surface returns the window that [New] or [Harness.Open] opened, and nil for any other.
func (h *Harness) Surface() *ui.Surface { return h.surface }

// Titles returns the titles of the open windows, oldest first.
func (s *session) Titles() (titles []string) {
	s.flush()
	for _, window := range s.engine.Stats(user).Windows {
		titles = append(titles, window.Title)
	}
	return titles
}

// Window returns a harness for the oldest window with a title, such as one that the app has opened.
func (s *session) Window(title string) *Harness {
	s.t.Helper()
	s.flush()
	for _, window := range s.engine.Stats(user).Windows {
		if window.Title == title {
			return s.drive(window.ID)
		}
	}
	s.t.Fatalf("no window has the title %q; there are %q", title, s.Titles())
	return nil
}

func (h *Harness) stats() (stats ipc.WindowStats, open bool) {
	for _, window := range h.engine.Stats(user).Windows {
		if h.id == 0 || window.ID == h.id {
			h.id = window.ID
			return window, true
		}
	}
	return stats, false
}

// window returns the figures of the window, which must be open.
func (h *Harness) window() ipc.WindowStats {
	h.t.Helper()
	stats, open := h.stats()
	if !open {
		h.t.Fatal("the window is not open")
	}
	return stats
}

// Closed reports whether the window has closed.
func (h *Harness) Closed() bool {
	h.flush()
	_, open := h.stats()
	return !open
}

// SetScheme changes the system's colour scheme.
func (s *session) SetScheme(scheme ui.Scheme) {
	s.config.scheme = scheme
	s.applySettings()
	s.Settle()
}

func (s *session) applySettings() {
	s.engine.SetSettings(engine.Settings{Dark: s.config.scheme == style.SchemeDark, ReducedMotion: s.config.reducedMotion})
}

// Clipboard returns the text that was last copied.
func (s *session) Clipboard() string {
	s.flush()
	return s.engine.Clipboard(user)
}

// SetClipboard copies text, as another app would.
func (s *session) SetClipboard(text string) { s.engine.SetClipboard(user, text) }
