//go:build cgo && !wayland

package window

/*
#include <stdlib.h>
#include <xcb/xcb.h>
*/
import "C"

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

type (
	atom      = C.xcb_atom_t
	windowID  = C.xcb_window_t
	timestamp = C.xcb_timestamp_t
)

const (
	none        = C.XCB_NONE
	atomAtom    = C.XCB_ATOM_ATOM
	atomInteger = C.XCB_ATOM_INTEGER
	atomLatin1  = C.XCB_ATOM_STRING
)

// slot is a property of a window, through which a selection's data travels.
type slot struct {
	window   windowID
	property atom
}

// These are the events that a messenger reports.
type (
	// dataRequested asks a selection's owner to fill a slot with the data as target.
	dataRequested struct {
		slot
		selection, target atom
		time              timestamp
	}
	// dataAnswered is the owner's answer. Its property is none for a refusal.
	dataAnswered struct {
		slot
		target atom
	}
	slotFilled struct {
		slot
		time timestamp
	}
	slotEmptied     struct{ slot }
	selectionLost   struct{}
	windowDestroyed struct{ window windowID }
)

// messenger is a connection for the requests and events that selections are made
// of. Its methods wait for the X server at most, never for another program.
type messenger struct {
	c    *C.xcb_connection_t
	root windowID
}

func connectMessenger() (messenger, error) {
	c, screen, err := connect()
	if err != nil {
		return messenger{}, err
	}
	return messenger{c, screen.root}, nil
}

// listen sends on the events until the connection ends, and then closes the channel.
func (m messenger) listen(events chan<- any) {
	defer close(events)
	for {
		raw := C.xcb_wait_for_event(m.c)
		if raw == nil {
			return
		}
		if event := decodeEvent(raw); event != nil {
			events <- event
		}
		C.free(unsafe.Pointer(raw))
	}
}

// decodeEvent returns nil for other events, and for errors, which are about
// the windows of programs that have gone.
func decodeEvent(raw *C.xcb_generic_event_t) any {
	const sentByClient = 0x80
	switch p := unsafe.Pointer(raw); raw.response_type &^ sentByClient {
	case C.XCB_SELECTION_REQUEST:
		e := (*C.xcb_selection_request_event_t)(p)
		return dataRequested{slot{e.requestor, e.property}, e.selection, e.target, e.time}
	case C.XCB_SELECTION_NOTIFY:
		e := (*C.xcb_selection_notify_event_t)(p)
		return dataAnswered{slot{e.requestor, e.property}, e.target}
	case C.XCB_PROPERTY_NOTIFY:
		e := (*C.xcb_property_notify_event_t)(p)
		if e.state == C.XCB_PROPERTY_DELETE {
			return slotEmptied{slot{e.window, e.atom}}
		}
		return slotFilled{slot{e.window, e.atom}, e.time}
	case C.XCB_SELECTION_CLEAR:
		return selectionLost{}
	case C.XCB_DESTROY_NOTIFY:
		return windowDestroyed{(*C.xcb_destroy_notify_event_t)(p).window}
	}
	return nil
}

// hangUp makes listen return.
func (m messenger) hangUp() {
	_ = unix.Shutdown(int(C.xcb_get_file_descriptor(m.c)), unix.SHUT_RD) // it fails if that has happened
}

func (m messenger) close() { C.xcb_disconnect(m.c) }

func (m messenger) flush() { C.xcb_flush(m.c) }

func (m messenger) atom(name string) atom {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	reply := C.xcb_intern_atom_reply(m.c, C.xcb_intern_atom(m.c, 0, C.uint16_t(len(name)), text), nil)
	if reply == nil {
		return none
	}
	defer C.free(unsafe.Pointer(reply))
	return reply.atom
}

// newWindow returns a watched window that is never shown.
func (m messenger) newWindow() windowID {
	id := C.xcb_generate_id(m.c)
	C.xcb_create_window(m.c, 0, id, m.root, 0, 0, 1, 1, 0, C.XCB_WINDOW_CLASS_INPUT_ONLY, 0, 0, nil)
	m.watch(id, true)
	return id
}

func (m messenger) destroy(window windowID) { C.xcb_destroy_window(m.c, window) }

// watch starts or stops the events about a window's slots and its end.
func (m messenger) watch(window windowID, on bool) {
	var mask uint32
	if on {
		mask = C.XCB_EVENT_MASK_PROPERTY_CHANGE | C.XCB_EVENT_MASK_STRUCTURE_NOTIFY
	}
	C.xcb_change_window_attributes(m.c, window, C.XCB_CW_EVENT_MASK, unsafe.Pointer(&mask))
}

func (m messenger) owner(selection atom) windowID {
	reply := C.xcb_get_selection_owner_reply(m.c, C.xcb_get_selection_owner(m.c, selection), nil)
	if reply == nil {
		return none
	}
	defer C.free(unsafe.Pointer(reply))
	return reply.owner
}

func (m messenger) setOwner(selection atom, window windowID, time timestamp) {
	C.xcb_set_selection_owner(m.c, window, selection, time)
}

// ask causes a [dataRequested] for the selection's owner.
func (m messenger) ask(selection, target atom, into slot) {
	C.xcb_convert_selection(m.c, into.window, selection, target, into.property, C.XCB_CURRENT_TIME)
}

// answer causes a [dataAnswered] for whoever made the request.
func (m messenger) answer(request dataRequested) {
	var wire [8]uint32 // every event has 32 bytes, which is more than the structure
	*(*C.xcb_selection_notify_event_t)(unsafe.Pointer(&wire)) = C.xcb_selection_notify_event_t{
		response_type: C.XCB_SELECTION_NOTIFY, time: request.time, requestor: request.window,
		selection: request.selection, target: request.target, property: request.property,
	}
	C.xcb_send_event(m.c, 0, request.window, 0, (*C.char)(unsafe.Pointer(&wire)))
}

func (m messenger) putText(into slot, kind atom, text string) {
	m.put(into, kind, 8, len(text), unsafe.Pointer(unsafe.StringData(text)))
}

func (m messenger) putNumbers(into slot, kind atom, numbers ...C.uint32_t) {
	m.put(into, kind, 32, len(numbers), unsafe.Pointer(unsafe.SliceData(numbers)))
}

func (m messenger) putSize(into slot, kind atom, size int) {
	m.putNumbers(into, kind, C.uint32_t(size))
}

func (m messenger) put(into slot, kind atom, bits C.uint8_t, count int, data unsafe.Pointer) {
	C.xcb_change_property(m.c, C.XCB_PROP_MODE_REPLACE, into.window, into.property, kind, bits, C.uint32_t(count), data)
}

// take empties a slot, and returns what it held, cut a little past limit bytes.
// The kind is none if the slot was empty already.
func (m messenger) take(from slot, limit int) (kind atom, data []byte) {
	const andDelete = 1
	cookie := C.xcb_get_property(m.c, andDelete, from.window, from.property, C.XCB_GET_PROPERTY_TYPE_ANY, 0, C.uint32_t(limit/4+1))
	reply := C.xcb_get_property_reply(m.c, cookie, nil)
	if reply == nil {
		return none, nil
	}
	defer C.free(unsafe.Pointer(reply))
	if reply.bytes_after > 0 { // then the server has kept it
		C.xcb_delete_property(m.c, from.window, from.property)
	}
	return reply._type, C.GoBytes(C.xcb_get_property_value(reply), C.xcb_get_property_value_length(reply))
}
