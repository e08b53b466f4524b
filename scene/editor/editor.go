package editor

import (
	"math"
	"slices"

	"github.com/compositord/compositord/internal/rebase"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
)

// Editor is one editor's state. It is not safe for concurrent use.
type Editor struct {
	config   ipc.Editor
	maxBytes int
	doc      document
	typesetter

	selection
	composing      string // shown at the caret
	composingCaret int

	history history
	log     changeLog
	changes []Change
}

// Change is one change to the text. Its Version is the one that results.
type Change struct {
	Edit     ipc.Edit
	ByClient bool
}

// New returns an empty one-line editor. What does not fit in maxBytes is cut off as it comes in.
func New(shaper *text.Shaper, maxBytes int) *Editor {
	return &Editor{maxBytes: min(maxBytes, math.MaxInt32), doc: newDocument(), typesetter: typesetter{shaper: shaper}}
}

// Configure changes the settings. Newlines become spaces in an editor that stops being multi-line.
func (e *Editor) Configure(config ipc.Editor) {
	old := e.config
	if config == old {
		return
	}
	if config.ReadOnly {
		e.Confirm()
	}
	e.config, e.placeholder = config, setting{}
	if config.Secret != old.Secret || config.Multiline != old.Multiline {
		e.reshape()
	}
	if old.Multiline && !config.Multiline {
		e.history = history{}
		e.Edit(ipc.Edit{Version: e.Version(), End: math.MaxUint32, Text: e.Value()})
	}
}

// Config returns the settings.
func (e *Editor) Config() ipc.Editor { return e.config }

// Value returns a copy of the text, without any that is being composed.
func (e *Editor) Value() string { return e.doc.Slice(0, e.doc.length) }

// Len returns the bytes in the text.
func (e *Editor) Len() int { return e.doc.length }

// Version returns how many changes the text has had.
func (e *Editor) Version() uint64 { return e.log.version }

// TakeChanges returns the changes since the last call, in order.
func (e *Editor) TakeChanges() []Change {
	changes := e.changes
	e.changes = nil
	return changes
}

// Clone returns the same state with nothing shaped. [Editor.SetStyle] and
// [Editor.SetWidth] must follow.
func (e *Editor) Clone(shaper *text.Shaper) *Editor {
	clone := *e
	clone.doc, clone.typesetter = e.doc.clone(), typesetter{shaper: shaper}
	clone.reshape()
	clone.history.undo.steps, clone.history.redo.steps = slices.Clone(e.history.undo.steps), slices.Clone(e.history.redo.steps)
	clone.log.entries, clone.changes = slices.Clone(e.log.entries), slices.Clone(e.changes)
	return &clone
}

// span is the bytes from start up to end.
type span struct{ start, end int }

func (s span) len() int { return s.end - s.start }

// replace is the one way in which the text changes. It returns what it removed.
func (e *Editor) replace(where span, inserted string, byClient bool) (removed string) {
	removed = e.doc.Slice(where.start, where.end)
	e.doc.replace(where.start, where.end, inserted)
	e.log.add(rebase.Change{Start: where.start, Removed: removed, Inserted: len(inserted), ByClient: byClient})
	edit := ipc.Edit{Version: e.log.version, Start: uint32(where.start), End: uint32(where.end), Text: inserted}
	e.changes = append(e.changes, Change{edit, byClient})
	return removed
}
