package colr

import (
	"math"

	"github.com/go-text/typesetting/font/opentype/tables"
)

// color is premultiplied sRGB, from 0 to 1.
type color struct{ r, g, b, a float32 }

func (c color) times(k float32) color { return color{c.r * k, c.g * k, c.b * k, c.a * k} }
func (c color) plus(d color) color    { return color{c.r + d.r, c.g + d.g, c.b + d.b, c.a + d.a} }
func (c color) over(d color) color    { return c.plus(d.times(1 - c.a)) }
func (c color) in(d color) color      { return c.times(d.a) }
func (c color) out(d color) color     { return c.times(1 - d.a) }

// mode joins a source with its backdrop, as in Compositing and Blending Level 1.
type mode func(s, b color) color

var modes = map[tables.CompositeMode]mode{
	tables.CompositeClear:    func(_, _ color) color { return color{} },
	tables.CompositeSrc:      func(s, _ color) color { return s },
	tables.CompositeDest:     func(_, b color) color { return b },
	tables.CompositeSrcOver:  color.over,
	tables.CompositeDestOver: func(s, b color) color { return b.over(s) },
	tables.CompositeSrcIn:    color.in,
	tables.CompositeDestIn:   func(s, b color) color { return b.in(s) },
	tables.CompositeSrcOut:   color.out,
	tables.CompositeDestOut:  func(s, b color) color { return b.out(s) },
	tables.CompositeSrcAtop:  func(s, b color) color { return s.in(b).plus(b.out(s)) },
	tables.CompositeDestAtop: func(s, b color) color { return b.in(s).plus(s.out(b)) },
	tables.CompositeXor:      func(s, b color) color { return s.out(b).plus(b.out(s)) },

	tables.CompositeMultiply:  separable(func(s, b float32) float32 { return s * b }),
	tables.CompositeScreen:    separable(func(s, b float32) float32 { return s + b - s*b }),
	tables.CompositeSoftLight: separable(softLight),
}

// separable returns the mode that mixes each straight channel where both colours are present.
func separable(mix func(s, b float32) float32) mode {
	return func(s, b color) color {
		both := s.a * b.a
		if both < 1e-6 {
			return s.over(b)
		}
		mixed := color{mix(s.r/s.a, b.r/b.a), mix(s.g/s.a, b.g/b.a), mix(s.b/s.a, b.b/b.a), 1}
		return mixed.times(both).plus(s.out(b)).plus(b.out(s))
	}
}

func softLight(s, b float32) float32 {
	switch {
	case s <= 0.5:
		return b - (1-2*s)*b*(1-b)
	case b <= 0.25:
		return b + (2*s-1)*(((16*b-12)*b+4)*b-b)
	}
	return b + (2*s-1)*(float32(math.Sqrt(float64(b)))-b)
}
