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

import "github.com/compositord/compositord/internal/input"

// press is a key that went down or up, or a notch of the wheel. The wheel's codes are
// below those of any key.
type press struct {
	code     uint8
	state    uint16 // the modifiers and the group, which is one of up to four layouts
	released bool
}

const (
	groupShift = 13
	maxGroups  = 4
)

// packPresses makes GLFW report each [press] as the scancode of a key, and so in
// order with other events. Left alone it would give a key no group and no AltGr,
// and the wheel no modifiers. It travels as a release, whose code GLFW passes on
// without using it as an index.
func (d xlibDisplay) packPresses() { C.pack_presses(d.c) }

// unpackPress returns false for a key that GLFW made up.
func unpackPress(scancode int) (press, bool) {
	return press{uint8(scancode), uint16(scancode >> 8), scancode&C.released != 0}, scancode&C.packed != 0
}

var modifierMasks = map[uint16]input.Mods{
	C.ShiftMask:   input.Shift,
	C.ControlMask: input.Ctrl,
	C.Mod1Mask:    input.Alt,
	C.Mod4Mask:    input.Super,
}

func (p press) mods() input.Mods { return mods(modifierMasks, p.state) }

func (p press) group() uint16 { return p.state >> groupShift % maxGroups }

// bare returns a press of a key in a group, with no modifier.
func bare(code uint8, group uint16) press { return press{code: code, state: group << groupShift} }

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
