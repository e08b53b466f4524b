//go:build cgo && wayland

package window

/*
#include <wayland-client.h>

// The requests of the viewporter protocol, in the order of their opcodes.
enum { request_destroy, request_get_viewport = 1, request_set_destination = 2 };

static const struct wl_interface *untyped[4];
static const struct wl_interface viewport_interface = {
	"wp_viewport", 1, 3, (const struct wl_message[]){{"destroy", "", untyped}, {"set_source", "ffff", untyped}, {"set_destination", "ii", untyped}},
};
static const struct wl_interface viewporter_interface = {
	"wp_viewporter", 1, 2, (const struct wl_message[]){{"destroy", "", untyped}, {"get_viewport", "no", untyped}},
};

static const struct wl_interface *viewporter_kind(void) { return &viewporter_interface; }

static void *get_viewport(void *viewporter, struct wl_surface *surface) {
	return wl_proxy_marshal_flags(viewporter, request_get_viewport, &viewport_interface, 1, 0, NULL, surface);
}

static void set_destination(void *viewport, int width, int height) {
	wl_proxy_marshal_flags(viewport, request_set_destination, NULL, 1, 0, width, height);
}

static void destroy_viewport(void *viewport) {
	wl_proxy_marshal_flags(viewport, request_destroy, NULL, 1, WL_MARSHAL_FLAG_DESTROY);
}
*/
import "C"

import "image"

type viewporter struct{ c proxy }

// viewport gives a surface its size, whatever the size of its frames.
//
// Frames come from another goroutine, so one of the old size may follow a change
// of size or scale. A viewport stretches it. Without, a compositor may take it
// as an error in the protocol, and end the connection that all windows share.
type viewport struct{ c proxy }

func bindViewporter(globals registry) viewporter {
	return viewporter{globals.bind(C.viewporter_kind())}
}

func (v viewporter) viewport(of *C.struct_wl_surface) viewport {
	return viewport{C.get_viewport(v.c, of)}
}

func (v viewport) setSize(size image.Point) { C.set_destination(v.c, C.int(size.X), C.int(size.Y)) }

func (v viewport) destroy() { C.destroy_viewport(v.c) }
