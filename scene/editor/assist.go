package editor

import (
	"strings"

	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
)

// What assistive technology and input methods need of an editor.

// Shown returns the whole text as it is drawn, with the selection in it. It
// tells no more of a secret than the screen does.
func (e *Editor) Shown() (shown string, anchor, caret int) {
	var out strings.Builder
	out.Grow(e.doc.length + len(e.composing))
	for s := e.doc.first(0); ; s = e.doc.after(s) {
		place := func(offset int, found *int) {
			if s.start <= offset && offset <= s.end() {
				*found = out.Len() + e.toShown(s, offset) + e.shownLength(e.composing[:e.composingCaret])
			}
		}
		place(e.anchor, &anchor)
		place(e.caret, &caret)
		if out.WriteString(e.shown(s)); s.index+1 == e.doc.count {
			return out.String(), anchor, caret
		}
		out.WriteByte('\n')
	}
}

// FromShown returns the offset in the text of one in [Editor.Shown], while nothing is being composed.
func (e *Editor) FromShown(offset int) int {
	if !e.config.Secret {
		return min(offset, e.doc.length)
	}
	for s := e.doc.first(0); ; s = e.doc.after(s) {
		length := e.shownLength(s.text)
		if offset <= length || s.index+1 == e.doc.count {
			return e.fromShown(s, text.Position{Offset: min(offset, length)}).Offset
		}
		offset -= length + 1
	}
}

// Replace changes the bytes between two rune boundaries as the user might, in one step of undo,
// while nothing is being composed.
func (e *Editor) Replace(start, end int, raw string) {
	where := span{start, end}
	e.userEdit(where, e.fit(printable(ipc.EditorText(raw, e.config.Multiline)), where.len()), single)
}

// Composing reports whether there is unfinished text.
func (e *Editor) Composing() bool { return e.composing != "" }

// Confirm makes any unfinished text part of the text, as it stands.
func (e *Editor) Confirm() {
	if e.Composing() {
		e.Type(e.composing)
	}
}
