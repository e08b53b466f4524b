package engine

import (
	"image"
	"time"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/scene"
)

// InputMethod composes text from keys, for the windows of one user.
type InputMethod interface {
	// User returns whose keys it may see.
	User() uint32
	// Begin starts to work for an editor. say is given each [input.Compose] and
	// [input.Text], and each [input.Keystroke] that is to act as if there were no
	// method. It does not block.
	Begin(say func(input.Event)) Composer
}

// Composer is an input method at work in one editor. No method blocks.
type Composer interface {
	// MoveCaret says where on the screen the candidates belong.
	MoveCaret(caret image.Rectangle)
	// Offer passes on a key. answer is called once, after all that the key makes
	// the method say, and also if the method dies.
	Offer(stroke input.Keystroke, answer func(taken bool))
	// End makes the method forget its unfinished text.
	End()
}

// SetInputMethod replaces the input method. It may be nil.
func (e *Engine) SetInputMethod(method InputMethod) {
	if method == nil {
		e.inputMethod.Store(nil)
	} else {
		e.inputMethod.Store(&method)
	}
	e.invalidateAll()
}

// These say how long a key waits for an answer. To pass a reader by costs an echo, but to pass
// an input method by types the wrong text, and it may have to load its dictionary first.
const (
	patienceWithReader = time.Second
	patienceWithMethod = 3 * time.Second
)

// typist passes a window's keys through the screen reader and the input method,
// one at a time. Input that comes meanwhile is held, since a key's meaning depends on
// all before it, while the window goes on painting. It belongs to the window's goroutine.
type typist struct {
	surface *surface
	active  bool

	turn *turn // nil while no method is at work
	// offered is the key that awaits its answer, and held what has come since.
	offered *offer
	held    []input.Event
	pasting pasting
	ahead   typeahead
	// These say that an answer is overdue. Until it comes, keys pass that one by.
	readerStalled, methodStalled bool
	// public marks, by code, the keys that went down outside a secret field. No other's
	// release is offered: a password's last key often comes up after Tab or Enter.
	public [256]bool
}

// turn is the time for which one method works in one editor. What the method says afterwards is dropped.
type turn struct {
	Composer
	method *InputMethod
	entry  scene.Entry
}

// offer is a key on its way through the screen reader, or through a turn of the input method.
type offer struct {
	turn     *turn
	stalled  *bool
	declined func() (stale bool, err error)
	// heard says that the method has made something of the key.
	heard bool
}

// handle takes an event from the window.
func (t *typist) handle(event input.Event) (stale bool, err error) {
	if t.mustWait(event) {
		t.held = append(t.held, event)
		return false, nil
	}
	return t.take(event)
}

// mustWait reports whether an event has to keep its place behind something that is awaited.
func (t *typist) mustWait(event input.Event) bool {
	switch event := event.(type) {
	case input.Keystroke:
		if !t.waits() && !event.Released {
			t.awaitApp(event.Key)
		}
	case input.Key:
		if !t.waits() {
			t.awaitApp(event)
		}
	case input.Text, input.Activation, input.PointerButton, input.PointerMove, input.PointerLeave, input.Wheel, input.CloseRequest:
	default:
		return false
	}
	return t.waits()
}

// take handles an event whose turn has come.
func (t *typist) take(event input.Event) (stale bool, err error) {
	switch event := event.(type) {
	case input.Keystroke:
		t.active = true // with no window manager, keys come unannounced
		if event.Released {
			t.ahead.last = input.Key{}
		}
		if t.isPublic(event) {
			return t.showReader(event)
		}
		stale = t.follow()
	case input.CloseRequest:
		stale = t.interrupt()
	case input.Activation:
		t.active = event.Active
		stale = t.follow()
	case input.Paste:
		return t.paste(event)
	case input.PointerButton:
		t.ahead.last = input.Key{}
		if event.Down && t.turn != nil && t.turn.entry.Composing {
			stale = t.interrupt()
		}
	}
	changed, err := t.surface.handle(event)
	return stale || changed, err
}

// isPublic reports whether a key may leave the daemon.
func (t *typist) isPublic(stroke input.Keystroke) bool {
	t.surface.mu.Lock()
	defer t.surface.mu.Unlock()
	down := &t.public[uint8(stroke.Code)]
	public := !t.surface.scene.KeysArePrivate() && (*down || !stroke.Released)
	*down = public && !stroke.Released
	return public
}

