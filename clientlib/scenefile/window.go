package scenefile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/suggest"
	"github.com/compositord/compositord/ipc"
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

	applying sync.Mutex
	reader   *reader // of Apply

	// The rest belongs to the UI goroutine.
	announced ui.WindowID // by the last Ready event
	waiting   []*line     // not applied yet, because a refused line is being sought
	flying    []*line     // applied, but not known to be presented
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
	w.surface = app.Open(s.window, &s.top)
	w.surface.Configure(func(window *ui.Window) {
		window.OnCloseRequest = func() {
			report(Event{Kind: Closed})
			w.surface.Close()
		}
		window.OnState = func(state ui.WindowState) {
			if w.announced != 0 && w.announced != state.ID {
				w.surface.WhenPresented(w.announce)
			}
		}
	})
	w.surface.WhenPresented(w.announce)
	if err := w.surface.Presented(ctx); err != nil {
		w.surface.Close()
		return nil, s.explain(err)
	}
	s.source = nil
	return w, nil
}

func (w *Window) announce(err error) {
	if id := w.State().ID; err == nil && id != w.announced {
		w.announced = id
		w.scene.report(Event{Kind: Ready, Window: id})
	}
}

// explain gives a refusal of the first frame its place in the file.
func (s *Scene) explain(err error) error {
	refusal, ok := errors.AsType[*ui.RefusedError](err)
	if !ok {
		return err
	}
	if n := nodeOf(refusal.Key); n != nil {
		return s.source.errorf(n.offset, "%s", refusal.Reason)
	}
	return fmt.Errorf("%s: %s", s.source.name, refusal.Reason)
}

// Keep reports whether the scene asks to stay after its script has gone.
func (w *Window) Keep() bool { return w.scene.keep }

// State returns the window's id and size.
func (w *Window) State() ui.WindowState { return w.surface.State() }

// Close closes the window, with no event, and waits until it is gone or ctx ends.
func (w *Window) Close(ctx context.Context) {
	w.surface.Close()
	// Both fail, now that the window is closed. They only wait: for the UI goroutine,
	// and then for the daemon, which answers in order.
	_ = w.surface.Presented(ctx)
	_, _ = w.app.Query(ctx, ipc.TopicFrames, w.State().ID)
}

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
	err := w.scene.newReader(w.scene.pictures).scan(input, func(batch []*line) error { return w.submit(ctx, batch) })
	if err == nil {
		err = w.room.Acquire(ctx, maxPendingBytes)
	}
	if err == nil {
		w.room.Release(maxPendingBytes)
	}
	return err
}

// Apply applies updates, which are JSON Lines or else one value on any number of
// lines, and does not wait for a frame. It returns the first mistake. Like Feed, it
// gives a [Failed] event for each, and for a line that the daemon then refuses.
func (w *Window) Apply(ctx context.Context, updates string) (mistake error) {
	w.applying.Lock()
	defer w.applying.Unlock()
	if w.reader == nil {
		w.reader = w.scene.newReader(map[string]knownPicture{})
	}
	lines := w.reader.split(updates)
	applied := make(chan error, len(lines))
	for _, l := range lines {
		l.applied = applied
	}
	if err := w.submit(ctx, lines); err != nil {
		return err
	}
	for range lines {
		select {
		case err := <-applied:
			mistake = cmp.Or(mistake, err)
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return mistake
}

// Reload reads the file of a scene from [ReadFile] again, and applies it as an
// ordinary update. The outcome is a [Reloaded] or a [Failed] event.
func (w *Window) Reload(ctx context.Context) error {
	l := &line{document: document{name: w.scene.options.Name}, number: 1}
	input, err := os.Open(l.name)
	if l.invalid = err; err == nil {
		defer input.Close()
		r := w.scene.newReader(map[string]knownPicture{})
		if l.file, l.invalid = r.file(input); l.invalid == nil {
			l.document = l.file.document
		}
	}
	return w.submit(ctx, []*line{l})
}

// submit hands lines to the UI goroutine, once there is room for them.
func (w *Window) submit(ctx context.Context, lines []*line) error {
	// A batch that outweighs all the room would wait for ever.
	if half := len(lines) / 2; weight(lines) > maxPendingBytes {
		if err := w.submit(ctx, lines[:half]); err != nil {
			return err
		}
		return w.submit(ctx, lines[half:])
	}
	if err := w.room.Acquire(ctx, weight(lines)); err != nil {
		return err
	}
	w.app.Update(func() {
		w.waiting = append(w.waiting, lines...)
		w.advance()
	})
	return nil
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
	w.configure(w.waiting[:count])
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

// configure follows lines that were applied or undone, in case any changed the window's keys.
func (w *Window) configure(lines []*line) {
	if slices.ContainsFunc(lines, func(l *line) bool { return l.edit.stage != nil }) {
		described := w.scene.window
		w.surface.Configure(func(window *ui.Window) {
			for _, key := range windowKeys {
				key.copy(window, &described)
			}
		})
	}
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
	w.configure(undone)
	w.rollbacks++
	if len(undone) > 1 {
		w.waiting, w.suspects = append(undone, w.waiting...), len(undone)
		return
	}
	undone[0].failure, w.suspects = errors.New(refusal.Reason), 0
	if n := nodeOf(refusal.Key); n != nil && n.id != "" {
		undone[0].failure = fmt.Errorf("node %s: %s", suggest.Quote(n.id), refusal.Reason)
	}
	w.settle(undone, true)
}

// settle reports the outcome of lines, unless the window has closed.
func (w *Window) settle(lines []*line, shown bool) {
	for _, l := range lines {
		if event, ok := l.outcome(); ok && shown {
			w.scene.report(event)
		}
	}
	w.room.Release(weight(lines))
}
