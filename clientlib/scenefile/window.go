package scenefile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/sync/semaphore"

	ui "github.com/compositord/compositord/clientlib"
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
