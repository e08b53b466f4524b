package cpu

import (
	"encoding/binary"
	"image"

	"github.com/compositord/compositord/present/display"
)

func (r *raster) sprite(s *display.Sprite, step *display.Step, space *display.Space, bounds image.Rectangle) {
	if space.Transformed {
		r.transformedSprite(s, step, space, bounds)
		return
	}
	texture, color := step.Texture, pixelOf(s.Color)
	source := bounds.Min.Sub(s.Bounds().Min.Add(space.Offset)).Add(image.Pt(int(s.U), int(s.V)))
	from, stride, x := texture.Offset(source), texture.Stride(), columns(bounds)
	for y := bounds.Min.Y; y < bounds.Max.Y; y, from = y+1, from+stride {
		if row := r.target.row(y, x); step.Kind == display.Mask {
			maskRow(row, texture.Pix[from:], color)
		} else {
			r.colors = resized(r.colors, len(row))
			for i := range r.colors {
				r.colors[i] = swapRedBlue(binary.LittleEndian.Uint32(texture.Pix[from+4*i:]))
			}
			blendRow(row, r.colors, color>>24)
		}
	}
}

// maskRow draws color on row through mask.
func maskRow(row []uint32, mask []byte, color uint32) {
	// A path's mask is mostly long runs of nothing or everything.
	const word, narrow = 8, 24
	for ; len(row) > narrow; row, mask = row[word:], mask[word:] {
		switch binary.LittleEndian.Uint64(mask) {
		case 0:
		case 1<<64 - 1:
			fillRow(row[:word], color)
		default:
			maskPixels(row[:word], mask, color)
		}
	}
	maskPixels(row, mask, color)
}

// maskPixels has no branch on the coverage, which a glyph makes unpredictable.
func maskPixels(row []uint32, mask []byte, color uint32) {
	mask, src := mask[:len(row)], spread(color)
	if color >= opaque {
		for i, covered := range mask {
			row[i] = divide255(src*uint64(covered) + spread(row[i])*uint64(^covered))
		}
		return
	}
	for i, covered := range mask {
		row[i] = over(divide255(src*uint64(covered)), row[i])
	}
}

func (r *raster) transformedSprite(s *display.Sprite, step *display.Step, space *display.Space, bounds image.Rectangle) {
	var p placement
	p.place(space, s.Bounds().Min)
	texture, color := step.Texture, pixelOf(s.Color)
	texel := func(x, y int) uint64 {
		if uint(x) >= uint(s.W) || uint(y) >= uint(s.H) {
			return 0
		}
		at := texture.Offset(image.Pt(int(s.U)+x, int(s.V)+y))
		if step.Kind == display.Mask {
			return uint64(texture.Pix[at])
		}
		return spread(binary.LittleEndian.Uint32(texture.Pix[at:]))
	}
	reach := extent{u1: float64(s.W), v1: float64(s.H)}.inset(-0.5, -0.5)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		x := p.chord(y, reach).within(columns(bounds))
		u, v := p.local(p.Pixel.X, y)
		across, down := newWalk(u, p.ux, x.lo-p.Pixel.X), newWalk(v, p.vx, x.lo-p.Pixel.X)
		row := r.target.row(y, x)
		for i := range row {
			tx, wx := across.next()
			ty, wy := down.next()
			sample := gather(lerp(lerp(texel(tx, ty), texel(tx+1, ty), wx), lerp(texel(tx, ty+1), texel(tx+1, ty+1), wx), wy))
			if step.Kind == display.Mask {
				row[i] = over(scale(color, sample), row[i])
			} else {
				row[i] = over(scale(swapRedBlue(sample), color>>24), row[i])
			}
		}
	}
}
