package editor

import (
	"slices"
	"strings"

	"github.com/compositord/compositord/ipc"
)

// The log forgets its oldest changes beyond these, but always keeps the newest.
const (
	maxLogEntries = 4096
	maxLogBytes   = 4 << 20
)

// changeLog holds the changes that led to the present version.
type changeLog struct {
	version uint64
	entries []logEntry
	bytes   int
}

type logEntry struct {
	start    int
	removed  string
	inserted int
	byClient bool
}

func (c *logEntry) end() int    { return c.start + len(c.removed) }
func (c *logEntry) growth() int { return c.inserted - len(c.removed) }

func (l *changeLog) add(entry logEntry) {
	l.version++
	l.entries, l.bytes = append(l.entries, entry), l.bytes+len(entry.removed)
	for len(l.entries) > maxLogEntries || l.bytes > maxLogBytes && len(l.entries) > 1 {
		l.bytes -= len(l.entries[0].removed)
		l.entries[0] = logEntry{}
		l.entries = l.entries[1:]
	}
}

// Edit applies a client's edit, whose offsets are in the version that it names.
//
// Only the bytes that differ are changed, so an echo changes nothing. What the user has
// typed since keeps its place, and what they have erased is not echoed back. What the
// client itself has since put inside the range is replaced with the rest; for a range
// that is not empty and covers all the text, so is what it has put at either end.
// An edit of a version that the log does not reach is dropped.
func (e *Editor) Edit(edit ipc.Edit) {
	missed := e.log.version - edit.Version
	if edit.Version > e.log.version || missed > uint64(len(e.log.entries)) {
		return
	}
	since := e.log.entries[len(e.log.entries)-int(missed):]
	length := e.doc.length
	for i := range since {
		length -= since[i].growth()
	}
	end := min(int(edit.End), length)
	start := min(int(edit.Start), length)
	t := target{hull: span{start, max(start, end)}, whole: edit.Start == 0 && edit.End > 0 && end == length}
	if start < end {
		t.pieces = []piece{{span: t.hull}}
	}
	for i := range since {
		t.follow(&since[i])
	}
	for _, r := range slices.Backward(t.replacements(&e.doc, ipc.EditorText(edit.Text, e.config.Multiline))) {
		e.rewrite(r.where, r.text)
	}
}

// target is the text that a client's edit replaces, followed through later changes.
type target struct {
	pieces []piece // in order, with the user's newer typing between them
	spare  []piece
	hull   span
	whole  bool
}

// piece is bytes of the text, or an empty span where the user erased some.
type piece struct {
	span
	erased string
}

func (t *target) follow(c *logEntry) {
	moved := t.spare[:0]
	for _, p := range t.pieces {
		switch {
		case p.end <= c.start:
			moved = append(moved, p)
		case p.start >= c.end():
			moved = append(moved, piece{p.shifted(c.growth()), p.erased})
		default:
			moved = p.appendRemains(moved, c)
		}
	}
	within := t.hull.start <= c.start && c.end() <= t.hull.end
	adopted := c.byClient && (t.whole || within && (c.removed != "" || t.hull.start < c.start && c.start < t.hull.end))
	if adopted && c.inserted > 0 {
		i, _ := slices.BinarySearchFunc(moved, c.start+c.inserted, func(p piece, end int) int { return p.start - end })
		moved = slices.Insert(moved, i, piece{span: span{c.start, c.start + c.inserted}})
	}
	// At the same place, a client's insertions keep their order, and come before newer typing.
	start := c.carry(t.hull.start)
	if c.byClient && !adopted && t.hull.start == c.start && c.removed == "" {
		start += c.inserted
	}
	t.pieces, t.spare, t.hull = moved, t.pieces, span{start, max(start, c.carry(t.hull.end))}
}

// carry returns where an offset lies after the change. It stays before text inserted at it.
func (c *logEntry) carry(offset int) int {
	if offset > c.start && offset >= c.end() {
		return offset + c.growth()
	}
	return min(offset, c.start)
}

// appendRemains appends what becomes of a piece that a change reaches into.
func (p piece) appendRemains(pieces []piece, c *logEntry) []piece {
	if p.start < c.start {
		pieces = append(pieces, piece{span: span{p.start, c.start}})
	}
	erased := p.erased
	if erased == "" {
		erased = c.removed[max(p.start-c.start, 0):min(p.end-c.start, len(c.removed))]
	}
	if erased != "" && !c.byClient {
		pieces = append(pieces, piece{span{c.start, c.start}, erased})
	}
	if p.end > c.end() {
		pieces = append(pieces, piece{span: span{c.end(), p.end}.shifted(c.growth())})
	}
	return pieces
}

// replacement is text to put in place of a span.
type replacement struct {
	where span
	text  string
}

// replacements shares out the wanted text among the pieces, and returns what differs, in order.
func (t *target) replacements(doc *document, wanted string) (changes []replacement) {
	front := doc.runeStart(t.hull.start)
	pieces := []piece{{span: span{front, front}}} // takes what is put before all else
	for _, p := range t.pieces {
		// The client's offsets may have been inside runes.
		p = piece{span{doc.runeStart(p.start), doc.runeStart(p.end)}, strings.ToValidUTF8(p.erased, "")}
		if last := &pieces[len(pieces)-1]; last.end == p.start && (last.erased == "") == (p.erased == "") {
			last.end, last.erased = p.end, last.erased+p.erased
		} else {
			pieces = append(pieces, p)
		}
	}
	old := make([]string, len(pieces))
	for i, p := range pieces {
		old[i] = p.erased + doc.slice(p.start, p.end)
	}
	for i, share := range divide(old, wanted) {
		differing, inserted := trimCommon(old[i], share)
		if p := pieces[i]; p.erased == "" {
			changes = append(changes, replacement{differing.shifted(p.start), inserted})
		} else if !strings.EqualFold(p.erased[differing.start:differing.end], inserted) {
			changes = append(changes, replacement{p.span, inserted})
		}
	}
	return changes
}

// rewrite makes a client's change, under the user's selection and history.
func (e *Editor) rewrite(where span, inserted string) {
	if inserted = e.fit(inserted, where.len()); where.len() == 0 && inserted == "" {
		return
	}
	e.forgetComposed()
	e.carrySelection(where, e.replace(where, inserted, true), inserted)
	e.forgetComposed()
	e.history.undo.carry(where, len(inserted))
	e.history.redo.carry(where, len(inserted))
	e.history.open = single
}

// forgetComposed comes before and after the caret is moved under a composition.
func (e *Editor) forgetComposed() {
	if e.composing != "" {
		e.doc.forget(e.doc.at(e.caret))
	}
}
