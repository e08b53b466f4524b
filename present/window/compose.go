package window

/*
#include <stdlib.h>
#include <xkbcommon/xkbcommon-compose.h>
*/
import "C"

import (
	"cmp"
	"os"
	"unsafe"
)

// composer turns sequences that start with a dead key or Compose into text. Its
// table is read at the first key, which a display-only window never pays for.
type composer struct {
	loaded bool
	state  *C.struct_xkb_compose_state // nil if the system has no table
}

func (c *composer) load() {
	c.loaded = true
	context := C.xkb_context_new(C.XKB_CONTEXT_NO_DEFAULT_INCLUDES)
	defer C.xkb_context_unref(context)
	C.xkb_context_set_log_level(context, C.XKB_LOG_LEVEL_CRITICAL)
	// A locale may have no table, or one that is not UTF-8.
	for _, locale := range []string{cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG"), "C"), "en_US.UTF-8"} {
		name := C.CString(locale)
		table := C.xkb_compose_table_new_from_locale(context, name, C.XKB_COMPOSE_COMPILE_NO_FLAGS)
		C.free(unsafe.Pointer(name))
		if table != nil {
			c.state = C.xkb_compose_state_new(table, C.XKB_COMPOSE_STATE_NO_FLAGS)
			C.xkb_compose_table_unref(table)
			return
		}
	}
}

// feed returns what symbol types, or that a sequence has swallowed it.
func (c *composer) feed(symbol keysym) (text string, swallowed bool) {
	if !c.loaded {
		c.load()
	}
	if c.state == nil || C.xkb_compose_state_feed(c.state, C.xkb_keysym_t(symbol)) == C.XKB_COMPOSE_FEED_IGNORED {
		return symbol.text(), false
	}
	switch C.xkb_compose_state_get_status(c.state) {
	case C.XKB_COMPOSE_COMPOSING:
		return "", true
	case C.XKB_COMPOSE_COMPOSED:
		buffer := make([]C.char, C.xkb_compose_state_get_utf8(c.state, nil, 0)+1)
		C.xkb_compose_state_get_utf8(c.state, &buffer[0], C.size_t(len(buffer)))
		return C.GoString(&buffer[0]), false
	case C.XKB_COMPOSE_CANCELLED:
		if symbol.takesBack() {
			return "", true
		}
		c.reset()
		return c.feed(symbol)
	default:
		return symbol.text(), false
	}
}

// reset abandons any sequence.
func (c *composer) reset() {
	if c.state != nil {
		C.xkb_compose_state_reset(c.state)
	}
}

func (c *composer) close() { C.xkb_compose_state_unref(c.state) }
