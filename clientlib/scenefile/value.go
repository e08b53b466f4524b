package scenefile

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/compositord/compositord/internal/suggest"
)

// valueType says how the value of a key is read, and what a JSON Schema says of it.
type valueType[T any] struct {
	schema schema
	read   func(*reader) (T, error)
}

// parsed makes the type of a value that is written as a string or a number.
func parsed[T any](s schema, parse func(string) (T, error)) valueType[T] {
	return valueType[T]{s, func(r *reader) (T, error) { return parseText(&r.cursor, parse) }}
}

// oneOf makes the type of a value that is one of names, and stands for its index.
func oneOf[T ~uint8 | ~int](what string, names ...string) valueType[T] {
	return parsed(schema{"enum": names}, func(text string) (T, error) {
		i, err := choose(what, text, names)
		return T(i), err
	})
}

// choose returns the index of one of names, in any case.
func choose(what, text string, names []string) (int, error) {
	for i, name := range names {
		if strings.EqualFold(strings.TrimSpace(text), name) {
			return i, nil
		}
	}
	return 0, suggest.Unknown(what, text, names)
}

func listOf[T any](item valueType[T]) valueType[[]T] {
	return valueType[[]T]{schema{"type": "array", "items": item.schema}, func(r *reader) (list []T, err error) {
		err = r.list(func() error {
			value, err := item.read(r)
			list = append(list, value)
			return err
		})
		return list, err
	}}
}

// pointerTo makes the type of a value whose absence differs from its zero.
func pointerTo[T any](t valueType[T]) valueType[*T] {
	return valueType[*T]{t.schema, func(r *reader) (*T, error) {
		value, err := t.read(r)
		return &value, err
	}}
}

var (
	textSchema   = schema{"type": []string{"string", "number"}}
	numberSchema = schema{"type": "number"}

	textType = valueType[string]{textSchema, func(r *reader) (string, error) {
		text, err := r.text()
		if err == nil {
			err = r.checkText(len(text))
		}
		return text, err
	}}
	nameType   = parsed(textSchema, parseName)
	numberType = parsed(numberSchema, parseNumber)
	pixelsType = parsed(numberSchema, parsePixels)
	flagType   = valueType[bool]{schema{"type": "boolean"}, func(r *reader) (bool, error) {
		at := r.next()
		value, err := r.scalar("true or false")
		if err != nil {
			return false, err
		}
		on, err := parseFlag(value)
		return on, r.errorAt(at, err)
	}}
	scalarType = valueType[string]{schema{"type": []string{"string", "number", "boolean"}}, func(r *reader) (string, error) {
		value, err := r.scalar("a string, a number, true or false")
		if err == nil {
			err = r.checkText(len(value))
		}
		return value, err
	}}
)

func (r *reader) checkText(size int) error {
	return checkLimit("text is %d bytes", size, r.options.Limits.TextBytes, "text_bytes")
}

// maxNameBytes keeps ids and other names fit to be repeated in events and errors.
const maxNameBytes = 256

func parseName(text string) (string, error) {
	if text = strings.TrimSpace(text); text == "" || len(text) > maxNameBytes {
		return "", fmt.Errorf("a name is 1 to %d bytes long", maxNameBytes)
	}
	return text, nil
}

func parseFlag(text string) (bool, error) {
	on, err := strconv.ParseBool(strings.TrimSpace(text))
	if err != nil {
		return false, fmt.Errorf("expected true or false, found %s", suggest.Quote(text))
	}
	return on, nil
}

// parseNumber reads a number that is finite even as a float32.
func parseNumber(text string) (float64, error) {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(math.Abs(n) <= math.MaxFloat32) {
		return 0, fmt.Errorf("expected a finite number, found %s", suggest.Quote(text))
	}
	return n, nil
}

// parseCoordinate reads a number that may be followed by px.
func parseCoordinate(text string) (float32, error) {
	n, err := parseNumber(strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), "px"))
	return float32(n), err
}

func parsePixels(text string) (float32, error) {
	pixels, err := parseCoordinate(text)
	if err == nil && pixels < 0 {
		err = errors.New("a size cannot be negative")
	}
	return pixels, err
}
