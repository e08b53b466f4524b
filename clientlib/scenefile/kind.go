package scenefile

import (
	"fmt"
	"slices"
	"strings"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/suggest"
)

// kind is a value of the key "type".
type kind struct {
	name   string
	keys   keySet // that it takes, besides those that all do
	render func(*node) ui.Element
	// entry is the key whose value the user can change, if any.
	entry keySet
	// fits is the most children that it has room for. 0 is any number.
	fits int
	// inner says that its control is not its outermost element.
	inner inner
	// check reports values that it cannot show. It may be nil.
	check func(*content) error
}

// inner says how a widget's control, which takes the label and the commands, is reached.
type inner uint8

const (
	outermost inner = iota
	byRef           // the widget attaches the node's ref to it
	within          // the outermost element passes the focus on to it
)

var (
	boxKind  = &kind{name: "box", keys: keyChildren, render: func(n *node) ui.Element { return ui.Box(n.children...) }}
	textKind = &kind{name: "text", keys: keyText | spans.bit, render: func(n *node) ui.Element {
		if n.has(spans.bit) {
			return ui.Rich(spans.of(&n.content)...)
		}
		return ui.Text(n.text)
	}}

	// kinds lists every type of node.
	kinds     = slices.Concat([]*kind{boxKind, textKind, imageKind, pathKind, editorKind, popupKind, slotKind}, controlKinds, containerKinds, displayKinds, rowKinds)
	kindNames = namesOf(kinds, func(k *kind) string { return k.name })
)

// parseKind takes text-field and textField for textfield.
func parseKind(text string) (*kind, error) {
	i, err := choose("type", strings.ReplaceAll(text, "-", ""), kindNames)
	if err != nil {
		return nil, suggest.Unknown("type", text, kindNames)
	}
	return kinds[i], nil
}

// impliedKind returns the node's type, given or not.
func (c *content) impliedKind() *kind {
	switch {
	case c.kind != nil:
		return c.kind
	case c.has(keyText | spans.bit):
		return textKind
	}
	return boxKind
}

// check reports a key or a value that the node's type does not take.
func (c *content) check() error {
	own := c.impliedKind()
	if stray := c.keys &^ (own.keys | commonKeys); stray != 0 {
		key := stray.first()
		owner := kinds[slices.IndexFunc(kinds, func(k *kind) bool { return k.keys&key.bit != 0 })]
		return fmt.Errorf(`a node of type %q has no %q; that is for "type": %q`, own.name, key.name, owner.name)
	}
	if own.inner != outermost && c.has(followEnd.bit) {
		return fmt.Errorf(`a node of type %q has no "follow-end"; send "scroll": "end" with what is added`, own.name)
	}
	if own.inner != outermost && c.has(skipTab.bit) {
		return fmt.Errorf(`a node of type %q has no "skip-tab"`, own.name)
	}
	if own.check == nil {
		return nil
	}
	return own.check(c)
}

// needs returns the check that a key has a value.
func needs(k *key) func(*content) error {
	return func(c *content) error {
		if !c.has(k.bit) {
			return fmt.Errorf("a node of type %q needs %q", c.kind.name, k.name)
		}
		return nil
	}
}
