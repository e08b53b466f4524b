//go:build cgo && wayland

package window

/*
#include <wayland-client.h>
#include <xkbcommon/xkbcommon.h>
*/
import "C"

import (
	"bytes"
	"math"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
	"golang.org/x/sys/unix"

	"github.com/compositord/compositord/internal/input"
)

// seat hears the same input as GLFW, for what GLFW does not pass on.
type seat struct {
	c        *C.struct_wl_seat
	keyboard *C.struct_wl_keyboard // nil while there is none
	pointer  *C.struct_wl_pointer  // likewise
	shells   map[proxy]*shell      // by surface

	layout xkbKeymap
	state  uint16 // as in a press
	serial uint32 // of the last input, which entitles us to the clipboard
}

func bindSeat(globals registry) *seat {
	s := &seat{c: (*C.struct_wl_seat)(globals.bind(&C.wl_seat_interface)), shells: map[proxy]*shell{}}
	listen(proxy(s.c), func(e event) {
		if e.name == "capabilities" {
			s.equip(e.number(0)&C.WL_SEAT_CAPABILITY_KEYBOARD != 0, e.number(0)&C.WL_SEAT_CAPABILITY_POINTER != 0)
		}
	})
	return s
}

func (s *seat) equip(hasKeyboard, hasPointer bool) {
	if hasKeyboard && s.keyboard == nil {
		s.keyboard = C.wl_seat_get_keyboard(s.c)
		listen(proxy(s.keyboard), s.hearKeyboard)
	} else if !hasKeyboard && s.keyboard != nil {
		forget(proxy(s.keyboard))
		C.wl_keyboard_destroy(s.keyboard)
		s.keyboard = nil
	}
	if hasPointer && s.pointer == nil {
		s.pointer = C.wl_seat_get_pointer(s.c)
		listen(proxy(s.pointer), s.hearPointer)
	} else if !hasPointer && s.pointer != nil {
		forget(proxy(s.pointer))
		C.wl_pointer_destroy(s.pointer)
		s.pointer = nil
	}
}

func (s *seat) hearKeyboard(e event) {
	switch e.name {
	case "keymap":
		s.layout.load(e.descriptor(1), int(e.number(2)))
	case "enter", "key":
		s.serial = e.number(0)
	case "modifiers":
		depressed, latched, locked, group := e.number(1), e.number(2), e.number(3), e.number(4)
		s.state = uint16((depressed|latched|locked)&modifierBits | group%maxGroups<<groupShift)
	}
}

func (s *seat) hearPointer(e event) {
	switch e.name {
	case "enter": // GLFW would know the place only after a motion
		if shell := s.shells[e.object(1)]; shell != nil {
			shell.movePointer(shell.pixelAt(e.fixed(2), e.fixed(3)))
		}
	case "button":
		s.serial = e.number(0)
	}
}

// watchPresses delivers keys, which GLFW repeats, and the wheel.
func (s *shell) watchPresses() {
	seat := s.desktop.system.seat
	s.window.SetKeyCallback(func(_ *glfw.Window, _ glfw.Key, scancode int, action glfw.Action, _ glfw.ModifierKey) {
		if code := scancode + evdevOffset; scancode > 0 && code <= math.MaxUint8 {
			s.desktop.keyboard.press(press{uint8(code), seat.state, action == glfw.Release}, s.deliver)
		}
	})
	s.window.SetScrollCallback(func(_ *glfw.Window, x, y float64) {
		s.deliver(input.Wheel{At: s.pointer, X: -x, Y: -y, Mods: press{state: seat.state}.mods()})
	})
}

// xkbKeymap is the compositor's [keymap].
type xkbKeymap struct{ state *C.struct_xkb_state } // nil until it has come

// load reads a keymap from a descriptor, and closes that. A bad one changes nothing.
func (k *xkbKeymap) load(fd, size int) {
	defer unix.Close(fd)
	text, err := unix.Mmap(fd, 0, size, unix.PROT_READ, unix.MAP_PRIVATE)
	if err != nil {
		return
	}
	defer unix.Munmap(text) //nolint:errcheck // it fails only for memory that is not mapped
	context := C.xkb_context_new(C.XKB_CONTEXT_NO_DEFAULT_INCLUDES)
	defer C.xkb_context_unref(context)
	length := C.size_t(len(bytes.TrimRight(text, "\x00")))
	if keymap := C.xkb_keymap_new_from_buffer(context, (*C.char)(unsafe.Pointer(&text[0])), length, C.XKB_KEYMAP_FORMAT_TEXT_V1, 0); keymap != nil {
		k.close()
		k.state = C.xkb_state_new(keymap)
		C.xkb_keymap_unref(keymap)
	}
}

func (k *xkbKeymap) symbol(p press) keysym {
	if k.state == nil {
		return 0
	}
	C.xkb_state_update_mask(k.state, C.xkb_mod_mask_t(p.state&modifierBits), 0, 0, 0, 0, C.xkb_layout_index_t(p.group()))
	return keysym(C.xkb_state_key_get_one_sym(k.state, C.xkb_keycode_t(p.code)))
}

func (k *xkbKeymap) close() { C.xkb_state_unref(k.state) }
