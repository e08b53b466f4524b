package clientlib

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/compositord/compositord/ipc"
)

// Window describes a window.
type Window struct {
	Title string
	// Width and Height are logical pixels. 0 fits the content when the window opens.
	Width, Height float32
	// These bound the size, also when it fits the content. 0 is no bound.
	MinWidth, MinHeight, MaxWidth, MaxHeight float32
	// FullScreen covers a monitor, with no frame.
	FullScreen bool
	// AppID lets the desktop group the app's windows and find its .desktop file.
	// It is read when the window opens, and defaults to the app's name.
	AppID string
	// Icon has at most 1024 pixels a side. Drawing on it later has no effect.
	Icon *Picture
	// Scheme chooses between the light and dark colours of Theme.
	Scheme Scheme
	// Theme gives the colours that [Token] names, over those of [NewToken].
	Theme Theme
	// Slot, if set, shows the root in another process's [Slot] of that name and in no
	// window of its own. The host decides the size. It cannot change later.
	Slot string
	// SlotOwner is the uid of that host, if it is not the app's own.
	SlotOwner *uint32
	// OnCloseRequest is called when the user asks to close the window, which then
	// stays open until [Surface.Close]. If it is nil, the window just closes.
	OnCloseRequest func()
	// OnState is called when the window opens, and when its size or scale changes.
	OnState func(WindowState)
}

// Theme holds colours by name.
type Theme map[string]ThemeColor

// ThemeColor is a named colour's value in each [Scheme].
type ThemeColor struct{ Light, Dark Color }

// WindowState is a window as the daemon last described it.
type WindowState struct {
	ID            WindowID
	Width, Height float64 // logical pixels
	Scale         float64 // device pixels to a logical one
}

// Surface is an open window. Its methods are safe on any goroutine. They take
// effect on the UI goroutine, in order with updates.
type Surface struct {
	app      *App
	id       ipc.SurfaceID
	state    atomic.Pointer[WindowState]
	schedule schedule

	// The rest belongs to the UI goroutine.
	link         *link
	lost         bool // the daemon at the link has yet to be sent the tree
	tree         tree
	window, sent Window
	// size is what the daemon was last asked for, and resized what it has reported since.
	size, resized [2]float32
	root          Child // until the first pass has mounted it
	serial        ipc.Serial
	inFlight      bool
	refusal       error // of the last commit, which makes the next a replay
	closed        bool
	// Callbacks of WhenPresented: for the next pass, and for the commit in flight.
	waiting, riding []func(error)
	spent           []*mount
}

// Open opens a window that shows root, which is usually a [View]. The root fills
// the window.
func (a *App) Open(window Window, root Child) *Surface {
	window.Theme = window.Theme.Complete()
	s := &Surface{app: a, window: window, root: root}
	s.tree = tree{app: a, surface: s, onNotify: s.notified, onDraw: s.drawn, onWork: s.work}
	a.mu.Lock()
	a.lastSurface++
	s.id, s.link, a.surfaces[a.lastSurface] = a.lastSurface, a.link.Load(), s
	a.mu.Unlock()
	a.postTo(s.id, (*Surface).touch)
	return s
}

// Configure changes the window's description. It renders no view.
func (s *Surface) Configure(change func(*Window)) {
	s.app.postTo(s.id, func(s *Surface) {
		change(&s.window)
		s.window.Theme = s.window.Theme.Complete()
		s.touch()
	})
}

