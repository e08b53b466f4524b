package clientlib

import (
	"cmp"
	"fmt"
	"time"

	"github.com/compositord/compositord/ipc"
)

// idleFrame paces renders that the daemon does not, because they send it nothing.
const idleFrame = time.Second / 60

// usualHeight stands in for that of a window that has yet to be fitted.
const usualHeight = 1080

// commitOverhead is the most that a commit adds to its operations.
const commitOverhead = 32

// schedule is the part of a surface that all goroutines share, under App.mu. It
// lets each of them tell whether the UI goroutine has to wake, and when: a notify
// during a commit's flight wakes nothing, nor does an Ack that finds nothing to do.
type schedule struct {
	notified   []*mount
	drawn      []*Picture
	configured bool // the window's description may have changed
	working    bool // the tree has commands, edits or rows to send
	urgent     bool // the daemon waits for rows, so the pass does not wait for nextFrame

	unanswered bool      // a commit has been sent, and neither acknowledged nor refused
	nextFrame  time.Time // no pass starts sooner
	watched    bool      // the UI goroutine must hear of the answer at once
	unread     int       // messages from the daemon that wait for the UI goroutine
	listed     bool      // the surface is in App.scheduled

	bill bill // of the commit in flight, under the meter's lock
}

func (c *schedule) dirty() bool {
	return len(c.notified) > 0 || len(c.drawn) > 0 || c.configured || c.working
}

// reschedule applies change to the schedule, and has the UI goroutine wake when
// it next has something to do for s.
func (s *Surface) reschedule(change func(*schedule)) {
	a, c := s.app, &s.schedule
	a.mu.Lock()
	defer a.mu.Unlock()
	change(c)
	if c.unanswered || !c.watched && !c.dirty() {
		return
	}
	if !c.listed {
		c.listed = true
		a.scheduled = append(a.scheduled, s)
	}
	if c.watched || c.urgent {
		a.wakeNow()
	} else {
		a.wakeAt(c.nextFrame)
	}
}

func (s *Surface) notified(m *mount) {
	m.notifiedAt.Store(int64(s.app.meter.now()))
	s.reschedule(func(c *schedule) { c.notified = append(c.notified, m) })
}

func (s *Surface) drawn(p *Picture) {
	s.reschedule(func(c *schedule) { c.drawn = append(c.drawn, p) })
}

func (s *Surface) work(urgent bool) {
	s.reschedule(func(c *schedule) { c.working, c.urgent = true, c.urgent || urgent })
}

// Repaint has the daemon present the window again from what it holds. It renders no
// view and lays nothing out. Ordinary changes need no such call.
func (s *Surface) Repaint() {
	s.app.postTo(s.id, func(s *Surface) { s.link.send(ipc.Repaint{Surface: s.id}) })
}

func (s *Surface) touch() { s.reschedule(func(c *schedule) { c.configured = true }) }
func (s *Surface) watch() { s.reschedule(func(c *schedule) { c.watched = true }) }

// acknowledged runs on the goroutine that reads the connection.
func (s *Surface) acknowledged(ack ipc.Ack) {
	s.app.meter.presented(&s.schedule.bill)
	s.reschedule(func(c *schedule) { c.unanswered, c.nextFrame = false, time.Now().Add(ack.Wait) })
}

// relay hands a message from the daemon to the UI goroutine.
func (a *App) relay(id ipc.SurfaceID, act func(*Surface)) {
	if s := a.surface(id); s != nil {
		s.reschedule(func(c *schedule) { c.unread++ })
		a.post(task{relayed: true, run: func() {
			if !s.closed {
				act(s)
				s.reschedule(func(c *schedule) { c.unread-- })
			}
		}})
	}
}

func (s *Surface) refused(m ipc.Refused) {
	refusal := &RefusedError{Node: m.Node, Reason: m.Reason}
	if n := s.tree.nodes.get(m.Node); n != nil {
		refusal.Path = n.path()
		for ; n != nil && refusal.Key == nil; n = n.parent {
			refusal.Key = n.detail.get().key
		}
	}
	s.inFlight, s.refusal = false, refusal
	s.app.report(refusal)
	s.answerRiders(refusal)
	s.reschedule(func(c *schedule) { c.unanswered, c.nextFrame = false, frameAfter(c.nextFrame) })
}

// frameAfter returns the next tick of an idle clock that ticked at last.
func frameAfter(last time.Time) time.Time {
	now := time.Now()
	return now.Add(idleFrame - now.Sub(last)%idleFrame)
}

