package bitmap

import (
	"encoding/binary"
	"image"
	"iter"
	"math"

	"github.com/compositord/compositord/internal/quota"
	"github.com/compositord/compositord/present/display"
)

const texelBytes = int(display.RGBA)

// Image is an image with its levels. It is not safe for concurrent use.
type Image struct {
	// Meter, unless nil, counts the levels.
	Meter *quota.Meter

	full       *display.Texture
	levels     map[[2]rung]*level // across and down
	levelBytes int
	overgrew   bool
}

// New returns a transparent image. Each side is from 1 to [display.MaxTextureSize].
func New(size image.Point) *Image {
	return &Image{full: display.NewTexture(display.RGBA, size), levels: map[[2]rung]*level{}}
}

// Size returns the size of the full image.
func (m *Image) Size() image.Point { return m.full.Size }

// Pixels returns the rows of the full image, for reading.
func (m *Image) Pixels() []byte { return m.full.Pix }

// Write replaces a region, which lies within the image, by rows with no padding.
// A colour that exceeds its alpha is lowered to it.
//
// Whoever shows the image must then call [Image.Level] again. That computes the
// texels that depend on the region, so levels no longer in use cost no time.
func (m *Image) Write(region image.Rectangle, premultipliedRGBA []byte) {
	if region.Empty() {
		return
	}
	stride := region.Dx() * texelBytes
	m.full.Write(region, clamped(premultipliedRGBA[:stride*region.Dy()]), stride)
	for _, l := range m.levels {
		l.stale.Add(region)
	}
}

// clamped returns pix, or a corrected copy if it is not validly premultiplied.
func clamped(pix []byte) []byte {
	copied := false
	for i := opaqueRun(pix); i+texelBytes <= len(pix); i += texelBytes {
		p := binary.LittleEndian.Uint32(pix[i:])
		if alpha := byte(p >> 24); alpha < 255 && max(byte(p), byte(p>>8), byte(p>>16)) > alpha {
			if !copied {
				pix, copied = append([]byte(nil), pix...), true
			}
			pix[i], pix[i+1], pix[i+2] = min(pix[i], alpha), min(pix[i+1], alpha), min(pix[i+2], alpha)
		}
	}
	return pix
}

// opaqueRun returns a length of pix that is all opaque, which in a photograph is nearly all.
func opaqueRun(pix []byte) int {
	const alphas = 0xFF000000_FF000000
	le, rest := binary.LittleEndian, pix
	for len(rest) >= 32 && le.Uint64(rest)&le.Uint64(rest[8:])&le.Uint64(rest[16:])&le.Uint64(rest[24:])&alphas == alphas {
		rest = rest[32:]
	}
	return len(pix) - len(rest)
}

// Level returns the texture to sample bilinearly when the whole image is drawn
// at deviceSize. It spans exactly the whole image, and lasts until Prune or
// Release. It fails if a new level would pass the meter's limit.
func (m *Image) Level(deviceSize image.Point) (*display.Texture, error) {
	across, down := rungFor(m.full.Size.X, deviceSize.X), rungFor(m.full.Size.Y, deviceSize.Y)
	if image.Pt(across.texels, down.texels) == m.full.Size {
		return m.full, nil
	}
	l := m.levels[[2]rung{across, down}]
	if l == nil {
		bytes := across.texels * down.texels * texelBytes
		if err := m.Meter.Take(int64(bytes)); err != nil {
			return nil, err
		}
		// The levels that keep the image's shape come to its own size.
		m.levelBytes += bytes
		m.overgrew = m.overgrew || m.levelBytes > len(m.full.Pix)
		l = newLevel(m.full, across, down)
		m.levels[[2]rung{across, down}] = l
	}
	for _, region := range l.stale.Rects() {
		l.update(m.full, region)
	}
	l.stale.Clear()
	return l.texture, nil
}

// Overgrew reports whether the levels have grown past the size of the image since
// the last call, and so are due for [Image.Prune].
func (m *Image) Overgrew() (did bool) {
	did, m.overgrew = m.overgrew, false
	return did
}

// Prune frees all levels but those in use.
func (m *Image) Prune(inUse iter.Seq[*display.Texture]) {
	kept := map[*display.Texture]bool{}
	for texture := range inUse {
		kept[texture] = true
	}
	for rungs, l := range m.levels {
		if !kept[l.texture] {
			m.free(rungs)
		}
	}
}

func (m *Image) free(rungs [2]rung) {
	texture := m.levels[rungs].texture
	texture.Release()
	m.levelBytes -= len(texture.Pix)
	m.Meter.Give(int64(len(texture.Pix)))
	delete(m.levels, rungs)
}

// leastTexelsPerPixel is how far a level may be stretched, which blurs. The rung
// above is then at most a fifth too fine, which aliases.
const leastTexelsPerPixel = 0.85

// rung is one axis of a level.
type rung struct {
	texels    int
	stretched bool // they are filtered, and then not drawn one to a pixel
}

// rungFor returns the rung for an axis that is drawn in so many pixels.
func rungFor(full, pixels int) rung {
	halfOctaves := math.Floor(2 * math.Log2(float64(full)/(leastTexelsPerPixel*float64(max(pixels, 1)))))
	texels := max(int(math.Round(float64(full)*math.Exp2(-max(halfOctaves, 0)/2))), 1)
	return rung{texels, texels != pixels && texels != full}
}

// Bytes returns the size of the textures in memory, and of their mirrors on a device.
func (m *Image) Bytes() (held, mirrored int) {
	held, mirrored = len(m.full.Pix), m.full.MirroredBytes()
	for _, l := range m.levels {
		held, mirrored = held+len(l.texture.Pix), mirrored+l.texture.MirroredBytes()
	}
	return held, mirrored
}

// Release frees the textures. The image may not be used afterwards.
func (m *Image) Release() {
	m.full.Release()
	for rungs := range m.levels {
		m.free(rungs)
	}
}
