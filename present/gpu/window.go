package gpu

import (
	"fmt"
	"image"

	"github.com/compositord/compositord/internal/wgpu"
	"github.com/compositord/compositord/present"
)

// window is the surface of a shell.
type window struct {
	painter    *painter
	handle     present.Handle
	surface    wgpu.Surface
	configured image.Point // the zero size until it is
}

// presentModes puts those that never wait first, since the frame clock is ours,
// and among them the one that does not tear.
var presentModes = []wgpu.PresentMode{wgpu.PresentModeMailbox, wgpu.PresentModeImmediate, wgpu.PresentModeFifo}

// acquire returns the texture to show next. It returns none if the window takes
// no frame now: it is hidden, or has a new size that the canvas is yet to hear
// of. Either ends in an event that has the frame shown again.
func (w *window) acquire(size image.Point) (wgpu.Texture, error) {
	const attempts = 2
	for range attempts {
		if err := w.configure(size); err != nil {
			return 0, fmt.Errorf("cannot show WebGPU frames: %w", err)
		}
		texture, status := w.surface.CurrentTexture()
		switch status {
		case wgpu.SurfaceGetCurrentTextureStatusSuccessOptimal, wgpu.SurfaceGetCurrentTextureStatusSuccessSuboptimal:
			// Suboptimal means that the window's size has changed, and Resize will follow.
			return texture, nil
		case wgpu.SurfaceGetCurrentTextureStatusTimeout:
			return 0, nil
		case wgpu.SurfaceGetCurrentTextureStatusOutdated:
			w.configured = image.Point{}
		case wgpu.SurfaceGetCurrentTextureStatusLost:
			w.release()
		default:
			return 0, fmt.Errorf("the window gave no texture to draw on (WebGPU status %d)", status)
		}
	}
	return 0, nil
}

func (w *window) configure(size image.Point) (err error) {
	if w.configured == size {
		return nil
	}
	p := w.painter
	p.mu.Lock()
	defer p.mu.Unlock()
	if w.surface == 0 {
		if w.surface, err = w.createSurface(); err != nil {
			return err
		}
	}
	err = w.surface.Configure(p.device, wgpu.SurfaceConfiguration{
		Format: frameFormat, Usage: wgpu.TextureUsageCopyDst | wgpu.TextureUsageRenderAttachment,
		Width: uint32(size.X), Height: uint32(size.Y), AlphaMode: wgpu.CompositeAlphaModeAuto,
	}, presentModes...)
	if err == nil {
		w.configured = size
	}
	return err
}

func (w *window) createSurface() (wgpu.Surface, error) {
	if w.handle.Wayland {
		return w.painter.instance.CreateWaylandSurface(w.handle.Display, uintptr(w.handle.Window))
	}
	return w.painter.instance.CreateXlibSurface(w.handle.Display, w.handle.Window)
}

func (w *window) release() {
	w.painter.mu.Lock() // freeing a swapchain waits for the queue to be idle
	defer w.painter.mu.Unlock()
	w.surface.Release()
	w.surface, w.configured = 0, image.Point{}
}
