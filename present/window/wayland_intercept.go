//go:build cgo && wayland

package window

/*
#cgo LDFLAGS: -ldl
#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>
#include <wayland-client.h>

void interposeShellListener(void *, char *, void *, void *);

static struct wl_data_device *data_device;
static const char *app_id;

static struct wl_data_device *taken_data_device(void) { return data_device; }
static void use_app_id(const char *id) { app_id = id; }

// This stands before the library's function of the same name, and so sees each
// object that GLFW and libdecor listen to but never hand out.
int wl_proxy_add_listener(struct wl_proxy *proxy, void (**listener)(void), void *data) {
	enum { request_set_app_id = 3 };
	const char *kind = wl_proxy_get_class(proxy);
	if (strcmp(kind, "wl_data_device") == 0 && !data) {
		data_device = (struct wl_data_device *)proxy;
		return 0;
	}
	if (app_id && (strcmp(kind, "xdg_toplevel") == 0 || strcmp(kind, "xdg_surface") == 0)) {
		if (strcmp(kind, "xdg_toplevel") == 0)
			wl_proxy_marshal(proxy, request_set_app_id, app_id);
		interposeShellListener(proxy, (char *)kind, listener, data);
		return 0;
	}
	typeof(wl_proxy_add_listener) *original = dlsym(RTLD_NEXT, "wl_proxy_add_listener");
	return original(proxy, listener, data);
}
*/
import "C"

// takeDataDevice returns the device that GLFW made when it started, and does not
// hear. A second one would not do: Weston serves only one of a client's offers.
func takeDataDevice() *C.struct_wl_data_device { return C.taken_data_device() }

// adopt puts t between the compositor and the window that show shows, and gives
// that an application id, which GLFW 3.3 cannot.
func (t *toplevel) adopt(appID string, show func()) {
	withCString(appID, func(id *C.char) {
		adopter = t
		C.use_app_id(id)
		show()
		C.use_app_id(nil)
		adopter = nil
	})
}
