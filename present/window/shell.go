//go:build cgo

package window

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/present"
)

const (
	// maxSide is the most that X11's signed 16-bit coordinates can reach.
	maxSide = 1<<15 - 1
	// maxTitleBytes is more than a title bar shows, and far less than a request holds.
	maxTitleBytes = 1024
)

// shell implements [present.Shell].
type shell struct {
	desktop *desktop
	id      uint32 // of the X window

	// These belong to GLFW's thread.
	window  *glfw.Window // nil once closed
	deliver func(input.Event)
	pointer image.Point
	hovered bool
}

func (d *desktop) Open(title string, size image.Point, deliver func(input.Event)) (present.Shell, error) {
	if err := checkSize(size); err != nil {
		return nil, err
	}
	s := &shell{desktop: d, deliver: deliver}
	if err := d.call(func() error { return s.create(cleanTitle(title), size) }); err != nil {
		return nil, fmt.Errorf("opening a window: %w", err)
	}
	return s, nil
}

func (s *shell) create(title string, size image.Point) error {
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	glfw.WindowHintString(glfw.X11ClassName, "compositord")
	glfw.WindowHintString(glfw.X11InstanceName, "compositord")
	// To show a window, GLFW spins until it is visible, which a window manager
	// need never allow. So it is mapped below.
	glfw.WindowHint(glfw.Visible, glfw.False)
	window, err := glfw.CreateWindow(size.X, size.Y, title, nil, nil)
	if err != nil {
		return err
	}
	if window == nil {
		return errors.New("the X server refused")
	}
	s.window, s.id = window, uint32(window.GetX11Window())
	s.watchWindow()
	s.watchPointer()
	s.watchPresses()
	glfwDisplay().mapWindow(s.id)
	return nil
}

func (s *shell) watchWindow() {
	s.window.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) {
		s.deliver(input.Resize{Size: image.Pt(width, height), Scale: s.desktop.scale})
	})
	s.window.SetPosCallback(func(_ *glfw.Window, x, y int) { s.deliver(input.Move{To: image.Pt(x, y)}) })
	s.window.SetRefreshCallback(func(*glfw.Window) { s.deliver(input.Expose{}) })
	s.window.SetIconifyCallback(func(_ *glfw.Window, hidden bool) { s.deliver(input.Visibility{Hidden: hidden}) })
	s.window.SetCloseCallback(func(*glfw.Window) { s.deliver(input.CloseRequest{}) })
	s.window.SetFocusCallback(func(_ *glfw.Window, active bool) {
		s.desktop.keyboard.composer.reset()
		s.deliver(input.Activation{Active: active})
	})
}

// watchPresses delivers keys and the wheel. See [xlibDisplay.packPresses].
func (s *shell) watchPresses() {
	s.window.SetKeyCallback(func(_ *glfw.Window, _ glfw.Key, scancode int, _ glfw.Action, _ glfw.ModifierKey) {
		p, ok := unpackPress(scancode)
		if !ok {
			return
		}
		if turn, ok := notches[p.code]; ok {
			s.deliver(input.Wheel{At: s.pointer, X: float64(turn.X), Y: float64(turn.Y), Mods: p.mods()})
		} else {
			s.desktop.keyboard.press(p, s.deliver)
		}
	})
}

// change applies edit on GLFW's thread, unless the window is closed by then.
func (s *shell) change(edit func(*glfw.Window)) {
	s.desktop.post(func() {
		if s.window != nil {
			edit(s.window)
		}
	})
}

func (s *shell) SetTitle(title string) {
	title = cleanTitle(title)
	s.change(func(w *glfw.Window) { w.SetTitle(title) })
}

func (s *shell) SetSize(size image.Point) {
	size = clampSize(size)
	s.change(func(w *glfw.Window) { w.SetSize(size.X, size.Y) })
}

func (s *shell) SetWithdrawn(withdrawn bool) {
	if withdrawn {
		s.change((*glfw.Window).Hide)
	} else {
		s.change((*glfw.Window).Show)
	}
}

func (s *shell) SetClipboard(text string) {
	s.desktop.clipboard.offer(text)
}

func (s *shell) RequestPaste() {
	s.desktop.clipboard.request(func(text string) {
		s.change(func(*glfw.Window) { s.deliver(input.Paste{Text: text}) })
	})
}

func (s *shell) Handle() present.Handle {
	return present.Handle{Display: s.desktop.driver.address(), Window: uint64(s.id)}
}

func (s *shell) NewFramebuffer(size image.Point) (present.Framebuffer, error) {
	if err := checkSize(size); err != nil {
		return nil, err
	}
	return newFramebuffer(s.desktop.screen, s.id, size)
}

func (s *shell) Close() {
	// The one error says that the display is closed, and the window with it.
	_ = s.desktop.call(func() error {
		if s.window != nil {
			s.window.Destroy()
			s.window = nil
		}
		return nil
	})
}

func clampSize(size image.Point) image.Point {
	return image.Pt(min(max(size.X, 1), maxSide), min(max(size.Y, 1), maxSide))
}

func checkSize(size image.Point) error {
	if size != clampSize(size) {
		return fmt.Errorf("a window cannot be %d×%d pixels; each side is from 1 to %d", size.X, size.Y, maxSide)
	}
	return nil
}

// cleanTitle returns title as a C string of UTF-8 can hold it.
func cleanTitle(title string) string {
	title = title[:min(len(title), maxTitleBytes)]
	return strings.ToValidUTF8(strings.ReplaceAll(title, "\x00", " "), "\uFFFD")
}
