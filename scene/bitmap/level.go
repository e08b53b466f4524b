package bitmap

import (
	"encoding/binary"
	"image"

	"github.com/compositord/compositord/present/display"
)

// level is a smaller copy of an image.
type level struct {
	texture      *display.Texture
	across, down *filter
	stale        display.Region // of the full image: what has changed since the texels were computed
}

func newLevel(full *display.Texture, across, down rung) *level {
	texture := display.NewTexture(display.RGBA, image.Pt(across.texels, down.texels))
	l := &level{texture: texture, across: newFilter(full.Size.X, across), down: newFilter(full.Size.Y, down)}
	l.stale.Add(image.Rectangle{Max: full.Size})
	return l
}

// update computes the texels that depend on a region of the full image.
func (l *level) update(full *display.Texture, region image.Rectangle) {
	columns, lines := l.across.touched(span{region.Min.X, region.Max.X}), l.down.touched(span{region.Min.Y, region.Max.Y})
	source := rowsOf(full, l.across.needed(columns, 0))
	for done := range max(l.across.halvings, l.down.halvings) {
		if done < l.down.halvings {
			source = source.halvedDown(l.down.size(done))
		}
		if done < l.across.halvings {
			source = source.halvedAcross(l.across.needed(columns, done+1))
		}
	}
	source.hold(l.down.mostTaps)
	sums := make([]wide, source.columns.end-source.columns.begin)
	texels := make([]byte, (columns.end-columns.begin)*texelBytes)
	for y := lines.begin; y < lines.end; y++ {
		weighDown(sums, source, l.down.texels[y])
		weighAcross(texels, sums, l.across.texels[columns.begin:columns.end])
		l.texture.Write(image.Rect(columns.begin, y, columns.end, y+1), texels, len(texels))
	}
}

// wide is a colour with two channels in each word, 32 bits apart, so that one
// multiplication weighs both.
type wide struct{ redGreen, blueAlpha int64 }

const (
	bothChannels = 1<<32 | 1
	lowHalves    = 0xFFFF * bothChannels
	// bias is added to each channel, so that the filter's undershoot borrows nothing from the next.
	bias = 256
)

// weighDown sets sums to a weighted sum of rows, with guardBits and the bias.
func weighDown(sums []wide, source *rows, t taps) {
	const start = (bias<<(guardBits+weightBits) + 1<<(weightBits-1)) * bothChannels
	for i := range sums {
		sums[i] = wide{start, start}
	}
	for k := 0; k < len(t.weights); k += 2 {
		if a := source.at(t.first + k); k+1 < len(t.weights) {
			addWeighted(sums, a, source.at(t.first+k+1), int64(t.weights[k]), int64(t.weights[k+1]))
		} else {
			addWeighted(sums, a, a, int64(t.weights[k]), 0)
		}
	}
	for i, sum := range sums {
		sums[i] = wide{sum.redGreen >> weightBits & lowHalves, sum.blueAlpha >> weightBits & lowHalves}
	}
}

// addWeighted adds two rows at once, which halves the visits to sums.
func addWeighted(sums []wide, a, b []pixel, weightA, weightB int64) {
	a, b = a[:len(sums)], b[:len(sums)]
	for i := range sums {
		sum, p, q := &sums[i], a[i], b[i]
		sum.redGreen += int64(p&lowHalves)*weightA + int64(q&lowHalves)*weightB
		sum.blueAlpha += int64(p>>16&lowHalves)*weightA + int64(q>>16&lowHalves)*weightB
	}
}

// weighAcross filters a row that starts at the first tap, rounds it to texels, and
// takes back the filter's overshoot.
func weighAcross(texels []byte, row []wide, across []taps) {
	for i, t := range across {
		sum := weigh(row[t.first-across[0].first:], t.weights)
		channel := func(word int64, most int32) int32 {
			const fraction = guardBits + weightBits
			return max(0, min((int32(word)+1<<(fraction-1))>>fraction-bias, most))
		}
		alpha := channel(sum.blueAlpha>>32, 255)
		red, green, blue := channel(sum.redGreen, alpha), channel(sum.redGreen>>32, alpha), channel(sum.blueAlpha, alpha)
		binary.LittleEndian.PutUint32(texels[i*texelBytes:], uint32(red|green<<8|blue<<16|alpha<<24))
	}
}

func weigh(pixels []wide, weights []int32) (sum wide) {
	pixels = pixels[:len(weights)]
	for i, weight := range weights {
		sum.redGreen += pixels[i].redGreen * int64(weight)
		sum.blueAlpha += pixels[i].blueAlpha * int64(weight)
	}
	return sum
}
