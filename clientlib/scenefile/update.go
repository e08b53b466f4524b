package scenefile

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// line is a line of updates, from when it is read until its outcome is reported.
type line struct {
	document
	number int

	// What was read: updates, a sync, or a mistake.
	updates []*spec
	sync    json.RawMessage
	invalid error

	// What became of it, which is decided again after an earlier line is refused.
	edit    edit
	failure error
}

var errLongLine = fmt.Errorf("the line is longer than the limit of %d bytes", maxDocumentBytes)

// readLine returns the next line. It skips the rest of one that is too long.
func readLine(input *bufio.Reader) (l *line, err error) {
	l = new(line)
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var part []byte
		if part, err = input.ReadSlice('\n'); l.invalid != nil || len(l.data)+len(part) > maxDocumentBytes {
			l.data, l.invalid = nil, errLongLine
		} else {
			l.data = append(l.data, part...)
		}
	}
	l.data = bytes.TrimRight(l.data, " \t\r\n")
	return l, err
}

// hasLine reports whether a line can be read without waiting.
func hasLine(input *bufio.Reader) bool {
	buffered, _ := input.Peek(input.Buffered())
	return bytes.IndexByte(buffered, '\n') >= 0
}

// scan parses the lines of input, and passes on those that came together as one batch.
func (r *reader) scan(input io.Reader, deliver func([]*line) error) error {
	var batch []*line
	buffered := bufio.NewReader(asUTF8(input))
	for number := 1; ; number++ {
		l, err := readLine(buffered)
		if l.number = number; len(l.data) > 0 {
			l.invalid = r.read(&l.document, func() error { return r.line(l) })
		}
		if len(l.data) > 0 || l.invalid != nil {
			batch = append(batch, l)
		}
		if len(batch) > 0 && !hasLine(buffered) {
			if err := deliver(batch); err != nil {
				return err
			}
			batch = nil
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("reading updates: %w", err)
		}
	}
}

func (r *reader) line(l *line) error {
	if r.json.PeekKind() == '[' {
		return r.array("an array of updates", func() error { return r.update(l, false) })
	}
	return r.update(l, true)
}

var errSyncNotAlone = errors.New(`"sync" must be alone on its line`)

func (r *reader) update(l *line, alone bool) error {
	s := &spec{offset: r.next()}
	err := r.object("an update, which is an object", func(name []byte) error {
		if string(name) != "sync" {
			return r.nodeKey(s, name)
		}
		value, err := r.json.ReadValue()
		l.sync = bytes.Clone(value)
		return r.malformed(err)
	})
	switch {
	case err != nil:
		return err
	case l.sync != nil && (!alone || s.given != 0):
		return r.errorAt(s.offset, errSyncNotAlone)
	case l.sync != nil:
		return nil
	case s.id == "":
		return r.errorf(s.offset, `an update needs the "id" of a node`)
	}
	l.updates = append(l.updates, s)
	return nil
}

// apply makes all of the line's changes, or records why it has made none.
func (l *line) apply(scene *Scene) {
	l.edit, l.failure = edit{scene: scene, document: &l.document}, l.invalid
	for i := 0; i < len(l.updates) && l.failure == nil; i++ {
		l.failure = l.edit.update(l.updates[i])
	}
	if l.failure == nil {
		l.failure = l.edit.checkIDs()
	}
	if l.failure != nil {
		l.edit.undo()
	}
}

func (l *line) undo() {
	if l.failure == nil {
		l.edit.undo()
	}
}
