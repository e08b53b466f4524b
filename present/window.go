package present

import (
	"errors"
	"image"
	"sync"
	"time"

	"github.com/compositord/compositord/internal/alarm"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/quota"
	"github.com/compositord/compositord/present/display"
)

// Source is what a window shows. Only the window's goroutine calls it.
type Source interface {
	// Handle takes an event, and reports whether a frame is needed.
	Handle(event input.Event) (stale bool, err error)
	// Update brings the list up to date. The window reads the list until the next
	// call. again is when the source next changes by itself, or zero for never.
	Update() (list *display.List, again time.Time, err error)
	// Presented follows each Update, once its frame is shown. next is the
	// earliest time for another.
	Presented(next time.Time)
	// Fail reports why the window has stopped working. It must still be closed.
	Fail(err error)
}

// Config describes a new window.
type Config struct {
	Painter Painter
	Desktop Desktop // nil for an offscreen window
	Traits  Traits
	Size    image.Point
	Scale   float64
	Clock   alarm.Clock
	// Share, unless nil, is held for each frame, so that windows with the same one divide its time.
	Share sync.Locker
	// Stint, unless nil, is restarted for each frame. The window fails if it stops one.
	Stint *quota.Stint
	// Painted, unless nil, hears of each counted frame, on the window's goroutine.
	Painted func(plan *display.Plan, work Work, began time.Time)
}

// ErrClosed is the result of asking a closed window for something.
var ErrClosed = errors.New("the window has closed")

// Window paints and presents a [Source] on a goroutine of its own, which sleeps
// while nothing changes. It is safe for concurrent use.
type Window struct {
	source Source
	shell  Shell
	scale  float64
	box    mailbox
	done   chan struct{}
	meter  meter
	alarm  *alarm.Alarm

	share   sync.Locker
	painter Painter
	painted func(*display.Plan, Work, time.Time)

	// These belong to the window's goroutine.
	stint   *quota.Stint
	frame   frame
	clock   clock
	list    *display.List
	stale   bool
	again   time.Time
	hidden  bool
	exposed bool
}

// Open makes a window, which waits for [Window.Invalidate] or an event.
func Open(config Config, source Source) (*Window, error) {
	w := &Window{source: source, scale: config.Scale, box: mailbox{turns: make(chan struct{}, 1)}, done: make(chan struct{})}
	w.share, w.painter, w.painted = config.Share, config.Painter, config.Painted
	var err error
	if config.Desktop != nil {
		if w.shell, err = config.Desktop.Open(config.Traits, config.Size, w.Deliver); err != nil {
			return nil, err
		}
	}
	if w.frame.canvas, err = config.Painter.NewCanvas(w.shell); err != nil {
		w.closeShell()
		return nil, err
	}
	w.frame.size, w.stint, w.frame.plan.Progress = config.Size, config.Stint, config.Stint.Spend
	w.alarm = alarm.New(config.Clock, func() { w.standIn(func(*mail) {}) })
	go w.run()
	return w, nil
}

// Invalidate asks for a frame: at once if the window is idle, else when its clock allows.
func (w *Window) Invalidate() { w.box.post((*mail).invalidate) }

// InvalidateHere is [Window.Invalidate] for a caller that has nothing else to do
// and holds none of the source's locks. If the window is idle, the caller stands
// in for its goroutine, which saves waking a thread.
func (w *Window) InvalidateHere() { w.standIn((*mail).invalidate) }

// standIn posts, and serves the mail itself if nobody else is.
func (w *Window) standIn(change func(*mail)) {
	if w.box.claim(change) {
		w.takeTurn()
	}
}

// Deliver queues an event as if the window system had sent it.
func (w *Window) Deliver(event input.Event) { w.box.post(func(m *mail) { m.add(event) }) }

// Shell returns the window system's side of the window, or nil if it is offscreen.
func (w *Window) Shell() Shell { return w.shell }

// SetTraits changes what the window system knows of the window.
func (w *Window) SetTraits(traits Traits) {
	if w.shell != nil {
		w.shell.SetTraits(traits)
	}
}

// SetWithdrawn takes the window off the screen, or puts it back.
func (w *Window) SetWithdrawn(withdrawn bool) {
	if w.shell != nil {
		w.shell.SetWithdrawn(withdrawn)
	}
	w.Deliver(input.Visibility{Hidden: withdrawn})
}

// SetSize asks for a size. The source gets an [input.Resize] with the outcome.
func (w *Window) SetSize(size image.Point) {
	if w.shell != nil {
		w.shell.SetSize(size)
	} else {
		w.Deliver(input.Resize{Size: size, Scale: w.scale})
	}
}

// Between runs f on the window's goroutine between two frames, and waits for it.
func (w *Window) Between(f func() error) error {
	result := make(chan error, 1)
	w.box.post(func(m *mail) { m.calls = append(m.calls, func() { result <- f() }) })
	select {
	case err := <-result:
		return err
	case <-w.done:
		return ErrClosed
	}
}

// Soon is [Window.Between] without the wait. An error goes to [Source.Fail].
func (w *Window) Soon(f func() error) {
	w.box.post(func(m *mail) {
		m.calls = append(m.calls, func() {
			if err := f(); err != nil {
				w.source.Fail(err)
			}
		})
	})
}

// Expose presents the retained frame again, and waits until that is done.
func (w *Window) Expose() error { return w.Between(w.presentAgain) }

// Repaint is [Window.Expose] without the wait. Any number of calls before it is done make one.
func (w *Window) Repaint() { w.Deliver(input.Expose{}) }

// Snapshot copies the retained frame.
func (w *Window) Snapshot() (picture *image.RGBA, err error) {
	err = w.Between(func() error {
		picture, err = w.SnapshotWithin()
		return err
	})
	return picture, err
}

// SnapshotWithin is [Window.Snapshot] for the window's own goroutine, as in [Source.Presented].
func (w *Window) SnapshotWithin() (*image.RGBA, error) {
	if w.list == nil {
		return nil, errors.New("the window has no frame yet")
	}
	// A hidden window paints only when somebody looks.
	if err := w.paint(); err != nil {
		return nil, err
	}
	return w.frame.canvas.Snapshot()
}

// Close removes the window. The source is not called once it has returned.
func (w *Window) Close() {
	w.box.post(func(m *mail) { m.closed = true })
	<-w.done
}

func (w *Window) closeShell() {
	if w.shell != nil {
		w.shell.Close()
	}
}
