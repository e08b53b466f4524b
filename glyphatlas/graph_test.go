package glyphatlas_test

import (
	"image"
	"slices"
	"testing"

	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

// Paints of a COLR version 1 table. Each is followed by what it refers to.

const (
	paletteRed, paletteBlue = 0, 1
	one                     = 1 << 14
	pad, repeat, reflect    = 0, 1, 2
	sourceIn, multiply, hue = 5, 23, 24
)

func paintOf(format byte, content []byte, fields ...uint16) []byte {
	return slices.Concat([]byte{format, 0}, words(uint16(4+2*len(fields))), words(fields...), content)
}

func solid(index, alpha uint16) []byte { return append([]byte{2}, words(index, alpha)...) }

func redToBlue(extend byte) []byte {
	return append([]byte{extend}, words(2, 0, paletteRed, one, one, paletteBlue, one)...)
}

func blend(source []byte, mode byte, backdrop []byte) []byte {
	return slices.Concat([]byte{32, 0, 0, 8, mode, 0}, words(uint16(8+len(source))), source, backdrop)
}

func TestPaintGraphs(t *testing.T) {
	// At this size a pixel is 8 font units. The block covers at least 0 to 1,200 on both axes.
	font := style.Font{Family: testFamily, Size: 256, Weight: 400}
	id := uint16(shapeIn(t, libraryWith(t, func(map[string][]byte) {}), "█", font).Glyphs[0].ID)
	block := func(content []byte) []byte { return paintOf(10, content, id) }
	red, blue, purple := display.Color{R: 255, A: 255}, display.Color{B: 255, A: 255}, display.Color{R: 128, B: 128, A: 255}
	type probes map[image.Point]display.Color // by font units
	outline := probes{{400, 400}: white}

	for name, test := range map[string]struct {
		paint []byte
		want  probes
	}{
		"solid":          {block(solid(paletteRed, one/2)), probes{{400, 400}: {R: 128, A: 128}, {1100, 1100}: {R: 128, A: 128}, {3000, 400}: {}}},
		"linear":         {block(paintOf(4, redToBlue(pad), 200, 0, 1000, 0, 200, 100)), probes{{100, 400}: red, {600, 900}: purple, {1100, 400}: blue}},
		"slanted":        {block(paintOf(4, redToBlue(pad), 0, 0, 800, 0, 100, 100)), probes{{900, 1000}: red, {900, 500}: purple}},
		"repeated":       {block(paintOf(4, redToBlue(repeat), 0, 0, 800, 0, 0, 100)), probes{{1000, 400}: {R: 191, B: 64, A: 255}}},
		"reflected":      {block(paintOf(4, redToBlue(reflect), 0, 0, 800, 0, 0, 100)), probes{{1000, 400}: {R: 64, B: 191, A: 255}}},
		"radial":         {block(paintOf(6, redToBlue(pad), 200, 200, 100, 200, 200, 900)), probes{{200, 200}: red, {500, 600}: purple, {1100, 1100}: blue}},
		"sweep":          {block(paintOf(8, redToBlue(pad), 600, 600, 0x10000-one, 0)), probes{{600, 1100}: purple, {600, 100}: blue}},
		"moved":          {paintOf(14, block(solid(paletteRed, one)), 2000, 0), probes{{400, 400}: {}, {2400, 400}: red}},
		"turned":         {paintOf(24, block(solid(paletteRed, one)), one/2), probes{{800, 400}: {}, {-800, 400}: red}},
		"cut twice":      {block(paintOf(14, block(solid(paletteRed, one)), 600, 0)), probes{{400, 400}: {}, {800, 400}: red, {1800, 400}: {}}},
		"faded":          {blend(block(solid(paletteRed, one)), sourceIn, solid(paletteBlue, one/2)), probes{{400, 400}: {R: 128, A: 128}}},
		"multiplied":     {blend(block(solid(paletteRed, one)), multiply, block(solid(paletteBlue, one))), probes{{400, 400}: black}},
		"a rare mode":    {blend(block(solid(paletteRed, one)), hue, block(solid(paletteBlue, one))), outline},
		"a cycle":        {block(append([]byte{11}, words(id)...)), outline},
		"no such colour": {block(solid(9, one)), outline},
	} {
		library := libraryWith(t, func(tables map[string][]byte) {
			tables["COLR"] = append(words(1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, id, 0, 10), test.paint...)
			tables["CPAL"] = words(0, 2, 1, 2, 0, 14, 0, 0x0000, 0xFFFF, 0xFF00, 0x00FF)
		})
		placed := runAt(shapeIn(t, library, "█", font), 0, 1, white).all(t, fresh())
		picture := render(placed, inkOf(placed))
		near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 3 }
		for at, want := range test.want {
			if got := picture.RGBAAt(at.X/8, -at.Y/8); !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) || !near(got.A, want.A) {
				t.Errorf("%s: at %v it is %v, want %v", name, at, got, want)
			}
		}
	}
}
