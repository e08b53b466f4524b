package cpu

import (
	"image"
	"slices"

	"github.com/compositord/compositord/present/display"
)

// surface is the frame or a group, addressed as in the window.
type surface struct {
	pixels display.Pixels
	image.Rectangle
}

// span is the columns from lo up to hi.
type span struct{ lo, hi int }

func columns(r image.Rectangle) span { return span{r.Min.X, r.Max.X} }

func (s span) len() int { return s.hi - s.lo }

// within returns the part of s in outer. It lies in outer even if it is empty.
func (s span) within(outer span) span {
	lo := min(max(s.lo, outer.lo), outer.hi)
	return span{lo, max(min(s.hi, outer.hi), lo)}
}

// around returns what is left of s on each side of inner, which lies within it.
func (s span) around(inner span) (left, right span) {
	return span{s.lo, inner.lo}, span{inner.hi, s.hi}
}

func (s *surface) row(y int, x span) []uint32 {
	return s.pixels.Row(y - s.Min.Y)[x.lo-s.Min.X : x.hi-s.Min.X]
}

// fill draws the pixel src all over r.
func (s *surface) fill(r image.Rectangle, src uint32) {
	first := s.row(r.Min.Y, columns(r))
	fillRow(first, src)
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		if src >= opaque {
			copy(s.row(y, columns(r)), first)
		} else {
			fillRow(s.row(y, columns(r)), src)
		}
	}
}

// resized returns scratch memory of length n, with any contents.
func resized[T any](scratch []T, n int) []T { return slices.Grow(scratch[:0], n)[:n] }
