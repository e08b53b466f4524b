package display

import (
	"image"
	"sync"
)

// MaxTextureSize is the longest side of a texture: WebGPU's guaranteed limit.
const MaxTextureSize = 8192

// Format is the layout of a texel. Its value is the number of bytes.
type Format int

// The formats.
const (
	Coverage Format = 1
	RGBA     Format = 4 // as [Color]
)

// Texture is an atlas page or an image. The pixels stay in memory, where the
// CPU painter reads them; a GPU painter keeps a [Mirror].
//
// The windows of a client share its atlas, so Write, Sync and Release are safe
// for concurrent use. Pix may be read with no lock, because nobody writes a
// texel while a list that uses it is being painted.
type Texture struct {
	Format Format
	Size   image.Point
	Pix    []byte // rows of Stride bytes

	mu      sync.Mutex
	written Region
	mirror  Mirror
}

// NewTexture returns a transparent texture.
func NewTexture(format Format, size image.Point) *Texture {
	return &Texture{Format: format, Size: size, Pix: make([]byte, size.X*size.Y*int(format))}
}

// Stride returns the number of bytes in a row.
func (t *Texture) Stride() int { return t.Size.X * int(t.Format) }

// Offset returns the index in Pix of the texel at p.
func (t *Texture) Offset(p image.Point) int { return p.Y*t.Stride() + p.X*int(t.Format) }

// Write replaces the texels in r with rows of pix that are stride bytes apart.
func (t *Texture) Write(r image.Rectangle, pix []byte, stride int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	width := r.Dx() * int(t.Format)
	for y := range r.Dy() {
		copy(t.Pix[t.Offset(r.Min.Add(image.Pt(0, y))):], pix[y*stride:][:width])
	}
	t.written.Add(r)
}

// Sync lets a painter bring its mirror up to date, and returns that mirror.
// update gets the present one, nil at first, and the rectangles written since
// the last call; all other texels of a new mirror are transparent.
func (t *Texture) Sync(update func(mirror Mirror, written []image.Rectangle) Mirror) Mirror {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.mirror = update(t.mirror, t.written.Rects())
	t.written.Clear()
	return t.mirror
}

// Release frees the mirror. No list may use the texture afterwards.
func (t *Texture) Release() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.mirror != nil {
		t.mirror.Release()
		t.mirror = nil
	}
}

// MirroredBytes returns the size of the mirror, which is 0 while there is none.
func (t *Texture) MirroredBytes() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.mirror == nil {
		return 0
	}
	return len(t.Pix)
}
