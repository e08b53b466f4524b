package property

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/compositord/compositord/internal/suggest"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

const maxTransforms = 32

var (
	transforms  = compoundType("translate(), scale() and rotate() in any order; none", parseTransforms, sameItems[style.Transform]).spanning(unbounded)
	translation = offsetType("one or two lengths or percentages, none", parseTranslation)
	origin      = offsetType("one or two of a length, a percentage, left, center, right, top, bottom", parseOrigin)
	scaling     = scalingType()
)

func offsetType(syntax string, parse func(terms) (style.Offset, error)) valueType[style.Offset] {
	return valueType[style.Offset]{
		grammar: grammar{
			syntax: syntax,
			span:   unbounded,
			parse: func(ts terms) (Value, error) {
				offset, err := parse(ts)
				return Pair(offset.X, offset.Y), err
			},
			check: func(v Value) (Value, error) {
				if v.kind != kindPair {
					return v, errWrongKind
				}
				x, err := signedOffsets.check(v.length(0))
				if err != nil {
					return v, err
				}
				y, err := signedOffsets.check(v.length(1))
				return Pair(x, y), err
			},
		},
		compute: func(v Value, s *scope) style.Offset {
			return style.Offset{X: s.absolute(v.length(0)), Y: s.absolute(v.length(1))}
		},
		equal: same[style.Offset],
	}
}

// parseTwo reads one or two values. A missing second one is read from fallback.
func parseTwo[T any](ts terms, parse func(term) (T, error), fallback term) (first, second T, err error) {
	if err = ts.count(1, 2); err != nil {
		return first, second, err
	}
	if first, err = parse(ts[0]); err != nil {
		return first, second, err
	}
	if len(ts) == 2 {
		fallback = ts[1]
	}
	second, err = parse(fallback)
	return first, second, err
}

func parseTranslation(ts terms) (offset style.Offset, err error) {
	if ts.is("none") {
		ts = terms{"0"}
	}
	offset.X, offset.Y, err = parseTwo(ts, signedOffsets.parse, "0")
	return offset, err
}

var origins = lengths{negative: true, percent: true, names: map[string]style.Length{
	"left": style.Percent(0), "top": style.Percent(0), "center": style.Percent(50), "right": style.Percent(100), "bottom": style.Percent(100),
}}

func parseOrigin(ts terms) (offset style.Offset, err error) {
	if offset.X, offset.Y, err = parseTwo(ts, origins.parse, "center"); err != nil {
		return offset, err
	}
	vertical := func(i int) bool { return i < len(ts) && (ts[i].is("top") || ts[i].is("bottom")) }
	horizontal := func(i int) bool { return i < len(ts) && (ts[i].is("left") || ts[i].is("right")) }
	if vertical(0) && vertical(1) || horizontal(0) && horizontal(1) {
		return offset, errors.New("both keywords name the same axis")
	}
	if vertical(0) || horizontal(1) {
		offset.X, offset.Y = offset.Y, offset.X
	}
	return offset, nil
}

// scalingType takes a uniform scale as a binary number too.
func scalingType() valueType[geom.Vec] {
	t := compoundType("one or two numbers or percentages, none", parseScale, same[geom.Vec])
	t.check = numberType("", nil, -infinity, infinity).check
	return t.then(func(v Value, _ *scope) geom.Vec { return geom.Vec{X: v.number(), Y: v.number()} }).spanning(unbounded)
}

func parseScale(ts terms, _ *scope) (scale geom.Vec, err error) {
	if ts.is("none") {
		ts = terms{"1"}
	}
	scale.X, scale.Y, err = parseTwo(ts, factors.parse, ts[0])
	return scale, err
}

func parseTransforms(ts terms, s *scope) ([]style.Transform, error) {
	if ts.is("none") {
		return nil, nil
	}
	if len(ts) > maxTransforms {
		return nil, fmt.Errorf("the list has %d functions; the limit is %d", len(ts), maxTransforms)
	}
	list := make([]style.Transform, len(ts))
	for i, t := range ts {
		var err error
		if list[i], err = parseTransform(t, s); err != nil {
			return nil, err
		}
	}
	return list, nil
}

// transformFunctions spells out each function's arguments in those of its
// general form: ? stands for the ones given.
var transformFunctions = map[string]struct {
	kind style.TransformKind
	most int
	args terms
}{
	"translate":  {style.TransformTranslate, 2, terms{"?"}},
	"translatex": {style.TransformTranslate, 1, terms{"?", "0"}},
	"translatey": {style.TransformTranslate, 1, terms{"0", "?"}},
	"scale":      {style.TransformScale, 2, terms{"?"}},
	"scalex":     {style.TransformScale, 1, terms{"?", "1"}},
	"scaley":     {style.TransformScale, 1, terms{"1", "?"}},
	"rotate":     {style.TransformRotate, 1, terms{"?"}},
	"rotatez":    {style.TransformRotate, 1, terms{"?"}},
}

func parseTransform(t term, s *scope) (transform style.Transform, err error) {
	name, args := t.function()
	function, ok := transformFunctions[name]
	switch {
	case name == "" || slices.Contains(unsupportedFunctions, name):
		return transform, unexpected(t, "a transform function")
	case !ok:
		return transform, suggest.Unknown("function", name, strings.Fields("translate translateX translateY scale scaleX scaleY rotate"))
	}
	if args, err = args.arguments(1, function.most); err != nil {
		return transform, fmt.Errorf("%s(): %w", name, err)
	}
	at := slices.Index(function.args, "?")
	args = slices.Concat(function.args[:at], args, function.args[at+1:])
	switch transform.Kind = function.kind; transform.Kind {
	case style.TransformTranslate:
		transform.Translate, err = parseTranslation(args)
		transform.Translate = style.Offset{X: s.absolute(transform.Translate.X), Y: s.absolute(transform.Translate.Y)}
	case style.TransformScale:
		transform.Scale, err = parseScale(args, s)
	case style.TransformRotate:
		transform.Rotate, err = angles.parse(args[0])
	}
	return transform, err
}
