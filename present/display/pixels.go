package display

import (
	"encoding/binary"
	"image"
	"math/bits"
)

// Pixels is a frame in memory. Its rows form a ring, so that most of it can be
// scrolled by turning the ring, with no copy.
type Pixels struct {
	memory []uint32
	size   image.Point
	top    int      // the row of memory that holds row 0
	saved  []uint32 // scratch
}

// NewPixels returns a frame in memory, which holds unpadded rows of 0xAARRGGBB.
// If memory is nil, it makes its own.
func NewPixels(size image.Point, memory []uint32) *Pixels {
	if memory == nil {
		memory = make([]uint32, size.X*size.Y)
	}
	return &Pixels{memory: memory, size: size}
}

// Reshape gives the frame another size and undefined values, and reports whether
// its memory is right for that. Otherwise it changes nothing.
func (p *Pixels) Reshape(size image.Point) bool {
	if len(p.memory) < size.X*size.Y || len(p.memory) > (size.X+2*slack)*(size.Y+2*slack) {
		return false
	}
	p.size, p.top = size, 0
	return true
}

// Bounds returns the whole frame.
func (p *Pixels) Bounds() image.Rectangle { return image.Rectangle{Max: p.size} }

// Stored returns the row of memory that holds row y. The rows after it follow,
// as far as the end of memory.
func (p *Pixels) Stored(y int) int {
	if y += p.top; y >= p.size.Y {
		y -= p.size.Y
	}
	return y
}

// Row returns a row, which the caller may change.
func (p *Pixels) Row(y int) []uint32 { return p.memory[p.Stored(y)*p.size.X:][:p.size.X] }

// Picture returns a copy of the frame.
func (p *Pixels) Picture() *image.RGBA {
	picture := image.NewRGBA(p.Bounds())
	p.CopyTo(picture, picture.Rect)
	return picture
}

// CopyTo copies r to the same place in a picture.
func (p *Pixels) CopyTo(picture *image.RGBA, r image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := picture.Pix[picture.PixOffset(r.Min.X, y):]
		for x, argb := range p.Row(y)[r.Min.X:r.Max.X] {
			binary.BigEndian.PutUint32(row[4*x:], bits.RotateLeft32(argb, 8))
		}
	}
}

// Move carries out a move that lies within the frame.
func (p *Pixels) Move(m Move) {
	rows := max(m.By.Y, -m.By.Y)
	if m.By.X == 0 && Area(p.Bounds())-Area(m.To)+rows*p.size.X < Area(m.To) {
		p.turn(m, rows)
		return
	}
	from := m.To.Min.X - m.By.X
	for i := range m.To.Dy() {
		y := m.To.Min.Y + i
		if m.By.Y > 0 {
			y = m.To.Max.Y - 1 - i // read each row before it is overwritten
		}
		copy(p.Row(y)[m.To.Min.X:m.To.Max.X], p.Row(y - m.By.Y)[from:])
	}
}

// turn moves the whole frame round, and then moves back what lies outside m.
func (p *Pixels) turn(m Move, rows int) {
	width, height := p.size.X, p.size.Y
	p.top = (p.top - m.By.Y + height) % height
	// nth counts in the order that reads a row before it is overwritten, but for the first few.
	nth := func(i int) int {
		if m.By.Y < 0 {
			return height - 1 - i
		}
		return i
	}
	p.saved = p.saved[:0]
	for i := range rows {
		p.saved = append(p.saved, p.Row(nth(i))...)
	}
	for i := range height {
		var from []uint32
		if ahead := i + rows; ahead < height {
			from = p.Row(nth(ahead))
		} else {
			from = p.saved[(ahead-height)*width:]
		}
		if y := nth(i); y < m.To.Min.Y || y >= m.To.Max.Y {
			copy(p.Row(y), from)
		} else {
			copy(p.Row(y)[:m.To.Min.X], from)
			copy(p.Row(y)[m.To.Max.X:], from[m.To.Max.X:])
		}
	}
}
