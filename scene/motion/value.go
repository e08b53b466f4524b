package motion

import (
	"math"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// value is any property's value as a list of items. It is not changed once built.
type value []item

// item is a plain value, one function of a transform, or one shadow.
type item struct {
	kind    itemKind
	units   [2]style.Unit // of the first two numbers, if they are lengths
	numbers [4]float32
	color   style.Color
}

type itemKind uint8

const (
	translation = itemKind(style.TransformTranslate)
	scaling     = itemKind(style.TransformScale)
	rotation    = itemKind(style.TransformRotate)
)

const (
	plain itemKind = rotation + 1 + iota
	keyword
	outerShadow
	innerShadow
)

// blur is the index of a shadow's blur among its numbers.
const blur = 2

func offsetItem(o style.Offset) item {
	return item{kind: translation, units: [2]style.Unit{o.X.Unit, o.Y.Unit}, numbers: [4]float32{o.X.Value, o.Y.Value}}
}

func scaleItem(v geom.Vec) item { return item{kind: scaling, numbers: [4]float32{v.X, v.Y}} }

func (it *item) length(axis int) style.Length {
	return style.Length{Value: it.numbers[axis], Unit: it.units[axis]}
}

func (it *item) offset() style.Offset { return style.Offset{X: it.length(0), Y: it.length(1)} }
func (it *item) scale() geom.Vec      { return geom.Vec{X: it.numbers[0], Y: it.numbers[1]} }

func read(id property.ID, s *style.Style) (v value) {
	switch field := id.Field(s).(type) {
	case *float32:
		return value{{kind: plain, numbers: [4]float32{*field}}}
	case *style.Color:
		return value{{kind: plain, color: *field}}
	case *style.Length:
		kind := keyword
		if field.Unit == style.UnitPx || field.Unit == style.UnitPercent {
			kind = plain
		}
		return value{{kind: kind, units: [2]style.Unit{field.Unit}, numbers: [4]float32{field.Value}}}
	case *style.Offset:
		return value{offsetItem(*field)}
	case *geom.Vec:
		return value{scaleItem(*field)}
	case *[]style.Transform:
		for _, t := range *field {
			v = append(v, [...]item{
				translation: offsetItem(t.Translate),
				scaling:     scaleItem(t.Scale),
				rotation:    {kind: rotation, numbers: [4]float32{t.Rotate}},
			}[t.Kind])
		}
	case *[]style.Shadow:
		for _, shadow := range *field {
			kind := outerShadow
			if shadow.Inset {
				kind = innerShadow
			}
			v = append(v, item{kind: kind, numbers: [4]float32{shadow.X, shadow.Y, shadow.Blur, shadow.Spread}, color: shadow.Color})
		}
	}
	return v
}

// write sets a property. A list is a new one, since styles share theirs.
func (v value) write(id property.ID, s *style.Style) {
	switch field := id.Field(s).(type) {
	case *float32:
		*field = v[0].numbers[0]
	case *style.Color:
		*field = v[0].color
	case *style.Length:
		*field = v[0].length(0)
	case *style.Offset:
		*field = v[0].offset()
	case *geom.Vec:
		*field = v[0].scale()
	case *[]style.Transform:
		*field = nil
		for _, it := range v {
			*field = append(*field, [...]style.Transform{
				translation: {Kind: style.TransformTranslate, Translate: it.offset()},
				scaling:     {Kind: style.TransformScale, Scale: it.scale()},
				rotation:    {Kind: style.TransformRotate, Rotate: it.numbers[0]},
			}[it.kind])
		}
	case *[]style.Shadow:
		*field = nil
		for _, it := range v {
			n := it.numbers
			*field = append(*field, style.Shadow{X: n[0], Y: n[1], Blur: n[blur], Spread: n[3], Color: it.color, Inset: it.kind == innerShadow})
		}
	}
}

// neutral returns the item of the same kind that does nothing.
func (it *item) neutral() item {
	if it.kind == scaling {
		return scaleItem(geom.Vec{X: 1, Y: 1})
	}
	return item{kind: it.kind, units: it.units}
}

// pair returns the items of two values at an index, in the same units if they
// can be. The shorter list is padded.
func pair(from, to value, i int) (a, b item) {
	switch {
	case i >= len(from):
		return to[i].neutral(), to[i]
	case i >= len(to):
		return from[i], from[i].neutral()
	}
	a, b = from[i], to[i]
	for axis := range a.units {
		if a.numbers[axis] == 0 {
			a.units[axis] = b.units[axis]
		} else if b.numbers[axis] == 0 {
			b.units[axis] = a.units[axis]
		}
	}
	return a, b
}

// blends reports whether there are values between two.
func blends(from, to value) bool {
	for i := range max(len(from), len(to)) {
		if a, b := pair(from, to, i); a.kind != b.kind || a.kind == keyword || a.units != b.units {
			return false
		}
	}
	return true
}

// vector is an item's numbers, then its colour with premultiplied alpha.
type vector [8]float64

// palette resolves the colours of one node.
type palette struct {
	ctx     *Context
	current style.Color
}

func (p palette) vector(it *item) (v vector) {
	for i, n := range it.numbers {
		v[i] = float64(n)
	}
	c := it.color
	if c.Token != "" {
		c = p.ctx.Resolve(c, p.ctx.Resolve(p.current, style.Color{}))
	}
	alpha := float64(c.A) / math.MaxUint8
	v[4], v[5], v[6], v[7] = float64(c.R)*alpha, float64(c.G)*alpha, float64(c.B)*alpha, alpha
	return v
}

// set gives it the valid numbers and colour nearest to v.
func (it *item) set(id property.ID, v *vector) {
	for i := range it.numbers {
		it.numbers[i] = id.Clamp(v[i])
	}
	it.numbers[blur] = max(it.numbers[blur], 0)
	it.color = style.Color{}
	if alpha := v[7]; alpha > 0 {
		it.color = style.Color{R: channel(v[4] / alpha), G: channel(v[5] / alpha), B: channel(v[6] / alpha), A: channel(alpha * math.MaxUint8)}
	}
}

func channel(n float64) uint8 { return uint8(max(0, min(n, math.MaxUint8)) + 0.5) }
