package present

import (
	"image"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

// Painter makes canvases. It is safe for concurrent use.
type Painter interface {
	// Name returns "gpu" or "cpu".
	Name() string
	// Adapter describes the device that paints.
	Adapter() string
	// WaitsForScreen reports whether painting may block until the screen takes a frame.
	WaitsForScreen() bool
	// NewCanvas returns a canvas that is shown in shell, or nowhere if that is nil.
	NewCanvas(shell Shell) (Canvas, error)
	// Close frees the painter, after its canvases and mirrors.
	Close()
}

// Canvas holds a window's retained frame. One goroutine uses it at a time, and
// a canvas that waits for the screen delays no other.
type Canvas interface {
	// Resize sets the frame's size. It comes before the first Paint, and the
	// next Paint covers every pixel.
	Resize(size image.Point) error
	// Paint carries out plan on the frame and shows the result.
	Paint(plan *display.Plan) (Work, error)
	// Present shows the whole frame again, without painting.
	Present() error
	// Snapshot copies the frame.
	Snapshot() (*image.RGBA, error)
	// Close frees the canvas, before its shell is closed. It waits for a turn at
	// the device, if there is one, and so shows whether that is stuck.
	Close()
}

// Work is what painting a frame asked of a GPU.
type Work struct {
	BytesUploaded int // of every kind: primitives, texels, indices and uniforms
	DrawCalls     int
	// BytesHeld is the device memory of the canvas and its primitives afterwards.
	BytesHeld int
}

// Desktop opens windows on a window system. It is safe for concurrent use.
type Desktop interface {
	// Scale returns the device pixels per logical pixel that a new window will have.
	Scale() float64
	// Open shows a window whose size is in device pixels. Its events go to
	// deliver, in order, which must not block.
	Open(traits Traits, size image.Point, deliver func(input.Event)) (Shell, error)
}

// Traits is what a window system is told about a window.
type Traits struct {
	Title string
	AppID string // read only when the window opens
	// MinSize and MaxSize bound the user's resizing, in device pixels. A side of 0 is no bound.
	MinSize, MaxSize image.Point
	FullScreen       bool
}

// Selection is a place through which programs pass text.
type Selection uint8

// The selections.
const (
	Clipboard Selection = iota
	// Primary holds what was last selected, and the middle button pastes it.
	Primary
)

// Shell is the window system's side of a window. It is safe for concurrent use.
type Shell interface {
	// SetTraits does not block.
	SetTraits(traits Traits)
	// SetIcon keeps icon, and does not block. An empty one is the desktop's default.
	SetIcon(icon *image.RGBA)
	// SetSize asks for a size in device pixels. An [input.Resize] gives the outcome.
	SetSize(size image.Point)
	// SetWithdrawn takes the window off the screen, or puts it back. It does not block.
	SetWithdrawn(withdrawn bool)
	// SetCursor chooses the pointer's shape over the window. It does not block.
	SetCursor(cursor style.Cursor)
	// Offer makes text a selection, for other programs too. It does not block.
	Offer(as Selection, text string)
	// RequestPaste asks for an [input.Paste], which comes only if the selection's
	// owner answers. It does not block.
	RequestPaste(from Selection)
	// Handle identifies the window to a graphics driver.
	Handle() Handle
	// NewFramebuffer returns memory whose pixels can be shown in the window.
	NewFramebuffer(size image.Point) (Framebuffer, error)
	// Close removes the window. No event is delivered once it has returned.
	Close()
}

// Watcher is a [Shell] that learns whether it can be seen only from what becomes of its frames.
type Watcher interface {
	// Painted follows each frame, on the goroutine that painted it.
	Painted()
}

// Handle is an Xlib Display pointer and a window on it, or else pointers to a
// wl_display and a wl_surface.
type Handle struct {
	Display uintptr
	Window  uint64
	Wayland bool
}

// Framebuffer is a frame in memory that the window system can read.
type Framebuffer interface {
	// Pixels waits until the last Show has been read, and returns the frame,
	// which keeps its values between calls. It may be reshaped.
	Pixels() *display.Pixels
	// Show brings the window up to date, given that the moves were applied to
	// the pixels in order, and then the rectangles changed.
	Show(moves []display.Move, changed []image.Rectangle) error
	Close()
}
