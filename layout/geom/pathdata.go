package geom

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// ParsePath reads SVG path data, the value of a path element's d attribute.
// Arcs become cubic curves. Blank data gives the empty path. An error gives the
// byte offset and the cause.
func ParsePath(svgPathData string) (Path, error) {
	p := pathParser{data: svgPathData}
	for p.skipSpace(); p.offset < len(p.data); p.skipSpace() {
		if err := p.command(); err != nil {
			return Path{}, err
		}
	}
	return p.path, nil
}

// commandArguments spells what each command takes: x and y are coordinates,
// which its lower-case form measures from the pen, n is a number and f a flag.
var commandArguments = map[byte]string{
	'M': "xy", 'L': "xy", 'H': "x", 'V': "y", 'Z': "",
	'C': "xyxyxy", 'S': "xyxy", 'Q': "xyxy", 'T': "xy", 'A': "nnnffxy",
}

// position is a point in full precision, so that relative steps do not drift.
type position struct{ x, y float64 }

type pathParser struct {
	data   string
	offset int

	path       Path
	pen, start position
	control    position // the last curve's last control point
	previous   Verb     // what the last command drew; an arc counts as a line
	overflowed bool
}

// command reads a letter and every set of arguments that follows it.
func (p *pathParser) command() error {
	const lowerCase = 'a' - 'A'
	letter := p.data[p.offset]
	name := letter &^ lowerCase
	kinds, known := commandArguments[name]
	if !known {
		return p.expected("a command, one of MLHVCSQTAZ")
	}
	if len(p.path.Verbs) == 0 && name != 'M' {
		return p.expected("M or m to start the path")
	}
	relative := letter != name
	p.offset++
	p.skipSpace()
	for {
		begin := p.offset
		arguments, err := p.arguments(letter, kinds, relative)
		if err != nil {
			return err
		}
		if p.draw(name, arguments); p.overflowed {
			return fmt.Errorf("path data at offset %d: a coordinate of %c is too large", begin, letter)
		}
		if kinds == "" || !p.skipSeparator() && !p.at("+-.0123456789") {
			return nil
		}
		if name == 'M' {
			name = 'L' // further pairs after a move are lines
		}
	}
}

// arguments reads one set of arguments, and makes its coordinates absolute.
func (p *pathParser) arguments(letter byte, kinds string, relative bool) (values [7]float64, err error) {
	for i, kind := range kinds {
		if i > 0 {
			p.skipSeparator()
		}
		if kind == 'f' {
			values[i], err = p.flag(letter)
		} else {
			values[i], err = p.number(letter)
		}
		switch {
		case err != nil:
			return values, err
		case relative && kind == 'x':
			values[i] += p.pen.x
		case relative && kind == 'y':
			values[i] += p.pen.y
		}
	}
	return values, nil
}

func (p *pathParser) draw(name byte, v [7]float64) {
	a, b, c := position{v[0], v[1]}, position{v[2], v[3]}, position{v[4], v[5]}
	switch name {
	case 'M':
		p.start = a
		p.add(MoveTo, a)
	case 'L':
		p.add(LineTo, a)
	case 'H':
		p.add(LineTo, position{v[0], p.pen.y})
	case 'V':
		p.add(LineTo, position{p.pen.x, v[0]})
	case 'C':
		p.add(CubeTo, a, b, c)
	case 'S':
		p.add(CubeTo, p.reflection(CubeTo), a, b)
	case 'Q':
		p.add(QuadTo, a, b)
	case 'T':
		p.add(QuadTo, p.reflection(QuadTo), a)
	case 'A':
		p.arc(a, v[2], v[3] != 0, v[4] != 0, position{v[5], v[6]})
		p.previous = LineTo
	case 'Z':
		p.add(ClosePath)
		p.pen = p.start
	}
}

// reflection returns the control point that continues a curve of that kind smoothly.
func (p *pathParser) reflection(curve Verb) position {
	if p.previous != curve {
		return p.pen
	}
	return position{2*p.pen.x - p.control.x, 2*p.pen.y - p.control.y}
}

func (p *pathParser) add(verb Verb, points ...position) {
	if n := len(p.path.Verbs); n > 0 && p.path.Verbs[n-1] == ClosePath && verb != MoveTo {
		p.add(MoveTo, p.start)
	}
	p.path.Verbs = append(p.path.Verbs, verb)
	p.previous = verb
	for _, point := range points {
		narrow := Vec{float32(point.x), float32(point.y)}
		p.overflowed = p.overflowed || !narrow.finite()
		p.path.Points = append(p.path.Points, narrow)
		p.control, p.pen = p.pen, point
	}
}

// flag reads one digit, which needs no separator after it.
func (p *pathParser) flag(letter byte) (float64, error) {
	if !p.accept("01") {
		return 0, p.expected(fmt.Sprintf("a flag, 0 or 1, for %c", letter))
	}
	return float64(p.data[p.offset-1] - '0'), nil
}

// number reads the longest number it can, so "1.5.5-2" is three of them.
func (p *pathParser) number(letter byte) (float64, error) {
	begin := p.offset
	p.accept("+-")
	found := p.digits()
	if p.accept(".") {
		found = p.digits() || found
	}
	if !found {
		p.offset = begin
		return 0, p.expected(fmt.Sprintf("a number for %c", letter))
	}
	if p.accept("eE") {
		if p.accept("+-"); !p.digits() {
			return 0, p.expected("the digits of an exponent")
		}
	}
	value, err := strconv.ParseFloat(p.data[begin:p.offset], 64)
	if err != nil {
		return 0, fmt.Errorf("path data at offset %d: a number for %c is too large", begin, letter)
	}
	return value, nil
}

func (p *pathParser) digits() bool {
	begin := p.offset
	for p.offset < len(p.data) && p.data[p.offset]-'0' <= 9 {
		p.offset++
	}
	return p.offset > begin
}

func (p *pathParser) at(set string) bool {
	return p.offset < len(p.data) && strings.IndexByte(set, p.data[p.offset]) >= 0
}

func (p *pathParser) accept(set string) bool {
	found := p.at(set)
	if found {
		p.offset++
	}
	return found
}

func (p *pathParser) skipSpace() {
	for p.at(" \t\n\f\r") {
		p.offset++
	}
}

// skipSeparator skips white space and at most one comma, and reports the comma.
func (p *pathParser) skipSeparator() bool {
	p.skipSpace()
	comma := p.accept(",")
	p.skipSpace()
	return comma
}

func (p *pathParser) expected(what string) error {
	found := "the end"
	if r, size := utf8.DecodeRuneInString(p.data[p.offset:]); size > 0 {
		found = strconv.QuoteRune(r)
	}
	return fmt.Errorf("path data at offset %d: expected %s, found %s", p.offset, what, found)
}
