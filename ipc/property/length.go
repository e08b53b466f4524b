package property

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/compositord/compositord/internal/suggest"
	"github.com/compositord/compositord/layout/style"
)

// lengths says which lengths a property takes, besides pixels and ems.
type lengths struct {
	negative, percent, fr bool
	names                 map[string]style.Length
}

// units holds one of each unit. A rem is the default font size.
var units = map[string]style.Length{
	"": style.Px(1), "px": style.Px(1), "%": style.Percent(1), "em": style.Em(1), "fr": style.Fr(1),
	"rem": style.Px(16), "pt": style.Px(96.0 / 72), "pc": style.Px(16),
	"in": style.Px(96), "cm": style.Px(96 / 2.54), "mm": style.Px(96 / 25.4),
}

func (r lengths) noun() string {
	noun := "a length"
	if r.percent {
		noun += " or percentage"
	}
	return noun
}

func (r lengths) syntax() string {
	syntax := r.noun()
	if !r.negative {
		syntax += " ≥ 0"
	}
	return strings.Join(append([]string{syntax}, slices.Sorted(maps.Keys(r.names))...), ", ")
}

// parse reads and checks a length.
func (r lengths) parse(t term) (style.Length, error) {
	n, unit, ok := t.dimension()
	if !ok {
		if l, ok := r.names[t.lower()]; ok {
			return l, nil
		}
		return style.Auto, unexpected(t, r.noun(), slices.Sorted(maps.Keys(r.names))...)
	}
	l, ok := units[unit]
	switch {
	case slices.Contains(unsupportedUnits, unit):
		return l, unsupported("the unit " + unit)
	case !ok:
		return l, suggest.Unknown("unit", unit, []string{"px", "%", "em", "rem", "pt"})
	}
	l.Value = saturate(n * float64(l.Value))
	return r.check(l)
}

// resolve reads a length inside a compound value.
func (r lengths) resolve(t term, s *scope) (style.Length, error) {
	l, err := r.parse(t)
	return s.absolute(l), err
}

func (r lengths) least() float64 {
	if r.negative {
		return -infinity
	}
	return 0
}

func (r lengths) check(l style.Length) (style.Length, error) {
	switch {
	case l.Unit == style.UnitPercent && !r.percent:
		return l, errors.New("a percentage is not allowed here")
	case l.Unit == style.UnitFr && !r.fr:
		return l, errors.New("the unit fr is not allowed here")
	case style.UnitPx <= l.Unit && l.Unit <= style.UnitFr:
		var err error
		l.Value, err = within(l.Value, r.least(), infinity)
		return l, err
	}
	for _, allowed := range r.names {
		if allowed.Unit == l.Unit {
			return allowed, nil
		}
	}
	return l, fmt.Errorf("unit %d is not allowed here; expected %s", l.Unit, r.syntax())
}

func (r lengths) grammar() grammar {
	return grammar{
		syntax: r.syntax(),
		span:   &span{r.least(), infinity},
		parse: one(func(t term) (Value, error) {
			l, err := r.parse(t)
			return Length(l), err
		}),
		check: func(v Value) (Value, error) {
			if n, ok := v.asNumber(); ok {
				v = Length(style.Px(n))
			}
			if v.kind != kindLength {
				return v, errWrongKind
			}
			l, err := r.check(v.length(0))
			return Length(l), err
		},
	}
}

// asLength makes the type of a field that holds a length.
func (r lengths) asLength() valueType[style.Length] {
	compute := func(v Value, s *scope) style.Length { return s.absolute(v.length(0)) }
	return valueType[style.Length]{r.grammar(), compute, same[style.Length]}
}

// asPixels makes the type of a field that holds pixels.
func (r lengths) asPixels() valueType[float32] {
	compute := func(v Value, s *scope) float32 { return s.absolute(v.length(0)).Value }
	return valueType[float32]{r.grammar(), compute, same[float32]}
}

// sizes returns the lengths of a size property that has the given keywords too.
func sizes(names map[string]style.Length) valueType[style.Length] {
	maps.Copy(names, map[string]style.Length{
		"min-content": style.MinContent, "max-content": style.MaxContent, "fit-content": style.FitContent, "stretch": style.Stretch,
	})
	return lengths{percent: true, names: names}.asLength()
}

var (
	signedLengths = lengths{negative: true}
	signedOffsets = lengths{negative: true, percent: true}
	extents       = lengths{percent: true}
	lineWidths    = lengths{names: map[string]style.Length{"thin": style.Px(1), "medium": style.Px(3), "thick": style.Px(5)}}

	size        = sizes(map[string]style.Length{"auto": style.Auto})
	maxSize     = sizes(map[string]style.Length{"none": style.Auto})
	flexBasis   = sizes(map[string]style.Length{"auto": style.Auto, "content": style.Content})
	margin      = lengths{negative: true, percent: true, names: map[string]style.Length{"auto": style.Auto}}.asLength()
	extent      = extents.asLength()
	gap         = lengths{percent: true, names: map[string]style.Length{"normal": style.Px(0)}}.asLength()
	borderWidth = lineWidths.asLength()
	lineWidth   = lineWidths.asPixels()
	distance    = signedLengths.asPixels()
	spacing     = lengths{negative: true, names: map[string]style.Length{"normal": style.Px(0)}}.asPixels()
)
