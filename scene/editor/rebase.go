package editor

import (
	"slices"

	"github.com/compositord/compositord/internal/rebase"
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
	entries []rebase.Change
	bytes   int
}

func (l *changeLog) add(entry rebase.Change) {
	l.version++
	l.entries, l.bytes = append(l.entries, entry), l.bytes+len(entry.Removed)
	for len(l.entries) > maxLogEntries || l.bytes > maxLogBytes && len(l.entries) > 1 {
		l.bytes -= len(l.entries[0].Removed)
		l.entries[0] = rebase.Change{}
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
		length -= since[i].Growth()
	}
	edit.Text = ipc.EditorText(edit.Text, e.config.Multiline)
	carried := rebase.New(edit, length)
	for i := range since {
		carried.Follow(&since[i])
	}
	for _, r := range slices.Backward(carried.Replacements(&e.doc)) {
		e.rewrite(span{r.Start, r.End}, r.Text)
	}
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
