package property

import (
	"errors"
	"fmt"
	"slices"

	"github.com/compositord/compositord/layout/style"
)

// The painters' work grows with these lists.
const (
	maxShadows = 16
	maxStops   = 64
)

func sameItems[T comparable](a, b *[]T) bool { return slices.Equal(*a, *b) }

var (
	shadows  = compoundType("a list of [inset] x y [blur [spread]] [colour]; none", parseShadows, sameItems[style.Shadow]).spanning(unbounded)
	gradient = compoundType("linear-gradient(), none", parseGradient, func(a, b *style.Gradient) bool {
		return a.Angle == b.Angle && a.ToCorner == b.ToCorner && slices.Equal(a.Stops, b.Stops)
	})
)

// isDimension reports whether t is, or stands for, a number with or without a unit.
func (t term) isDimension() bool {
	name, _ := t.function()
	_, _, ok := t.dimension()
	return ok || name == "calc"
}

func parseShadows(ts terms, s *scope) ([]style.Shadow, error) {
	if ts.is("none") {
		return nil, nil
	}
	return parseList(ts, maxShadows, func(ts terms) (style.Shadow, error) { return parseShadow(ts, s) })
}

func parseShadow(ts terms, s *scope) (shadow style.Shadow, err error) {
	var colors, sizes terms
	for _, t := range ts {
		switch {
		case t.is("inset"):
			shadow.Inset = true
		case t.isDimension():
			sizes = append(sizes, t)
		default:
			colors = append(colors, t)
		}
	}
	if shadow.Color = style.CurrentColor; colors != nil {
		if shadow.Color, err = one(parseColor)(colors); err != nil {
			return shadow, err
		}
	}
	if err := sizes.count(2, 4); err != nil {
		return shadow, fmt.Errorf("a shadow's lengths: %w", err)
	}
	fields := [...]*float32{&shadow.X, &shadow.Y, &shadow.Blur, &shadow.Spread}
	for i, t := range sizes {
		l, err := lengths{negative: fields[i] != &shadow.Blur}.resolve(t, s)
		if err != nil {
			return shadow, err
		}
		*fields[i] = l.Value
	}
	return shadow, nil
}

func parseGradient(ts terms, s *scope) (g style.Gradient, err error) {
	if ts.is("none") {
		return g, nil
	}
	name, args := ts[0].function()
	switch {
	case name != "linear-gradient":
		return g, unexpected(ts[0], "linear-gradient() or none")
	case len(ts) > 1:
		return g, unsupported("more than one background image")
	}
	parts, err := args.cut(",", maxStops+1)
	if err != nil {
		return g, err
	}
	switch first := parts[0]; {
	case slices.ContainsFunc(first, func(t term) bool { return t.is("in") }):
		return g, unsupported("a colour space in a gradient")
	case first[0].is("to"):
		g.Angle, err = parseHeading(first[1:])
		g.ToCorner, parts = len(first) == 3, parts[1:]
	case first[0].isDimension():
		g.Angle, err = one(angles.parse)(first)
		parts = parts[1:]
	default:
		g.Angle = 180
	}
	for i := 0; i < len(parts) && err == nil; i++ {
		g.Stops, err = appendStops(g.Stops, parts[i], s)
	}
	if err == nil && (len(g.Stops) < 2 || len(g.Stops) > maxStops) {
		err = fmt.Errorf("a gradient has 2 to %d colour stops, not %d", maxStops, len(g.Stops))
	}
	return g, err
}

// headings holds the angles that follow "to", in units of 45°.
var headings = counted("top", named[uint8]("right", 2), named[uint8]("bottom", 4), named[uint8]("left", 6),
	named[uint8]("top right", 1), named[uint8]("bottom right", 3), named[uint8]("bottom left", 5), named[uint8]("top left", 7),
	named[uint8]("right top", 1), named[uint8]("right bottom", 3), named[uint8]("left bottom", 5), named[uint8]("left top", 7))

func parseHeading(ts terms) (float32, error) {
	eighths, err := lookUp(headings, "", ts.String())
	return 45 * float32(eighths), err
}

// appendStops reads a colour and up to two positions.
func appendStops(stops []style.Stop, ts terms, s *scope) ([]style.Stop, error) {
	if len(ts) == 1 && ts[0].isDimension() {
		return nil, unsupported("a transition hint")
	}
	c, err := parseColor(ts[0])
	switch {
	case err != nil:
		return nil, err
	case len(ts) == 1:
		return append(stops, style.Stop{Color: c}), nil
	case len(ts) > 3:
		return nil, errors.New("a colour stop has at most two positions")
	}
	for _, t := range ts[1:] {
		at, err := signedOffsets.resolve(t, s)
		if err != nil {
			return nil, err
		}
		stops = append(stops, style.Stop{Color: c, Position: at})
	}
	return stops, nil
}
