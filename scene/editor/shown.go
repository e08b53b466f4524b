package editor

import (
	"strings"

	"github.com/compositord/compositord/internal/text"
)

// What a paragraph shows differs from its text by any composition, and in a secret.

const bullet = "•"

func (e *Editor) composesIn(s spot) bool {
	return e.composing != "" && s.start <= e.caret && e.caret <= s.end()
}

func (e *Editor) shown(s spot) string {
	if !e.composesIn(s) {
		return e.masked(s.text)
	}
	at := e.caret - s.start
	return e.masked(s.text[:at]) + e.masked(e.composing) + e.masked(s.text[at:])
}

func (e *Editor) masked(plain string) string {
	if !e.config.Secret {
		return plain
	}
	return strings.Repeat(bullet, e.shownLength(plain)/len(bullet))
}

func (e *Editor) shownLength(plain string) int {
	if !e.config.Secret {
		return len(plain)
	}
	length := 0
	for at := 0; at < len(plain); at = text.NextGrapheme(plain, at) {
		length += len(bullet)
	}
	return length
}

// toShown returns where a paragraph shows an offset that is not after any composition.
func (e *Editor) toShown(s spot, offset int) int { return e.shownLength(s.text[:offset-s.start]) }

// fromShown returns the place in the text of one in a paragraph without a composition.
func (e *Editor) fromShown(s spot, at text.Position) text.Position {
	if e.config.Secret {
		bullets := at.Offset / len(bullet)
		for at.Offset = 0; bullets > 0; bullets-- {
			at.Offset = text.NextGrapheme(s.text, at.Offset)
		}
	}
	at.Offset += s.start
	return at
}

// caretInLayout returns the caret's paragraph, its layout, and the caret in what it shows.
func (e *Editor) caretInLayout() (spot, *text.Layout, text.Position) {
	s := e.doc.at(e.caret)
	at := text.Position{Offset: e.toShown(s, e.caret), Affinity: e.affinity}
	if e.composingCaret > 0 {
		at = leaning(at.Offset+e.shownLength(e.composing[:e.composingCaret]), true)
	}
	return s, e.layoutOf(s), at
}
