//go:build cgo && wayland

package window

// #include <wayland-client.h>
import "C"

import (
	"time"

	"github.com/compositord/compositord/internal/input"
)

// sightPeriod is how often a window that paints asks whether it is seen, and how long the answer may take.
const sightPeriod = 500 * time.Millisecond

// sight finds out that a window is minimized or covered. No event says so, but
// a compositor answers a frame callback only once it has drawn the window.
type sight struct {
	question *C.struct_wl_callback // nil once answered
	hidden   bool
}

// Painted implements [present.Watcher]. Only frames lead to questions, so a window at rest needs no timer.
func (s *shell) Painted() {
	if time.Since(s.watched) < sightPeriod {
		return
	}
	// It waits, so that the commit cannot fall within a frame. The one error says that the display is closed.
	_ = s.desktop.call(func() error {
		s.look()
		return nil
	})
	s.watched = time.Now()
}

func (s *shell) look() {
	if s.sight.question != nil {
		s.sight.hidden = true
		s.deliver(input.Visibility{Hidden: true})
		return
	}
	s.sight.question = C.wl_surface_frame(s.surface)
	listen(proxy(s.sight.question), func(event) {
		if s.sight.hidden {
			s.deliver(input.Visibility{})
		}
		s.sight.stop()
	})
	C.wl_surface_commit(s.surface)
}

func (s *sight) stop() {
	if s.question != nil {
		forget(proxy(s.question))
		C.wl_callback_destroy(s.question)
	}
	*s = sight{}
}
