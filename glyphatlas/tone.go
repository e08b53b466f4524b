package glyphatlas

import (
	"math"

	"github.com/compositord/compositord/present/display"
)

// tone is a correction of coverage for text of some lightness. Painters blend
// sRGB values as they are stored, which makes light text on a dark ground look
// thinner than dark text on a light one. The zero tone corrects nothing.
type tone uint8

// toneExponents holds, for text from black to white, the power to which coverage is
// raised. They are fitted to the weight of Chromium's unhinted grey text.
var toneExponents = [...]float64{1.03, 0.98, 0.94, 0.85}

var toneCurves = func() (curves [len(toneExponents)][256]byte) {
	for i, exponent := range toneExponents {
		for level := range 256 {
			curves[i][level] = byte(math.Round(255 * math.Pow(float64(level)/255, exponent)))
		}
	}
	return curves
}()

// toneOf returns the tone for a colour that is not transparent.
func toneOf(c display.Color) tone {
	luma := (54*int(c.R) + 183*int(c.G) + 19*int(c.B)) / int(c.A) // 0 to 256
	return tone(1 + min(luma, 255)*len(toneCurves)/256)
}

func (t tone) apply(coverage []byte) {
	if t == 0 {
		return
	}
	curve := &toneCurves[t-1]
	for i, level := range coverage {
		coverage[i] = curve[level]
	}
}
