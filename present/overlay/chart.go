package overlay

import (
	"fmt"
	"image"
	"time"

	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
)

// chart shows the last frame's time as a number, over a bar for each recent
// frame. A bar of full height is one frame interval. Lengths are in dots.
type chart struct{ times [bars]time.Duration }

const (
	bars      = 48
	barHeight = 16
	margin    = 2
)

var (
	glyphSize = image.Pt(3, 5)
	chartSize = image.Pt(bars+2*margin, glyphSize.Y+barHeight+3*margin)

	backdrop = display.Color{A: 0xd0}
	lettered = display.Color{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
	inTime   = display.Color{R: 0x40, G: 0xd0, B: 0x60, A: 0xff}
	late     = display.Color{R: 0xff, G: 0x50, B: 0x40, A: 0xff}
)

// glyphs holds a row of dots in each octal digit.
var glyphs = map[rune]uint16{
	'0': 0o75557, '1': 0o26227, '2': 0o71747, '3': 0o71717, '4': 0o55711, '5': 0o74717, '6': 0o74757,
	'7': 0o71111, '8': 0o75757, '9': 0o75717, '.': 0o00002, 'M': 0o57755, 'S': 0o34216,
}

func (c *chart) add(took time.Duration) {
	copy(c.times[:], c.times[1:])
	c.times[bars-1] = took
}

func (c *chart) draw(fill func(image.Rectangle, display.Color)) {
	fill(image.Rectangle{Max: chartSize}, backdrop)
	for i, letter := range fmt.Sprintf("%.2f MS", c.times[bars-1].Seconds()*1000) {
		dots := glyphSize.X * glyphSize.Y
		for dot := range dots {
			if glyphs[letter]>>(dots-1-dot)&1 != 0 {
				x, y := margin+i*(glyphSize.X+1)+dot%glyphSize.X, margin+dot/glyphSize.X
				fill(image.Rect(x, y, x+1, y+1), lettered)
			}
		}
	}
	floor := chartSize.Y - margin
	for i, took := range c.times {
		height, color := int((took*barHeight+present.FrameInterval-1)/present.FrameInterval), inTime
		if height > barHeight {
			height, color = barHeight, late
		}
		fill(image.Rect(margin+i, floor-height, margin+i+1, floor), color)
	}
}
