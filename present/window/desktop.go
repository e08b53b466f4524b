//go:build cgo

package window

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/compositord/compositord/present"
)

// desktop implements [present.Desktop] by queueing work for GLFW's thread.
type desktop struct {
	scale  float64
	screen *screen
	driver xlibDisplay // for graphics drivers

	clipboard *selection

	// These belong to GLFW's thread.
	cursors  cursors
	keyboard keyboard

	mu      sync.Mutex
	queue   []func()
	stopped bool
}

var errStopped = errors.New("the display is closed")

// Run connects to the display that DISPLAY names, calls serve on a new
// goroutine, and handles events on this one until serve returns. By then serve
// must have closed its painter. Only one Run may be active in a process, and it
// belongs on the main thread.
//
// If the X server goes away, the process exits with status 1.
func Run(options Options, serve func(present.Desktop) error) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	// This comes first because GLFW only logs a failure to connect.
	screen, err := connectScreen()
	if err != nil {
		return err
	}
	defer screen.close()
	if err := initGLFW(); err != nil {
		return err
	}
	defer glfw.Terminate()
	driver, err := openXlibDisplay()
	if err != nil {
		return err
	}
	defer driver.close()
	clipboard, err := openSelection("CLIPBOARD")
	if err != nil {
		return err
	}
	defer clipboard.close()

	d := &desktop{
		scale: cmp.Or(options.Scale, displayScale()), screen: screen, driver: driver,
		clipboard: clipboard, cursors: cursors{}, keyboard: keyboard{layout: glfwDisplay()},
	}
	defer d.keyboard.composer.close()
	served := make(chan error, 1)
	go func() {
		served <- serve(d)
		d.stop()
	}()
	d.loop()
	return <-served
}

func errNoDisplay() error {
	name := os.Getenv("DISPLAY")
	if name == "" {
		return errors.New("there is no display: set DISPLAY to an X server, or pass --headless")
	}
	return fmt.Errorf("cannot open display %q: check DISPLAY and XAUTHORITY, or pass --headless", name)
}

func initGLFW() (err error) {
	// Init can fail and return nil, and then the next call panics.
	defer func() {
		if recover() != nil {
			err = errNoDisplay()
		}
	}()
	// Keys bypass any input method, so GLFW is told of one that does not exist.
	// It would wait on a real one that stalls.
	defer overrideEnv("XMODIFIERS", "@im=compositord")()
	if err := glfw.Init(); err != nil {
		return fmt.Errorf("starting GLFW: %w", err)
	}
	glfwDisplay().guard()
	glfwDisplay().packPresses()
	return nil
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

// displayScale returns the scale that the display asks for, if that is sane.
func displayScale() float64 {
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		if scale, _ := monitor.GetContentScale(); scale >= 0.5 && scale <= 8 {
			return float64(scale)
		}
	}
	return 1
}

func (d *desktop) Scale() float64 { return d.scale }

// Probe returns once GLFW's thread has got to it.
func (d *desktop) Probe() { _ = d.call(func() error { return nil }) }

func (d *desktop) loop() {
	for {
		glfw.WaitEvents()
		d.mu.Lock()
		queue, stopped := d.queue, d.stopped
		d.queue = nil
		d.mu.Unlock()
		for _, task := range queue {
			task()
		}
		if stopped {
			return
		}
	}
}

// post queues task for GLFW's thread, and reports whether it will run.
func (d *desktop) post(task func()) bool {
	// The lock is held while waking, since that panics once GLFW has ended.
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stopped {
		return false
	}
	if d.queue = append(d.queue, task); len(d.queue) == 1 {
		glfw.PostEmptyEvent()
	}
	return true
}

// call runs task on GLFW's thread and waits for it.
func (d *desktop) call(task func() error) error {
	done := make(chan error, 1)
	if !d.post(func() { done <- task() }) {
		return errStopped
	}
	return <-done
}

func (d *desktop) stop() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.stopped = true
	glfw.PostEmptyEvent()
}
