package engine

import (
	"time"

	"github.com/compositord/compositord/internal/input"
)

// patienceWithPaste is how long input waits for the clipboard. It is short, because an
// empty or stalled one never answers. A later answer is still pasted.
const patienceWithPaste = 250 * time.Millisecond

// pasting keeps input behind a paste, so that the text arrives before the Enter that follows it.
type pasting struct {
	awaited *time.Timer // nil unless input is held for it
	// hurried says that held input has waited in vain already, and does not again.
	hurried bool
}

func (t *typist) awaitPaste() {
	if t.pasting.awaited != nil || t.pasting.hurried {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(patienceWithPaste, func() {
		t.soon(func() (bool, error) {
			if t.pasting.awaited != timer {
				return false, nil
			}
			t.pasting = pasting{hurried: true}
			defer func() { t.pasting.hurried = false }()
			return t.release()
		})
	})
	t.pasting.awaited = timer
}

// paste inserts the clipboard's text, and goes on with what was held.
func (t *typist) paste(event input.Paste) (stale bool, err error) {
	if t.pasting.awaited != nil {
		t.pasting.awaited.Stop()
		t.pasting.awaited = nil
	}
	if stale, err = t.surface.handle(event); err != nil {
		return false, err
	}
	changed, err := t.release()
	return stale || changed, err
}
