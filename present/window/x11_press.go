//go:build cgo && !wayland

package window

/*
#include <X11/Xlibint.h>
#include <X11/XKBlib.h>

enum { packed = 1 << 24, released = 1 << 25 };

static Bool pack_press(Display *display, XEvent *event, xEvent *wire) {
	_XWireToEvent(display, event, wire);
	unsigned code = wire->u.u.detail;
	if (event->type != ButtonPress || (code >= 4 && code <= 7)) {
		// The structures for a key and for a button have the same layout.
		event->xkey.keycode = packed | (event->type == KeyRelease ? released : 0) | event->xkey.state << 8 | code;
		event->type = KeyRelease;
	}
	return True;
}

static void pack_presses(Display *display) {
	XESetWireToEvent(display, KeyPress, pack_press);
	XESetWireToEvent(display, KeyRelease, pack_press);
	XESetWireToEvent(display, ButtonPress, pack_press);
}
*/
import "C"

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/compositord/compositord/internal/input"
)

// notches gives the directions of the buttons that X11 has for a wheel.
var notches = map[uint8]image.Point{4: {Y: -1}, 5: {Y: 1}, 6: {X: -1}, 7: {X: 1}}

// packPresses makes GLFW report each [press] as the scancode of a key, and so in
// order with other events. Left alone it would give a key no group and no AltGr,
// and the wheel no modifiers. It travels as a release, whose code GLFW passes on
// without using it as an index.
func (d xlibDisplay) packPresses() { C.pack_presses(d.c) }

// unpackPress returns false for a key that GLFW made up.
func unpackPress(scancode int) (press, bool) {
	return press{uint8(scancode), uint16(scancode >> 8), scancode&C.released != 0}, scancode&C.packed != 0
}

// watchPresses delivers keys and the wheel. See [xlibDisplay.packPresses].
func (s *shell) watchPresses() {
	s.window.SetKeyCallback(func(_ *glfw.Window, _ glfw.Key, scancode int, _ glfw.Action, _ glfw.ModifierKey) {
		p, ok := unpackPress(scancode)
		if !ok {
			return
		}
		if turn, ok := notches[p.code]; ok {
			s.deliver(input.Wheel{At: s.pointer, X: float64(turn.X), Y: float64(turn.Y), Mods: p.mods()})
		} else {
			s.desktop.keyboard.press(p, s.deliver)
		}
	})
}

// symbol returns what p means in the keyboard's map, which Xlib keeps current.
func (d xlibDisplay) symbol(p press) keysym {
	var consumed C.uint
	var found C.KeySym
	C.XkbLookupKeySym(d.c, C.KeyCode(p.code), C.uint(p.state), &consumed, &found)
	if C.uint(p.state)&^consumed&C.LockMask != 0 {
		return keysym(found).upper()
	}
	return keysym(found)
}
