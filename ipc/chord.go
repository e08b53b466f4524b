package ipc

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/compositord/compositord/internal/suggest"
)

var (
	// modifierNames is in the order of the bits of [Chord.Mods].
	modifierNames = []string{"shift", "ctrl", "alt", "super"}
	keyNames      = strings.Fields(`enter escape tab space backspace delete insert left right up down home end pageup pagedown menu
		f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23 f24`)
)

// ParseChord reads any of shift, ctrl, alt and super, then one key, joined by "+".
func ParseChord(keys string) (chord Chord, err error) {
	key := strings.TrimSpace(strings.ToLower(keys))
	for key != "+" {
		modifier, rest, found := strings.Cut(key, "+")
		if !found {
			break
		}
		bit := slices.Index(modifierNames, strings.TrimSpace(modifier))
		if bit < 0 {
			return Chord{}, suggest.Unknown("modifier", modifier, modifierNames)
		}
		chord.Mods, key = chord.Mods|1<<bit, strings.TrimSpace(rest)
	}
	if key == "" || slices.Contains(modifierNames, key) {
		return Chord{}, errors.New("it names no key")
	}
	if utf8.RuneCountInString(key) > 1 && !slices.Contains(keyNames, key) {
		return Chord{}, suggest.Unknown("key", key, keyNames)
	}
	chord.Key = key
	return chord, nil
}
