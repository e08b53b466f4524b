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
	if step.Kind == display.Mask {
		ramp := r.ramps.get(color, r.target.row(bounds.Min.Y, x)[x.len()-1])
		for y := bounds.Min.Y; y < bounds.Max.Y; y, from = y+1, from+stride {
			ramp.draw(r.target.row(y, x), texture.Pix[from:])
		}
		return
	}
	r.colors = resized(r.colors, x.len())
	for y := bounds.Min.Y; y < bounds.Max.Y; y, from = y+1, from+stride {
		readTexels(r.colors, texture.Pix[from:])
		blendRow(r.target.row(y, x), r.colors, color>>24)
	}
}

// ramp remembers what each coverage of a colour gives on one background. Text
// and charts mostly lie on a flat one, where blending becomes a look-up.
type ramp struct {
	color, under uint32
	results      [256]uint32 // 0 until computed
}

type rampCache [1 << rampBits]ramp

const rampBits = 4

func (c *rampCache) get(color, under uint32) *ramp {
	const scatter = 0x9e3779b1
	r := &c[(color*scatter+under)*scatter>>(32-rampBits)]
	if r.color != color || r.under != under {
		*r = ramp{color: color, under: under}
	}
	return r
}

// draw draws the colour on row through mask.
func (r *ramp) draw(row []uint32, mask []byte) {
	// Most of a path's mask is long runs of nothing.
	const word, narrow = 8, 24
	for ; len(row) > narrow; row, mask = row[word:], mask[word:] {
		if binary.LittleEndian.Uint64(mask) != 0 {
			r.drawPixels(row[:word], mask)
		}
	}
	r.drawPixels(row, mask)
}

func (r *ramp) drawPixels(row []uint32, mask []byte) {
	under := r.under
	for i, covered := range mask[:len(row)] {
		dst, result := row[i], r.results[covered]
		if dst != under || result == 0 {
			result = over(scale(r.color, uint32(covered)), dst)
			if dst == under {
				r.results[covered] = result
			}
		}
		row[i] = result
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
