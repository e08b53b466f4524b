package scenefile

import (
	"fmt"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/ipc"
)

var (
	value       = define("value", scalarType, "What a control holds. The user's changes come back as change events.")
	placeholder = define("placeholder", textType, "What a control shows while it is empty.")
	multiline   = define("multiline", flagType, "Lets an editor wrap, scroll and hold newlines.")
	secret      = define("secret", flagType, "Shows dots, and keeps the text out of the clipboard and every dump.")
	readOnly    = define("readonly", flagType, "Lets the user select and copy the text, but not change it.")
)

// entry is what the user has made of a control. It outranks the described value
// until an update gives the node a new entry.
type entry struct {
	value any // nil until the user acts
}

// entered returns a control's value: the user's, or else the described one.
func entered[T any](n *node, described T) T {
	if value, ok := n.entry.value.(T); ok {
		return value
	}
	return described
}

// onChange returns the handler of a control whose values are of type T.
func onChange[T any](n *node) func(T) {
	enter := n.enterer()
	return func(value T) {
		enter(value)
		n.report(Event{Kind: Change, Value: value})
	}
}

// onTyping returns the handler of a field. An editor's text has taken in every update
// so far, so only one that replaces the editor overrules it.
func (n *node) onTyping() func(string) {
	rendered, overruled := n.content, onChange[string](n)
	return func(text string) {
		if c := &n.content; c.kind == rendered.kind && c.bare() == rendered.bare() && secret.of(c) == secret.of(&rendered) {
			onChange[string](n)(text)
		} else {
			overruled(text)
		}
	}
}

// enterer returns a function that stores the user's input, unless an update has
// overruled the frame at which that was aimed.
func (n *node) enterer() func(any) {
	entry := n.entry
	return func(value any) {
		entry.value = value
		n.Notify()
	}
}

// carryEntry decides whether the user's input outlives s, which has changed d from
// old. An update that names the node always overrules the user. A description in
// full, which is sent again with every change to its siblings, only does if it differs.
func (d *description) carryEntry(old *description, s *spec, named bool) {
	key := d.impliedKind().entry
	unveiled := secret.of(&old.content) && !secret.of(&d.content)
	if unveiled && s.given&value.bit == 0 {
		d.drop(value.bit)
	}
	switch {
	case key == 0:
		d.entry = nil
	case unveiled, d.kind != old.kind, named && s.given&key != 0, s.has(key) && d.setting(key) != old.setting(key):
		d.entry = new(entry)
	default:
		d.entry = old.entry
	}
}

// checkValue returns a check that the value, if there is one, parses.
func checkValue[T any](parse func(string) (T, error)) func(*content) error {
	return func(c *content) error {
		if _, err := parse(value.of(c)); err != nil && c.has(value.bit) {
			return fmt.Errorf(`the "value" of a %s: %w`, c.kind.name, err)
		}
		return nil
	}
}

// editorText returns the described value as the daemon will hold it, so that no change comes back.
func (c *content) editorText() string {
	return ipc.EditorText(value.of(c), multiline.of(c) || c.kind.keys&lines.bit != 0)
}

var editorKind = &kind{
	name: "editor", keys: value.bit | placeholder.bit | multiline.bit | secret.bit | readOnly.bit | selectAll.bit, entry: value.bit,
	render: func(n *node) ui.Element {
		c := &n.content
		e := ui.Editor(entered(n, c.editorText())).Placeholder(placeholder.of(c)).OnChange(n.onTyping()).OnSubmit(n.submitted)
		if multiline.of(c) {
			e = e.Multiline()
		}
		if secret.of(c) {
			e = e.Secret()
		}
		if readOnly.of(c) {
			e = e.ReadOnly()
		}
		return e
	},
}

func (n *node) submitted(text string) { n.report(Event{Kind: Submit, Value: text}) }
