// Package window opens real windows on an X11 display.
//
// [Run] gives its thread to GLFW, which makes the windows and reports their
// events; at rest that thread sleeps in one poll. Pixels never pass through it.
// Framebuffers write to a second connection from their own goroutines, and a
// graphics driver gets a third: a thread that read from GLFW's connection would
// take events off the socket without waking the poll. The clipboard has a
// connection and goroutines of its own, so that no window waits for its owner.
//
// Without cgo the package builds, and Run reports that there can be no windows.
package window

// Options configures [Run].
type Options struct {
	// Scale is the device pixels per logical pixel. If it is zero, the display's
	// Xft.dpi setting decides.
	Scale float64
}
