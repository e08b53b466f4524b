package property

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/compositord/compositord/internal/suggest"
)

// term is one component of a CSS value, as written: a word, a number, a quoted
// string, a function with its arguments, a bracketed list, a comma or a slash.
type term string

// terms is a CSS value, or the arguments of a function.
type terms []term

// maxTextBytes bounds one value. It holds a list of 10,000 tracks.
const maxTextBytes = 256 << 10

var errEmpty = errors.New("the value is empty")

// splitValue splits a whole value, which comes from outside.
func splitValue(text string) (terms, error) {
	if len(text) > maxTextBytes {
		return nil, fmt.Errorf("the value is %d bytes long; the limit is %d", len(text), maxTextBytes)
	}
	if !utf8.ValidString(text) {
		return nil, errors.New("the value is not valid UTF-8")
	}
	ts, err := split(strings.TrimSuffix(strings.TrimSpace(text), ";"))
	switch {
	case err != nil:
		return nil, err
	case len(ts) == 0:
		return nil, errEmpty
	case ts[len(ts)-1].is("!important"):
		return nil, unsupported("!important")
	}
	return ts, nil
}

func split(text string) (terms, error) {
	var ts terms
	for {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
		if text == "" {
			return ts, nil
		}
		n, err := termLength(text)
		if err != nil {
			return nil, err
		}
		ts, text = append(ts, term(text[:n])), text[n:]
	}
}

// termLength returns the length of the term that text starts with.
func termLength(text string) (int, error) {
	var closers []rune // awaited, innermost last
	for i, r := range text {
		var awaited rune
		if len(closers) > 0 {
			awaited = closers[len(closers)-1]
		}
		switch {
		case awaited != 0 && r == awaited:
			if closers = closers[:len(closers)-1]; len(closers) == 0 {
				return i + 1, nil
			}
		case isQuote(awaited):
		case awaited == 0 && i > 0 && (unicode.IsSpace(r) || strings.ContainsRune(`,/["'`, r)):
			return i, nil
		case awaited == 0 && (r == ',' || r == '/'):
			return 1, nil
		case isQuote(r):
			closers = append(closers, r)
		case r == '(':
			closers = append(closers, ')')
		case r == '[':
			closers = append(closers, ']')
		case r == ')' || r == ']':
			return 0, fmt.Errorf("%q closes nothing", r)
		}
	}
	if len(closers) > 0 {
		return 0, fmt.Errorf("a closing %c is missing", closers[len(closers)-1])
	}
	return len(text), nil
}

func isQuote(r rune) bool { return r == '"' || r == '\'' }

func (t term) is(keyword string) bool { return strings.EqualFold(string(t), keyword) }
func (t term) lower() string          { return strings.ToLower(string(t)) }
func (t term) quoted() string         { return suggest.Quote(string(t)) }

// isName reports whether t is a CSS identifier.
func (t term) isName() bool {
	_, _, numeric := t.dimension()
	return !numeric && isWord(string(t)) && !unicode.IsDigit(rune(t[0]))
}

// isWord reports whether text is made of the characters of identifiers.
func isWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !isNameRune(r) })
}

func isNameRune(r rune) bool {
	return r == '-' || r == '_' || unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit)
}

// unquote returns the content of a string, or else t itself.
func (t term) unquote() (content string, ok bool) {
	if isQuote(rune(t[0])) {
		return string(t[1 : len(t)-1]), true
	}
	return string(t), false
}

// function returns the lower-case name and the arguments of a function, or "".
func (t term) function() (name string, args terms) {
	open := strings.IndexAny(string(t), `(["'`)
	if open <= 0 || t[len(t)-1] != ')' {
		return "", nil
	}
	args, _ = split(string(t[open+1 : len(t)-1])) // split has seen that they balance
	return t[:open].lower(), args
}

// dimension splits a number from its lower-case unit, which may be empty.
func (t term) dimension() (n float64, unit string, ok bool) {
	digits := strings.TrimRightFunc(string(t), func(r rune) bool { return r == '%' || unicode.IsLetter(r) })
	if digits == "" || strings.Trim(digits, "0123456789+-.eE") != "" {
		return 0, "", false
	}
	n, err := strconv.ParseFloat(digits, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, "", false
	}
	return max(-math.MaxFloat32, min(n, math.MaxFloat32)), t[len(digits):].lower(), true
}

// isNumber reports whether t is a number without a unit.
func (t term) isNumber() bool {
	_, unit, ok := t.dimension()
	return ok && unit == ""
}

// String returns the terms with single spaces between them.
func (ts terms) String() string {
	if len(ts) == 1 {
		return string(ts[0])
	}
	var text strings.Builder
	for i, t := range ts {
		if i > 0 && t != "," {
			text.WriteByte(' ')
		}
		text.WriteString(string(t))
	}
	return text.String()
}

func (ts terms) is(keyword string) bool { return len(ts) == 1 && ts[0].is(keyword) }

// cut returns the non-empty parts between separators, of which there may be most.
func (ts terms) cut(separator term, most int) ([]terms, error) {
	var parts []terms
	for {
		end := slices.Index(ts, separator)
		if end == 0 || len(ts) == 0 {
			return nil, fmt.Errorf("a value is missing beside %s", separator.quoted())
		}
		if len(parts) == most {
			return nil, fmt.Errorf("more than %d values are separated by %s", most, separator.quoted())
		}
		if end < 0 {
			return append(parts, ts), nil
		}
		parts, ts = append(parts, ts[:end]), ts[end+1:]
	}
}

// count checks the number of terms.
func (ts terms) count(least, most int) error {
	switch {
	case least <= len(ts) && len(ts) <= most:
		return nil
	case most == 1:
		return fmt.Errorf("expected one value, found %s", suggest.Quote(ts.String()))
	case least == most:
		return fmt.Errorf("expected %d values, found %s", most, suggest.Quote(ts.String()))
	default:
		return fmt.Errorf("expected %d to %d values, found %s", least, most, suggest.Quote(ts.String()))
	}
}

// arguments returns a function's comma-separated arguments, each a single term.
func (ts terms) arguments(least, most int) (terms, error) {
	args := slices.DeleteFunc(slices.Clone(ts), func(t term) bool { return t == "," })
	return args, args.count(least, most)
}

// one adapts a parser of one term to a whole value.
func one[T any](parse func(term) (T, error)) func(terms) (T, error) {
	return func(ts terms) (T, error) {
		if err := ts.count(1, 1); err != nil {
			var zero T
			return zero, err
		}
		return parse(ts[0])
	}
}

func unsupported(what string) error {
	return fmt.Errorf("%s is valid CSS but is not supported", what)
}

// unexpected explains why t is not what was expected, which may also be one of keywords.
func unexpected(t term, expected string, keywords ...string) error {
	name, _ := t.function()
	switch {
	case name == "var":
		return errors.New("var() is supported for colours only")
	case slices.Contains(unsupportedFunctions, name):
		return unsupported(name + "()")
	case t.isName() && len(keywords) > 0:
		return fmt.Errorf("expected %s: %w", expected, suggest.Unknown("keyword", string(t), keywords))
	}
	return fmt.Errorf("expected %s, found %s", expected, t.quoted())
}
