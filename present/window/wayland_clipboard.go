//go:build cgo && wayland

package window

/*
#include <stdlib.h>
#include <wayland-client.h>
*/
import "C"

import (
	"io"
	"os"
	"slices"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/compositord/compositord/present"
)

// textTypes are the names under which programs exchange UTF-8, best first.
var textTypes = []string{"text/plain;charset=utf-8", "UTF8_STRING", "text/plain"}

// clipboard belongs to GLFW's thread, but its text travels on other goroutines.
// GLFW's own would stop every window while another program stalls.
type clipboard struct {
	seat    *seat
	manager *C.struct_wl_data_device_manager
	device  *C.struct_wl_data_device
	source  *C.struct_wl_data_source // what we offer, or nil
	current proxy                    // what is offered to us, or nil
	types   map[proxy][]string       // of each offer
}

func bindClipboard(globals registry, seat *seat) *clipboard {
	c := &clipboard{seat: seat, device: takeDataDevice(), types: map[proxy][]string{}}
	c.manager = (*C.struct_wl_data_device_manager)(globals.bind(&C.wl_data_device_manager_interface))
	listen(proxy(c.device), c.hearDevice)
	return c
}

func (c *clipboard) hearDevice(e event) {
	switch e.name {
	case "data_offer":
		offer := e.object(0)
		listen(offer, func(e event) {
			if e.name == "offer" {
				c.types[offer] = append(c.types[offer], e.text(0))
			}
		})
	case "selection":
		c.decline(c.current)
		c.current = e.object(0)
	case "enter": // something is dragged over a window
		c.decline(e.object(4))
	}
}

func (c *clipboard) decline(offer proxy) {
	if offer != nil {
		forget(offer)
		delete(c.types, offer)
		C.wl_data_offer_destroy((*C.struct_wl_data_offer)(offer))
	}
}

func (c *clipboard) offer(text string) {
	c.retract()
	c.source = C.wl_data_device_manager_create_data_source(c.manager)
	listen(proxy(c.source), func(e event) {
		switch e.name {
		case "send":
			go send(e.descriptor(1), text)
		case "cancelled":
			c.retract()
		}
	})
	for _, kind := range textTypes {
		withCString(kind, func(kind *C.char) { C.wl_data_source_offer(c.source, kind) })
	}
	C.wl_data_device_set_selection(c.device, c.source, C.uint32_t(c.seat.serial))
}

func (c *clipboard) retract() {
	if c.source != nil {
		forget(proxy(c.source))
		C.wl_data_source_destroy(c.source)
		c.source = nil
	}
}

// request calls receive with the clipboard's text, if that comes in time.
func (c *clipboard) request(receive func(string)) {
	best := slices.IndexFunc(textTypes, func(kind string) bool { return slices.Contains(c.types[c.current], kind) })
	var pipe [2]int
	if best < 0 || unix.Pipe2(pipe[:], unix.O_CLOEXEC) != nil {
		return
	}
	withCString(textTypes[best], func(kind *C.char) {
		C.wl_data_offer_receive((*C.struct_wl_data_offer)(c.current), kind, C.int32_t(pipe[1]))
	})
	unix.Close(pipe[1])
	go func() {
		from := impatient(pipe[0])
		defer from.Close()
		if data, err := io.ReadAll(io.LimitReader(from, maxPasteBytes+1)); err == nil && len(data) > 0 && len(data) <= maxPasteBytes {
			receive(strings.ToValidUTF8(string(data), "\uFFFD"))
		}
	}()
}

func send(fd int, text string) {
	to := impatient(fd)
	defer to.Close()
	_, _ = to.WriteString(text) // a reader that stalls or leaves has only itself to blame
}

// impatient returns a file whose reads and writes fail once a paste has taken too long.
func impatient(fd int) *os.File {
	// These fail only for a file that never blocks.
	_ = unix.SetNonblock(fd, true)
	file := os.NewFile(uintptr(fd), "clipboard")
	_ = file.SetDeadline(time.Now().Add(pastePatience))
	return file
}

func withCString(text string, use func(*C.char)) {
	copied := C.CString(text)
	defer C.free(unsafe.Pointer(copied))
	use(copied)
}

// The primary selection is X11's alone.

func (s *shell) Offer(as present.Selection, text string) {
	if as == present.Clipboard {
		s.desktop.post(func() { s.desktop.system.clipboard.offer(text) })
	}
}

func (d *desktop) request(from present.Selection, receive func(string)) {
	if from == present.Clipboard {
		d.post(func() { d.system.clipboard.request(receive) })
	}
}
