package scenefile

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/compositord/compositord/internal/suggest"
)

// cursor reads the JSON of a document, and gives every error its place.
type cursor struct {
	*document
	json   jsontext.Decoder
	input  bytes.Buffer
	origin int // of input, in the document
	key    []byte
	known  map[string]*knownProperty
}

// start moves to the part of d between two offsets.
func (c *cursor) start(d *document, from, to int) {
	c.document, c.origin, c.input = d, from, *bytes.NewBuffer(d.data[from:to])
	c.json.Reset(&c.input)
}

// next returns the offset of the next token.
func (c *cursor) next() int {
	at := c.origin + int(c.json.InputOffset())
	for at < len(c.data) && (c.data[at] <= ' ' || c.data[at] == ',' || c.data[at] == ':') {
		at++
	}
	return at
}

func (c *cursor) malformed(err error) error {
	if err == nil {
		return nil
	}
	at := c.next()
	syntax, _ := errors.AsType[*jsontext.SyntacticError](err)
	if syntax != nil {
		at, err = c.origin+int(syntax.ByteOffset), syntax.Err
	}
	switch rest := c.data[min(at, len(c.data)):]; {
	case len(bytes.TrimSpace(c.data)) == 0:
		return c.errorf(at, "the scene is empty")
	case c.name == "" && (string(c.data) == "{" || string(c.data) == "["):
		return c.errorf(at, "the JSON ends too soon; write each update on one line, as jq -c does")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return c.errorf(at, "the JSON ends too soon")
	case errors.Is(err, jsontext.ErrDuplicateName):
		return c.errorf(at, "duplicate key %s", suggest.Quote(syntax.JSONPointer.LastToken()))
	case bytes.HasPrefix(rest, []byte(",")) && bytes.IndexAny(bytes.TrimSpace(rest[1:]), "]}") == 0:
		return c.errorf(at, "JSON allows no comma after the last item")
	case bytes.HasPrefix(rest, []byte("/")):
		return c.errorf(at, "JSON allows no comments")
	case bytes.HasPrefix(rest, []byte("NaN")), bytes.HasPrefix(rest, []byte("Infinity")):
		return c.errorf(at, "JSON has no NaN or Infinity; write a finite number, or null")
	}
	return c.errorf(at, "malformed JSON: %w", err)
}

var tokenNames = map[jsontext.Kind]string{
	'n': "null", 'f': "false", 't': "true", '"': "a string", '0': "a number", '{': "an object", '[': "an array",
}

// mismatch returns the error for a next value that is not what is expected.
func (c *cursor) mismatch(expected string) error {
	at, found := c.next(), tokenNames[c.json.PeekKind()]
	if _, err := c.json.ReadToken(); err != nil {
		return c.malformed(err)
	}
	return c.errorf(at, "expected %s, found %s", expected, found)
}

func (c *cursor) skipToken() error {
	_, err := c.json.ReadToken()
	return c.malformed(err)
}

// null skips a null, and reports whether there was one.
func (c *cursor) null() (bool, error) {
	if c.json.PeekKind() != 'n' {
		return false, nil
	}
	return true, c.skipToken()
}

// items calls read for each item between two brackets.
func (c *cursor) items(opening, closing jsontext.Kind, expected string, read func() error) error {
	if c.json.PeekKind() != opening {
		return c.mismatch(expected)
	}
	err := c.skipToken()
	for err == nil && c.json.PeekKind() != closing {
		err = read()
	}
	if err != nil {
		return err
	}
	return c.skipToken()
}

func (c *cursor) array(expected string, read func() error) error {
	return c.items('[', ']', expected, read)
}

// list is [cursor.array] that takes a lone item for an array of one, since some serializers write that.
func (c *cursor) list(read func() error) error {
	if c.json.PeekKind() != '[' {
		return read()
	}
	return c.array("an array", read)
}

// object calls read to read the value of each key. The name is valid until read
// reads another object. An error without a place gets the key's.
func (c *cursor) object(expected string, read func(name []byte) error) error {
	return c.items('{', '}', expected, func() error {
		at := c.next()
		quoted, err := c.json.ReadValue()
		if err == nil {
			c.key, err = jsontext.AppendUnquote(c.key[:0], quoted)
		}
		if err != nil {
			return c.malformed(err)
		}
		return c.errorAt(at, read(bytes.TrimSpace(c.key)))
	})
}

// text reads a string, or a number as it was typed.
func (c *cursor) text() (string, error) {
	if kind := c.json.PeekKind(); kind != '"' && kind != '0' {
		return "", c.mismatch("a string or a number")
	}
	return c.token()
}

// scalar reads what text does, or true or false.
func (c *cursor) scalar(expected string) (string, error) {
	if kind := c.json.PeekKind(); kind != '"' && kind != '0' && kind != 't' && kind != 'f' {
		return "", c.mismatch(expected)
	}
	return c.token()
}

func (c *cursor) token() (string, error) {
	token, err := c.json.ReadToken()
	if err != nil {
		return "", c.malformed(err)
	}
	return token.String(), nil
}

// parseText reads a text and parses it.
func parseText[T any](c *cursor, parse func(string) (T, error)) (value T, err error) {
	at := c.next()
	text, err := c.text()
	if err == nil {
		value, err = parse(text)
	}
	return value, c.errorAt(at, err)
}

// end checks that nothing follows the value that was read.
func (c *cursor) end() error {
	rest := bytes.TrimLeft(c.data[c.json.InputOffset():], " \t\r\n")
	if len(rest) == 0 {
		return nil
	}
	line, column := c.position(len(c.data) - len(rest))
	cause := "more follows the end of the JSON value"
	if c.name == "" {
		cause += "; end each update with a line feed, or put several in an array"
	}
	return &Error{File: c.name, Line: line, Column: column, Err: errors.New(cause)}
}
