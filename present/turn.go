package present

import (
	"fmt"
	"image"
	"runtime/debug"
	"time"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/present/display"
)

func (w *Window) run() {
	for range w.box.turns {
		w.takeTurn()
	}
}

// takeTurn serves the mail. A window that has closed or failed keeps the turn for ever.
func (w *Window) takeTurn() {
	if w.work(w.box.take()) {
		w.box.release()
		return
	}
	defer close(w.done)
	close(w.box.turns)
	w.alarm.Close()
	w.frame.canvas.Close()
	w.closeShell()
}

// work reports whether the window goes on.
func (w *Window) work(mail mail) bool {
	defer func() {
		if cause := recover(); cause != nil {
			w.source.Fail(fmt.Errorf("internal error: %v\n%s", cause, debug.Stack()))
		}
	}()
	if mail.closed {
		return false
	}
	if err := w.serve(mail); err != nil {
		w.source.Fail(err)
		return false
	}
	at, wanted := w.nextFrame()
	if !wanted {
		at = time.Time{}
	}
	w.alarm.Set(at)
	return true
}

// wake asks for a turn.
func (w *Window) wake() { w.box.post(func(*mail) {}) }

func (w *Window) serve(mail mail) error {
	w.stint.Restart()
	w.stale = w.stale || mail.stale
	for _, event := range mail.events {
		if err := w.handle(event); err != nil {
			return err
		}
	}
	now := time.Now()
	if at, ok := w.nextFrame(); ok && !now.Before(at) {
		if err := w.update(now); err != nil {
			return err
		}
	}
	if err := w.showOverlay(); err != nil {
		return err
	}
	if w.exposed {
		w.exposed = false
		if err := w.presentAgain(); err != nil {
			return err
		}
	}
	for _, call := range mail.calls {
		if call(); w.stint.Err() != nil {
			break // it has left half a frame
		}
	}
	return w.stint.Err()
}

func (w *Window) handle(event input.Event) error {
	switch event := event.(type) {
	case input.Expose:
		w.exposed = true
		return nil
	case input.Resize:
		w.frame.size = event.Size
	case input.Visibility:
		w.hidden = event.Hidden
		if !event.Hidden {
			w.stale, w.clock = true, clock{}
		}
	}
	stale, err := w.source.Handle(event)
	w.stale = w.stale || stale
	return err
}

// nextFrame returns when a frame is wanted and allowed, and false at rest.
func (w *Window) nextFrame() (time.Time, bool) {
	animating := !w.again.IsZero() && !w.hidden
	if animating && !w.stale && w.again.After(w.clock.due) {
		return w.again, true
	}
	return w.clock.due, w.stale || animating
}

func (w *Window) update(now time.Time) (err error) {
	if w.share != nil {
		w.share.Lock()
		defer w.share.Unlock()
	}
	w.stale = false
	w.clock.advance(now, w.hidden)
	if w.list, w.again, err = w.source.Update(); err != nil {
		return err
	}
	w.frame.fit(w.list)
	if w.hidden {
		w.list.DropMoves()
	} else if err := w.paint(); err != nil {
		return err
	}
	w.source.Presented(w.clock.due)
	return nil
}

func (w *Window) paint() error {
	if !w.list.Changed() {
		return nil
	}
	began := time.Now()
	work, err := w.frame.paint(w.list)
	if err != nil {
		return err
	}
	if watcher, ok := w.shell.(Watcher); ok {
		watcher.Painted()
	}
	if w.painted != nil {
		w.painted(&w.frame.plan, work, began)
	}
	if w.meter.painted(&w.frame.plan, work) == display.Area(image.Rectangle{Max: w.frame.size}) {
		w.exposed = false
	}
	return nil
}

func (w *Window) presentAgain() error {
	if !w.frame.current() {
		return nil // a frame of the right size is on its way
	}
	w.meter.reused()
	return w.frame.canvas.Present()
}