// advance does what is due for s: it takes in the answer to its last commit, and
// makes the next one if it is time.
func (s *Surface) advance() {
	a, c := s.app, &s.schedule
	a.mu.Lock()
	c.listed = false
	// What came before an Ack runs first: events need the handlers that it frees.
	blocked := c.unanswered || s.inFlight && c.unread > 0
	dirty, early := c.dirty(), !c.urgent && time.Until(c.nextFrame) > 0
	c.watched = c.watched && blocked
	a.mu.Unlock()
	if s.closed || a.ended() {
		return
	}
	if !blocked {
		s.land()
		if !dirty || !early {
			s.riding, s.waiting = s.waiting, nil
			if dirty {
				s.commit()
			}
			if !s.inFlight {
				s.answerRiders(s.refusal)
			}
		}
	}
	s.reschedule(func(*schedule) {})
}

// land ends the flight of a commit that has been acknowledged, if there is one.
func (s *Surface) land() {
	if s.inFlight {
		s.inFlight = false
		s.tree.markShown()
		s.answerRiders(nil)
	}
}

// peek returns the schedule as it is just now.
func (s *Surface) peek() schedule {
	s.app.mu.Lock()
	defer s.app.mu.Unlock()
	return s.schedule
}

func (s *Surface) answerRiders(err error) {
	riders := s.riding
	s.riding = nil
	for _, then := range riders {
		then(err)
	}
}

// commit renders what has been notified, and sends the differences.
func (s *Surface) commit() {
	a, c, t := s.app, &s.schedule, &s.tree
	replace, later := s.pass()
	for _, fault := range t.faults {
		a.report(fault)
	}
	if t.owesPixels {
		s.riding, s.waiting = nil, append(s.riding, s.waiting...)
	}
	ops := t.ops.Bytes()
	s.inFlight = len(ops) > 0
	if !s.inFlight {
		t.markShown()
	}
	a.mu.Lock()
	c.notified = append(c.notified, later...)
	c.unanswered = s.inFlight
	if s.inFlight {
		c.watched = len(s.riding) > 0 || t.awaitsAnswer()
	} else if t.renders > 0 {
		c.nextFrame = frameAfter(c.nextFrame)
	}
	a.mu.Unlock()
	if !s.inFlight {
		s.link.announce()
		return
	}
	s.serial++
	s.refusal = nil
	if size := uint64(len(ops)) + commitOverhead; size > uint64(s.link.limits.MessageBytes) {
		// Sending it would end the connection.
		reason := fmt.Sprintf("commit is %d bytes; the limit is %d (limits.message_bytes)", size, s.link.limits.MessageBytes)
		s.link.restored(s.id)
		s.refused(ipc.Refused{Reason: reason})
	} else {
		a.meter.committed(&t.bill, &c.bill)
		s.link.announce()
		s.link.send(ipc.Commit{Surface: s.id, Serial: s.serial, Replace: replace, Ops: ops})
	}
	t.ops.Reset()
}

// pass builds a commit's operations. It returns whether they replace the whole
// surface, and the views that have to wait for the next pass.
func (s *Surface) pass() (replace bool, later []*mount) {
	a, c, t := s.app, &s.schedule, &s.tree
	a.mu.Lock()
	configured, drawn := c.configured, c.drawn
	c.configured, c.working, c.urgent, c.drawn = false, false, false, nil
	a.mu.Unlock()

	t.begin()
	t.windowHeight = cmp.Or(max(s.State().Height, float64(s.window.Height)), usualHeight)
	first := t.root == nil
	if first {
		t.setRoot(s.root)
		s.root = nil
	}
	// A view may pass state to a child and notify it while rendering, and both belong
	// in one frame. Rounds end because a pass renders a view once.
	for before := ^t.renders; before != t.renders; {
		before = t.renders
		s.spent = exchange(&a.mu, &c.notified, s.spent)
		later = append(later, t.render(s.spent)...)
		if t.renders == before {
			// Every list's owner is up to date by now, so rows match its count.
			t.renderStranded()
			t.supplyRows()
			t.prepareCommands()
		}
	}
	s.spent = emptied(s.spent)
	t.finish(drawn)

	replace = s.lost || s.refusal != nil || configured && s.lostToken()
	if s.lost = false; replace {
		t.ops.Reset()
		t.replay()
	}
	if configured || replace {
		s.sendWindow(first || replace)
	}
	return replace, later
}
