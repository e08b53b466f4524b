package cpu

import (
	"math/bits"

	"github.com/compositord/compositord/present/display"
)

// A pixel is a uint32 that holds premultiplied 0xAARRGGBB. For arithmetic it is
// spread over four 16-bit lanes, so that one multiplication serves all channels.
const (
	lanes  = 0x00ff_00ff_00ff_00ff
	halves = 0x0080_0080_0080_0080
	opaque = 0xff00_0000
)

func pixelOf(c display.Color) uint32 {
	return uint32(c.A)<<24 | uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B)
}

// swapRedBlue converts between a pixel and RGBA bytes read as little-endian.
func swapRedBlue(p uint32) uint32 { return bits.RotateLeft32(bits.ReverseBytes32(p), -8) }

func spread(p uint32) uint64 { return (uint64(p) | uint64(p)<<24) & lanes }
func gather(v uint64) uint32 { return uint32(v | v>>24) }

// divide255 divides each lane by 255, to the nearest, and gathers them.
func divide255(v uint64) uint32 {
	v += halves
	return gather((v + v>>8&lanes) >> 8 & lanes)
}

// scale returns p times level/255.
func scale(p, level uint32) uint32 { return divide255(spread(p) * uint64(level)) }

// over returns src drawn on dst.
func over(src, dst uint32) uint32 { return src + divide255(spread(dst)*uint64(^src>>24)) }

// mix goes from a at level 0 to b at 255.
func mix(a, b, level uint32) uint32 {
	return divide255(spread(a)*uint64(255-level) + spread(b)*uint64(level))
}

// lerp goes from the spread pixel a at weight 0 to b at 256.
func lerp(a, b, weight uint64) uint64 { return (a<<8 + (b-a)*weight + halves) >> 8 & lanes }

// level converts a coverage between 0 and 1.
func level(coverage float64) uint32 { return uint32(int32(coverage*255 + 0.5)) }

// saturate limits v to the range from 0 to 1, and takes NaN for 0.
func saturate(v float64) float64 {
	if v >= 1 {
		return 1
	}
	if v > 0 {
		return v
	}
	return 0
}

// set stores p throughout row.
func set(row []uint32, p uint32) {
	const seed = 32 // from here on, copying is quicker than storing
	for i := range row[:min(len(row), seed)] {
		row[i] = p
	}
	for done := seed; done < len(row); done *= 2 {
		copy(row[done:], row[:done])
	}
}

// fillRow draws src on every pixel of row.
func fillRow(row []uint32, src uint32) {
	switch {
	case src >= opaque:
		set(row, src)
	case src != 0:
		// Interfaces are mostly flat, so the last result usually serves again.
		under, result := uint32(0), src
		for i, dst := range row {
			if dst != under {
				under, result = dst, over(src, dst)
			}
			row[i] = result
		}
	}
}

// blendRow draws src, times opacity/255, on row.
func blendRow(row, src []uint32, opacity uint32) {
	src = src[:len(row)]
	if opacity < 255 {
		for i, p := range src {
			if p != 0 {
				row[i] = over(scale(p, opacity), row[i])
			}
		}
		return
	}
	for i, p := range src {
		if p < opaque {
			p = over(p, row[i])
		}
		row[i] = p
	}
}
