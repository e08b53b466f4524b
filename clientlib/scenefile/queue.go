package scenefile

import (
	"context"
	"errors"
	"fmt"
	"slices"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/suggest"
)

// A line weighs its text and about what is parsed from a short one. There is room
// for the updates of several frames at a million a second; then Feed stops reading.
const (
	maxPendingBytes = 32 << 20
	lineOverhead    = 512
)

func pendingBytes(lines []*line) (bytes int64) {
	for _, l := range lines {
		bytes += int64(min(len(l.data)+lineOverhead, maxPendingBytes/4))
	}
	return bytes
}

// submit hands lines to the UI goroutine, once there is room for them.
func (w *Window) submit(ctx context.Context, lines []*line) error {
	// A batch that outweighs all the room would wait for ever.
	if half := len(lines) / 2; pendingBytes(lines) > maxPendingBytes {
		if err := w.submit(ctx, lines[:half]); err != nil {
			return err
		}
		return w.submit(ctx, lines[half:])
	}
	if err := w.room.Acquire(ctx, pendingBytes(lines)); err != nil {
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
	w.room.Release(pendingBytes(lines))
}
