package gpu

import (
	"cmp"
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/compositord/compositord/internal/wgpu"
	"github.com/compositord/compositord/present/display"
)

func sizeOf[T any]() int { return int(unsafe.Sizeof(*new(T))) }

func bytesOf[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*sizeOf[T]())
}

// buffer is memory on the device that shaders read. The zero value has no room.
type buffer struct {
	wgpu.Buffer
	size int
}

const minBufferSize = 4096

// reserve makes room for size bytes, and keeps the contents. It reports whether
// b was replaced, so that bind groups must be too.
func (p *painter) reserve(b *buffer, size int, what string) (replaced bool, err error) {
	if b.Buffer != 0 && size <= b.size {
		return false, nil
	}
	limit := int(min(p.device.Limits.MaxStorageBufferBindingSize, p.device.Limits.MaxBufferSize)) &^ 3
	if size > limit {
		return false, fmt.Errorf("the window's %s take %d bytes; the GPU's limit is %d", what, size, limit)
	}
	grown := buffer{size: min(1<<bits.Len(uint(max(size, minBufferSize)-1)), limit)}
	grown.Buffer = p.device.CreateBuffer(&wgpu.BufferDescriptor{
		Label: what, Size: uint64(grown.size),
		Usage: wgpu.BufferUsageStorage | wgpu.BufferUsageVertex | wgpu.BufferUsageCopySrc | wgpu.BufferUsageCopyDst,
	})
	if err = p.device.Err(); err == nil && b.Buffer != 0 {
		// Submitted at once, since writes run ahead of the next submission.
		encoder := p.device.CreateCommandEncoder()
		encoder.CopyBufferToBuffer(b.Buffer, 0, grown.Buffer, 0, uint64(b.size))
		_, err = p.device.Submit(encoder)
	}
	if err != nil {
		grown.Release()
		return false, err
	}
	b.Release()
	*b = grown
	return true, nil
}

func (p *painter) write(b *buffer, offset int, data []byte) {
	p.device.WriteBuffer(b.Buffer, uint64(offset), data)
	p.uploaded += len(data)
}

// primitives is the mirror of a [display.Primitives].
type primitives struct {
	shapes, sprites, stops buffer
	group                  wgpu.BindGroup // zero while it is out of date
}

func (m *primitives) Release() {
	m.group.Release()
	m.shapes.Release()
	m.sprites.Release()
	m.stops.Release()
}

// mirrorPrimitives uploads what has changed in from.
func (p *painter) mirrorPrimitives(from *display.Primitives) (wgpu.BindGroup, error) {
	if from.Mirror == nil {
		from.Mirror = new(primitives)
	}
	m := from.Mirror.(*primitives)
	err := cmp.Or(
		mirrorStore(p, m, &m.shapes, &from.Shapes, "shapes"),
		mirrorStore(p, m, &m.sprites, &from.Sprites, "glyphs"),
		mirrorStore(p, m, &m.stops, &from.Stops, "gradient stops"))
	if err == nil && m.group == 0 {
		m.group = p.pipelines.bind(primitivesGroup,
			wgpu.BindGroupEntry{Buffer: m.shapes.Buffer}, wgpu.BindGroupEntry{Buffer: m.sprites.Buffer}, wgpu.BindGroupEntry{Buffer: m.stops.Buffer})
	}
	return m.group, err
}

func mirrorStore[T any](p *painter, m *primitives, to *buffer, from *display.Store[T], what string) error {
	replaced, err := p.reserve(to, len(from.All())*sizeOf[T](), what)
	if err != nil {
		return err
	}
	if replaced {
		m.group.Release()
		m.group = 0
	}
	for _, span := range from.TakeWritten() {
		p.write(to, int(span.First)*sizeOf[T](), bytesOf(from.At(span)))
	}
	return nil
}
