package gpu

import (
	"fmt"
	"image"

	"github.com/compositord/compositord/internal/wgpu"
	"github.com/compositord/compositord/present/display"
)

// texture is a frame, a group's surface or the mirror of a [display.Texture].
type texture struct {
	wgpu.Texture
	view  wgpu.TextureView
	group wgpu.BindGroup
}

func (p *painter) newTexture(size image.Point, format wgpu.TextureFormat, usage wgpu.TextureUsage) (*texture, error) {
	if limit := int(p.device.Limits.MaxTextureDimension2D); max(size.X, size.Y) > limit {
		return nil, fmt.Errorf("a texture cannot be %d×%d pixels; the GPU's limit is %d a side", size.X, size.Y, limit)
	}
	t := &texture{Texture: p.device.CreateTexture(&wgpu.TextureDescriptor{
		Usage: usage | wgpu.TextureUsageTextureBinding | wgpu.TextureUsageCopyDst, Format: format,
		Dimension: wgpu.TextureDimension2D, Size: *extent(size), MipLevelCount: 1, SampleCount: 1,
	})}
	t.view = t.CreateView()
	t.group = p.pipelines.bind(textureGroup, wgpu.BindGroupEntry{TextureView: t.view})
	if err := p.device.Err(); err != nil {
		t.Release()
		return nil, fmt.Errorf("making a %d×%d texture: %w", size.X, size.Y, err)
	}
	return t, nil
}

// newSurface returns a texture to draw on.
func (p *painter) newSurface(size image.Point) (*texture, error) {
	return p.newTexture(size, frameFormat, wgpu.TextureUsageRenderAttachment|wgpu.TextureUsageCopySrc)
}

// Release does nothing to a nil texture.
func (t *texture) Release() {
	if t != nil {
		t.group.Release()
		t.view.Release()
		t.Texture.Release()
	}
}

func extent(size image.Point) *wgpu.Extent3D {
	return &wgpu.Extent3D{Width: uint32(size.X), Height: uint32(size.Y), DepthOrArrayLayers: 1}
}

func texelAt(t wgpu.Texture, at image.Point) *wgpu.TexelCopyTextureInfo {
	return &wgpu.TexelCopyTextureInfo{Texture: t, Origin: wgpu.Origin3D{X: uint32(at.X), Y: uint32(at.Y)}}
}

// copyTexels carries out a move from one texture to another.
func copyTexels(encoder wgpu.CommandEncoder, from, to wgpu.Texture, move display.Move) {
	if !move.To.Empty() {
		encoder.CopyTextureToTexture(texelAt(from, move.To.Min.Sub(move.By)), texelAt(to, move.To.Min), extent(move.To.Size()))
	}
}

// unmirrored stands in for a mirror that could not be made. The texture has
// forgotten what was written, so the next attempt uploads it all.
type unmirrored struct{}

func (unmirrored) Release() {}

// mirrorTexture uploads what has changed in from.
func (p *painter) mirrorTexture(from *display.Texture) (group wgpu.BindGroup, err error) {
	from.Sync(func(mirror display.Mirror, written []image.Rectangle) display.Mirror {
		t, ok := mirror.(*texture)
		if !ok {
			format := wgpu.TextureFormatRGBA8Unorm
			if from.Format == display.Coverage {
				format = wgpu.TextureFormatR8Unorm
			}
			if t, err = p.newTexture(from.Size, format, 0); err != nil {
				return unmirrored{}
			}
			if mirror != nil {
				written = []image.Rectangle{{Max: from.Size}}
			}
		}
		for _, r := range written {
			layout := &wgpu.TexelCopyBufferLayout{BytesPerRow: uint32(from.Stride()), RowsPerImage: uint32(r.Dy())}
			p.device.WriteTexture(texelAt(t.Texture, r.Min), from.Pix[from.Offset(r.Min):], layout, extent(r.Size()))
			p.uploaded += display.Area(r) * int(from.Format)
		}
		group = t.group
		return t
	})
	return group, err
}
