// Package window opens real windows: on an X11 display or, when built with the
// wayland tag, on a Wayland compositor. Files named for either give the system
// and the shell their own halves.
//
// [Run] gives its thread to GLFW, which makes the windows and reports their
// events; at rest that thread sleeps in one poll. Pixels never pass through it,
// and it never waits for the owner of a selection.
//
// On X11, framebuffers write to a second connection from their own goroutines, and
// a graphics driver gets a third: a thread that read from GLFW's connection would
// take events off the socket without waking the poll. Each selection has a
// connection and goroutines of its own.
//
// On Wayland there is one connection, since a surface belongs to it. Beside
// GLFW's objects we hold our own for what it hides or would block on: the keymap,
// the clipboard and each window's viewport. We also hear each window's configuration
// before GLFW does, to keep it from sizes that would end the connection.
//
// Without cgo the package builds, and Run reports that there can be no windows.
package window

// Options configures [Run].
type Options struct {
	// Scale is the device pixels per logical pixel. If it is zero, the display
	// decides: by Xft.dpi, or by the scale of a window's Wayland output.
	Scale float64
}
