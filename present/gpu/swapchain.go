package gpu

import (
	"fmt"
	"image"

	"github.com/compositord/compositord/internal/wgpu"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
)

// swapchain shows whole frames on the surface of a shell. WebGPU gives each of its
// textures out undefined, so a frame cannot be painted there in part, and is copied.
type swapchain struct {
	canvas     *canvas
	handle     present.Handle
	surface    wgpu.Surface
	configured image.Point // the zero size until it is
}

// presentModes puts those that never wait first, since the frame clock is ours,
// and among them the one that does not tear.
var presentModes = []wgpu.PresentMode{wgpu.PresentModeMailbox, wgpu.PresentModeImmediate, wgpu.PresentModeFifo}

func (*swapchain) resize(_, _ image.Point) error { return nil }

func (s *swapchain) show(paint commands, _ *display.Plan) error {
	c := s.canvas
	target, err := s.acquire(c.size)
	if err != nil {
		return err
	} else if target == 0 {
		return c.submit(paint, nil)
	}
	defer target.Release()
	return c.submit(func(encoder wgpu.CommandEncoder) error {
		err := paint(encoder)
		copyTexels(encoder, c.surfaces[0].Texture, target, display.Move{To: image.Rectangle{Max: c.size}})
		return err
	}, func() error {
		s.surface.Present()
		return nil
	})
}

func (s *swapchain) showAgain() error { return s.show(noCommands, nil) }

// acquire returns the texture to show next. It returns none if the window takes
// no frame now: it is hidden, or has a new size that the canvas is yet to hear
// of. Either ends in an event that has the frame shown again.
func (s *swapchain) acquire(size image.Point) (wgpu.Texture, error) {
	const attempts = 2
	for range attempts {
		if err := s.configure(size); err != nil {
			return 0, fmt.Errorf("cannot show WebGPU frames: %w", err)
		}
		texture, status := s.surface.CurrentTexture()
		switch status {
		case wgpu.SurfaceGetCurrentTextureStatusSuccessOptimal, wgpu.SurfaceGetCurrentTextureStatusSuccessSuboptimal:
			// Suboptimal means that the window's size has changed, and Resize will follow.
			return texture, nil
		case wgpu.SurfaceGetCurrentTextureStatusTimeout:
			return 0, nil
		case wgpu.SurfaceGetCurrentTextureStatusOutdated:
			s.configured = image.Point{}
		case wgpu.SurfaceGetCurrentTextureStatusLost:
			s.release()
		default:
			return 0, fmt.Errorf("the window gave no texture to draw on (WebGPU status %d)", status)
		}
	}
	return 0, nil
}

func (s *swapchain) configure(size image.Point) (err error) {
	if s.configured == size {
		return nil
	}
	p := s.canvas.painter
	p.turn.Lock()
	defer p.turn.Unlock()
	if s.surface == 0 {
		if s.surface, err = s.createSurface(); err != nil {
			return err
		}
	}
	err = s.surface.Configure(p.device, wgpu.SurfaceConfiguration{
		Format: frameFormat, Usage: wgpu.TextureUsageCopyDst | wgpu.TextureUsageRenderAttachment,
		Width: uint32(size.X), Height: uint32(size.Y), AlphaMode: wgpu.CompositeAlphaModeAuto,
	}, presentModes...)
	if err == nil {
		s.configured = size
	}
	return err
}

func (s *swapchain) createSurface() (wgpu.Surface, error) {
	if s.handle.Wayland {
		return s.canvas.painter.instance.CreateWaylandSurface(s.handle.Display, uintptr(s.handle.Window))
	}
	return s.canvas.painter.instance.CreateXlibSurface(s.handle.Display, s.handle.Window)
}

func (s *swapchain) release() {
	s.canvas.painter.turn.Lock() // freeing a swapchain waits for the queue to be idle
	defer s.canvas.painter.turn.Unlock()
	s.surface.Release()
	s.surface, s.configured = 0, image.Point{}
}
