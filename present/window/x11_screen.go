//go:build cgo && !wayland

package window

/*
#cgo LDFLAGS: -lxcb -lxcb-shm
#include <stdlib.h>
#include <xcb/shm.h>
*/
import "C"

import (
	"errors"
	"image"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/compositord/compositord/present/display"
)

// screen is the connection that all framebuffers draw through, since a server
// admits only a few hundred. No goroutine reads it at rest: whoever waits for a
// fence reads what came before. It is safe for concurrent use.
type screen struct {
	c         *C.xcb_connection_t
	gc        C.xcb_gcontext_t
	depth     C.uint8_t
	trueColor bool // pixels are 0x00RRGGBB, least byte first
	canShare  bool // the server may take memory as a descriptor

	mu     sync.Mutex
	missed map[uint32]bool // windows in which a copy's source was out of sight
}

// segment names memory that the server has mapped. Zero is none.
type segment = C.xcb_shm_seg_t

// fence is a pending reply, which shows that all earlier requests are done.
type fence = C.xcb_get_input_focus_cookie_t

// connect opens a connection to the display, and returns it with its screen.
func connect() (*C.xcb_connection_t, *C.xcb_screen_t, error) {
	var number C.int
	c := C.xcb_connect(nil, &number)
	if C.xcb_connection_has_error(c) != 0 {
		C.xcb_disconnect(c)
		return nil, nil, errNoDisplay()
	}
	roots := C.xcb_setup_roots_iterator(C.xcb_get_setup(c))
	for range number {
		C.xcb_screen_next(&roots)
	}
	return c, roots.data, nil
}

func connectScreen() (*screen, error) {
	c, root, err := connect()
	if err != nil {
		return nil, err
	}
	s := &screen{
		c: c, gc: C.xcb_generate_id(c), depth: root.root_depth,
		trueColor: isTrueColor(C.xcb_get_setup(c), root), canShare: canShare(c), missed: map[uint32]bool{},
	}
	C.xcb_create_gc(c, s.gc, root.root, 0, nil)
	return s, nil
}

func isTrueColor(setup *C.xcb_setup_t, root *C.xcb_screen_t) bool {
	whole := false
	for _, format := range unsafe.Slice(C.xcb_setup_pixmap_formats(setup), C.xcb_setup_pixmap_formats_length(setup)) {
		whole = whole || format.depth == root.root_depth && format.bits_per_pixel == 32
	}
	for depths := C.xcb_screen_allowed_depths_iterator(root); depths.rem > 0; C.xcb_depth_next(&depths) {
		for _, v := range unsafe.Slice(C.xcb_depth_visuals(depths.data), C.xcb_depth_visuals_length(depths.data)) {
			if v.visual_id == root.root_visual {
				return whole && setup.image_byte_order == C.XCB_IMAGE_ORDER_LSB_FIRST && v.red_mask == 0xff0000 && v.blue_mask == 0xff
			}
		}
	}
	return false
}

// canShare reports whether a descriptor can be offered at all. Offering one over
// TCP, or to a server without MIT-SHM, would break the connection.
func canShare(c *C.xcb_connection_t) bool {
	domain, err := unix.GetsockoptInt(int(C.xcb_get_file_descriptor(c)), unix.SOL_SOCKET, unix.SO_DOMAIN)
	if err != nil || domain != unix.AF_UNIX {
		return false
	}
	extension := C.xcb_get_extension_data(c, &C.xcb_shm_id)
	return extension != nil && extension.present != 0
}

func (s *screen) close() { C.xcb_disconnect(s.c) }

// attach offers the memory behind fd to the server, and closes fd. Unlike a
// System V id, a descriptor means the same to every user and in every namespace.
func (s *screen) attach(fd int) segment {
	if !s.canShare {
		unix.Close(fd)
		return 0
	}
	const readOnly = 1
	id := C.xcb_generate_id(s.c)
	if refusal := C.xcb_request_check(s.c, C.xcb_shm_attach_fd_checked(s.c, id, C.int32_t(fd), readOnly)); refusal != nil {
		C.free(unsafe.Pointer(refusal))
		return 0
	}
	return id
}

func (s *screen) detach(id segment) { C.xcb_shm_detach(s.c, id) }

// putShared draws r from a segment that holds a frame of the given size, where its rows start at top.
func (s *screen) putShared(window uint32, r image.Rectangle, from segment, size image.Point, top int) {
	C.xcb_shm_put_image(s.c, C.xcb_drawable_t(window), s.gc, C.uint16_t(size.X), C.uint16_t(size.Y),
		C.uint16_t(r.Min.X), C.uint16_t(top), C.uint16_t(r.Dx()), C.uint16_t(r.Dy()), C.int16_t(r.Min.X), C.int16_t(r.Min.Y),
		s.depth, C.XCB_IMAGE_FORMAT_Z_PIXMAP, 0, from, 0)
}

// put draws r from pixels, which travel in the request.
func (s *screen) put(window uint32, r image.Rectangle, pixels []uint32) {
	C.xcb_put_image(s.c, C.XCB_IMAGE_FORMAT_Z_PIXMAP, C.xcb_drawable_t(window), s.gc,
		C.uint16_t(r.Dx()), C.uint16_t(r.Dy()), C.int16_t(r.Min.X), C.int16_t(r.Min.Y), 0, s.depth,
		C.uint32_t(4*len(pixels)), (*C.uint8_t)(unsafe.Pointer(&pixels[0])))
}

// move copies pixels inside the server. See [screen.copyMissed].
func (s *screen) move(window uint32, m display.Move) {
	from, drawable := m.To.Min.Sub(m.By), C.xcb_drawable_t(window)
	C.xcb_copy_area(s.c, drawable, drawable, s.gc, C.int16_t(from.X), C.int16_t(from.Y),
		C.int16_t(m.To.Min.X), C.int16_t(m.To.Min.Y), C.uint16_t(m.To.Dx()), C.uint16_t(m.To.Dy()))
}

// flush sends the requests so far.
func (s *screen) flush() error {
	if C.xcb_flush(s.c) <= 0 {
		return errors.New("the connection to the X server is lost")
	}
	s.drain()
	return nil
}

func (s *screen) newFence() fence { return C.xcb_get_input_focus(s.c) }

// wait returns when the server has reached f, or is gone.
func (s *screen) wait(f fence) { C.free(unsafe.Pointer(C.xcb_get_input_focus_reply(s.c, f, nil))) }

// copyMissed waits for the moves in window, and reports whether any of them
// lacked part of its source, which was covered or off the screen.
func (s *screen) copyMissed(window uint32) bool {
	s.wait(s.newFence())
	s.drain()
	s.mu.Lock()
	defer s.mu.Unlock()
	defer delete(s.missed, window)
	return s.missed[window]
}

// drain empties the events that have been read already, with no system call.
// The errors among them are about windows that another program has destroyed.
func (s *screen) drain() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for {
		event := C.xcb_poll_for_queued_event(s.c)
		if event == nil {
			return
		}
		if event.response_type == C.XCB_GRAPHICS_EXPOSURE {
			s.missed[uint32((*C.xcb_graphics_exposure_event_t)(unsafe.Pointer(event)).drawable)] = true
		}
		C.free(unsafe.Pointer(event))
	}
}
