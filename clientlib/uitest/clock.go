package uitest

import (
	"testing/synctest"
	"time"
)

const (
	// frame is longer than the engine or an app ever waits for its next frame.
	frame = 25 * time.Millisecond
	// maxSettle outlasts an ordinary transition, and ends the wait for an app that is never still.
	maxSettle = 12 * frame
)

func inBubble() (in bool) {
	defer func() { in = recover() == nil }()
	synctest.Wait()
	return true
}

// park waits until all is still, and then holds the UI goroutine, so that the
// test may touch what belongs to it.
func (s *session) park() {
	synctest.Wait()
	resume := make(chan struct{})
	s.resume = resume
	s.app.Update(func() {
		s.parked.Store(&resume)
		<-resume
	})
	synctest.Wait()
}

func (s *session) unpark() {
	if s.resume != nil {
		close(s.resume)
		s.resume = nil
	}
}

// pass lets the app run while some time goes by, and reports whether it or the engine did any work.
func (s *session) pass(d time.Duration) (worked bool) {
	before := s.totals()
	if s.busy {
		time.Sleep(d)
		synctest.Wait()
	} else {
		s.unpark()
		time.Sleep(d)
		s.park()
	}
	return s.totals() != before
}

// flush shows what the test has changed since it last called the harness. If
// that is nothing, it takes no time.
func (s *session) flush() {
	if s.pass(0) {
		s.Settle()
	} else {
		s.checkViews()
	}
}

// checkViews looks for missed notifies, unless the UI goroutine is in the middle of something.
func (s *session) checkViews() {
	if parked := s.parked.Load(); s.config.unchecked || s.busy || parked == nil || *parked != s.resume {
		return
	}
	if err := s.app.CheckViews(); err != nil {
		_ = s.report(err)
	}
}

// Settle lets the app and its windows finish what they are doing: time goes by
// until a frame's worth brings no work, but no more than 300 ms. Every action ends with it.
func (s *session) Settle() {
	for waited := frame; s.pass(frame) && waited < maxSettle; {
		waited += frame
	}
	s.checkViews()
}

// Advance lets time go by, with every timer and frame that falls in it.
func (s *session) Advance(d time.Duration) {
	s.pass(d)
	s.checkViews()
}

// Busy holds the app up during act, as a slow handler would. The window goes on, and
// the app then gets all of the input at once, aimed at the frame that was showing.
func (s *session) Busy(act func()) {
	s.flush()
	func() {
		defer func(before bool) { s.busy = before }(s.busy)
		s.busy = true
		act()
	}()
	s.Settle()
}
