//go:build cgo

package window

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/present"
)

const (
	// maxSide is the most that X11's signed 16-bit coordinates can reach.
	maxSide = 1<<15 - 1
	// maxTitleBytes is more than a title bar shows, and far less than a request holds.
	maxTitleBytes = 1024

	// pastePatience is how long a paste may take. After it, the user has moved on.
	pastePatience = 5 * time.Second
	maxPasteBytes = 16 << 20
)

// shell implements [present.Shell].
type shell struct {
	desktop *desktop
	native

	// These belong to GLFW's thread.
	window  *glfw.Window // nil once closed
	deliver func(input.Event)
	traits  present.Traits
	pointer image.Point
}

func (d *desktop) Open(traits present.Traits, size image.Point, deliver func(input.Event)) (present.Shell, error) {
	if err := checkSize(size); err != nil {
		return nil, err
	}
	s := &shell{desktop: d, deliver: deliver}
	if err := s.open(clean(traits), size); err != nil {
		return nil, fmt.Errorf("opening a window: %w", err)
	}
	return s, nil
}

// create makes a hidden window, whose size is in the window system's units.
func (s *shell) create(size image.Point) (err error) {
	if s.window, err = glfw.CreateWindow(size.X, size.Y, "", nil, nil); err != nil {
		return err
	}
	if s.window == nil {
		return errors.New("the display refused")
	}
	s.window.SetCloseCallback(func(*glfw.Window) {
		s.desktop.system.exitIfLost() // which GLFW may report in this way
		s.deliver(input.CloseRequest{})
	})
	s.window.SetFocusCallback(func(_ *glfw.Window, active bool) {
		s.desktop.keyboard.composer.reset()
		s.deliver(input.Activation{Active: active})
	})
	s.watchPointer()
	s.watchPresses()
	return nil
}

// change applies edit on GLFW's thread, unless the window is closed by then.
func (s *shell) change(edit func(*glfw.Window)) {
	s.desktop.post(func() {
		if s.window != nil {
			edit(s.window)
		}
	})
}

func (s *shell) SetTraits(traits present.Traits) {
	traits = clean(traits)
	s.change(func(*glfw.Window) { s.describe(traits) })
}

// describe passes on the traits that have changed.
func (s *shell) describe(traits present.Traits) {
	old := s.traits
	s.traits = traits
	if traits.Title != old.Title {
		s.window.SetTitle(traits.Title)
	}
	if old.FullScreen && !traits.FullScreen {
		s.applyFullScreen()
	}
	if traits.MinSize != old.MinSize || traits.MaxSize != old.MaxSize || traits.FullScreen != old.FullScreen {
		least, most := traits.MinSize, traits.MaxSize
		if traits.FullScreen { // which a window manager would refuse
			least, most = image.Pt(1, 1), image.Pt(maxSide, maxSide)
		}
		least, most = s.units(least), s.units(most)
		s.window.SetSizeLimits(least.X, least.Y, most.X, most.Y)
	}
	if traits.FullScreen && !old.FullScreen {
		s.applyFullScreen()
	}
}

func (s *shell) SetSize(size image.Point) {
	s.change(func(*glfw.Window) { s.resize(s.units(clampSize(size))) })
}

func (s *shell) RequestPaste(from present.Selection) {
	s.desktop.request(from, func(text string) {
		s.change(func(*glfw.Window) { s.deliver(input.Paste{Text: text}) })
	})
}

func (s *shell) Close() {
	// The one error says that the display is closed, and the window with it.
	_ = s.desktop.call(func() error {
		if s.window != nil {
			s.destroy()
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

// clean returns traits as GLFW can take them without ending the process.
func clean(traits present.Traits) present.Traits {
	traits.Title, traits.AppID = cleanName(traits.Title), cleanName(cmp.Or(traits.AppID, "compositord"))
	least := clampSize(traits.MinSize)
	most := clampSize(image.Pt(cmp.Or(traits.MaxSize.X, maxSide), cmp.Or(traits.MaxSize.Y, maxSide)))
	traits.MinSize, traits.MaxSize = least, image.Pt(max(least.X, most.X), max(least.Y, most.Y))
	return traits
}

// cleanName returns name as a C string of UTF-8 can hold it.
func cleanName(name string) string {
	name = name[:min(len(name), maxTitleBytes)]
	return strings.ToValidUTF8(strings.ReplaceAll(name, "\x00", " "), "\uFFFD")
}
