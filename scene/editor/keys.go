package editor

import (
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/layout/geom"
)

// Outcome is what a key asks of the editor's surroundings.
type Outcome struct {
	// Used says that the key is the editor's, and goes no further. That includes one
	// that types, whose text follows.
	Used       bool
	Submit     bool   // Enter on one line, or Ctrl+Enter
	Copy       string // to put on the clipboard, unless empty
	WantsPaste bool
}

type command func(*Editor) Outcome

// always makes a command that asks for nothing.
func always(do func(*Editor)) command {
	return func(e *Editor) Outcome {
		do(e)
		return Outcome{}
	}
}

func erasing(forwards, word bool) command { return always(func(e *Editor) { e.erase(forwards, word) }) }

var (
	undoLast = always(func(e *Editor) { e.travel(&e.history.undo, &e.history.redo) })
	redoLast = always(func(e *Editor) { e.travel(&e.history.redo, &e.history.undo) })
)

const ctrlShift = input.Ctrl | input.Shift

var commands = map[input.Key]command{
	{Name: "enter"}:                    (*Editor).enter,
	{Name: "enter", Mods: input.Shift}: (*Editor).enter,
	{Name: "enter", Mods: input.Ctrl}:  func(*Editor) Outcome { return Outcome{Submit: true} },

	{Name: "backspace"}:                    erasing(false, false),
	{Name: "backspace", Mods: input.Shift}: erasing(false, false),
	{Name: "backspace", Mods: input.Ctrl}:  erasing(false, true),
	{Name: "delete"}:                       erasing(true, false),
	{Name: "delete", Mods: input.Ctrl}:     erasing(true, true),

	{Name: "a", Mods: input.Ctrl}: always(func(e *Editor) { e.choose(0, text.Position{Offset: e.doc.length}) }),
	{Name: "z", Mods: input.Ctrl}: undoLast,
	{Name: "z", Mods: ctrlShift}:  redoLast,
	{Name: "y", Mods: input.Ctrl}: redoLast,

	{Name: "x", Mods: input.Ctrl}:       (*Editor).cutSelection,
	{Name: "delete", Mods: input.Shift}: (*Editor).cutSelection,
	{Name: "c", Mods: input.Ctrl}:       (*Editor).copySelection,
	{Name: "insert", Mods: input.Ctrl}:  (*Editor).copySelection,
	{Name: "v", Mods: input.Ctrl}:       (*Editor).askForPaste,
	{Name: "v", Mods: ctrlShift}:        (*Editor).askForPaste,
	{Name: "insert", Mods: input.Shift}: (*Editor).askForPaste,
}

// Key acts on a key. Page Up and Page Down move by pageHeight.
func (e *Editor) Key(key input.Key, pageHeight geom.Unit) Outcome {
	if do := commands[key]; do != nil {
		e.Confirm()
		outcome := do(e)
		outcome.Used = true
		return outcome
	}
	if key.Mods&^ctrlShift == 0 && e.font != nil && e.navigate(key, pageHeight) {
		return Outcome{Used: true}
	}
	types := key.Name == "space" || key.Name != "" && text.NextGrapheme(key.Name, 0) == len(key.Name)
	return Outcome{Used: types && key.Mods&^input.Shift == 0}
}

func (e *Editor) enter() Outcome {
	if e.config.Multiline {
		e.insert("\n", typing)
	}
	return Outcome{Submit: !e.config.Multiline}
}

func (e *Editor) copySelection() Outcome { return Outcome{Copy: e.SelectedText()} }
func (e *Editor) askForPaste() Outcome   { return Outcome{WantsPaste: !e.config.ReadOnly} }

func (e *Editor) cutSelection() Outcome {
	outcome := e.copySelection()
	if outcome.Copy != "" {
		e.userEdit(e.selected(), "", single)
	}
	return outcome
}

// erase removes the selection, or else a grapheme or a word beside the caret.
func (e *Editor) erase(forwards, word bool) {
	where, kind := e.selected(), single
	switch {
	case where.len() > 0:
	case forwards:
		where.end, kind = e.neighbour(forwards, word), erasingForwards
	default:
		where.start, kind = e.neighbour(forwards, word), erasingBackwards
	}
	if word {
		kind = single
	}
	e.userEdit(where, "", kind)
}
