//go:build cgo && wayland

package window

// #include <wayland-client.h>
import "C"

import (
	"cmp"
	"image"
	"math"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/present"
)

// native is what a shell has on Wayland only.
type native struct {
	surface *C.struct_wl_surface
	factor  atomic.Int32 // device pixels to a unit of the surface

	watched time.Time // belongs to the goroutine that paints

	// These belong to GLFW's thread.
	toplevel toplevel
	sight    sight
	viewport viewport
	windowed image.Point // the size, in units, to have when neither maximized nor full screen
}

// open returns once the compositor has configured the window, since a frame before that is an error.
func (s *shell) open(traits present.Traits, size image.Point) error {
	system, configured := s.desktop.system, make(chan struct{})
	err := s.desktop.call(func() error {
		// The true factor comes after the first frame.
		s.factor.Store(int32(system.scale))
		if err := s.create(s.units(size)); err != nil {
			return err
		}
		s.surface = (*C.struct_wl_surface)(unsafe.Pointer(s.window.GetWaylandWindow()))
		s.viewport = system.viewporter.viewport(s.surface)
		system.seat.shells[proxy(s.surface)] = s
		s.watchWindow(sync.OnceFunc(func() { close(configured) }))
		s.windowed = s.units(size)
		s.resized()
		s.describe(traits)
		s.toplevel.adopt(traits.AppID, s.window.Show)
		return nil
	})
	if err == nil {
		<-configured
	}
	return err
}

func (s *shell) watchWindow(configured func()) {
	s.window.SetFramebufferSizeCallback(func(w *glfw.Window, _, _ int) {
		if s.floats() && s.toplevel.asked == 0 { // the sizes of a detour are nobody's choice
			s.windowed = image.Pt(w.GetSize())
		}
		s.resized()
	})
	s.window.SetContentScaleCallback(func(_ *glfw.Window, scale, _ float32) {
		C.wl_surface_set_buffer_scale(s.surface, 1) // GLFW has set another; see viewport
		s.factor.Store(int32(scale))
	})
	// A compositor may leave it to us to remember the earlier size.
	s.toplevel.changed = func(was windowState) {
		if s.applyFullScreen(); !was.floats() {
			s.resize(s.windowed)
		}
	}
	s.window.SetRefreshCallback(func(*glfw.Window) {
		configured()
		s.deliver(input.Expose{})
	})
	s.window.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if !entered {
			s.deliver(input.PointerLeave{})
		}
	})
}

func (s *shell) resized() {
	size, factor := clampSize(image.Pt(s.window.GetSize())), int(s.factor.Load())
	s.viewport.setSize(size)
	s.deliver(input.Resize{Size: size.Mul(factor), Scale: cmp.Or(s.desktop.options.Scale, float64(factor))})
}

// destroy keeps a window, hidden, for as long as it has the keyboard. GLFW would
// otherwise go on repeating the key that closed it, into a null pointer.
func (s *shell) destroy() {
	delete(s.desktop.system.seat.shells, proxy(s.surface))
	s.viewport.destroy()
	s.toplevel.forget()
	s.sight.stop()
	w := s.window
	if w.GetAttrib(glfw.Focused) == glfw.False {
		w.Destroy()
		return
	}
	s.deliver = func(input.Event) {}
	w.SetFramebufferSizeCallback(nil)
	w.SetFocusCallback(func(*glfw.Window, bool) {
		w.SetFocusCallback(nil)
		s.desktop.keyboard.composer.reset()
		s.desktop.post(w.Destroy)
	})
	w.Hide()
}

func (s *shell) pixelAt(x, y float64) image.Point {
	factor := float64(s.factor.Load())
	return image.Pt(int(math.Floor(x*factor)), int(math.Floor(y*factor)))
}

// units returns the least size of a surface that holds so many pixels.
func (s *shell) units(pixels image.Point) image.Point {
	factor := int(s.factor.Load())
	return pixels.Add(image.Pt(factor-1, factor-1)).Div(factor)
}

// floats reports whether the window's size is ours to choose. Otherwise the compositor's is binding.
func (s *shell) floats() bool { return !s.traits.FullScreen && s.toplevel.state.floats() }

func (s *shell) resize(size image.Point) {
	if s.windowed = clampSize(size); s.floats() {
		s.window.SetSize(s.windowed.X, s.windowed.Y)
	}
}

// applyFullScreen takes the next step towards what the traits say. GLFW changes the size and
// the frame without waiting for the compositor, which a maximized window must not.
func (s *shell) applyFullScreen() {
	size, state := clampSize(image.Pt(s.window.GetSize())), s.toplevel.state
	switch wanted := s.traits.FullScreen; {
	case wanted == (s.window.GetMonitor() != nil):
	case state.maximized && state.fullScreen && !wanted:
		s.toplevel.ask(unsetFullScreen)
	case state.maximized:
		s.toplevel.ask(unsetMaximized)
	case wanted:
		s.window.SetMonitor(glfw.GetPrimaryMonitor(), 0, 0, size.X, size.Y, glfw.DontCare)
	case state.fullScreen:
		// Until the compositor agrees, the window must fit the screen with its frame.
		const frame = 64
		size = clampSize(image.Pt(min(s.windowed.X, size.X-frame), min(s.windowed.Y, size.Y-frame)))
		s.window.SetMonitor(nil, 0, 0, size.X, size.Y, glfw.DontCare)
	default:
		s.window.SetMonitor(nil, 0, 0, s.windowed.X, s.windowed.Y, glfw.DontCare)
	}
}

// SetIcon does nothing: the protocols that GLFW speaks have no icons.
func (*shell) SetIcon(*image.RGBA) {}

// SetWithdrawn minimizes the window, which only the user can undo. To hide it
// would make an error of any frame that is on its way.
func (s *shell) SetWithdrawn(withdrawn bool) {
	if withdrawn {
		s.change((*glfw.Window).Iconify)
	}
}

func (s *shell) Handle() present.Handle {
	return present.Handle{Wayland: true, Display: uintptr(unsafe.Pointer(s.desktop.system.display)), Window: uint64(uintptr(unsafe.Pointer(s.surface)))}
}
