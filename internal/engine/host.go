package engine

import (
	"sync"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/style"
)

// clipboard serves offscreen windows, which have no window system to hold one.
// Each user has their own.
type clipboard struct{ byUser sync.Map }

// Send implements [scene.Host].
func (s *surface) Send(message ipc.Message) { s.client.out.send(message) }

// SetCursor implements [scene.Host].
func (s *surface) SetCursor(cursor style.Cursor) {
	if shell := s.window.Shell(); shell != nil {
		shell.SetCursor(cursor)
	}
}

// SetClipboard implements [scene.Host].
func (s *surface) SetClipboard(text string) {
	switch {
	case s.window == nil:
		s.early = append(s.early, func() { s.SetClipboard(text) })
	case s.window.Shell() != nil:
		s.window.Shell().SetClipboard(text)
	default:
		s.client.engine.clipboard.byUser.Store(s.client.peer.UID, text)
	}
}

// RequestPaste implements [scene.Host].
func (s *surface) RequestPaste() {
	if shell := s.window.Shell(); shell != nil {
		shell.RequestPaste()
	} else {
		s.window.Deliver(input.Paste{Text: s.client.engine.Clipboard(s.client.peer)})
	}
}

// Clipboard returns what a user's offscreen windows last copied.
func (e *Engine) Clipboard(user Peer) string {
	stored, _ := e.clipboard.byUser.Load(user.UID)
	text, _ := stored.(string)
	return text
}
