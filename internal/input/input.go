// Package input holds the events that a window system reports for a window.
// Positions are in device pixels from the window's top left corner.
package input

import "image"

// Event is one of the types in this package.
type Event interface{ event() }

// Resize reports the window's size, and its device pixels per logical pixel.
type Resize struct {
	Size  image.Point
	Scale float64
}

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
func (Expose) event()        {}
func (Visibility) event()    {}
func (CloseRequest) event()  {}
func (PointerMove) event()   {}
func (PointerLeave) event()  {}
func (PointerButton) event() {}
