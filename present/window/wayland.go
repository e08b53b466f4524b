//go:build cgo && wayland

package window

// #include <wayland-client.h>
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
	"golang.org/x/sys/unix"
)

// Wayland reports whether this build is for Wayland and not for X11.
const Wayland = true

// system is the connection to a Wayland compositor.
type system struct {
	scale      float64 // for a window that is not yet on an output
	display    *C.struct_wl_display
	memory     *C.struct_wl_shm
	viewporter viewporter
	waking     *C.struct_wl_callback // under the desktop's lock

	// These belong to GLFW's thread.
	seat      *seat
	clipboard *clipboard
}

func openSystem() (*system, error) {
	if err := checkCompositor(); err != nil {
		return nil, err
	}
	if err := initGLFW(); err != nil {
		return nil, err
	}
	// The compositor decides who has the focus, and what becomes of a window without it.
	glfw.WindowHint(glfw.FocusOnShow, glfw.False)
	glfw.WindowHint(glfw.AutoIconify, glfw.False)

	s := &system{scale: leastScale(), display: (*C.struct_wl_display)(unsafe.Pointer(glfw.GetWaylandDisplay()))}
	globals := readRegistry(s.display)
	defer globals.close()
	s.memory = (*C.struct_wl_shm)(globals.bind(&C.wl_shm_interface))
	s.viewporter, s.seat = bindViewporter(globals), bindSeat(globals)
	s.clipboard = bindClipboard(globals, s.seat)
	return s, nil
}

// leastScale returns that of the coarsest output. GLFW starts a window at 1 and
// reports only changes, so a guess that is too high might never be corrected.
func leastScale() (least float64) {
	for _, monitor := range glfw.GetMonitors() {
		if scale, _ := monitor.GetContentScale(); least == 0 || float64(scale) < least {
			least = float64(scale)
		}
	}
	return max(least, 1)
}

// checkCompositor comes before GLFW, which crashes if there is no seat.
func checkCompositor() error {
	if os.Getenv("XDG_RUNTIME_DIR") == "" && !filepath.IsAbs(displayName()) {
		return errNoDisplay() // before the library prints a line of its own
	}
	display := C.wl_display_connect(nil)
	if display == nil {
		return errNoDisplay()
	}
	defer C.wl_display_disconnect(display)
	globals := readRegistry(display)
	defer globals.close()
	for _, needed := range []string{"wl_seat", "wl_shm", "xdg_wm_base", "wp_viewporter", "wl_data_device_manager"} {
		if globals.names[needed] == 0 {
			return fmt.Errorf("the Wayland compositor %q has no %s; use the X11 build under Xwayland, or pass --headless", displayName(), needed)
		}
	}
	return nil
}

func displayName() string { return cmp.Or(os.Getenv("WAYLAND_DISPLAY"), "wayland-0") }

func errNoDisplay() error {
	return fmt.Errorf("cannot open Wayland display %q: check WAYLAND_DISPLAY and XDG_RUNTIME_DIR, or pass --headless", displayName())
}

// close leaves our few objects to the compositor, which frees them with the connection.
func (s *system) close() {
	glfw.Terminate()
	clear(listeners)
	s.seat.layout.close()
}

func (s *system) keymap() keymap { return &s.seat.layout }

// wake has the compositor send an event. GLFW does the same, but leaks the callback.
func (s *system) wake() {
	if s.waking != nil {
		C.wl_callback_destroy(s.waking)
	}
	s.waking = C.wl_display_sync(s.display)
	s.flush()
}

// flush sends the requests so far, unless the connection has ended.
func (s *system) flush() {
	for {
		if sent, err := C.wl_display_flush(s.display); sent >= 0 || !errors.Is(err, unix.EAGAIN) {
			return
		}
		s.poll(unix.POLLOUT, -1)
	}
}

func (s *system) poll(events int16, timeout int) (happened int16) {
	socket := []unix.PollFd{{Fd: int32(C.wl_display_get_fd(s.display)), Events: events}}
	_, _ = unix.Poll(socket, timeout) // when interrupted, nothing has happened
	return socket[0].Revents
}

// exitIfLost ends the process once the connection has ended, where GLFW would
// ask every window to close, for ever. It skips the drivers' exit handlers, which
// would run beside threads that still draw.
func (s *system) exitIfLost() {
	if C.wl_display_get_error(s.display) != 0 || s.poll(0, 0)&unix.POLLHUP != 0 {
		fmt.Fprintf(os.Stderr, "compositord: lost Wayland display %q; start again once its compositor is back\n", displayName())
		unix.Exit(1)
	}
}
