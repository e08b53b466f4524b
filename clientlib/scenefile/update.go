package scenefile

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	ui "github.com/compositord/compositord/clientlib"
)

// line is a line of updates, from when it is read until its outcome is reported.
type line struct {
	document
	number int

	// What was read: updates, an edited file, a sync, or a mistake.
	updates []*spec
	window  []func(*ui.Window)
	file    *file
	sync    json.RawMessage
	invalid error

	// What became of it, which is decided again after an earlier line is refused.
	edit    edit
	failure error
	// applied, unless it is nil, is sent the first such outcome.
	applied chan<- error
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
		if l.number = number; r.parse(l) {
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

// split parses a text that is either JSON Lines or one value on any number of lines.
func (r *reader) split(text string) (lines []*line) {
	text = strings.TrimPrefix(text, byteOrderMark)
	parts := slices.Values([]string{text})
	if first, _, several := strings.Cut(strings.TrimSpace(text), "\n"); several && json.Valid([]byte(first)) {
		parts = strings.Lines(text)
	}
	number := 0
	for part := range parts {
		number++
		if l := (&line{document: document{data: []byte(part)}, number: number}); r.parse(l) {
			lines = append(lines, l)
		}
	}
	return lines
}

// byteOrderMark may start any line, since files that have one get joined.
const byteOrderMark = "\ufeff"

// parse reads what a line says, and reports whether it says anything.
func (r *reader) parse(l *line) bool {
	if l.data = bytes.TrimRight(bytes.TrimPrefix(l.data, []byte(byteOrderMark)), " \t\r\n"); len(l.data) > 0 {
		l.invalid = r.read(&l.document, func() error { return r.line(l) })
	}
	return len(l.data) > 0 || l.invalid != nil
}

func (r *reader) line(l *line) error {
	if r.json.PeekKind() == '[' {
		return r.array("an array of updates", func() error { return r.update(l, false) })
	}
	return r.update(l, true)
}

// maxSyncBytes keeps a sync fit to be repeated in an event.
const maxSyncBytes = 4096

var errSyncNotAlone = errors.New(`"sync" must be alone on its line`)

func (r *reader) update(l *line, alone bool) error {
	s, ofWindow := &spec{offset: r.next()}, false
	err := r.object("an update, which is an object", func(name []byte) error {
		switch string(name) {
		case "sync":
			value, err := r.json.ReadValue()
			if len(value) > maxSyncBytes {
				return fmt.Errorf("a sync's value is at most %d bytes long", maxSyncBytes)
			}
			l.sync = bytes.Clone(value)
			return r.malformed(err)
		case "window":
			ofWindow = true
			return r.object("an object of the window's keys", func(name []byte) error {
				set, err := r.windowKey(string(name))
				l.window = append(l.window, set)
				return err
			})
		}
		return r.nodeKey(s, name)
	})
	switch {
	case err != nil:
		return err
	case l.sync != nil && (!alone || s.given != 0 || ofWindow):
		return r.errorAt(s.offset, errSyncNotAlone)
	case l.sync != nil, ofWindow && s.given == 0:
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
	if l.failure == nil && l.file != nil {
		l.failure = l.edit.load(l.file)
	}
	for i := 0; i < len(l.window) && l.failure == nil; i++ {
		l.edit.restage(func(s *stage) { l.window[i](&s.window) })
	}
	for i := 0; i < len(l.updates) && l.failure == nil; i++ {
		l.failure = l.edit.update(l.updates[i])
	}
	if l.failure == nil && l.edit.stage != nil {
		l.failure = l.errorAt(0, checkChange(&l.edit.stage.window, &scene.window))
	}
	if l.failure == nil {
		l.failure = l.edit.finish()
	}
	if l.failure != nil {
		l.edit.undo()
	}
	if l.applied != nil {
		l.applied <- l.failure
		l.applied = nil
	}
}

// outcome returns the event that tells what became of the line, if there is one.
func (l *line) outcome() (event Event, ok bool) {
	switch {
	case l.failure != nil:
		event = Event{Kind: Failed, File: l.name, Line: l.number, Message: l.failure.Error()}
		if mistake, placed := errors.AsType[*Error](l.failure); placed {
			event.Line += mistake.Line - 1
		}
	case l.sync != nil:
		event = Event{Kind: Synced, Sync: l.sync}
	case l.file != nil:
		event = Event{Kind: Reloaded, File: l.name}
	}
	return event, event.Kind != ""
}

func (l *line) undo() {
	if l.failure == nil {
		l.edit.undo()
	}
}
