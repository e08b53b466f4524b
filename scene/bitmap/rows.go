package bitmap

import (
	"encoding/binary"
	"image"

	"github.com/compositord/compositord/present/display"
)

// pixel is red, blue, green and alpha in 16 bits each, so that one addition serves all four.
type pixel uint64

const (
	// guardBits is the fraction of a channel. It leaves room for the sum of eight.
	guardBits = 5

	eachChannel pixel = 0x0001_0001_0001_0001
)

// halve returns the pixel between b and c, by the binomial filter.
func halve(a, b, c, d pixel) pixel {
	return (a + d + 3*(b+c) + 4*eachChannel) >> 3 & (0x1FFF * eachChannel)
}

// halvingTaps is how many pixels [halve] reads.
const halvingTaps = 4

// rows is some columns of an image that is worked out as it is read, from top to
// bottom. It holds only the last few rows, so its memory does not grow with the height.
type rows struct {
	columns span
	fill    func(row []pixel, y int)
	held    []pixel
	heldY   []int // plus one
}

// hold makes room for so many consecutive rows. It must come before at.
func (r *rows) hold(count int) {
	r.held, r.heldY = make([]pixel, count*(r.columns.end-r.columns.begin)), make([]int, count)
}

func (r *rows) at(y int) []pixel {
	slot, width := y%len(r.heldY), r.columns.end-r.columns.begin
	row := r.held[slot*width:][:width]
	if r.heldY[slot] != y+1 {
		r.fill(row, y)
		r.heldY[slot] = y + 1
	}
	return row
}

func rowsOf(full *display.Texture, columns span) *rows {
	return &rows{columns: columns, fill: func(row []pixel, y int) {
		widen(row, full.Pix[full.Offset(image.Pt(columns.begin, y)):])
	}}
}

// widen takes two pixels a step, since it is the one loop that sees them all.
func widen(row []pixel, rgba []byte) {
	const channels, low = 0xFF * eachChannel << guardBits, 1<<32 - 1
	for ; len(row) >= 2 && len(rgba) >= 2*texelBytes; row, rgba = row[2:], rgba[2*texelBytes:] {
		two := pixel(binary.LittleEndian.Uint64(rgba))
		redBlue, greenAlpha := two<<guardBits&channels, two>>(8-guardBits)&channels
		row[0], row[1] = redBlue&low|greenAlpha<<32, redBlue>>32|greenAlpha&^low
	}
	if len(row) > 0 {
		one := pixel(binary.LittleEndian.Uint32(rgba))
		row[0] = (one | one<<24) << guardBits & channels
	}
}

// halvedDown returns r at half its height. Past its edges, the edge is repeated.
func (r *rows) halvedDown(height int) *rows {
	r.hold(halvingTaps)
	return &rows{columns: r.columns, fill: func(row []pixel, y int) {
		halveDown(row, r.at(max(2*y-1, 0)), r.at(2*y), r.at(min(2*y+1, height-1)), r.at(min(2*y+2, height-1)))
	}}
}

func halveDown(row, a, b, c, d []pixel) {
	a, b, c, d = a[:len(row)], b[:len(row)], c[:len(row)], d[:len(row)]
	for i := range row {
		row[i] = halve(a[i], b[i], c[i], d[i])
	}
}

// halvedAcross returns some columns of r at half its width, likewise.
func (r *rows) halvedAcross(columns span) *rows {
	r.hold(1)
	return &rows{columns: columns, fill: func(row []pixel, y int) { halveAcross(row, r.at(y), 2*columns.begin-r.columns.begin) }}
}

// halveAcross fills row from the pairs that start at x.
func halveAcross(row, from []pixel, x int) {
	a, b, i := from[max(x-1, 0)], from[x], 0
	for ; i < len(row) && x+2 < len(from); i, x = i+1, x+2 {
		c, d := from[x+1], from[x+2]
		row[i], a, b = halve(a, b, c, d), c, d
	}
	if edge := from[len(from)-1]; i < len(row) {
		row[i] = halve(a, b, edge, edge)
	}
}
