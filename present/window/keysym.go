package window

/*
#cgo LDFLAGS: -lxkbcommon
#include <xkbcommon/xkbcommon.h>
*/
import "C"

import (
	"strconv"
	"strings"
	"unicode"
)

// keysym is X11's code for the meaning of a key.
type keysym uint32

var keyNames = map[keysym]string{
	C.XKB_KEY_Return: "enter", C.XKB_KEY_KP_Enter: "enter",
	C.XKB_KEY_Tab: "tab", C.XKB_KEY_KP_Tab: "tab",
	C.XKB_KEY_space: "space", C.XKB_KEY_KP_Space: "space",
	C.XKB_KEY_Delete: "delete", C.XKB_KEY_KP_Delete: "delete",
	C.XKB_KEY_Insert: "insert", C.XKB_KEY_KP_Insert: "insert",
	C.XKB_KEY_Left: "left", C.XKB_KEY_KP_Left: "left",
	C.XKB_KEY_Right: "right", C.XKB_KEY_KP_Right: "right",
	C.XKB_KEY_Up: "up", C.XKB_KEY_KP_Up: "up",
	C.XKB_KEY_Down: "down", C.XKB_KEY_KP_Down: "down",
	C.XKB_KEY_Home: "home", C.XKB_KEY_KP_Home: "home",
	C.XKB_KEY_End: "end", C.XKB_KEY_KP_End: "end",
	C.XKB_KEY_Page_Up: "pageup", C.XKB_KEY_KP_Page_Up: "pageup",
	C.XKB_KEY_Page_Down: "pagedown", C.XKB_KEY_KP_Page_Down: "pagedown",
	C.XKB_KEY_Escape: "escape", C.XKB_KEY_BackSpace: "backspace", C.XKB_KEY_Menu: "menu",
}

// name returns a name for an input.Key, or nothing if k has none.
func (k keysym) name() string {
	if name, ok := keyNames[k]; ok {
		return name
	}
	if k >= C.XKB_KEY_F1 && k <= C.XKB_KEY_F24 {
		return "f" + strconv.Itoa(int(k-C.XKB_KEY_F1)+1)
	}
	return strings.ToLower(k.text())
}

// text returns what k types, which is never a control character.
func (k keysym) text() string {
	if r := k.character(); !unicode.IsControl(r) {
		return string(r)
	}
	return ""
}

func (k keysym) character() rune { return rune(C.xkb_keysym_to_utf32(C.xkb_keysym_t(k))) }

func (k keysym) upper() keysym { return keysym(C.xkb_keysym_to_upper(C.xkb_keysym_t(k))) }

func (k keysym) onKeypad() bool { return k >= C.XKB_KEY_KP_Space && k <= C.XKB_KEY_KP_Equal }

func (k keysym) takesBack() bool { return k == C.XKB_KEY_Escape || k == C.XKB_KEY_BackSpace }
