package clientlib

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/compositord/compositord/internal/suggest"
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

type shortcut struct {
	ipc.Chord
	err error
	run func()
}

func newShortcut(keys string, global bool, run func()) *shortcut {
	if run == nil {
		return nil
	}
	chord, err := parseChord(keys)
	if chord.Global = global; err != nil {
		err = fmt.Errorf("shortcut %q: %w", keys, err)
	}
	return &shortcut{chord, err, run}
}

var (
	// modifierNames is in the order of the bits of Mods.
	modifierNames = []string{"shift", "ctrl", "alt", "super"}
	keyNames      = strings.Fields(`enter escape tab space backspace delete insert left right up down home end pageup pagedown menu
		f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23 f24`)
)

func parseChord(keys string) (chord ipc.Chord, err error) {
	key := strings.TrimSpace(strings.ToLower(keys))
	for key != "+" {
		modifier, rest, found := strings.Cut(key, "+")
		if !found {
			break
		}
		bit := slices.Index(modifierNames, strings.TrimSpace(modifier))
		if bit < 0 {
			return ipc.Chord{}, suggest.Unknown("modifier", modifier, modifierNames)
		}
		chord.Mods, key = chord.Mods|1<<bit, strings.TrimSpace(rest)
	}
	if key == "" || slices.Contains(modifierNames, key) {
		return ipc.Chord{}, errors.New("it names no key")
	}
	if utf8.RuneCountInString(key) > 1 && !slices.Contains(keyNames, key) {
		return ipc.Chord{}, suggest.Unknown("key", key, keyNames)
	}
	chord.Key = key
	return chord, nil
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
