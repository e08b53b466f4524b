//go:build cgo && !wayland

package window

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/compositord/compositord/present"
)

// Wayland reports whether this build is for Wayland and not for X11.
const Wayland = false

// system is the connections to an X server.
type system struct {
	scale      float64
	screen     *screen
	driver     xlibDisplay // for graphics drivers
	selections [2]*selection
	closers    []func()
}

func openSystem() (*system, error) {
	s := new(system)
	if err := s.connect(); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *system) connect() (err error) {
	// This comes first because GLFW only logs a failure to connect.
	if s.screen, err = connectScreen(); err != nil {
		return err
	}
	s.closers = append(s.closers, s.screen.close)

	// Keys reach an input method by another way, so GLFW is told of one that does
	// not exist. It would wait on a real one that stalls.
	defer overrideEnv("XMODIFIERS", "@im=compositord")()
	if err := initGLFW(); err != nil {
		return err
	}
	s.closers = append(s.closers, glfw.Terminate)
	glfwDisplay().guard()
	glfwDisplay().packPresses()
	s.scale = displayScale()

	if s.driver, err = openXlibDisplay(); err != nil {
		return err
	}
	s.closers = append(s.closers, s.driver.close)
	for which, name := range [...]string{present.Clipboard: "CLIPBOARD", present.Primary: "PRIMARY"} {
		if s.selections[which], err = openSelection(name); err != nil {
			return err
		}
		s.closers = append(s.closers, s.selections[which].close)
	}
	return nil
}

func (s *system) close() {
	for _, closer := range slices.Backward(s.closers) {
		closer()
	}
}

func (*system) keymap() keymap { return glfwDisplay() }

func (*system) wake() { glfw.PostEmptyEvent() }

// exitIfLost has nothing to do, because Xlib notices first: see [xlibDisplay.guard].
func (*system) exitIfLost() {}

// displayScale returns the scale that the display asks for, if that is sane.
func displayScale() float64 {
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		if scale, _ := monitor.GetContentScale(); scale >= 0.5 && scale <= 8 {
			return float64(scale)
		}
	}
	return 1
}

func errNoDisplay() error {
	name := os.Getenv("DISPLAY")
	if name == "" {
		return errors.New("there is no display: set DISPLAY to an X server, or pass --headless")
	}
	return fmt.Errorf("cannot open display %q: check DISPLAY and XAUTHORITY, or pass --headless", name)
}

func overrideEnv(name, value string) (restore func()) {
	// These fail only for a malformed name.
	old, wasSet := os.LookupEnv(name)
	_ = os.Setenv(name, value)
	if wasSet {
		return func() { _ = os.Setenv(name, old) }
	}
	return func() { _ = os.Unsetenv(name) }
}
