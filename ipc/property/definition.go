package property

import (
	"errors"
	"fmt"
	"math"

	"github.com/compositord/compositord/layout/style"
)

// grammar says which values a property takes.
type grammar struct {
	syntax   string    // for the reference page and errors
	keywords []keyword // the codes of a keyword type
	span     *span

	// check validates a binary value and returns its canonical form.
	check func(Value) (Value, error)
	// A type has one of these two. parse turns CSS into a binary value, which is
	// then checked; compound turns it into what the style's field holds.
	parse    func(terms) (Value, error)
	compound func(terms, *scope) (any, error)
}

// valueType is a grammar whose values are held in a field of type T.
type valueType[T any] struct {
	grammar
	compute func(Value, *scope) T // of a checked binary value
	equal   func(a, b *T) bool
}

func same[T comparable](a, b *T) bool { return *a == *b }

// compoundType makes a type whose values travel as CSS text.
func compoundType[T any](syntax string, parse func(terms, *scope) (T, error), equal func(a, b *T) bool) valueType[T] {
	return valueType[T]{
		grammar: grammar{
			syntax:   syntax,
			check:    func(Value) (Value, error) { return Value{}, errWrongKind },
			compound: func(ts terms, s *scope) (any, error) { return parse(ts, s) },
		},
		equal: equal,
	}
}

// errWrongKind is what check returns for a value of another type altogether.
var errWrongKind = errors.New("wrong kind of value")

// scope is what relative values refer to.
type scope struct {
	style, parent *style.Style
	usedEm        bool
}

// absolute turns ems into pixels.
func (s *scope) absolute(l style.Length) style.Length {
	if l.Unit != style.UnitEm {
		return l
	}
	s.usedEm = true
	return style.Px(saturate(float64(l.Value) * float64(s.style.Text.Font.Size)))
}

// saturate narrows n to a finite float32, and turns -0 into 0.
func saturate(n float64) float32 {
	return float32(max(-math.MaxFloat32, min(n, math.MaxFloat32))) + 0
}

// definition is a row of the table.
type definition struct {
	grammar
	id      ID
	name    string
	initial string // the default, as CSS
	effect  Effect

	// These work on the property's field of a style.
	field func(*style.Style) any
	set   func(*entry, *scope)
	copy  func(dst, src *style.Style)
	equal func(a, b *style.Style) bool
}

func define[T any](id ID, name string, t valueType[T], initial string, effect Effect, field func(*style.Style) *T) definition {
	return definition{
		grammar: t.grammar, id: id, name: name, initial: initial, effect: effect,
		set: func(e *entry, s *scope) {
			if e.Value.kind == kindCSS {
				*field(s.style) = e.resolve(t.compound, s).(T)
			} else {
				*field(s.style) = t.compute(e.Value, s)
			}
		},
		field: func(s *style.Style) any { return field(s) },
		copy:  func(dst, src *style.Style) { *field(dst) = *field(src) },
		equal: func(a, b *style.Style) bool { return t.equal(field(a), field(b)) },
	}
}

func (d *definition) inherits() bool { return d.effect&AffectsChildren != 0 }

// entry is a validated declaration, with what was learnt by parsing it.
type entry struct {
	Declaration
	*parsing // of a compound value
}

type parsing struct {
	parsed any
	inEms  terms // the value's terms, if it depends on the font size
}

func (e *entry) resolve(compound func(terms, *scope) (any, error), s *scope) any {
	if e.inEms == nil {
		return e.parsed
	}
	parsed, _ := compound(e.inEms, s) // validity does not depend on the font size
	return parsed
}

// admit validates v, and returns an entry that holds its canonical form.
func (d *definition) admit(v Value) (e entry, err error) {
	switch v.kind {
	case kindReset, kindInitial, kindInherit:
		e.Value = v
	case kindCSS:
		var ts terms
		if ts, err = splitValue(v.text); err == nil {
			e, err = d.admitTerms(ts)
		}
	default:
		if e.Value, err = d.check(v); errors.Is(err, errWrongKind) {
			err = fmt.Errorf("%s is the wrong kind of value; expected %s", kindNames[v.kind], d.syntax)
		}
	}
	return e, err
}

var kindNames = map[kind]string{
	kindKeyword: "a keyword", kindInteger: "an integer", kindNumber: "a number",
	kindLength: "a length", kindPair: "a pair of lengths", kindColor: "a colour",
}

func (d *definition) admitTerms(ts terms) (e entry, err error) {
	switch {
	case ts.is("inherit"), ts.is("unset") && d.inherits():
		e.Value = Inherit()
	case ts.is("initial"), ts.is("unset"):
		e.Value = Initial()
	case d.compound == nil:
		if e.Value, err = d.parse(ts); err == nil {
			e.Value, err = d.check(e.Value)
		}
	default:
		s := scope{style: &defaults, parent: &defaults}
		e.Value = CSS(ts.String())
		e.parsing = new(parsing)
		if e.parsed, err = d.compound(ts, &s); s.usedEm {
			e.inEms = ts
		}
	}
	return e, err
}

var (
	defaults = style.Default()

	byID       [math.MaxUint8 + 1]*definition
	byName     = map[string]*definition{}
	inheriting []*definition
	animated   style.Properties
)

// The indexes cannot have initializers: the row of transition refers to them.
func init() {
	for i := range table {
		d := &table[i]
		byID[d.id], byName[d.name] = d, d
		if d.inherits() {
			inheriting = append(inheriting, d)
		}
		if d.animates() {
			animated.Add(uint8(d.id))
		}
	}
}

// String returns the property's CSS name.
func (id ID) String() string {
	if d := byID[id]; d != nil {
		return d.name
	}
	return fmt.Sprintf("property %d", uint8(id))
}
