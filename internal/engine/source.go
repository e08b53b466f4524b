package engine

import (
	"errors"
	"fmt"
	"time"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
)

// Handle implements [present.Source].
func (s *surface) Handle(event input.Event) (bool, error) { return s.typist.handle(event) }

// handle takes an event that the input method is done with.
func (s *surface) handle(event input.Event) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch event.(type) {
	case input.CloseRequest:
		s.Send(ipc.CloseRequested{Surface: s.id})
		s.closeMark = s.client.pulse.mark()
		s.window.Invalidate()
	case input.Paste:
		if to := s.pasteFor.Swap(nil); to != nil && to != s {
			to.window.Deliver(event)
			return false, nil
		}
	}
	s.scene.SetUnresponsive(s.client.pulse.hung.Load())
	stale, err := s.scene.Handle(event, time.Now())
	s.chronicle.handled(event, stale)
	return stale, err
}

// Update implements [present.Source].
func (s *surface) Update() (*display.List, time.Time, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.scene.SetSettings(s.client.engine.Settings())
	hung := s.client.pulse.hung.Load()
	s.scene.SetUnresponsive(hung)
	// It returns if the app comes round and keeps it, perhaps to ask about unsaved work.
	if withdrawn := hung && s.client.pulse.owes(s.closeMark); withdrawn != s.withdrawn {
		s.withdrawn = withdrawn
		s.window.SetWithdrawn(withdrawn)
	}
	s.scene.SetStint(s.drawing)
	defer s.scene.SetStint(nil)
	began := time.Now()
	frame, err := s.scene.Update(began)
	s.updated, s.animating = s.inFlight != 0, frame.Animating
	s.noteUpdate(&frame, began)
	s.updates.Add(1)
	s.showObserver()
	s.publish()
	if options := &s.client.engine.options; options.Audit != nil && err == nil {
		s.audited = s.scene.Cold(options.Atlas)
	}
	return frame.List, frame.Again, err
}

// Presented implements [present.Source].
func (s *surface) Presented(next time.Time) {
	s.audit()
	if s.typist.follow() {
		s.window.Invalidate()
	}
	if !s.updated {
		return
	}
	// No commit can begin while one is in flight, so the lock is free.
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	s.board.addLatency(now.Sub(s.received))
	s.client.out.send(ipc.Ack{Surface: s.id, Serial: s.inFlight, Wait: max(next.Sub(now), 0)})
	s.inFlight, s.updated = 0, false
}

// Fail implements [present.Source].
func (s *surface) Fail(err error) {
	if errors.Is(err, present.ErrClosed) {
		return // in mid-frame, by the client's wish
	}
	if halts := s.client.engine.options.Halts; halts == nil || !halts(err) {
		s.client.end(fmt.Errorf("window %d: %w", s.windowID, err))
	}
}
