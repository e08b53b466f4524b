package input

import "image"

// Event is one of the types in this package.
type Event interface{ event() }

// Resize reports the window's size, and its device pixels per logical pixel.
type Resize struct {
	Size  image.Point
	Scale float64
}

// Move reports where the window's corner is on the screen, if the window system tells.
type Move struct{ To image.Point }

// Expose asks for the window's pixels again.
type Expose struct{}

// Visibility reports that the window was minimized or restored.
type Visibility struct{ Hidden bool }

// CloseRequest reports that the user wants the window closed.
type CloseRequest struct{}

// PointerMove reports where the pointer is. During a drag it may be outside.
type PointerMove struct{ At image.Point }

// PointerLeave reports that the pointer is no longer over the window.
type PointerLeave struct{}

// PointerButton reports a press or a release.
type PointerButton struct {
	At     image.Point
	Button Button
	Down   bool
	Mods   Mods
}

// Wheel reports notches of a wheel. Positive ones scroll right and down.
type Wheel struct {
	At   image.Point
	X, Y float64
	Mods Mods
}

// Key reports that a key went down, or repeats. Name is the lower-case
// character that it types with no modifier in the user's layout, or one of:
// enter escape tab space backspace delete insert left right up down home end
// pageup pagedown menu f1 to f24.
type Key struct {
	Name string
	Mods Mods
}

// Text reports what was typed, after dead keys and composition. It follows the
// [Key] that typed it.
type Text struct{ Text string }

// Keystroke reports that a key went down, repeats or came up, in the terms of an
// input method. If none takes it, it stands for its [Keystroke.Meaning].
type Keystroke struct {
	Symbol   uint32 // an X11 keysym
	Code     uint32 // as evdev numbers keys
	State    uint32 // an X11 mask of modifiers
	Released bool

	Key  Key // with no name if it is none
	Text string
}

// Meaning returns the [Key] and the [Text] that a keystroke gives, if any.
func (k Keystroke) Meaning() (events []Event) {
	if k.Key.Name != "" {
		events = append(events, k.Key)
	}
	if k.Text != "" {
		events = append(events, Text{Text: k.Text})
	}
	return events
}

// Compose reports an input method's unfinished text, which is empty once there is none.
type Compose struct {
	Text  string
	Caret int // a byte offset
}

// Paste brings the clipboard's text, some time after it was asked for.
type Paste struct{ Text string }

// Activation reports that the window gained or lost the keyboard.
type Activation struct{ Active bool }

// TabOut reports that Tab has gone past the last stop of a slot's guest.
type TabOut struct{ Backwards bool }

// Button is a pointer button.
type Button uint8

// The buttons.
const (
	Primary Button = iota
	Secondary
	Middle
)

// Mods is a set of modifier keys.
type Mods uint8

// The modifiers.
const (
	Shift Mods = 1 << iota
	Ctrl
	Alt
	Super
)

func (Resize) event()        {}
func (Move) event()          {}
func (Keystroke) event()     {}
func (Expose) event()        {}
func (Visibility) event()    {}
func (CloseRequest) event()  {}
func (PointerMove) event()   {}
func (PointerLeave) event()  {}
func (PointerButton) event() {}
func (Wheel) event()         {}
func (Key) event()           {}
func (Text) event()          {}
func (Compose) event()       {}
func (Paste) event()         {}
func (Activation) event()    {}
func (TabOut) event()        {}
