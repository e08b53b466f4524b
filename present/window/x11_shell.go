//go:build cgo && !wayland

package window

import (
	"cmp"
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/present"
)

// native is what a shell has on X11 only.
type native struct {
	id uint32 // of the X window

	// These belong to GLFW's thread.
	mapped, hovered bool
	// windowed is where a full-screen window was, if no window manager remembers that.
	windowed image.Rectangle
	// sizeAfter is a size that was asked for during full screen.
	sizeAfter image.Point
}

func (s *shell) open(traits present.Traits, size image.Point) error {
	return s.desktop.call(func() error {
		glfw.WindowHintString(glfw.X11ClassName, traits.AppID)
		glfw.WindowHintString(glfw.X11InstanceName, traits.AppID)
		if err := s.create(size); err != nil {
			return err
		}
		s.id = uint32(s.window.GetX11Window())
		s.watchWindow()
		s.describe(traits)
		s.show()
		return nil
	})
}

func (s *shell) destroy() { s.window.Destroy() }

// show maps the window. GLFW would spin until it is visible, which a window
// manager need never allow.
func (s *shell) show() {
	if s.traits.FullScreen {
		s.applyFullScreen() // a window manager forgets the state of a withdrawn window
	}
	s.mapped = true
	glfwDisplay().mapWindow(s.id)
}

func (s *shell) watchWindow() {
	s.window.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) {
		s.deliver(input.Resize{Size: image.Pt(width, height), Scale: s.desktop.Scale()})
	})
	s.window.SetRefreshCallback(func(*glfw.Window) { s.deliver(input.Expose{}) })
	s.window.SetIconifyCallback(func(_ *glfw.Window, hidden bool) { s.deliver(input.Visibility{Hidden: hidden}) })
	s.window.SetCursorEnterCallback(func(w *glfw.Window, entered bool) {
		if s.hovered = entered; !entered {
			s.deliver(input.PointerLeave{})
			return
		}
		// GLFW reports no motion for a return to the last place that it reported.
		if at := s.pixelAt(w.GetCursorPos()); at == s.pointer {
			s.movePointer(at)
		}
	})
	s.window.SetPosCallback(func(w *glfw.Window, x, y int) {
		s.deliver(input.Move{To: image.Pt(x, y)})
		if s.hovered { // a window that moves under a still pointer gets no motion either
			s.movePointer(s.pixelAt(w.GetCursorPos()))
		}
	})
}

// X11 counts in whole device pixels.

func (*shell) pixelAt(x, y float64) image.Point     { return image.Pt(int(x), int(y)) }
func (*shell) units(pixels image.Point) image.Point { return pixels }

func (s *shell) resize(size image.Point) {
	if s.traits.FullScreen {
		s.sizeAfter = size
	} else {
		s.window.SetSize(size.X, size.Y)
	}
}

// applyFullScreen does without GLFW's full screen, which stops the screen saver
// for everybody and waits for the window manager.
func (s *shell) applyFullScreen() {
	display, on := glfwDisplay(), s.traits.FullScreen
	display.askFullScreen(s.id, on, s.mapped)
	switch now := s.bounds(); {
	case on && !display.isManaged():
		s.windowed = cmp.Or(s.windowed, now)
		s.place(monitorOf(now))
	case !on && !s.windowed.Empty():
		s.place(s.windowed)
		s.windowed = image.Rectangle{}
	}
	if !on && s.sizeAfter != (image.Point{}) {
		s.resize(s.sizeAfter)
		s.sizeAfter = image.Point{}
	}
}

func (s *shell) bounds() image.Rectangle {
	return image.Rectangle{Max: image.Pt(s.window.GetSize())}.Add(image.Pt(s.window.GetPos()))
}

func (s *shell) place(r image.Rectangle) {
	s.window.SetPos(r.Min.X, r.Min.Y)
	s.window.SetSize(r.Dx(), r.Dy())
}

// monitorOf returns the bounds of the first monitor that shows any of a window.
func monitorOf(window image.Rectangle) image.Rectangle {
	for _, monitor := range glfw.GetMonitors() {
		if mode := monitor.GetVideoMode(); mode != nil {
			if r := image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(monitor.GetPos())); r.Overlaps(window) {
				return r
			}
		}
	}
	return glfwDisplay().screenBounds()
}

func (s *shell) SetIcon(icon *image.RGBA) {
	var icons []image.Image
	if !icon.Rect.Empty() {
		icons = append(icons, icon)
	}
	s.change(func(w *glfw.Window) { w.SetIcon(icons) })
}

func (s *shell) SetWithdrawn(withdrawn bool) {
	s.change(func(w *glfw.Window) {
		if withdrawn {
			s.mapped = false
			w.Hide()
		} else {
			s.show()
		}
	})
}

func (s *shell) Offer(as present.Selection, text string) { s.desktop.system.selections[as].offer(text) }

func (d *desktop) request(from present.Selection, receive func(string)) {
	d.system.selections[from].request(receive)
}

func (s *shell) Handle() present.Handle {
	return present.Handle{Display: s.desktop.system.driver.address(), Window: uint64(s.id)}
}

func (s *shell) NewFramebuffer(size image.Point) (present.Framebuffer, error) {
	if err := checkSize(size); err != nil {
		return nil, err
	}
	return newFramebuffer(s.desktop.system.screen, s.id, size)
}
