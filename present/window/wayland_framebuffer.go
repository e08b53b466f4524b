//go:build cgo && wayland

package window

/*
#include <stdbool.h>
#include <stdlib.h>
#include <wayland-client.h>

static void release(void *held, struct wl_buffer *buffer) { *(bool *)held = false; }

static bool *watch_release(struct wl_buffer *buffer) {
	static const struct wl_buffer_listener listener = {release};
	bool *held = calloc(1, sizeof *held);
	wl_buffer_add_listener(buffer, &listener, held);
	return held;
}
*/
import "C"

import (
	"fmt"
	"image"
	"math"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
)

// maxBuffers allows for one on the screen, one waiting for it, and one to fill.
const maxBuffers = 3

// framebuffer implements [present.Framebuffer]. A compositor may read a buffer
// for as long as it is shown, so the frame is kept apart, and each buffer is sent
// what it lacks.
type framebuffer struct {
	shell   *shell
	bounds  image.Rectangle // of the buffers
	pixels  *display.Pixels
	buffers []*buffer
	queue   *C.struct_wl_event_queue // for their releases
}

type buffer struct {
	c      *C.struct_wl_buffer
	held   *C.bool // by the compositor
	pixels sharedPixels
	stale  display.Region
}

func (s *shell) NewFramebuffer(size image.Point) (present.Framebuffer, error) {
	if err := checkSize(size); err != nil {
		return nil, err
	}
	if 4*size.X*size.Y > math.MaxInt32 {
		return nil, fmt.Errorf("a frame of %d×%d pixels is more than Wayland can share", size.X, size.Y)
	}
	queue := C.wl_display_create_queue(s.desktop.system.display)
	return &framebuffer{shell: s, pixels: display.NewPixels(size, nil), queue: queue}, nil
}

func (f *framebuffer) Pixels() *display.Pixels { return f.pixels }

func (f *framebuffer) Show(moves []display.Move, changed []image.Rectangle) error {
	if f.bounds != f.pixels.Bounds() {
		f.dropBuffers()
		f.bounds = f.pixels.Bounds()
	}
	next, err := f.freeBuffer()
	if err != nil {
		return err
	}
	C.wl_surface_attach(f.shell.surface, next.c, 0, 0)
	for _, move := range moves {
		f.damage(move.To)
	}
	for _, r := range changed {
		f.damage(r)
	}
	for _, r := range next.stale.Rects() {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			copy(next.pixels[y*f.bounds.Dx()+r.Min.X:], f.pixels.Row(y)[r.Min.X:r.Max.X])
		}
	}
	next.stale.Clear()
	*next.held = true
	C.wl_surface_commit(f.shell.surface)
	f.shell.desktop.system.flush()
	return nil
}

func (f *framebuffer) damage(r image.Rectangle) {
	r = r.Intersect(f.bounds)
	for _, b := range f.buffers {
		b.stale.Add(r)
	}
	r = image.Rectangle{Min: r.Min.Div(int(f.shell.factor.Load())), Max: f.shell.units(r.Max)}
	C.wl_surface_damage(f.shell.surface, C.int32_t(r.Min.X), C.int32_t(r.Min.Y), C.int32_t(r.Dx()), C.int32_t(r.Dy()))
}

func (f *framebuffer) freeBuffer() (*buffer, error) {
	system := f.shell.desktop.system
	C.wl_display_dispatch_queue_pending(system.display, f.queue) // GLFW's thread has read them
	for {
		if i := slices.IndexFunc(f.buffers, func(b *buffer) bool { return !bool(*b.held) }); i >= 0 {
			return f.buffers[i], nil
		}
		if len(f.buffers) < maxBuffers {
			return f.addBuffer()
		}
		C.wl_display_dispatch_queue(system.display, f.queue)
		system.exitIfLost()
	}
}

func (f *framebuffer) addBuffer() (*buffer, error) {
	fd, pixels, err := sharePixels(f.bounds.Max)
	if err != nil {
		return nil, err
	}
	defer unix.Close(fd)
	width, height := C.int32_t(f.bounds.Dx()), C.int32_t(f.bounds.Dy())
	pool := C.wl_shm_create_pool(f.shell.desktop.system.memory, C.int32_t(fd), 4*width*height)
	defer C.wl_shm_pool_destroy(pool)
	C.wl_proxy_set_queue((*C.struct_wl_proxy)(proxy(pool)), f.queue)
	b := &buffer{c: C.wl_shm_pool_create_buffer(pool, 0, width, height, 4*width, C.WL_SHM_FORMAT_XRGB8888), pixels: pixels}
	b.held = C.watch_release(b.c)
	b.stale.Add(f.bounds)
	f.buffers = append(f.buffers, b)
	return b, nil
}

func (f *framebuffer) dropBuffers() {
	for _, b := range f.buffers {
		C.wl_buffer_destroy(b.c)
		C.free(unsafe.Pointer(b.held))
		b.pixels.free()
	}
	f.buffers = nil
}

func (f *framebuffer) Close() {
	f.dropBuffers()
	C.wl_event_queue_destroy(f.queue)
	*f = framebuffer{}
}