// follow keeps the turn with the focus and the caret, and reports whether a frame is needed.
func (t *typist) follow() (stale bool) {
	s := t.surface
	method := s.client.engine.inputMethod.Load()
	if method == nil && t.turn == nil {
		return false
	}
	var entry scene.Entry
	if method != nil && t.active && !t.methodStalled && (*method).User() == s.client.peer.UID {
		s.mu.Lock()
		entry = s.scene.Entry()
		s.mu.Unlock()
	}
	// The app too can end a composition, by moving the caret.
	if was := t.turn; was != nil && (was.method != method || was.entry.ID != entry.ID || was.entry.Composing && !entry.Composing) {
		stale = t.interrupt()
	}
	if entry == (scene.Entry{}) {
		return stale
	}
	if t.turn == nil {
		t.begin(method)
	}
	if entry.Caret != t.turn.entry.Caret && !entry.Caret.Empty() {
		t.turn.MoveCaret(entry.Caret)
	}
	t.turn.entry = entry
	return stale
}

func (t *typist) begin(method *InputMethod) {
	mine := &turn{method: method}
	t.turn = mine
	mine.Composer = (*method).Begin(func(said input.Event) {
		t.soon(func() (bool, error) {
			stale := t.follow()
			_, isKey := said.(input.Keystroke)
			if o := t.offered; o != nil && o.turn == mine && (t.turn == mine || isKey) {
				o.heard = t.turn == mine // a key that is handed back too late is still to be typed
			}
			if t.turn != mine {
				return stale, nil
			}
			if !isKey {
				mine.entry.Composing = false // if it ends now, the method knows
			}
			changed, err := t.surface.handle(said)
			return t.follow() || changed || stale, err
		})
	})
}

// interrupt ends the turn. Unfinished text stays as it stands, so that no typing is lost.
func (t *typist) interrupt() (stale bool) {
	if t.turn == nil {
		return false
	}
	t.turn.End()
	t.turn = nil
	t.surface.mu.Lock()
	defer t.surface.mu.Unlock()
	return t.surface.scene.Confirm(time.Now())
}

// showReader offers a key to assistive technology, which echoes it and has commands of its own.
func (t *typist) showReader(stroke input.Keystroke) (stale bool, err error) {
	observer := t.surface.keyObserver()
	if observer == nil || t.readerStalled {
		return t.compose(stroke)
	}
	observer.Offer(stroke, t.await(patienceWithReader, &offer{stalled: &t.readerStalled, declined: func() (bool, error) { return t.compose(stroke) }}))
	return false, nil
}

// compose offers a key to the input method.
func (t *typist) compose(stroke input.Keystroke) (stale bool, err error) {
	plainly := func() (bool, error) { return t.surface.handle(stroke) }
	if stale = t.follow(); t.turn == nil {
		changed, err := plainly()
		return stale || changed, err
	}
	t.turn.Offer(stroke, t.await(patienceWithMethod, &offer{turn: t.turn, stalled: &t.methodStalled, declined: plainly}))
	return stale, nil
}

// await holds input until the function that it returns is called, or is overdue.
func (t *typist) await(patience time.Duration, o *offer) (answer func(taken bool)) {
	t.offered = o
	timer := time.AfterFunc(patience, func() {
		t.soon(func() (bool, error) {
			if t.offered != o {
				return false, nil
			}
			*o.stalled = true
			return t.resume(o.heard)
		})
	})
	return func(taken bool) {
		timer.Stop()
		t.soon(func() (bool, error) {
			if t.offered == o {
				return t.resume(taken)
			}
			*o.stalled = false
			return t.follow(), nil
		})
	}
}

// resume settles the offered key, and goes on with what was held.
func (t *typist) resume(taken bool) (stale bool, err error) {
	o := t.offered
	t.offered, stale = nil, t.follow()
	var changed bool
	// If the turn ended first, what the method made of the key was dropped.
	if dropped := o.turn != nil && o.turn != t.turn && !o.heard; !taken || dropped {
		changed, err = o.declined()
	}
	if err != nil {
		return false, err
	}
	released, err := t.release()
	return stale || changed || released, err
}

func (t *typist) waits() bool {
	return t.offered != nil || t.pasting.awaited != nil || t.ahead.awaited != nil
}

// release handles held input, until something has to be waited for again.
func (t *typist) release() (stale bool, err error) {
	for len(t.held) > 0 && !t.mustWait(t.held[0]) {
		next := t.held[0]
		t.held = t.held[1:]
		changed, err := t.take(next)
		if stale = stale || changed; err != nil {
			return stale, err
		}
	}
	return stale, nil
}

// soon runs f on the window's goroutine, after any that came before it.
func (t *typist) soon(f func() (stale bool, err error)) {
	window := t.surface.window
	window.Soon(func() error {
		stale, err := f()
		if stale {
			window.Invalidate()
		}
		return err
	})
}

// close follows the end of the window's goroutine.
func (t *typist) close() {
	if t.turn != nil {
		t.turn.End()
	}
}
