//go:build cgo && wayland

package window

/*
#include <wayland-client.h>

// The argument is the output of set_fullscreen, which is left to the compositor. The others have none.
static inline void request(void *toplevel, uint32_t opcode) { wl_proxy_marshal(toplevel, opcode, NULL); }

// pass_on calls a listener's function for an event, by the event's signature in xdg-shell.
static inline void pass_on(void *listener, void *data, void *proxy, uint32_t opcode, const char *signature, union wl_argument *a) {
	void (*hear)(void) = ((void (**)(void))listener)[opcode];
	while (*signature >= '0' && *signature <= '9') // the version that brought it
		signature++;
	if (!signature[0])
		((void (*)(void *, void *))hear)(data, proxy);
	else if (signature[0] == 'u')
		((void (*)(void *, void *, uint32_t))hear)(data, proxy, a[0].u);
	else if (signature[0] == 'a')
		((void (*)(void *, void *, struct wl_array *))hear)(data, proxy, a[0].a);
	else if (!signature[2])
		((void (*)(void *, void *, int32_t, int32_t))hear)(data, proxy, a[0].i, a[1].i);
	else
		((void (*)(void *, void *, int32_t, int32_t, struct wl_array *))hear)(data, proxy, a[0].i, a[1].i, a[2].a);
}
*/
import "C"

import (
	"slices"
	"unsafe"
)

// toplevel hears how the compositor configures a window before GLFW or libdecor does.
//
// In full screen and while maximized, a wrong size is an error that ends the connection, and so
// every app's windows. GLFW does not tell when the user has chosen full screen. And from there,
// libdecor 0.1 leaves no room for the title bar of a maximized window, while Weston 10 may name
// no size at all. Such a configuration goes unanswered, as the protocol allows, and another is asked for.
type toplevel struct {
	c, surface proxy
	// offered is the state that the next configuration of the surface settles.
	state, offered windowState
	// detour is what to ask for in its place, and asked the step of a detour that is under way. Either may be 0.
	detour, asked request
	// changed follows each change of state.
	changed func(was windowState)
}

// request is an opcode of xdg_toplevel.
type request uint32

const (
	setMaximized request = 9 + iota
	unsetMaximized
	setFullScreen
	unsetFullScreen
)

func (t *toplevel) ask(r request) { C.request(t.c, C.uint32_t(r)) }

type windowState struct{ maximized, fullScreen bool }

// floats reports whether the window may choose its size.
func (s windowState) floats() bool { return s == windowState{} }

// adopter is the toplevel of the window that GLFW's thread is showing.
var adopter *toplevel

//export interposeShellListener
func interposeShellListener(target unsafe.Pointer, kind *C.char, listener, data unsafe.Pointer) {
	t, hear := adopter, adopter.hearSurface
	if C.GoString(kind) == "xdg_toplevel" {
		t.c, hear = target, t.hearToplevel
	} else {
		t.surface = target
	}
	listen(target, func(e event) {
		hear(e, func() { C.pass_on(listener, data, target, e.opcode, e.signature, e.arguments) })
	})
}

func (t *toplevel) hearToplevel(e event, passOn func()) {
	if e.name != "configure" {
		passOn()
		return
	}
	const maximized, fullScreen = 1, 2
	width, states := e.number(0), e.numbers(2)
	t.offered = windowState{slices.Contains(states, maximized), slices.Contains(states, fullScreen)}
	switch {
	case t.state.fullScreen && t.offered == windowState{maximized: true}:
		t.detour = unsetMaximized // and then again, from a floating window
	case t.state == windowState{true, true} && t.offered.fullScreen && width == 0:
		t.detour = setFullScreen
	default:
		t.detour = 0
		passOn()
	}
}

func (t *toplevel) hearSurface(_ event, passOn func()) {
	if t.detour != 0 {
		if t.asked != t.detour { // a compositor that insists is not argued with
			t.asked = t.detour
			t.ask(t.detour)
		}
		return
	}
	was := t.state
	t.state = t.offered
	if passOn(); t.state == was {
		return
	}
	t.changed(was)
	if t.asked == unsetMaximized && t.state.floats() {
		t.asked = setMaximized
		t.ask(setMaximized)
	} else {
		t.asked = 0
	}
}

// forget comes just before GLFW destroys the objects.
func (t *toplevel) forget() {
	forget(t.c)
	forget(t.surface)
}
