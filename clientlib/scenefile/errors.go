package scenefile

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/compositord/compositord/internal/suggest"
)

// Error is a mistake in a scene file or an update.
type Error struct {
	File         string // empty for an update
	Line, Column int    // from 1; columns count characters
	Path         string // such as root.children[2].style
	Err          error
}

func (e *Error) Error() string {
	place := fmt.Sprintf("%s:%d:%d", e.File, e.Line, e.Column)
	if e.File == "" && e.Line > 1 {
		place = fmt.Sprintf("line %d, column %d", e.Line, e.Column)
	} else if e.File == "" {
		place = fmt.Sprintf("column %d", e.Column)
	}
	if e.Path != "" {
		place += ": " + e.Path
	}
	return place + ": " + e.Err.Error()
}

func (e *Error) Unwrap() error { return e.Err }

// document is a scene file or one line of updates. Whatever is read from it
// remembers only a byte offset, from which an error works out the rest.
type document struct {
	name string
	data []byte
}

func (d *document) errorf(offset int, format string, args ...any) error {
	return d.errorAt(offset, fmt.Errorf(format, args...))
}

func (d *document) errorAt(offset int, cause error) error {
	if _, placed := errors.AsType[*Error](cause); cause == nil || placed {
		return cause
	}
	line, column := d.position(offset)
	return &Error{File: d.name, Line: line, Column: column, Path: d.path(offset), Err: cause}
}

func (d *document) position(offset int) (line, column int) {
	before := d.data[:min(offset, len(d.data))]
	return bytes.Count(before, []byte("\n")) + 1, utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
}

// maxSteps keeps the path of a deep node to about a line.
const maxSteps = 12

// path names the value that starts at offset or, for a key, its object.
func (d *document) path(offset int) string {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(d.data))
	for decoder.InputOffset() <= int64(offset) {
		if _, err := decoder.ReadToken(); err != nil {
			break
		}
	}
	var steps []string
	for i, step := range slices.Collect(decoder.StackPointer().Tokens()) {
		switch kind, tokens := decoder.StackIndex(i + 1); {
		case kind == '[':
			steps = append(steps, "["+step+"]")
		case tokens%2 == 0:
			steps = append(steps, "."+strings.Trim(suggest.Quote(step), `"`))
		}
	}
	if len(steps) > maxSteps {
		steps = slices.Replace(steps, maxSteps/2-1, len(steps)-maxSteps/2, "…")
	}
	return strings.TrimPrefix(strings.Join(steps, ""), ".")
}
