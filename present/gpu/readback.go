package gpu

import (
	"fmt"
	"image"

	"github.com/compositord/compositord/internal/wgpu"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
)

// readback shows a software adapter's frames on X11. Such an adapter's swapchain
// writes every pixel of every frame to the server's socket, which costs far more
// than painting. Its frame is in main memory anyway, so the damage alone is copied
// to a framebuffer and shown as the CPU painter's is.
type readback struct {
	shell   present.Shell
	frame   present.Framebuffer // nil until the canvas has a size
	staging wgpu.Buffer         // laid out as the frame is, in rows of stride bytes

	moves   []display.Move
	painted []image.Rectangle
}

const bytesPerPixel = int(display.RGBA)

// strideOf returns the bytes of a row in a buffer that a texture is copied to.
func strideOf(width int) int {
	const rowAlignment = 256
	return (bytesPerPixel*width + rowAlignment - 1) &^ (rowAlignment - 1)
}

// newStaging returns a buffer that [canvas.fetch] can use. The caller holds the painter's lock.
func (c *canvas) newStaging() wgpu.Buffer {
	return c.painter.device.CreateBuffer(&wgpu.BufferDescriptor{
		Label: "staging", Usage: wgpu.BufferUsageMapRead | wgpu.BufferUsageCopyDst, Size: uint64(strideOf(c.size.X) * c.size.Y),
	})
}

// fetch copies rectangles of the retained frame to their places in pixels.
// The caller holds the painter's lock.
func (c *canvas) fetch(pixels *display.Pixels, staging wgpu.Buffer, rects ...image.Rectangle) error {
	device, stride := c.painter.device, strideOf(c.size.X)
	encoder := device.CreateCommandEncoder()
	for _, r := range rects {
		layout := wgpu.TexelCopyBufferLayout{Offset: uint64(r.Min.Y*stride + r.Min.X*bytesPerPixel), BytesPerRow: uint32(stride), RowsPerImage: uint32(r.Dy())}
		encoder.CopyTextureToBuffer(texelAt(c.surfaces[0].Texture, r.Min), &wgpu.TexelCopyBufferInfo{Buffer: staging, Layout: layout}, extent(r.Size()))
	}
	if _, err := device.Submit(encoder); err != nil {
		return err
	}
	return device.Read(staging, stride*c.size.Y, func(staged []byte) {
		for _, r := range rects {
			for y := r.Min.Y; y < r.Max.Y; y++ {
				copy(bytesOf(pixels.Row(y)[r.Min.X:r.Max.X]), staged[y*stride+r.Min.X*bytesPerPixel:])
			}
		}
	})
}

// resize follows the canvas's size.
func (b *readback) resize(c *canvas) error {
	frame, err := b.shell.NewFramebuffer(c.size)
	if err != nil {
		return fmt.Errorf("making a %d×%d frame: %w", c.size.X, c.size.Y, err)
	}
	b.release()
	c.painter.mu.Lock()
	defer c.painter.mu.Unlock()
	b.frame, b.staging = frame, c.newStaging()
	return nil
}

// show brings the window up to date with a plan that the canvas has painted.
func (b *readback) show(c *canvas, plan *display.Plan) error {
	pixels := b.frame.Pixels()
	b.moves, b.painted = b.moves[:0], b.painted[:0]
	for _, move := range plan.Moves {
		if move = move.Within(image.Rectangle{Max: c.size}); !move.To.Empty() {
			pixels.Move(move)
			b.moves = append(b.moves, move)
		}
	}
	for i := range plan.Passes {
		b.painted = append(b.painted, plan.Passes[i].Rect)
	}
	c.painter.mu.Lock()
	err := c.fetch(pixels, b.staging, b.painted...)
	c.painter.mu.Unlock()
	if err != nil {
		return err
	}
	return b.frame.Show(b.moves, b.painted)
}

func (b *readback) release() {
	if b.frame != nil {
		b.frame.Close()
		b.staging.Release()
	}
}
