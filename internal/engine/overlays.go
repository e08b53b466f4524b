package engine

import (
	"errors"
	"image"
	"math"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/overlay"
	"github.com/compositord/compositord/scene"
)

// overlaySet has a bit for each [ipc.Overlay].
type overlaySet uint8

func (s overlaySet) has(o ipc.Overlay) bool { return s>>o&1 != 0 }

func (s overlaySet) with(o ipc.Overlay, on bool) overlaySet {
	if on {
		return s | 1<<o
	}
	return s &^ (1 << o)
}

// overlayDefaults holds the overlays of new windows, by user. Root's entry
// stands for users who have none.
type overlayDefaults map[uint32]overlaySet

func (d overlayDefaults) of(user uint32) overlaySet {
	if set, chosen := d[user]; chosen {
		return set
	}
	return d[0]
}

// SetOverlay switches an overlay for one window or, if id is 0, for all that caller
// may see and all that open later. It returns once the screen shows the change.
func (e *Engine) SetOverlay(caller Peer, id ipc.WindowID, o ipc.Overlay, on bool) error {
	if id != 0 {
		s, err := e.find(caller, id)
		if err != nil {
			return err
		}
		return s.changeOverlays(func(set overlaySet) overlaySet { return set.with(o, on) })
	}
	var failure error
	for _, s := range e.setOverlayDefault(caller, o, on) {
		err := s.changeOverlays(func(set overlaySet) overlaySet { return set.with(o, on) })
		if !errors.Is(err, present.ErrClosed) {
			failure = errors.Join(failure, err)
		}
	}
	return failure
}

// setOverlayDefault returns the windows that opened too soon to get the new default.
func (e *Engine) setOverlayDefault(caller Peer, o ipc.Overlay, on bool) (open []*surface) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.overlays[caller.UID] = e.overlays.of(caller.UID)
	for user, set := range e.overlays {
		if caller.Sees(Peer{UID: user}) {
			e.overlays[user] = set.with(o, on)
		}
	}
	for _, s := range e.windows {
		if caller.Sees(s.client.peer) {
			open = append(open, s)
		}
	}
	return open
}

// inheritOverlays gives a new window its user's overlays. The caller holds the engine's lock.
func (s *surface) inheritOverlays() {
	if set := s.client.engine.overlays.of(s.client.peer.UID); set != 0 {
		s.window.Soon(func() error { return s.setOverlays(set) })
	}
}

func (s *surface) changeOverlays(change func(overlaySet) overlaySet) error {
	return s.window.Between(func() error { return s.setOverlays(change(overlaySet(s.overlays.Load()))) })
}

// setOverlays runs on the window's goroutine.
func (s *surface) setOverlays(set overlaySet) error {
	if overlaySet(s.overlays.Swap(uint32(set))) == set {
		return nil
	}
	if set == 0 {
		s.overlay = nil
		return s.window.SetOverlay(nil)
	}
	scale, err := locked(s, (*scene.Scene).Scale)
	if err != nil {
		return err
	}
	options := overlay.Options{Damage: set.has(ipc.OverlayDamage), FrameTime: set.has(ipc.OverlayFrameTime), Zoom: int(math.Ceil(2 * scale))}
	for _, r := range s.board.lastRecords() {
		options.Times = append(options.Times, r.stages.total())
	}
	if set.has(ipc.OverlayLayout) {
		options.Boxes = func(visit func(box, visible image.Rectangle)) {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.scene.Boxes(visit)
		}
	}
	s.overlay = overlay.New(options)
	return s.window.SetOverlay(s.overlay)
}

// OverlaidScreenshot returns a window's frame under its overlays.
func (e *Engine) OverlaidScreenshot(caller Peer, id ipc.WindowID) (*image.RGBA, error) {
	s, err := e.find(caller, id)
	if err != nil {
		return nil, err
	}
	return e.withoutStrangers(caller, s, s.window.SnapshotWithOverlay)
}
