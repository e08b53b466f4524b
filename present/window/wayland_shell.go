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
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/present"
)

// native is what a shell has on Wayland only.
type native struct {
	surface *C.struct_wl_surface
	factor  atomic.Int32 // device pixels to a unit of the surface

	// These belong to GLFW's thread.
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
		s.resized()
		s.describe(traits)
		withAppID(traits.AppID, s.window.Show)
		return nil
	})
	if err == nil {
		<-configured
	}
	return err
}

func (s *shell) watchWindow(configured func()) {
	s.window.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { s.resized() })
	s.window.SetContentScaleCallback(func(_ *glfw.Window, scale, _ float32) {
		C.wl_surface_set_buffer_scale(s.surface, 1) // GLFW has set another; see viewport
		s.factor.Store(int32(scale))
	})
	// A compositor may leave it to us to remember the earlier size.
	s.window.SetMaximizeCallback(func(w *glfw.Window, maximized bool) {
		if !maximized {
			s.change(func(*glfw.Window) { s.resize(s.windowed) })
		} else if !s.traits.FullScreen {
			s.windowed = image.Pt(w.GetSize())
		}
	})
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

func (s *shell) resize(size image.Point) {
	// Otherwise the compositor's size is binding.
	if s.windowed = clampSize(size); !s.traits.FullScreen && s.window.GetAttrib(glfw.Maximized) == glfw.False {
		s.window.SetSize(s.windowed.X, s.windowed.Y)
	}
}

func (s *shell) applyFullScreen() {
	size := clampSize(image.Pt(s.window.GetSize()))
	if s.traits.FullScreen {
		if s.window.GetAttrib(glfw.Maximized) == glfw.True {
			// From full screen to maximized, libdecor 0.1 states a size that is an error in the protocol.
			s.window.Restore()
		} else {
			s.windowed = size
		}
		s.window.SetMonitor(glfw.GetPrimaryMonitor(), 0, 0, size.X, size.Y, glfw.DontCare)
		return
	}
	// Until the compositor agrees, the window must fit the screen with its frame.
	const frame = 64
	size = clampSize(image.Pt(min(s.windowed.X, size.X-frame), min(s.windowed.Y, size.Y-frame)))
	s.window.SetMonitor(nil, 0, 0, size.X, size.Y, glfw.DontCare)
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
