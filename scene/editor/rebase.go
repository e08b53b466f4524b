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
// typed since is kept, and what they have erased stays so: a replacement for nothing
// but that is dropped. What the client itself has since put inside the range is
// replaced with the rest, and a non-empty range over all the text covers all of that.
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
	inserted := normalize(edit.Text, e.config.Multiline)
	e.rewrite(t.differences(&e.doc, inserted))
}

// target is the text that a client's edit replaces, followed through later changes.
type target struct {
	pieces []piece // in order, with the user's newer typing between them
	hull   span
	whole  bool
}

// piece is bytes of the text, or an empty span where the user erased some.
type piece struct {
	span
	erased string
}

func (t *target) follow(c *logEntry) {
	var moved []piece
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
	t.pieces, t.hull = moved, span{start, max(start, c.carry(t.hull.end))}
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

// differences returns the spans to remove, in order, and the text that goes in the first.
func (t *target) differences(doc *document, wanted string) (removals []span, inserted string) {
	var old strings.Builder
	for i := range t.pieces {
		p := &t.pieces[i]
		p.span = span{doc.runeStart(p.start), doc.runeStart(p.end)}
		old.WriteString(p.erased)
		old.WriteString(doc.slice(p.start, p.end))
	}
	differing, inserted := trimCommon(old.String(), wanted)
	at, seen := doc.runeStart(t.hull.start), 0
	for _, p := range t.pieces {
		part := differing.shifted(p.start - seen)
		if seen < differing.start {
			at = min(part.start, p.end)
		}
		if part = (span{max(part.start, p.start), min(part.end, p.end)}); part.len() > 0 {
			removals = append(removals, part)
		}
		seen += p.len() + len(p.erased)
	}
	if differing.len() == 0 {
		removals = []span{{at, at}}
	}
	return removals, inserted
}

// trimCommon returns the part of old between the runes that both texts begin and end
// with, and what wanted has there.
func trimCommon(old, wanted string) (span, string) {
	start, tail := 0, 0
	for start < min(len(old), len(wanted)) && old[start] == wanted[start] {
		start++
	}
	start = runeStart(wanted, start)
	for start+tail < min(len(old), len(wanted)) && old[len(old)-1-tail] == wanted[len(wanted)-1-tail] {
		tail++
	}
	for runeStart(wanted, len(wanted)-tail) != len(wanted)-tail {
		tail--
	}
	return span{start, len(old) - tail}, strings.Clone(wanted[start : len(wanted)-tail])
}

// rewrite removes spans for the client, last first, and puts text in the first.
func (e *Editor) rewrite(removals []span, inserted string) {
	for i, where := range slices.Backward(removals) {
		var text string
		if i == 0 {
			text = e.fit(inserted, where.len())
		}
		if where.len() == 0 && text == "" {
			continue
		}
		e.forgetComposed()
		e.replace(where, text, true)
		e.carrySelection(where, len(text))
		e.forgetComposed()
		e.history.undo.carry(where, len(text))
		e.history.redo.carry(where, len(text))
		e.history.open = single
	}
}

// forgetComposed comes before and after the caret is moved under a composition.
func (e *Editor) forgetComposed() {
	if e.composing != "" {
		e.doc.forget(e.doc.at(e.caret))
	}
}
