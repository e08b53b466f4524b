package engine

import (
	"cmp"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/scene"
)

// audit gives the frame that has just been painted to [Options.Audit].
func (s *surface) audit() {
	if s.audited == nil {
		return
	}
	frame, frameErr := s.window.SnapshotWithin()
	cold, err := s.paintCold(s.audited)
	s.audited = nil
	if err = cmp.Or(frameErr, err); err != nil {
		s.Fail(err)
		return
	}
	s.client.engine.options.Audit(s.windowID, frame, cold)
}

// WithScene calls use while it alone has a window's scene. presented says that
// no commit is waiting for its frame. If use reports a change, a frame follows.
func (e *Engine) WithScene(caller Peer, id ipc.WindowID, use func(s *scene.Scene, presented bool) (changed bool)) error {
	s, err := e.find(caller, id)
	if err != nil {
		return err
	}
	changed, err := locked(s, func(state *scene.Scene) bool { return use(state, s.inFlight == 0) })
	if changed {
		s.window.Invalidate()
	}
	return err
}
