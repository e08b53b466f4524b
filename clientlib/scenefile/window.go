package scenefile

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/sync/semaphore"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/suggest"
)

// Event is something that a scene tells its script. As JSON, it is one line.
type Event struct {
	Kind    EventKind       `json:"event"`
	Window  ui.WindowID     `json:"window,omitempty"`
	ID      string          `json:"id,omitempty"`
	Sync    json.RawMessage `json:"sync,omitempty"`
	Line    int             `json:"line,omitempty"`
	Message string          `json:"message,omitempty"`
}

// EventKind says what happened, and so which fields of an [Event] are set.
type EventKind string

// The kinds of event.
const (
	Ready  EventKind = "ready"  // the first frame of Window is presented
	Click  EventKind = "click"  // on the node ID, or a descendant without an id
	Synced EventKind = "synced" // the updates before the line with Sync are presented
	Failed EventKind = "error"  // Line changed nothing, for the reason in Message
	Closed EventKind = "close"  // the user has closed the window
)

// IgnoreRefusals is the [ui.Options.OnError] of an app that shows scenes. They
// deal with a refused commit themselves, and the app must go on.
func IgnoreRefusals(err error) error {
	if _, refused := errors.AsType[*ui.RefusedError](err); refused {
		return nil
	}
	return err
}

// Window is a scene on screen.
type Window struct {
	app     *ui.App
	surface *ui.Surface
	scene   *Scene
	room    *semaphore.Weighted // for lines whose outcome is not yet reported

	// The rest belongs to the UI goroutine.
	waiting []*line // not applied yet, because a refused line is being sought
	flying  []*line // applied, but not known to be presented
	// suspects counts the next lines, among which is one that the daemon refuses.
	suspects int
	// rollbacks tells an answer about lines that have since been undone.
	rollbacks int
}

// Open shows the scene and waits for its first frame. The app must be running,
// with [IgnoreRefusals]. Events go to report, on the UI goroutine.
func (s *Scene) Open(ctx context.Context, app *ui.App, report func(Event)) (*Window, error) {
	w := &Window{app: app, scene: s, room: semaphore.NewWeighted(maxPendingBytes)}
	s.report = report
	w.surface = app.Open(s.window, s.root)
	w.surface.Configure(func(window *ui.Window) {
		window.OnCloseRequest = func() {
			report(Event{Kind: Closed})
			w.surface.Close()
		}
	})
	w.surface.WhenPresented(func(err error) {
		if err == nil {
			report(Event{Kind: Ready, Window: w.State().ID})
		}
	})
	if err := w.surface.Presented(ctx); err != nil {
		w.surface.Close()
		return nil, s.explain(err)
	}
	s.source = nil
	return w, nil
}

// explain gives a refusal of the first frame its place in the file.
func (s *Scene) explain(err error) error {
	refusal, ok := errors.AsType[*ui.RefusedError](err)
	if !ok {
		return err
	}
	switch key := refusal.Key.(type) {
	case string:
		return s.source.errorf(s.ids[key].offset, "%s", refusal.Reason)
	case int:
		return s.source.errorf(key, "%s", refusal.Reason)
	}
	return fmt.Errorf("%s: %s", s.source.name, refusal.Reason)
}

// State returns the window's id and size.
func (w *Window) State() ui.WindowState { return w.surface.State() }

// A line weighs its text and about what is parsed from a short one. There is room
// for the updates of several frames at a million a second; then Feed stops reading.
const (
	maxPendingBytes = 32 << 20
	lineOverhead    = 512
)

func weight(lines []*line) (bytes int64) {
	for _, l := range lines {
		bytes += int64(min(len(l.data)+lineOverhead, maxPendingBytes/4))
	}
	return bytes
}

// Feed applies each line of updates in input, and returns once the last is
// presented. A bad line changes nothing, and gives a [Failed] event. Feed is for
// one goroutine at a time, other than the UI goroutine. It cannot interrupt a
// read, and ctx must end when the app does.
func (w *Window) Feed(ctx context.Context, input io.Reader) error {
	err := w.scene.newReader().scan(input, func(batch []*line) error {
		if err := w.room.Acquire(ctx, weight(batch)); err != nil {
			return err
		}
		w.app.Update(func() {
			w.waiting = append(w.waiting, batch...)
			w.advance()
		})
		return nil
	})
	if err == nil {
		err = w.room.Acquire(ctx, maxPendingBytes)
	}
	if err == nil {
		w.room.Release(maxPendingBytes)
	}
	return err
}

// advance applies the lines that are waiting. Any number may share a commit, so
// when one is refused the culprit is found by halving, one commit at a time.
func (w *Window) advance() {
	count := len(w.waiting)
	if w.suspects > 0 {
		count = max(w.suspects/2, 1)
	}
	if count == 0 || w.suspects > 0 && len(w.flying) > 0 {
		return
	}
	for _, l := range w.waiting[:count] {
		l.apply(w.scene)
	}
	w.flying = append(w.flying, take(&w.waiting, count)...)
	rollbacks := w.rollbacks
	w.surface.WhenPresented(func(err error) {
		if rollbacks != w.rollbacks {
			return
		}
		if refusal, ok := errors.AsType[*ui.RefusedError](err); ok {
			w.rollBack(refusal)
		} else {
			w.suspects = max(w.suspects-count, 0)
			w.settle(take(&w.flying, count), err == nil)
		}
		w.advance()
	})
}

// take removes the first count lines of a queue.
func take(queue *[]*line, count int) []*line {
	taken := slices.Clone((*queue)[:count])
	clear((*queue)[:count])
	*queue = (*queue)[count:]
	return taken
}

// rollBack returns to the last state that is known to have been presented.
func (w *Window) rollBack(refusal *ui.RefusedError) {
	undone := take(&w.flying, len(w.flying))
	for _, l := range slices.Backward(undone) {
		l.undo()
	}
	w.rollbacks++
	if len(undone) > 1 {
		w.waiting, w.suspects = append(undone, w.waiting...), len(undone)
		return
	}
	undone[0].failure, w.suspects = errors.New(refusal.Reason), 0
	if id, ok := refusal.Key.(string); ok {
		undone[0].failure = fmt.Errorf("node %s: %s", suggest.Quote(id), refusal.Reason)
	}
	w.settle(undone, true)
}

// settle reports the outcome of lines, unless the window has closed.
func (w *Window) settle(lines []*line, open bool) {
	for _, l := range lines {
		switch {
		case !open:
		case l.failure != nil:
			w.scene.report(Event{Kind: Failed, Line: l.number, Message: l.failure.Error()})
		case l.sync != nil:
			w.scene.report(Event{Kind: Synced, Sync: l.sync})
		}
	}
	w.room.Release(weight(lines))
}
