package cpu

import (
	"encoding/binary"
	"math"

	"github.com/compositord/compositord/present/display"
)

// gradient is a linear gradient drawn over a colour.
type gradient struct {
	stops  []display.Stop
	under  uint32
	offset [4]float32 // as [display.Shape.Map]
}

// steps returns the change of offset from one pixel to the next, along x and along y.
func (g *gradient) steps(p *placement) (x, y float64) {
	du, dv := float64(g.offset[0]), float64(g.offset[1])
	return du*p.ux + dv*p.vx, du*p.uy + dv*p.vy
}

// varies reports whether the colour changes along rows, and along columns.
func (g *gradient) varies(p *placement) (across, down bool) {
	x, y := g.steps(p)
	return x != 0, y != 0
}

// sample computes the pixels of row y from column x on.
func (g *gradient) sample(colors []uint32, p *placement, x, y int) {
	step, _ := g.steps(p)
	u, v := p.local(p.Pixel.X, y)
	origin := float64(g.offset[0])*u + float64(g.offset[1])*v + float64(g.offset[2])
	var between stretch
	for i := range colors {
		t := origin + step*float64(x+i-p.Pixel.X)
		if !(t >= between.lo && t < between.hi) {
			between = g.stretchAt(t)
		}
		colors[i] = gather(lerp(between.from, between.to, uint64(int64((t-between.lo)*between.weight+0.5))))
	}
}

// stretch is a gradient between two stops, or beyond the first or last.
type stretch struct {
	lo, hi   float64
	weight   float64 // per unit of offset
	from, to uint64
}

func (g *gradient) stretchAt(t float64) stretch {
	next := 0
	for next < len(g.stops) && float64(g.stops[next].Offset) <= t {
		next++
	}
	a, b := g.stops[max(next-1, 0)], g.stops[min(next, len(g.stops)-1)]
	s := stretch{
		lo: float64(a.Offset), hi: float64(b.Offset),
		from: spread(over(pixelOf(a.Color), g.under)), to: spread(over(pixelOf(b.Color), g.under)),
	}
	switch next {
	case 0:
		s.lo = -math.MaxFloat32
	case len(g.stops):
		s.hi = math.MaxFloat32
	default:
		s.weight = 256 / (s.hi - s.lo)
	}
	return s
}

// Texel positions are stepped in fixed point, where adding is exact, so that a
// pixel is the same wherever its row was begun.
const (
	texelBits = 32
	texelUnit = 1 << texelBits
)

// walk is a texel coordinate along a row of pixels, with texel centres at whole numbers.
type walk struct{ at, step int64 }

// newWalk begins a number of pixels to the right of the one at position origin.
func newWalk(origin, step float64, pixels int) walk {
	const halfWeight = texelUnit >> 9 // rounds the weight to the nearest
	w := walk{step: int64(math.Round(step * texelUnit))}
	w.at = int64(math.Round((origin-0.5)*texelUnit)) + halfWeight + w.step*int64(pixels)
	return w
}

// next returns the texel before the position and the weight of the one after, and steps.
func (w *walk) next() (texel int, weight uint64) {
	at := w.at
	w.at += w.step
	return int(at >> texelBits), uint64(at>>(texelBits-8)) & 0xff
}

// sampleImage computes the pixels of an image's row y from column x on.
func (r *raster) sampleImage(colors []uint32, texture *display.Texture, m [4]float32, p *placement, x, y int) {
	u, v := p.local(p.Pixel.X, y)
	across := newWalk(float64(m[0])*u+float64(m[2]), float64(m[0])*p.ux, x-p.Pixel.X)
	down := newWalk(float64(m[1])*v+float64(m[3]), float64(m[1])*p.vx, x-p.Pixel.X)
	if down.step == 0 && across.step > 0 && across.step <= 3*texelUnit {
		r.sampleUpright(colors, texture, across, down)
		return
	}
	for i := range colors {
		tx, wx := across.next()
		ty, wy := down.next()
		above, below := clampedRow(texture, ty), clampedRow(texture, ty+1)
		left := lerp(clampedTexel(above, tx), clampedTexel(below, tx), wy)
		right := lerp(clampedTexel(above, tx+1), clampedTexel(below, tx+1), wy)
		colors[i] = swapRedBlue(gather(lerp(left, right, wx)))
	}
}

// sampleUpright serves a row of pixels that runs along a row of texels, and not
// much faster: it mixes two rows once, and then resamples that.
func (r *raster) sampleUpright(colors []uint32, texture *display.Texture, across, down walk) {
	ty, wy := down.next()
	above, below := clampedRow(texture, ty), clampedRow(texture, ty+1)
	start := across
	first, wx := start.next()
	if across.step == texelUnit && wx|wy == 0 && first >= 0 && first+len(colors) <= texture.Size.X {
		readTexels(colors, above[4*first:])
		return
	}
	across.at -= int64(first) << texelBits
	r.texels = resized(r.texels, int((across.at+across.step*int64(len(colors)))>>texelBits)+2)
	mixed := r.texels
	for i := range mixed {
		mixed[i] = lerp(clampedTexel(above, first+i), clampedTexel(below, first+i), wy)
	}
	for i := range colors {
		tx, wx := across.next()
		colors[i] = swapRedBlue(gather(lerp(mixed[tx], mixed[tx+1], wx)))
	}
}

func clampedRow(texture *display.Texture, y int) []byte {
	return texture.Pix[min(max(y, 0), texture.Size.Y-1)*texture.Stride():][:texture.Stride()]
}

// clampedTexel returns a spread texel, whose red and blue are yet to be swapped.
func clampedTexel(row []byte, x int) uint64 {
	at := min(max(4*x, 0), len(row)-4)
	return spread(binary.LittleEndian.Uint32(row[at : at+4]))
}

func readTexels(colors []uint32, texels []byte) {
	for i := range colors {
		colors[i] = swapRedBlue(binary.LittleEndian.Uint32(texels[4*i : 4*i+4]))
	}
}
