package bitmap

import (
	"encoding/binary"
	"image"

	"github.com/compositord/compositord/present/display"
)

const (
	// guardBits is the fraction that is kept between the two passes. With
	// weightBits, 8 bits of colour and the filter's overshoot, a sum fits 31 bits.
	guardBits = 3
	// openRows is more than the rows of a level to which one row of pixels contributes.
	openRows = 2*(lobes+1) + 2
)

// level is a smaller copy of an image.
type level struct {
	texture      *display.Texture
	across, down filter
	stale        display.Region // of the full image: what has changed since the texels were computed
}

func newLevel(full *display.Texture, across, down rung) *level {
	texture := display.NewTexture(display.RGBA, image.Pt(across.texels, down.texels))
	l := &level{texture: texture, across: newFilter(full.Size.X, across), down: newFilter(full.Size.Y, down)}
	l.stale.Add(image.Rectangle{Max: full.Size})
	return l
}

// wide is a colour with two signed channels in each word, 32 bits apart, so
// that one multiplication weighs both.
type wide struct{ redBlue, greenAlpha int64 }

func widen(pixel []byte) wide {
	const channels = 0xFF_0000_00FF
	v := int64(binary.LittleEndian.Uint32(pixel))
	v |= v &^ 0xFFFF << 16
	return wide{v & channels, v >> 8 & channels}
}

// split returns the two channels of a word, rounded to so many bits fewer.
func split(word int64, bits uint) (low, high int64) {
	low = int64(int32(word))
	return (low + 1<<(bits-1)) >> bits, ((word-low)>>32 + 1<<(bits-1)) >> bits
}

// update computes the texels that depend on a region of the full image. It
// shrinks each row of pixels once, and adds it to the rows of texels that are
// open, so its memory does not grow with the height.
func (l *level) update(full *display.Texture, region image.Rectangle) {
	left, right := l.across.touched(region.Min.X, region.Max.X)
	top, bottom := l.down.touched(region.Min.Y, region.Max.Y)
	across, width := l.across[left:right], right-left
	pixels, shrunk, open := make([]wide, across[width-1].end()-across[0].first), make([]wide, width), make([]wide, openRows*width)
	texels := make([]byte, width*texelBytes)
	for y := l.down[top].first; top < bottom; y++ {
		shrink(shrunk, pixels, full.Pix[full.Offset(image.Pt(across[0].first, y)):], across)
		for row := top; row < bottom && l.down[row].first <= y; row++ {
			sums := open[row%openRows*width:][:width]
			addWeighted(sums, shrunk, int64(l.down[row].weights[y-l.down[row].first]))
			if y+1 == l.down[row].end() {
				narrow(texels, sums)
				l.texture.Write(image.Rect(left, row, right, row+1), texels, len(texels))
				clear(sums)
				top++
			}
		}
	}
}

// shrink filters a row that starts at the filter's first tap. pixels is scratch space.
func shrink(dst, pixels []wide, row []byte, f filter) {
	for i := range pixels {
		pixels[i] = widen(row[i*texelBytes:])
	}
	for i, t := range f {
		sum := weigh(pixels[t.first-f[0].first:], t.weights)
		red, blue := split(sum.redBlue, weightBits-guardBits)
		green, alpha := split(sum.greenAlpha, weightBits-guardBits)
		dst[i] = wide{red + blue<<32, green + alpha<<32}
	}
}

func weigh(pixels []wide, weights []int32) (sum wide) {
	pixels = pixels[:len(weights)]
	for i, weight := range weights {
		sum.redBlue += pixels[i].redBlue * int64(weight)
		sum.greenAlpha += pixels[i].greenAlpha * int64(weight)
	}
	return sum
}

func addWeighted(sums, row []wide, weight int64) {
	row = row[:len(sums)]
	for i := range sums {
		sums[i].redBlue += row[i].redBlue * weight
		sums[i].greenAlpha += row[i].greenAlpha * weight
	}
}

// narrow rounds sums to texels, and takes back the filter's overshoot.
func narrow(texels []byte, sums []wide) {
	for i, sum := range sums {
		red, blue := split(sum.redBlue, weightBits+guardBits)
		green, alpha := split(sum.greenAlpha, weightBits+guardBits)
		alpha = max(0, min(alpha, 255))
		red, green, blue = max(0, min(red, alpha)), max(0, min(green, alpha)), max(0, min(blue, alpha))
		binary.LittleEndian.PutUint32(texels[i*texelBytes:], uint32(red|green<<8|blue<<16|alpha<<24))
	}
}
