//go:build cgo

package window

import (
	"unicode"

	"github.com/compositord/compositord/internal/input"
)

// qwertyRows holds the characters of the main rows, by the code of each one's first key.
var qwertyRows = map[uint8]string{10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'`", 51: `\zxcvbnm,./`}

// letterKey is QWERTY's F, where a layout has a letter of its own script.
const letterKey = 41

// keymap is the user's layouts.
type keymap interface {
	// symbol returns what p means.
	symbol(p press) keysym
}

// keyboard turns presses into [input.Keystroke].
type keyboard struct {
	layout   keymap
	composer composer
}

func (k *keyboard) press(p press, deliver func(input.Event)) {
	symbol := k.layout.symbol(p)
	stroke := input.Keystroke{Symbol: uint32(symbol), Code: uint32(p.code - evdevOffset), State: uint32(p.state & modifierBits), Released: p.released}
	if !p.released {
		stroke.Key, stroke.Text = k.mean(p, symbol)
	}
	deliver(stroke)
}

// mean returns what a key does with no input method.
func (k *keyboard) mean(p press, symbol keysym) (key input.Key, text string) {
	held := p.mods()
	chord := held&^input.Shift != 0
	key = input.Key{Name: k.name(p, symbol, chord), Mods: held}
	if !chord {
		var swallowed bool
		if text, swallowed = k.composer.feed(symbol); swallowed {
			return input.Key{}, ""
		}
	} else if key.Name != "" {
		k.composer.reset()
	}
	return key, text
}

// name returns the name of the key that gave symbol, if it has one.
func (k *keyboard) name(p press, symbol keysym, chord bool) string {
	if symbol.onKeypad() {
		return symbol.name() // NumLock counts
	}
	if chord && !k.isLatin(p.group()) {
		if name, ok := k.latinName(p.code); ok {
			return name
		}
	}
	return k.layout.symbol(bare(p.code, p.group())).name()
}

// latinName names a key of the main rows for shortcuts, which are written in Latin letters.
func (k *keyboard) latinName(code uint8) (name string, ok bool) {
	for first, row := range qwertyRows {
		if i := int(code) - int(first); i >= 0 && i < len(row) {
			for group := range uint16(maxGroups) {
				if k.isLatin(group) {
					return k.layout.symbol(bare(code, group)).name(), true
				}
			}
			return row[i : i+1], true
		}
	}
	return "", false
}

func (k *keyboard) isLatin(group uint16) bool {
	return unicode.Is(unicode.Latin, k.layout.symbol(bare(letterKey, group)).character())
}
