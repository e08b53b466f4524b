package property

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/mazznoer/csscolorparser"

	"github.com/compositord/compositord/internal/suggest"
	"github.com/compositord/compositord/layout/style"
)

// maxTokenBytes bounds the name of a theme colour.
const maxTokenBytes = 128

// ParseColor reads a CSS colour, currentcolor, or var(--token) with an optional fallback.
func ParseColor(text string) (style.Color, error) {
	ts, err := splitValue(text)
	if err != nil {
		return style.Color{}, err
	}
	return one(parseColor)(ts)
}

func parseColor(t term) (style.Color, error) {
	name, args := t.function()
	text := t.lower()
	switch {
	case text == style.CurrentColor.Token:
		return style.CurrentColor, nil
	case name == "var":
		return parseToken(args)
	case name != "":
		text = name + "(" + args.String() + ")" // the library minds stray spaces
	case text[0] != '#' && text != "transparent":
		// The library would take a word such as "bad" for hexadecimal.
		if _, ok := csscolorparser.NamedColors[text]; !ok {
			return style.Color{}, unknownColor(t)
		}
	}
	c, err := csscolorparser.Parse(text)
	if err != nil || math.IsNaN(c.R+c.G+c.B+c.A) {
		return style.Color{}, unexpected(t, "a colour")
	}
	r, g, b, a := c.RGBA255()
	return style.Color{R: r, G: g, B: b, A: a}, nil
}

func unknownColor(t term) error {
	if _, err := csscolorparser.Parse("#" + string(t)); err == nil {
		return fmt.Errorf("expected a colour, found %s; did you mean %s?", t.quoted(), ("#" + t).quoted())
	}
	if !t.isName() {
		return unexpected(t, "a colour")
	}
	names := slices.AppendSeq([]string{"transparent", style.CurrentColor.Token}, maps.Keys(csscolorparser.NamedColors))
	return suggest.Unknown("colour", string(t), names)
}

func parseToken(args terms) (c style.Color, err error) {
	if args, err = args.arguments(1, 2); err != nil {
		return c, fmt.Errorf("var(): %w", err)
	}
	name, ok := strings.CutPrefix(string(args[0]), "--")
	if !ok || name == "" {
		return c, unexpected(args[0], "a name such as --accent in var()")
	}
	if len(args) == 2 {
		if fallback, _ := args[1].function(); fallback == "var" || args[1].is(style.CurrentColor.Token) {
			return c, errors.New("the fallback in var() must be a plain colour")
		}
		if c, err = parseColor(args[1]); err != nil {
			return c, err
		}
	}
	c.Token = name
	return c, CheckToken(name)
}

// CheckToken reports whether a theme colour may have the given name, which is
// written without the leading hyphens.
func CheckToken(name string) error {
	if len(name) > maxTokenBytes {
		return fmt.Errorf("a token's name is %d bytes long; the limit is %d", len(name), maxTokenBytes)
	}
	if !isWord(name) {
		return fmt.Errorf("token %s has more than letters, digits, - and _ in its name", suggest.Quote(name))
	}
	return nil
}

func colorType(syntax string, parse func(term) (style.Color, error)) valueType[style.Color] {
	return valueType[style.Color]{
		grammar: grammar{
			syntax: syntax,
			span:   unbounded,
			parse: one(func(t term) (Value, error) {
				c, err := parse(t)
				return Color(c), err
			}),
			check: func(v Value) (Value, error) {
				switch {
				case v.kind != kindColor:
					return v, errWrongKind
				case v.text == "":
					return v, nil
				}
				return v, CheckToken(v.text)
			},
		},
		compute: func(v Value, _ *scope) style.Color { return v.color() },
		equal:   same[style.Color],
	}
}

var (
	color = colorType("a colour", parseColor)

	// In color itself, currentcolor is the parent's.
	textColor = color.then(func(v Value, s *scope) style.Color {
		if v.text == style.CurrentColor.Token {
			return s.parent.Text.Color
		}
		return v.color()
	})

	ink = colorOr("none")
	// An automatic colour is not known here, so nothing can be blended with it.
	autoColor = colorOr("auto").spanning(nil)
)

// colorOr makes a type of colours in which transparent has another name.
func colorOr(blank string) valueType[style.Color] {
	return colorType("a colour, "+blank, func(t term) (style.Color, error) {
		if t.is(blank) {
			return style.Color{}, nil
		}
		return parseColor(t)
	})
}
