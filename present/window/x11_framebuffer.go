//go:build cgo && !wayland

package window

import (
	"errors"
	"image"

	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
)

const (
	// inlinePixels is the most that a frame sends in its requests although memory
	// is shared. So few pixels cost less to copy than the fence that sharing
	// needs, and they fit libxcb's buffer: the frame is one write and no reply.
	inlinePixels = 4000
	// requestPixels fits the 256 KiB request that servers take with no
	// extension, and holds a row of the widest window.
	requestPixels = 60 << 10
)

// framebuffer implements [present.Framebuffer].
type framebuffer struct {
	screen  *screen
	window  uint32
	memory  sharedPixels
	pixels  *display.Pixels
	segment segment

	reading bool // the server may read the memory until it reaches read
	read    fence
	packed  []uint32 // the pixels of one request
}

func newFramebuffer(screen *screen, window uint32, size image.Point) (present.Framebuffer, error) {
	if !screen.trueColor {
		return nil, errors.New("the display does not have 24-bit colour; start its X server with a depth of 24")
	}
	fd, memory, err := sharePixels(size)
	if err != nil {
		return nil, err
	}
	return &framebuffer{
		screen: screen, window: window,
		memory: memory, pixels: display.NewPixels(size, memory), segment: screen.attach(fd),
	}, nil
}

func (f *framebuffer) Pixels() *display.Pixels {
	f.awaitRead()
	return f.pixels
}

// awaitRead seldom sleeps: the reply came while the window was idle.
func (f *framebuffer) awaitRead() {
	if f.reading {
		f.screen.wait(f.read)
		f.reading = false
	}
}

func (f *framebuffer) Show(moves []display.Move, changed []image.Rectangle) error {
	for _, move := range moves {
		f.screen.move(f.window, move)
	}
	f.put(changed)
	if len(moves) > 0 && f.screen.copyMissed(f.window) {
		// One move may have spread another's hole, but not beyond where they end.
		var moved display.Region
		for _, move := range moves {
			moved.Add(move.To)
		}
		f.put(moved.Rects())
	}
	return f.screen.flush()
}

func (f *framebuffer) put(rects []image.Rectangle) {
	area := 0
	for _, r := range rects {
		area += display.Area(r)
	}
	shared := f.segment != 0 && area > inlinePixels
	if shared {
		f.awaitRead() // so that one fence is pending at most
	}
	for _, r := range rects {
		switch r = r.Intersect(f.pixels.Bounds()); {
		case r.Empty():
		case shared:
			f.putShared(r)
		default:
			f.putInline(r)
		}
	}
	if shared {
		f.reading, f.read = true, f.screen.newFence()
	}
}

func (f *framebuffer) putShared(r image.Rectangle) {
	for band := r; band.Min.Y < r.Max.Y; band.Min.Y = band.Max.Y {
		stored := f.pixels.Stored(band.Min.Y)
		band.Max.Y = min(band.Min.Y+f.pixels.Bounds().Dy()-stored, r.Max.Y)
		f.screen.putShared(f.window, band, f.segment, f.pixels.Bounds().Max, stored)
	}
}

func (f *framebuffer) putInline(r image.Rectangle) {
	for band := r; band.Min.Y < r.Max.Y; band.Min.Y = band.Max.Y {
		band.Max.Y = min(band.Min.Y+requestPixels/r.Dx(), r.Max.Y)
		f.packed = f.packed[:0]
		for y := band.Min.Y; y < band.Max.Y; y++ {
			f.packed = append(f.packed, f.pixels.Row(y)[r.Min.X:r.Max.X]...)
		}
		f.screen.put(f.window, band, f.packed)
	}
}

func (f *framebuffer) Close() {
	f.awaitRead()
	if f.segment != 0 {
		f.screen.detach(f.segment)
		_ = f.screen.flush() // a server that is gone holds nothing
	}
	f.memory.free()
	*f = framebuffer{}
}
