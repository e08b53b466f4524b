package raster

import "image"

const (
	// full is the coverage of a whole pixel. Sums of integers do not depend on
	// their order, nor on the row at which they start.
	full = 1 << 16
	// subRows is the vertical resolution of a step.
	subRows = 256
)

// canvas holds, for each pixel of an area, how its coverage differs from that
// of the pixel above. Whatever lies above the area counts in its first row.
type canvas struct {
	area   image.Rectangle
	column int // the one being drawn, from the left of the area; it only rises

	changes []int32  // all zero between uses
	changed []extent // by row
	sums    []int32
	pix     []byte
}

// extent is a range of columns.
type extent struct{ begin, end int }

func (c *canvas) reset(area image.Rectangle) {
	c.area = area
	c.changes = resized(c.changes, area.Dx()*area.Dy())
	c.changed = zeroed(c.changed, area.Dy())
}

// add changes the coverage of a row and all below it.
func (c *canvas) add(row int, change int32) {
	if row = max(row-c.area.Min.Y, 0); row < len(c.changed) {
		c.changes[row*c.area.Dx()+c.column] += change
		if c.changed[row].end == 0 {
			c.changed[row].begin = c.column
		}
		c.changed[row].end = c.column + 1
	}
}

// step adds a strip of signed width that reaches down from y, given in sub-rows.
func (c *canvas) step(y, width int32) {
	row, missed := int(y/subRows), y%subRows*(width/subRows)
	c.add(row, width-missed)
	c.add(row+1, missed)
}

// ramp adds a strip of signed width that reaches down from a line between two heights.
func (c *canvas) ramp(a, b float64, width int32) {
	top, bottom := greater(lesser(a, b), 0), greater(greater(a, b), 0)
	first, last, middle := int(top), int(bottom), (top+bottom)/2
	var covered int32
	if first == last {
		covered = int32((float64(last+1) - middle) * float64(width))
		c.add(last, covered)
	} else {
		// areaAbove is the part of a strip one pixel wide that lies above y.
		half := 0.5 / (bottom - top)
		areaAbove := func(y float64) float64 {
			if y >= bottom {
				return y - middle
			}
			depth := greater(y-top, 0)
			return depth * depth * half
		}
		first = max(first, min(c.area.Min.Y, last))
		before := areaAbove(float64(first))
		for row := first; row <= min(last, c.area.Max.Y); row++ {
			after := areaAbove(float64(row + 1))
			now := int32((after - before) * float64(width))
			c.add(row, now-covered)
			before, covered = after, now
		}
	}
	c.add(last+1, width-covered)
}

// resolve adds up the changes, and clears them.
func (c *canvas) resolve() []byte {
	width := c.area.Dx()
	c.pix, c.sums = resized(c.pix, len(c.changes)), zeroed(c.sums, width)
	clear(c.pix[:width])
	for row, changed := range c.changed {
		if row > 0 {
			copy(c.pix[row*width:][:width], c.pix[(row-1)*width:])
		}
		sums, first := c.sums[changed.begin:changed.end], row*width+changed.begin
		pix, changes := c.pix[first:][:len(sums)], c.changes[first:][:len(sums)]
		for x, change := range changes {
			sums[x] += change
			pix[x] = byte(min(max(sums[x]*255+full/2, 0)/full, 255))
		}
		clear(changes)
	}
	return c.pix
}
