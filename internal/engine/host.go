package engine

import (
	"sync"
	"time"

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
	s.client.out.post(message, s.inFlight != 0) // until the Ack, the client can send no answer
	if awaitsApp(message) {
		s.client.ping()
	}
	if event, ok := message.(ipc.Event); ok && event.Kind.IsCommand() {
		s.command = command{time.Now(), s.client.pulse.mark()}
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
		shell.Offer(present.Clipboard, text)
	} else {
		s.client.engine.SetClipboard(s.client.peer, text)
	}
}

// RequestPaste implements [scene.Host].
func (s *surface) RequestPaste() {
	if !s.askDesktop(present.Clipboard) {
		s.typist.awaitPaste()
		s.window.Deliver(input.Paste{Text: s.client.engine.Clipboard(s.client.peer)})
	}
}

// SetPrimary implements [scene.Host]. Offscreen windows have no primary selection.
func (s *surface) SetPrimary(text string) {
	if shell := s.outermost().shell(); shell != nil {
		shell.Offer(present.Primary, text)
	}
}

// RequestPrimary implements [scene.Host].
func (s *surface) RequestPrimary() { s.askDesktop(present.Primary) }

// askDesktop asks for a paste, and reports false if the window is offscreen.
func (s *surface) askDesktop(from present.Selection) bool {
	outer := s.outermost()
	shell := outer.shell()
	if shell != nil {
		outer.pasteFor.Store(s)
		s.typist.awaitPaste()
		shell.RequestPaste(from)
	}
	return shell != nil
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
