package property

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/compositord/compositord/layout/style"
)

// within checks that n is finite and in range.
func within(n float32, least, most float64) (float32, error) {
	switch f := float64(n); {
	case math.IsNaN(f) || math.IsInf(f, 0):
		return 0, fmt.Errorf("%v is not a finite number", n)
	case f < 0 && least == 0:
		return 0, fmt.Errorf("%v is negative, which is not allowed here", n)
	case f < least || f > most:
		return 0, fmt.Errorf("%v is outside the range %v to %v", n, least, most)
	}
	return saturate(float64(n)), nil
}

// asNumber returns a number or an integer.
func (v Value) asNumber() (float32, bool) {
	if v.kind == kindInteger {
		return float32(v.integer()), true
	}
	return v.number(), v.kind == kindNumber
}

// numbers says how a number may be written: its units, each with its worth.
type numbers struct {
	noun  string
	units map[string]float64
	names map[string]float32
}

var (
	plainNumbers = numbers{noun: "a number", units: map[string]float64{"": 1}}
	factors      = numbers{noun: "a number or percentage", units: map[string]float64{"": 1, "%": 0.01}}
	angles       = numbers{noun: "an angle", units: map[string]float64{"": 1, "deg": 1, "grad": 0.9, "rad": 180 / math.Pi, "turn": 360}}
)

func (r numbers) or(names map[string]float32) numbers {
	r.names = names
	return r
}

func (r numbers) parse(t term) (float32, error) {
	n, unit, ok := t.dimension()
	if worth, known := r.units[unit]; ok && known {
		return saturate(n * worth), nil
	}
	if n, ok := r.names[t.lower()]; ok {
		return n, nil
	}
	if t.is("bolder") || t.is("lighter") {
		return 0, unsupported(t.quoted())
	}
	return 0, unexpected(t, r.noun, slices.Sorted(maps.Keys(r.names))...)
}

func numberType(syntax string, parse func(terms) (float32, error), least, most float64) valueType[float32] {
	return valueType[float32]{
		grammar: grammar{
			syntax: syntax,
			span:   &span{least, most},
			parse: func(ts terms) (Value, error) {
				n, err := parse(ts)
				return Number(n), err
			},
			check: func(v Value) (Value, error) {
				n, ok := v.asNumber()
				if !ok {
					return v, errWrongKind
				}
				n, err := within(n, least, most)
				return Number(n), err
			},
		},
		compute: func(v Value, _ *scope) float32 { return v.number() },
		equal:   same[float32],
	}
}

// then returns t with another way of computing a binary value.
func (t valueType[T]) then(compute func(Value, *scope) T) valueType[T] {
	t.compute = compute
	return t
}

var (
	infinity = math.Inf(1)

	flexFactor  = numberType("a number ≥ 0", one(plainNumbers.parse), 0, infinity)
	aspectRatio = numberType("a number ≥ 0, a ratio such as 16 / 9, auto", parseRatio, 0, infinity).spanning(nil)
	angle       = numberType("an angle, none", one(angles.or(map[string]float32{"none": 0}).parse), -infinity, infinity)
	fontWeight  = numberType("a number from 1 to 1000, bold, normal",
		one(plainNumbers.or(map[string]float32{"normal": 400, "bold": 700}).parse), 1, 1000)
	opacity = numberType("a number or percentage, clamped to 0 to 1", one(factors.parse), -infinity, infinity).
		then(func(v Value, _ *scope) float32 { return max(0, min(v.number(), 1)) }).spanning(&span{0, 1})

	integer   = integerType("an integer", math.MinInt32, "")
	tabSize   = integerType("an integer ≥ 0", 0, "")
	lineClamp = integerType("an integer ≥ 0, none", 0, "none")
	zIndex    = zIndexType()
)

// parseRatio gives 0, which is auto, for a degenerate ratio too.
func parseRatio(ts terms) (float32, error) {
	if ts.is("auto") {
		return 0, nil
	}
	parts, err := ts.cut("/", 2)
	ratio := [2]float32{1, 1}
	for i := 0; i < len(parts) && err == nil; i++ {
		if ratio[i], err = one(plainNumbers.parse)(parts[i]); err == nil {
			_, err = within(ratio[i], 0, infinity)
		}
	}
	if err != nil || ratio[1] == 0 {
		return 0, err
	}
	return saturate(float64(ratio[0]) / float64(ratio[1])), nil
}

// whole narrows a whole number. Huge ones saturate, as in CSS.
func whole(n float64) (int32, bool) {
	return int32(max(math.MinInt32, min(n, math.MaxInt32))), n == math.Trunc(n) && !math.IsInf(n, 0)
}

func parseInteger(t term) (int32, error) {
	if n, unit, ok := t.dimension(); ok && unit == "" {
		if n, ok := whole(n); ok {
			return n, nil
		}
	}
	return 0, unexpected(t, "an integer")
}

func checkInteger(v Value) (Value, error) {
	if v.kind == kindInteger {
		return v, nil
	}
	if v.kind != kindNumber {
		return v, errWrongKind
	}
	n, ok := whole(float64(v.number()))
	if !ok {
		return v, fmt.Errorf("expected an integer, found %v", v.number())
	}
	return Integer(n), nil
}

// integerType makes a type of integers from least, in which zero may have a name.
func integerType(syntax string, least int32, zero string) valueType[int32] {
	return valueType[int32]{
		grammar: grammar{
			syntax: syntax,
			parse: one(func(t term) (Value, error) {
				if t.is(zero) {
					return Integer(0), nil
				}
				n, err := parseInteger(t)
				return Integer(n), err
			}),
			check: func(v Value) (Value, error) {
				v, err := checkInteger(v)
				if err == nil {
					_, err = within(float32(v.integer()), float64(least), infinity)
				}
				return v, err
			},
		},
		compute: func(v Value, _ *scope) int32 { return v.integer() },
		equal:   same[int32],
	}
}

// zIndexType holds auto as the length of that name.
func zIndexType() valueType[style.ZIndex] {
	auto := Length(style.Auto)
	return valueType[style.ZIndex]{
		grammar: grammar{
			syntax: "an integer, auto",
			parse: func(ts terms) (Value, error) {
				if ts.is("auto") {
					return auto, nil
				}
				return integer.parse(ts)
			},
			check: func(v Value) (Value, error) {
				if v == auto {
					return v, nil
				}
				return checkInteger(v)
			},
		},
		compute: func(v Value, _ *scope) style.ZIndex { return style.ZIndex{Level: v.integer(), Set: v != auto} },
		equal:   same[style.ZIndex],
	}
}
