package engine

import (
	"errors"
	"time"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/scene"
)

// Observer is assistive technology, which is shown the windows of one user. Its
// methods may be called under a window's lock, and must neither block nor call back.
type Observer interface {
	// User returns whose windows it may see.
	User() uint32
	Opened(w *Accessible)
	// Stirred says that w may have changes to take.
	Stirred(w *Accessible)
	Closed(w *Accessible)
	// Offer passes on a key, but none for a secret field. answer is called once, from any goroutine.
	Offer(stroke input.Keystroke, answer func(taken bool))
}

// Accessible is a window as an [Observer] has it. It is safe for concurrent use.
type Accessible struct {
	Window     ipc.WindowID
	Client     uint32
	ClientName string

	surface  *surface
	observer *Observer
	access   *scene.Access
}

// ErrGone says that a window has closed, or is no longer observed.
var ErrGone = errors.New("the window is gone")

// SetObserver replaces the observer, at each window's next frame. It may be nil.
func (e *Engine) SetObserver(observer Observer) {
	if observer == nil {
		e.observer.Store(nil)
	} else {
		e.observer.Store(&observer)
	}
	e.invalidateAll()
}

// Use calls f with the window's tree. It does not involve the client.
func (w *Accessible) Use(f func(*scene.Access)) error {
	s := w.surface
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.accessible != w {
		return ErrGone
	}
	s.scene.SetUnresponsive(s.client.pulse.hung.Load())
	stale, err := w.access.Use(time.Now(), func() { f(w.access) })
	if stale {
		s.window.Invalidate()
	}
	return err
}

// showObserver follows an update. The caller holds mu.
func (s *surface) showObserver() {
	observer := s.client.engine.observer.Load()
	if s.accessible != nil && s.accessible.observer != observer {
		s.leaveObserver()
	}
	switch {
	case observer == nil || (*observer).User() != s.client.peer.UID:
	case s.accessible == nil:
		s.accessible = &Accessible{
			Window: s.windowID, Client: s.client.id, ClientName: *s.client.name.Load(),
			surface: s, observer: observer, access: s.scene.OpenAccess(),
		}
		(*observer).Opened(s.accessible)
	case s.accessible.access.Stirred():
		(*observer).Stirred(s.accessible)
	}
}

// keyObserver returns the observer if it sees this window, and else nil.
func (s *surface) keyObserver() Observer {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.accessible == nil {
		return nil
	}
	return *s.accessible.observer
}

// leaveObserver ends any observation. The caller holds mu.
func (s *surface) leaveObserver() {
	if w := s.accessible; w != nil {
		s.accessible = nil
		s.scene.CloseAccess()
		(*w.observer).Closed(w)
	}
}
