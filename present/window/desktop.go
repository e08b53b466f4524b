//go:build cgo

package window

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/compositord/compositord/present"
)

// desktop implements [present.Desktop] by queueing work for GLFW's thread.
type desktop struct {
	options Options
	system  *system

	// These belong to GLFW's thread.
	cursors  cursors
	keyboard keyboard

	mu      sync.Mutex
	queue   []func()
	stopped bool
}

var errStopped = errors.New("the display is closed")

// Run connects to the display that the environment names, calls serve on a new
// goroutine, and handles events on this one until serve returns. By then serve
// must have closed its painter. Only one Run may be active in a process, and it
// belongs on the main thread.
//
// If the display goes away, the process exits with status 1.
func Run(options Options, serve func(present.Desktop) error) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	system, err := openSystem()
	if err != nil {
		return err
	}
	defer system.close()

	d := &desktop{options: options, system: system, cursors: cursors{}, keyboard: keyboard{layout: system.keymap()}}
	defer d.keyboard.composer.close()
	served := make(chan error, 1)
	go func() {
		served <- serve(d)
		d.stop()
	}()
	d.loop()
	return <-served
}

func initGLFW() (err error) {
	// Init can fail and return nil, and then the next call panics.
	defer func() {
		if recover() != nil {
			err = errNoDisplay()
		}
	}()
	if err := glfw.Init(); err != nil {
		return fmt.Errorf("starting GLFW: %w", err)
	}
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	// A window is shown once its traits are set.
	glfw.WindowHint(glfw.Visible, glfw.False)
	return nil
}

func (d *desktop) Scale() float64 { return cmp.Or(d.options.Scale, d.system.scale) }

// Probe returns once GLFW's thread has got to it.
func (d *desktop) Probe() { _ = d.call(func() error { return nil }) }

func (d *desktop) loop() {
	for {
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
		// A task may have read the event that was to wake us for the next.
		if len(queue) == 0 {
			glfw.WaitEvents()
			d.system.exitIfLost()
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
		d.system.wake()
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
	d.system.wake()
}
