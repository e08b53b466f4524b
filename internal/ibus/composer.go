package ibus

import (
	"image"
	"sync/atomic"
	"unicode"

	"github.com/godbus/dbus/v5"

	"github.com/compositord/compositord/internal/input"
)

// composer implements [engine.Composer].
type composer struct {
	method  *method
	say     func(input.Event)
	caret   atomic.Pointer[image.Rectangle]
	pressed atomic.Pointer[input.Keystroke] // the last key that went down
	// preedit is the unfinished text, shown or not. It belongs to the goroutine that reads the bus.
	preedit input.Compose
}

func (c *composer) MoveCaret(caret image.Rectangle) {
	c.caret.Store(&caret)
	c.method.work.Ring()
}

func (c *composer) Offer(stroke input.Keystroke, answer func(taken bool)) {
	m := c.method
	m.change(func() {
		if m.closed {
			answer(false)
			return
		}
		// Whichever window gets keys has the keyboard, in whatever order two have begun.
		m.wanted, m.offers = c, append(m.offers, offer{c, stroke, answer})
	})
}

func (c *composer) End() {
	m := c.method
	m.change(func() {
		if m.wanted == c {
			m.wanted = nil
		}
	})
}

// hear takes a signal of the input context. One that is malformed is ignored.
func (c *composer) hear(member string, body []any) {
	switch member {
	case "CommitText":
		if text, ok := textIn(body); ok && text != "" {
			c.say(input.Text{Text: text})
		}
	case "UpdatePreeditText":
		var cursor uint32
		var visible bool
		if text, ok := textIn(body); ok && dbus.Store(body[1:], &cursor, &visible) == nil {
			runes := []rune(text)
			c.preedit = input.Compose{Text: text, Caret: len(string(runes[:min(cursor, uint32(len(runes)))]))}
			c.show(visible)
		}
	case "ShowPreeditText":
		c.show(true)
	case "HidePreeditText":
		c.show(false)
	case "ForwardKeyEvent":
		var key input.Keystroke
		if dbus.Store(body, &key.Symbol, &key.Code, &key.State) == nil && key.State&releaseMask == 0 {
			c.say(c.interpret(key))
		}
	}
}

func (c *composer) show(visible bool) {
	if visible {
		c.say(c.preedit)
	} else {
		c.say(input.Compose{})
	}
}

// textIn returns the string of the IBusText that a signal starts with, which is
// a variant of the type's name, attachments, the string and its attributes.
func textIn(body []any) (text string, ok bool) {
	if len(body) == 0 {
		return "", false
	}
	variant, _ := body[0].(dbus.Variant)
	if fields, _ := variant.Value().([]any); len(fields) > 2 {
		text, ok = fields[2].(string)
	}
	return text, ok
}

// editingKeys names the keysyms that engines send to correct or leave what they have committed.
var editingKeys = map[uint32]string{
	0xff08: "backspace", 0xff09: "tab", 0xff0d: "enter", 0xff1b: "escape", 0xffff: "delete",
	0xff50: "home", 0xff51: "left", 0xff52: "up", 0xff53: "right", 0xff54: "down", 0xff57: "end",
}

// modifiers holds each one's bit in an X11 mask.
var modifiers = map[input.Mods]uint32{input.Shift: 1 << 0, input.Ctrl: 1 << 2, input.Alt: 1 << 3, input.Super: 1 << 6}

// interpret gives its meaning to a key that an engine hands back or makes up.
func (c *composer) interpret(key input.Keystroke) input.Keystroke {
	const unicodeKeysyms = 0x1000000
	if last := c.pressed.Load(); last != nil && (last.Symbol == key.Symbol || key.Code != 0 && last.Code == key.Code) {
		return *last
	}
	key.Key.Name = editingKeys[key.Symbol]
	for mod, mask := range modifiers {
		if key.State&mask != 0 {
			key.Key.Mods |= mod
		}
	}
	switch r := rune(key.Symbol &^ unicodeKeysyms); {
	case key.Symbol > unicode.MaxLatin1 && key.Symbol&unicodeKeysyms == 0 || !unicode.IsGraphic(r):
	case key.Key.Mods&^input.Shift == 0:
		key.Text = string(r)
	case r == ' ':
		key.Key.Name = "space"
	default:
		key.Key.Name = string(unicode.ToLower(r))
	}
	return key
}
