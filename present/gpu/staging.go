package gpu

import (
	"image"

	"github.com/compositord/compositord/internal/wgpu"
	"github.com/compositord/compositord/present/display"
)

const bytesPerPixel = int(display.RGBA)

// staging is a buffer through which a frame of up to its size is read.
type staging struct {
	wgpu.Buffer
	size   image.Point
	stride int
}

func (p *painter) newStaging(size image.Point) staging {
	const rowAlignment = 256
	s := staging{size: size, stride: (bytesPerPixel*size.X + rowAlignment - 1) &^ (rowAlignment - 1)}
	p.turn.Lock()
	defer p.turn.Unlock()
	s.Buffer = p.device.CreateBuffer(&wgpu.BufferDescriptor{
		Label: "staging", Usage: wgpu.BufferUsageMapRead | wgpu.BufferUsageCopyDst, Size: uint64(s.stride * size.Y),
	})
	return s
}

func (s staging) offset(x, y int) int { return y*s.stride + x*bytesPerPixel }

// fetch submits what paint encodes, and copies rectangles of the result to their places in pixels.
func (c *canvas) fetch(paint commands, through staging, pixels *display.Pixels, rects ...image.Rectangle) error {
	return c.submit(func(encoder wgpu.CommandEncoder) error {
		err := paint(encoder)
		for _, r := range rects {
			layout := wgpu.TexelCopyBufferLayout{Offset: uint64(through.offset(r.Min.X, r.Min.Y)), BytesPerRow: uint32(through.stride), RowsPerImage: uint32(r.Dy())}
			encoder.CopyTextureToBuffer(texelAt(c.surfaces[0].Texture, r.Min), &wgpu.TexelCopyBufferInfo{Buffer: through.Buffer, Layout: layout}, extent(r.Size()))
		}
		return err
	}, func() error {
		c.submitted = 0 // since reading waits for it
		return c.painter.device.Read(through.Buffer, through.offset(0, c.size.Y), func(staged []byte) {
			for _, r := range rects {
				for y := r.Min.Y; y < r.Max.Y; y++ {
					copy(bytesOf(pixels.Row(y)[r.Min.X:r.Max.X]), staged[through.offset(r.Min.X, y):])
				}
			}
		})
	})
}
