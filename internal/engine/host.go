package engine

import (
	"sync"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present"
)

// clipboard serves offscreen windows, which have no window system to hold one.
// Each user has their own.
type clipboard struct{ byUser sync.Map }

// Send implements [scene.Host].
func (s *surface) Send(message ipc.Message) {
	s.client.out.send(message)
	if awaitsApp(message) {
		s.client.ping()
	}
}

// SetCursor implements [scene.Host].
func (s *surface) SetCursor(cursor style.Cursor) {
	if shell := s.window.Shell(); shell != nil {
		shell.SetCursor(cursor)
	}
}

// SetClipboard implements [scene.Host].
func (s *surface) SetClipboard(text string) {
	if s.window == nil {
		s.early = append(s.early, func() { s.SetClipboard(text) })
	} else if shell := s.outermost().shell(); shell != nil {
		shell.SetClipboard(text)
	} else {
		s.client.engine.SetClipboard(s.client.peer, text)
	}
}

// RequestPaste implements [scene.Host].
func (s *surface) RequestPaste() {
	outer := s.outermost()
	if shell := outer.shell(); shell != nil {
		outer.pasteFor.Store(s)
		shell.RequestPaste()
	} else {
		s.window.Deliver(input.Paste{Text: s.client.engine.Clipboard(s.client.peer)})
	}
}

// shell returns the surface's window on the desktop, or nil.
func (s *surface) shell() present.Shell {
	if s.guest != nil {
		return nil
	}
	return s.window.Shell()
}

// Clipboard returns what a user's offscreen windows last copied.
func (e *Engine) Clipboard(user Peer) string {
	stored, _ := e.clipboard.byUser.Load(user.UID)
	text, _ := stored.(string)
	return text
}

// SetClipboard sets what a user's offscreen windows paste.
func (e *Engine) SetClipboard(user Peer, text string) { e.clipboard.byUser.Store(user.UID, text) }
