package bitmap

import (
	"math"
	"sort"
	"sync"
)

const (
	// lobes is the radius of the Lanczos filter, in texels of the level.
	lobes = 3
	// sharpening is how much of each neighbour is taken from a texel that will be
	// sampled off its centre. It undoes half the blur of bilinear sampling;
	// more would clip strong patterns, and clipping aliases.
	sharpening = 0.05
	// weightBits is the precision of a weight. Those of a texel add up to exactly one.
	weightBits = 14

	// An axis is halved as long as that leaves leastRatio pixels to a texel, so that the
	// Lanczos filter still removes what halving lets through, and leastPixels in all,
	// so that the repeated edge counts for little.
	leastRatio  = 1.4
	leastPixels = 32
)

// Reach is how far from a pixel the texels of a level that depend on it may lie, in texels.
const Reach = lobes + 1 + 1.5/leastRatio

// span is a range of pixels or texels.
type span struct{ begin, end int }

// filter shrinks one axis. It halves it some times, which is cheap, and then has
// the taps of each texel of a level.
type filter struct {
	pixels, halvings int
	texels           []taps
	mostTaps         int
}

// taps are the weights of consecutive pixels of the halved image.
type taps struct {
	first   int
	weights []int32
}

func (t taps) end() int { return t.first + len(t.weights) }

func newFilter(pixels int, to rung) *filter {
	f := &filter{pixels: pixels, texels: make([]taps, to.texels)}
	extent, ratio := float64(pixels), float64(pixels)/float64(to.texels)
	for ; ratio >= 2*leastRatio && extent >= 2*leastPixels; f.halvings++ {
		extent, ratio = extent/2, ratio/2
	}
	// This much sharpening takes back the variance that the halvings have added.
	sharp := (1 - math.Exp2(-2*float64(f.halvings))) / (8 * ratio * ratio)
	if to.stretched {
		sharp += sharpening
	}
	radius := lobes * ratio
	if pixels == to.texels {
		radius = 0.5
	} else if sharp > 0 {
		radius += ratio
	}

	weights := make([]int32, 0, to.texels*int(2*radius+1))
	var sums []float64
	lanczos := lanczosTable()
	for i := range f.texels {
		centre := (float64(i)+0.5)*ratio - 0.5
		first, last := max(int(math.Ceil(centre-radius)), 0), min(int(centre+radius), f.size(f.halvings)-1)
		total := 0.0
		sums = sums[:0]
		for pixel := first; pixel <= last; pixel++ {
			x, inside := (float64(pixel)-centre)/ratio, min(extent-float64(pixel), 1)
			total += inside * ((1+2*sharp)*lanczos.at(x) - sharp*(lanczos.at(x-1)+lanczos.at(x+1)))
			sums = append(sums, total)
		}
		// Rounding the running sum, not each weight, keeps a flat colour exact.
		begin, given := len(weights), int32(0)
		for _, sum := range sums {
			due := int32(math.Floor(sum/total*(1<<weightBits) + 0.5))
			weights, given = append(weights, due-given), due
		}
		f.texels[i], f.mostTaps = taps{first, weights[begin:]}, max(f.mostTaps, len(sums))
	}
	return f
}

// size returns the pixels that are left after some halvings.
func (f *filter) size(halvings int) int { return (f.pixels-1)>>halvings + 1 }

// touched returns the texels that depend on some pixels of the full image.
func (f *filter) touched(s span) span {
	for range f.halvings {
		s = span{(s.begin - 1) >> 1, s.end/2 + 1}
	}
	return span{
		sort.Search(len(f.texels), func(i int) bool { return f.texels[i].end() > s.begin }),
		sort.Search(len(f.texels), func(i int) bool { return f.texels[i].first >= s.end }),
	}
}

// needed returns the pixels on which some texels depend, after some of the halvings.
func (f *filter) needed(texels span, halvings int) span {
	s := span{f.texels[texels.begin].first, f.texels[texels.end-1].end()}
	for h := f.halvings; h > halvings; h-- {
		s = span{max(2*s.begin-1, 0), min(2*s.end+1, f.size(h-1))}
	}
	return s
}

// kernel is an even function, sampled so finely that straight lines between the
// samples are as exact as a weight. Sines would cost as much as filtering a small image.
type kernel [lobes*kernelSteps + 1]float32

const kernelSteps = 128

var lanczosTable = sync.OnceValue(func() *kernel {
	k := &kernel{1}
	for i := 1; i < len(k); i++ {
		x := math.Pi * float64(i) / kernelSteps
		k[i] = float32(lobes * math.Sin(x) * math.Sin(x/lobes) / (x * x))
	}
	return k
})

func (k *kernel) at(x float64) float64 {
	x = math.Abs(x) * kernelSteps
	i := int(x)
	if i >= len(k)-1 {
		return 0
	}
	return float64(k[i]) + float64(k[i+1]-k[i])*(x-float64(i))
}
