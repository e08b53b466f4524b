package atspi

import (
	"time"

	"github.com/compositord/compositord/internal/input"
)

// deviceEvent is a key as the registry passes it on. The registry takes this
// older form, with narrow codes, as well as the one in its introspection.
type deviceEvent struct {
	Released        uint32
	Symbol          int32
	Code, Modifiers int16
	Milliseconds    int32
	Text            string
	IsText          bool
}

// Offer implements [engine.Observer]. A reader needs keys for its commands, and to
// know whether a caret has moved by a character, a word or a line.
func (b *bridge) Offer(stroke input.Keystroke, answer func(taken bool)) {
	const evdevOffset = 8
	event := deviceEvent{
		Symbol: int32(stroke.Symbol), Code: int16(stroke.Code + evdevOffset), Modifiers: int16(stroke.State),
		Milliseconds: int32(time.Now().UnixMilli() & (1<<31 - 1)), Text: valid(stroke.Text), IsText: stroke.Text != "",
	}
	if stroke.Released {
		event.Released = 1
	}
	go func() {
		var taken bool
		controller := b.bus.Object(registryName, "/org/a11y/atspi/registry/deviceeventcontroller")
		answer(controller.Call(prefix+"DeviceEventController.NotifyListenersSync", 0, event).Store(&taken) == nil && taken)
	}()
}
