//go:build cgo && !wayland

package window

/*
#cgo LDFLAGS: -lX11
#include <stdio.h>
#include <unistd.h>
#include <X11/Xatom.h>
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

static void ask_full_screen(Display *display, Window window, Bool on, Bool mapped) {
	Atom state = XInternAtom(display, "_NET_WM_STATE", False);
	Atom full_screen = XInternAtom(display, "_NET_WM_STATE_FULLSCREEN", False);
	if (!mapped) {
		XChangeProperty(display, window, state, XA_ATOM, 32, PropModeReplace, (unsigned char *)&full_screen, on);
		return;
	}
	enum { from_application = 1 };
	XEvent event = {.xclient = {
		.type = ClientMessage, .window = window, .message_type = state, .format = 32,
		.data.l = {on, full_screen, 0, from_application},
	}};
	XSendEvent(display, DefaultRootWindow(display), False, SubstructureNotifyMask | SubstructureRedirectMask, &event);
	XFlush(display);
}
*/
import "C"

import (
	"image"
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

// askFullScreen addresses the window manager as the Extended Window Manager Hints say.
func (d xlibDisplay) askFullScreen(id uint32, on, mapped bool) {
	flag := map[bool]C.Bool{true: C.True}
	C.ask_full_screen(d.c, C.Window(id), flag[on], flag[mapped])
}

func (d xlibDisplay) root() (attributes C.XWindowAttributes) {
	C.XGetWindowAttributes(d.c, C.XDefaultRootWindow(d.c), &attributes)
	return attributes
}

// isManaged reports whether a window manager runs.
func (d xlibDisplay) isManaged() bool {
	return d.root().all_event_masks&C.SubstructureRedirectMask != 0
}

func (d xlibDisplay) screenBounds() image.Rectangle {
	root := d.root()
	return image.Rect(0, 0, int(root.width), int(root.height))
}

func (d xlibDisplay) address() uintptr { return uintptr(unsafe.Pointer(d.c)) }

func (d xlibDisplay) close() { C.XCloseDisplay(d.c) }
