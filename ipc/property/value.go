package property

import (
	"math"

	"github.com/compositord/compositord/layout/style"
)

// ID is a longhand property's number on the wire.
type ID uint8

// Declaration gives a property a value, always or in one state.
type Declaration struct {
	State    style.State // 0, or a single state
	Property ID
	Value    Value
}

// Value is a property's value in a comparable form. The zero value resets the
// property, as if it had never been declared. Constructors neither allocate nor
// validate: [Declared.With] checks a value against its property.
type Value struct {
	kind  kind
	units [2]style.Unit
	bits  [2]uint32
	text  string
}

// kind is a value's tag on the wire.
type kind uint8

const (
	kindReset kind = iota
	kindInitial
	kindInherit
	kindKeyword
	kindInteger
	kindNumber
	kindLength
	kindPair
	kindColor
	kindCSS
)

// Initial returns the value that stands for any property's default.
func Initial() Value { return Value{kind: kindInitial} }

// Inherit returns the value that stands for the parent's.
func Inherit() Value { return Value{kind: kindInherit} }

// Keyword returns a constant of package style, such as [style.Column], or a
// set of them where they may be combined.
func Keyword[K ~uint8](k K) Value { return Value{kind: kindKeyword, bits: [2]uint32{uint32(k)}} }

// The keywords of font-style, which package style holds as a bool.
const (
	Upright uint8 = iota
	Italic
)

// Integer returns a whole number: an order, a z-index, a count or a grid line.
func Integer(n int32) Value { return Value{kind: kindInteger, bits: [2]uint32{uint32(n)}} }

// Number returns a number. It is pixels where a length is expected, degrees
// for rotate, and a multiple of the font size for line-height.
func Number(n float32) Value { return Value{kind: kindNumber, bits: [2]uint32{math.Float32bits(n)}} }

// Length returns a length, a percentage or a sizing keyword.
func Length(l style.Length) Value {
	return Value{kind: kindLength, units: [2]style.Unit{l.Unit}, bits: [2]uint32{math.Float32bits(l.Value)}}
}

// Pair returns the two lengths of translate or transform-origin.
func Pair(x, y style.Length) Value {
	return Value{
		kind:  kindPair,
		units: [2]style.Unit{x.Unit, y.Unit},
		bits:  [2]uint32{math.Float32bits(x.Value), math.Float32bits(y.Value)},
	}
}

// Color returns a colour, which may name a theme token.
func Color(c style.Color) Value {
	rgba := uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
	return Value{kind: kindColor, bits: [2]uint32{rgba}, text: c.Token}
}

// CSS returns a value written as in a style sheet. Every longhand takes one,
// and lists and other compound values have no other form.
func CSS(text string) Value { return Value{kind: kindCSS, text: text} }

func (v Value) keyword() uint8  { return uint8(v.bits[0]) }
func (v Value) integer() int32  { return int32(v.bits[0]) }
func (v Value) number() float32 { return math.Float32frombits(v.bits[0]) }

func (v Value) length(axis int) style.Length {
	return style.Length{Value: math.Float32frombits(v.bits[axis]), Unit: v.units[axis]}
}

func (v Value) color() style.Color {
	rgba := v.bits[0]
	return style.Color{R: uint8(rgba), G: uint8(rgba >> 8), B: uint8(rgba >> 16), A: uint8(rgba >> 24), Token: v.text}
}
