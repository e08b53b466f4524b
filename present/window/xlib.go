package window

/*
#cgo LDFLAGS: -lX11
#include <stdio.h>
#include <unistd.h>
#include <X11/Xlibint.h>

static Atom wm_protocols, wm_delete_window;

static int ignore_error(Display *display, XErrorEvent *error) { return 0; }

// Xlib allows no return from this. _exit skips the drivers' exit handlers,
// which would run beside threads that still draw.
static int lose_display(Display *display) {
	fprintf(stderr, "compositord: lost display \"%s\"; start again once its X server is back\n", DisplayString(display));
	_exit(1);
}

static Bool destroy_as_close(Display *display, XEvent *event, xEvent *wire) {
	_XWireToEvent(display, event, wire);
	event->xclient = (XClientMessageEvent){
		.type = ClientMessage, .serial = event->xany.serial, .display = display, .window = event->xdestroywindow.window,
		.message_type = wm_protocols, .format = 32, .data.l = {wm_delete_window},
	};
	return True;
}

static void guard(Display *display) {
	XSetErrorHandler(ignore_error);
	XSetIOErrorHandler(lose_display);
	wm_protocols = XInternAtom(display, "WM_PROTOCOLS", False);
	wm_delete_window = XInternAtom(display, "WM_DELETE_WINDOW", False);
	XESetWireToEvent(display, DestroyNotify, destroy_as_close);
}
*/
import "C"

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// xlibDisplay is a connection through Xlib.
type xlibDisplay struct{ c *C.Display }

func glfwDisplay() xlibDisplay {
	return xlibDisplay{(*C.Display)(unsafe.Pointer(glfw.GetX11Display()))}
}

// openXlibDisplay must follow GLFW's start, which makes Xlib safe for threads.
func openXlibDisplay() (xlibDisplay, error) {
	display := C.XOpenDisplay(nil)
	if display == nil {
		return xlibDisplay{}, errNoDisplay()
	}
	return xlibDisplay{display}, nil
}

// guard lets the process outlive a window that another program destroys, as any
// may. Xlib would exit at the next request about it, and GLFW would say nothing.
// Instead the request has no effect, and the loss arrives as a request to close.
func (d xlibDisplay) guard() { C.guard(d.c) }

// mapWindow returns once the server has the request, so that what other
// connections draw comes after it.
func (d xlibDisplay) mapWindow(id uint32) {
	C.XMapWindow(d.c, C.Window(id))
	C.XSync(d.c, C.False)
}

func (d xlibDisplay) address() uintptr { return uintptr(unsafe.Pointer(d.c)) }

func (d xlibDisplay) close() { C.XCloseDisplay(d.c) }
