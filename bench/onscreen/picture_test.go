package onscreen

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
)

const (
	rows, rowHeight = 40, 20
	tickingRow      = 7
	swatchX         = 14 // the middle of a row's swatch
	swatchTop       = 4
	pillX           = 1061 // in a row's pill, beside its text
)

var (
	window = image.Rect(0, 0, 1280, rows*rowHeight)
	// square holds the spinner at every angle.
	square = image.Rect(622, 382, 658, 418)

	background, squareColor = rgb(0x14161a), rgb(0x4da3ff)
	rising, falling         = rgb(0x1b6e3c), rgb(0x9b2c2c)
	swatches                = []uint32{0xe6194b, 0x3cb44b, 0xffe119, 0x4363d8, 0xf58231, 0x911eb4, 0x46f0f0, 0xf032e6}
)

// column is where a row has text. Its ink is at least so wide, and aligned at
// the left (0), the middle (0.5) or the right (1).
type column struct {
	name                  string
	left, right, leastInk int
	alignment             float64
}

var (
	price, change = column{"price", 948, 1048, 24, 1}, column{"change", 1056, 1136, 32, 0.5}
	columns       = []column{{"symbol", 28, 108, 14, 0}, {"name", 116, 600, 120, 0}, price, change, {"volume", 1144, 1272, 24, 1}}
)

// cell leaves room for glyphs that overhang.
func (c column) cell(row int) image.Rectangle {
	return image.Rect(c.left-2, row*rowHeight, c.right+2, (row+1)*rowHeight)
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

func near(a, b color.RGBA) bool {
	apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B)) <= 2
}

func isPill(c color.RGBA) bool { return near(c, rising) || near(c, falling) }

// swatchOf returns -1 for another colour.
func swatchOf(c color.RGBA) int {
	return slices.IndexFunc(swatches, func(hex uint32) bool { return near(c, rgb(hex)) })
}

// boundsWhere returns the bounds of the pixels in r that match.
func boundsWhere(r image.Rectangle, match func(x, y int) bool) (bounds image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if match(x, y) {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

// checkPicture returns an error unless a screenshot shows every part of every row.
func checkPicture(picture *image.RGBA, workload string) error {
	top, first := 0, 0 // the first whole row's place, and its swatch
	if workload == scroll {
		for top < rowHeight && (swatchOf(picture.RGBAAt(swatchX, top+swatchTop)) < 0 || swatchOf(picture.RGBAAt(swatchX, top+swatchTop-1)) >= 0) {
			top++
		}
		first = max(0, swatchOf(picture.RGBAAt(swatchX, top+swatchTop)))
	}
	for row := range (window.Dy() - top) / rowHeight {
		if err := checkRow(picture, top+row*rowHeight, (first+row)%len(swatches)); err != nil {
			return fmt.Errorf("row %d: %w", row, err)
		}
	}
	want := background
	if workload == spinner {
		want = squareColor
	}
	if got := picture.RGBAAt(window.Dx()/2, window.Dy()/2); !near(got, want) {
		return fmt.Errorf("the middle is %v, want %v", got, want)
	}
	return nil
}

func checkRow(picture *image.RGBA, top, swatch int) error {
	if swatchOf(picture.RGBAAt(swatchX, top+rowHeight/2)) != swatch {
		return errors.New("the swatch is wrong")
	}
	if !isPill(picture.RGBAAt(pillX, top+rowHeight/2)) {
		return errors.New("the pill is missing")
	}
	for _, c := range columns {
		const bright, slack = 0x90, 3 // only text has so much green; toolkits round and hint differently
		ink := boundsWhere(c.cell(0).Add(image.Pt(0, top)), func(x, y int) bool { return picture.RGBAAt(x, y).G > bright })
		offset := ink.Min.X - c.left - int(c.alignment*float64(c.right-c.left-ink.Dx()))
		if ink.Dx() < c.leastInk || ink.Dy() < 9 || ink.Dy() > 14 || max(offset, -offset) > slack {
			return fmt.Errorf("the %s is not 13 px text in its place: its ink is %v", c.name, ink)
		}
	}
	return nil
}

// movingParts returns the places that a workload changes: each of them, and no other.
func movingParts(workload string) (parts []image.Rectangle) {
	for row := range rows {
		switch {
		case workload == tickOne && row == tickingRow:
			parts = append(parts, price.cell(row))
		case workload == tickAll:
			parts = append(parts, price.cell(row), change.cell(row))
		case workload == scroll:
			parts = append(parts, image.Rect(0, row*rowHeight, window.Dx(), (row+1)*rowHeight))
		}
	}
	if workload == spinner {
		parts = append(parts, square)
	}
	return parts
}

// checkMotion returns an error unless two screenshots differ as the workload should make them.
func checkMotion(before, after *image.RGBA, workload string) error {
	parts := movingParts(workload)
	differs := func(x, y int) bool { return before.RGBAAt(x, y) != after.RGBAAt(x, y) }
	for _, part := range parts {
		if boundsWhere(part, differs).Empty() {
			return fmt.Errorf("nothing changes within %v", part)
		}
	}
	stray := boundsWhere(window, func(x, y int) bool { return differs(x, y) && !slices.ContainsFunc(parts, image.Pt(x, y).In) })
	if !stray.Empty() {
		return fmt.Errorf("something else changes within %v", stray)
	}
	return nil
}
