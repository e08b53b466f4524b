package clientlib

import "github.com/compositord/compositord/ipc"

// Editor returns a one-line text field that shows value. The daemon does the
// editing, so typing goes on while the app is busy.
//
// With [Element.OnChange] it is bound: the handler stores the text, and whatever the
// view then renders is what the field holds. Without, the user's text stays until
// value changes.
func Editor(value string) Element {
	e := Text(value)
	e.body.form = formEditor
	return e
}

// OnChange adds a handler for each change that the user makes to an editor's text.
//
// The view may render the text back at once or later: a value that the handler was
// recently given is taken as an echo, and never undoes newer typing. Any other value
// is a change, which is merged with newer typing; the handler is called for it only
// if the result differs. A value that stays as it was rejects the typing, once an
// echo is overdue.
func (e Element) OnChange(handler func(text string)) Element { return listen(e, eventChange, handler) }

// OnSubmit adds a handler for Enter in a one-line editor, or Control and Enter in
// any. On an ancestor, as for a form, it is given no text. If the handler changes the
// value, what was typed after Enter goes into the new one, however busy the app is.
//
// The app may also clear the editor later, from another goroutine. That takes away only
// the submitted line. A line that is typed behind it waits for the clear: a second at
// most, or up to five for an app that has been seen to take so long.
func (e Element) OnSubmit(handler func(text string)) Element { return listen(e, ipc.Submit, handler) }

// Unbound makes an editor's value its first text only, even with OnChange. See [Ref.SetText].
func (e Element) Unbound() Element { return e.behave(func(b *behavior) { b.unbound = true }) }

// Placeholder sets what an empty editor shows.
func (e Element) Placeholder(text string) Element {
	return e.behave(func(b *behavior) { b.editor.Placeholder = text })
}

// Multiline lets an editor wrap, scroll and hold newlines.
func (e Element) Multiline() Element {
	return e.behave(func(b *behavior) { b.editor.Multiline = true })
}

// Secret has an editor show dots, and refuse to copy.
func (e Element) Secret() Element { return e.behave(func(b *behavior) { b.editor.Secret = true }) }

// ReadOnly lets the user select and copy an editor's text, but not change it.
func (e Element) ReadOnly() Element { return e.behave(func(b *behavior) { b.editor.ReadOnly = true }) }