// sendWindow writes what the daemon lacks of the window's description.
func (s *Surface) sendWindow(everything bool) {
	now := s.window.wire()
	if now.Width != s.sent.Width || now.Height != s.sent.Height {
		s.size, s.resized = [...]float32{now.Width, now.Height}, [2]float32{}
	} else if everything && s.resized != [2]float32{} {
		s.size = s.resized
	}
	if everything || now != s.sent.wire() {
		now.Width, now.Height = s.size[0], s.size[1]
		s.tree.ops.Configure(now)
	}
	if s.window.Icon != s.sent.Icon || everything && s.serial > 0 {
		s.window.Icon.sendAsIcon(&s.tree)
	}
	for _, name := range slices.Sorted(maps.Keys(s.window.Theme)) {
		c := s.window.Theme[name]
		if old, known := s.sent.Theme[name]; everything || !known || old != c {
			s.tree.ops.DefineToken(name, c.Light, c.Dark)
		}
	}
	s.sent = s.window
	s.sent.Theme = maps.Clone(s.window.Theme)
}

// lostToken reports whether a theme colour has been removed, which only a replay can say.
func (s *Surface) lostToken() bool {
	for name := range s.sent.Theme {
		if _, kept := s.window.Theme[name]; !kept {
			return true
		}
	}
	return false
}

func (w *Window) wire() ipc.Window {
	return ipc.Window{
		Title: w.Title, Width: w.Width, Height: w.Height, Scheme: w.Scheme, AppID: w.AppID, FullScreen: w.FullScreen,
		MinWidth: w.MinWidth, MinHeight: w.MinHeight, MaxWidth: w.MaxWidth, MaxHeight: w.MaxHeight, Guest: w.guest(),
	}
}

// State returns the window's id and size. It is zero until the first frame is presented.
func (s *Surface) State() WindowState {
	if state := s.state.Load(); state != nil {
		return *state
	}
	return WindowState{}
}

func (s *Surface) setState(m ipc.WindowState) {
	state := WindowState{ID: m.Window, Width: m.Size.W.Pixels(), Height: m.Size.H.Pixels(), Scale: float64(m.Scale)}
	if !s.sent.FullScreen {
		s.resized = [...]float32{float32(state.Width), float32(state.Height)}
	}
	if s.state.Store(&state); s.window.OnState != nil {
		s.window.OnState(state)
	}
}

func (s *Surface) closeRequested() {
	if s.window.OnCloseRequest != nil {
		s.window.OnCloseRequest()
	} else {
		s.Close()
	}
}

// Close closes the window. Its views may then be shown elsewhere.
func (s *Surface) Close() {
	a := s.app
	a.postTo(s.id, func(s *Surface) {
		s.link.send(ipc.CloseSurface{Surface: s.id})
		s.link.restored(s.id)
		s.release(ErrClosed)
		a.mu.Lock()
		delete(a.surfaces, s.id)
		last := len(a.surfaces) == 0
		a.mu.Unlock()
		if last && !a.options.KeepRunning {
			a.Close()
		}
	})
}

func (s *Surface) release(reason error) {
	s.closed = true
	s.tree.close()
	s.riding, s.waiting = append(s.riding, s.waiting...), nil
	s.answerRiders(reason)
}

// WhenPresented calls then on the UI goroutine once everything notified or updated
// so far is on screen, or with the reason why it is not. If the app ends first,
// then may not be called.
func (s *Surface) WhenPresented(then func(error)) {
	s.app.Update(func() {
		if s.closed {
			then(ErrClosed)
			return
		}
		s.waiting = append(s.waiting, then)
		s.watch()
	})
}

// Presented waits as [Surface.WhenPresented] does. On the UI goroutine it would wait for ever.
func (s *Surface) Presented(ctx context.Context) error {
	result := make(chan error, 1)
	s.WhenPresented(func(err error) { result <- err })
	return s.outcome(ctx, result)
}

func (s *Surface) outcome(ctx context.Context, result <-chan error) error {
	outcome, err := await(ctx, s.app, result)
	return cmp.Or(err, outcome)
}

// await receives a result, unless ctx or the app ends first.
func await[T any](ctx context.Context, app *App, result <-chan T) (value T, err error) {
	select {
	case value = <-result:
	case <-ctx.Done():
		err = context.Cause(ctx)
	case <-app.done:
		err = app.err
	}
	return value, err
}
