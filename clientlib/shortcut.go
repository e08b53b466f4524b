package clientlib

import (
	"fmt"
	"slices"

	"github.com/compositord/compositord/ipc"
)

// Shortcut adds a handler for a key pressed while the focus is on or below e. The
// innermost element that has the key gets it, and a focused editor's own keys come
// before those of its ancestors.
//
// keys is any of ctrl, shift, alt and super, then one key, joined by "+":
// "ctrl+shift+s". The key is the character that it types with no modifier, or one of
// enter escape tab space backspace delete insert left right up down home end pageup
// pagedown menu f1 to f24. A bad one is reported to [Options.OnError] when e is shown.
func (e Element) Shortcut(keys string, handler func()) Element {
	return listen(e, ipc.Shortcut, newShortcut(keys, false, handler))
}

// WindowShortcut is [Element.Shortcut] wherever the focus is, while e is shown,
// enabled and not behind a modal.
func (e Element) WindowShortcut(keys string, handler func()) Element {
	return listen(e, ipc.Shortcut, newShortcut(keys, true, handler))
}

// OnArrows adds shortcuts for Left and Right, with the modifiers that prefix names, such as
// "" or "shift+". step gets 1 for the key that points along e's direction, and -1 for the other.
func (e Element) OnArrows(prefix string, step func(by int)) Element {
	if step == nil {
		return e
	}
	arrow := func(key string, by int) *shortcut {
		return parseShortcut(prefix+key, false, func(e Event) { step(by * int(e.Forward())) })
	}
	return listen(listen(e, ipc.Shortcut, arrow("left", -1)), ipc.Shortcut, arrow("right", 1))
}

type shortcut struct {
	ipc.Chord
	err error
	run func(Event)
}

func newShortcut(keys string, global bool, run func()) *shortcut {
	if run == nil {
		return nil
	}
	return parseShortcut(keys, global, func(Event) { run() })
}

func parseShortcut(keys string, global bool, run func(Event)) *shortcut {
	chord, err := ipc.ParseChord(keys)
	if chord.Global = global; err != nil {
		err = fmt.Errorf("shortcut %q: %w", keys, err)
	}
	return &shortcut{chord, err, run}
}

// chords appends the valid shortcuts, and returns an error among the others.
func (l *listener) chords(all []ipc.Chord) (_ []ipc.Chord, err error) {
	for ; l != nil; l = l.next {
		if s, ok := l.handler.(*shortcut); ok && s.err != nil {
			err = s.err
		} else if ok {
			all = append(all, s.Chord)
		}
	}
	return all, err
}

func (t *tree) sendShortcuts(n *node, now, before *listener) {
	both, _ := before.chords(t.scratch.chords)
	old := len(both)
	both, err := now.chords(both)
	if err != nil {
		t.fault(n, err)
	}
	if !slices.Equal(both[:old], both[old:]) {
		t.ops.SetShortcuts(n.id, both[old:])
	}
	t.scratch.chords = emptied(both)
}
