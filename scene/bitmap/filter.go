package bitmap

import (
	"math"
	"sort"
)

const (
	// lobes is the radius of the Lanczos filter, in texels of the level.
	lobes = 3
	// sharpening is how much of each neighbour is taken from a texel that will be
	// sampled off its centre. It undoes half the blur of bilinear sampling;
	// more would clip strong patterns, and clipping aliases.
	sharpening = 0.05
	// weightBits is the precision of a weight. Those of a texel add up to exactly one.
	weightBits = 18
)

// filter shrinks one axis: it has the taps of each texel of a level.
type filter []taps

// taps are the weights of consecutive pixels of the full image.
type taps struct {
	first   int
	weights []int32
}

func (t taps) end() int { return t.first + len(t.weights) }

func newFilter(pixels int, to rung) filter {
	texels := to.texels
	ratio := float64(pixels) / float64(texels)
	kernel, radius := lanczos, lobes*ratio
	if pixels == texels {
		radius = 0.5
	} else if to.stretched {
		kernel, radius = sharpLanczos, (lobes+1)*ratio
	}
	f := make(filter, texels)
	weights := make([]int32, 0, texels*int(2*radius+1))
	var sums []float64
	for i := range f {
		centre := (float64(i)+0.5)*ratio - 0.5
		first, last := max(int(math.Ceil(centre-radius)), 0), min(int(centre+radius), pixels-1)
		total := 0.0
		sums = sums[:0]
		for pixel := first; pixel <= last; pixel++ {
			total += kernel((float64(pixel) - centre) / ratio)
			sums = append(sums, total)
		}
		// Rounding the running sum, not each weight, keeps a flat colour exact.
		begin, given := len(weights), int32(0)
		for _, sum := range sums {
			due := int32(math.Round(sum / total * (1 << weightBits)))
			weights, given = append(weights, due-given), due
		}
		f[i] = taps{first, weights[begin:]}
	}
	return f
}

func lanczos(x float64) float64 {
	if x == 0 {
		return 1
	}
	if math.Abs(x) >= lobes {
		return 0
	}
	x *= math.Pi
	return lobes * math.Sin(x) * math.Sin(x/lobes) / (x * x)
}

func sharpLanczos(x float64) float64 {
	return (1+2*sharpening)*lanczos(x) - sharpening*(lanczos(x-1)+lanczos(x+1))
}

// touched returns the range of texels that depend on a range of pixels.
func (f filter) touched(begin, end int) (first, stop int) {
	return sort.Search(len(f), func(i int) bool { return f[i].end() > begin }),
		sort.Search(len(f), func(i int) bool { return f[i].first >= end })
}
