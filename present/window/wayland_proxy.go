//go:build cgo && wayland

package window

/*
#cgo LDFLAGS: -lwayland-client
#include <wayland-client.h>

int dispatchWaylandEvent(void *, void *, uint32_t, struct wl_message *, union wl_argument *);
*/
import "C"

import "unsafe"

// proxy points to an object of the protocol.
type proxy = unsafe.Pointer

// event is a message from the compositor, valid during the call that gets it.
// The protocol says which type each argument has.
type event struct {
	name      string
	opcode    C.uint32_t
	signature *C.char
	arguments *C.union_wl_argument
}

func argument[T any](e event, i int) T {
	return *(*T)(unsafe.Add(unsafe.Pointer(e.arguments), i*C.sizeof_union_wl_argument))
}

func (e event) number(i int) uint32  { return argument[uint32](e, i) }
func (e event) descriptor(i int) int { return int(argument[int32](e, i)) }
func (e event) object(i int) proxy   { return argument[proxy](e, i) }
func (e event) text(i int) string    { return C.GoString(argument[*C.char](e, i)) }
func (e event) fixed(i int) float64  { return float64(argument[int32](e, i)) / 256 }

func (e event) numbers(i int) []uint32 {
	array := argument[*C.struct_wl_array](e, i)
	return unsafe.Slice((*uint32)(array.data), array.size/4)
}

// listeners belongs to GLFW's thread, which dispatches our events among its own.
var listeners = map[proxy]func(event){}

func listen(to proxy, listener func(event)) {
	listeners[to] = listener
	C.wl_proxy_add_dispatcher((*C.struct_wl_proxy)(to), C.wl_dispatcher_func_t(C.dispatchWaylandEvent), nil, nil)
}

// forget must accompany the destruction of a proxy that has a listener.
func forget(p proxy) { delete(listeners, p) }

//export dispatchWaylandEvent
func dispatchWaylandEvent(data, target unsafe.Pointer, opcode C.uint32_t, message *C.struct_wl_message, arguments *C.union_wl_argument) C.int {
	listeners[target](event{C.GoString(message.name), opcode, message.signature, arguments})
	return 0
}

// registry lists the compositor's global objects.
type registry struct {
	c     *C.struct_wl_registry
	names map[string]uint32 // of the first object with each interface
}

func readRegistry(display *C.struct_wl_display) registry {
	r := registry{C.wl_display_get_registry(display), map[string]uint32{}}
	listen(proxy(r.c), func(e event) {
		if e.name == "global" && r.names[e.text(1)] == 0 {
			r.names[e.text(1)] = e.number(0)
		}
	})
	C.wl_display_roundtrip(display)
	return r
}

// bind returns version 1 of a global object, which is all that we need of any.
func (r registry) bind(kind *C.struct_wl_interface) proxy {
	return C.wl_registry_bind(r.c, C.uint32_t(r.names[C.GoString(kind.name)]), kind, 1)
}

func (r registry) close() {
	forget(proxy(r.c))
	C.wl_registry_destroy(r.c)
}
