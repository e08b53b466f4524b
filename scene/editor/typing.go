package editor

import (
	"strings"
	"unicode"

	"github.com/compositord/compositord/internal/rebase"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
)

// Type puts typed text in place of the selection, and ends any composition.
func (e *Editor) Type(typed string) { e.insert(typed, typing) }

// Paste is like [Editor.Type], but follows any composing text, and is undone by itself.
func (e *Editor) Paste(pasted string) {
	e.Confirm()
	e.insert(pasted, single)
}

func (e *Editor) insert(raw string, kind action) {
	e.Compose("", 0)
	where := e.selected()
	if inserted := e.fit(printable(ipc.EditorText(raw, e.config.Multiline)), where.len()); inserted != "" {
		e.userEdit(where, inserted, kind)
	}
}

// Compose shows an input method's unfinished text at the caret, with a caret of its
// own at a byte of it. It takes the place of the selection. Empty text ends it.
// Whatever else moves the caret first keeps the text, as [Editor.Confirm] does.
func (e *Editor) Compose(unfinished string, caret int) {
	if e.config.ReadOnly {
		unfinished = ""
	}
	unfinished = cut(printable(ipc.EditorText(unfinished, false)), e.maxBytes)
	if unfinished != "" {
		e.userEdit(e.selected(), "", typing)
	}
	if unfinished != e.composing {
		e.doc.forget(e.doc.at(e.caret))
	}
	e.composing, e.composingCaret = unfinished, rebase.RuneStart(unfinished, max(0, min(caret, len(unfinished))))
}

// userEdit makes a change that can be undone, and puts the caret after it.
func (e *Editor) userEdit(where span, inserted string, kind action) {
	if e.config.ReadOnly || where.len() == 0 && inserted == "" {
		return
	}
	undo := step{where: span{where.start, where.start + len(inserted)}, anchor: e.anchor - where.start, caret: e.caret - where.start}
	undo.text = e.replace(where, inserted, false)
	e.history.record(undo, kind)
	if !e.config.Secret && strings.TrimRightFunc(inserted, unicode.IsSpace) != inserted {
		e.history.open = single // typing is undone a word at a time
	}
	e.selection = selection{anchor: undo.where.end, caret: undo.where.end}
	if inserted != "" {
		e.affinity = text.Upstream // beside what was typed, whichever way that runs
	}
}

// fit returns as much of a text as there is room for, once some bytes are removed.
func (e *Editor) fit(inserted string, removed int) string {
	return cut(inserted, e.maxBytes-e.doc.length+removed)
}

// cut returns the whole graphemes that fit in some bytes.
func cut(s string, bytes int) string {
	if len(s) <= bytes {
		return s
	}
	return strings.Clone(s[:graphemeStart(s, bytes)])
}

// graphemeStart returns the last grapheme boundary that is not after offset.
func graphemeStart(s string, offset int) int {
	if offset >= len(s) {
		return len(s)
	}
	return text.PreviousGrapheme(s, offset+1)
}

// printable drops what the user could neither see nor mean: control characters other
// than tabs and breaks, and byte order marks.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' && !ipc.BreaksLine(r) || r == '\ufeff' {
			return -1
		}
		return r
	}, s)
}
