package scenefile

import (
	"fmt"

	ui "github.com/compositord/compositord/clientlib"
)

// node is a node of a scene. Each is a view, so that a change renders it alone.
// It keeps its place in the tree for life.
type node struct {
	ui.Base
	scene   *Scene
	id      string
	parent  *node
	depth   uint32
	offset  int // of its description, in the document that made it
	removed bool
	description
}

// description is what updates change. Its parts are immutable, so a copy of it
// is enough to undo them.
type description struct {
	content
	style    *sheet
	children []ui.Child // each a *node
}

// content holds the values of the keys that an update simply replaces.
type content struct {
	keys    keySet // those that have a value
	kind    *kind
	text    string
	spans   []ui.Child
	picture *ui.Picture
	outline *ui.Outline
	viewBox ui.ViewBox
}

// kind is a value of the key "type".
type kind struct {
	name   string
	keys   keySet // that it takes, besides those that all do
	render func(*node) ui.Element
}

var (
	boxKind  = &kind{"box", keyChildren, func(n *node) ui.Element { return ui.Box(n.children...) }}
	textKind = &kind{"text", keyText | keySpans, func(n *node) ui.Element {
		if n.keys&keySpans != 0 {
			return ui.Rich(n.spans...)
		}
		return ui.Text(n.text)
	}}

	// kinds lists every type of node.
	kinds = []*kind{
		boxKind,
		textKind,
		{"image", keySource, func(n *node) ui.Element { return ui.Image(n.picture) }},
		{"path", keyData | keyPoints | keyViewBox, func(n *node) ui.Element {
			if n.outline == nil {
				return ui.Path(ui.Outline{}, n.viewBox)
			}
			return ui.Path(*n.outline, n.viewBox)
		}},
	}
)

// impliedKind returns the node's type, given or not.
func (c *content) impliedKind() *kind {
	switch {
	case c.kind != nil:
		return c.kind
	case c.keys&textKind.keys != 0:
		return textKind
	}
	return boxKind
}

// check reports a key that the node's type does not take.
func (c *content) check() error {
	own := c.impliedKind()
	stray := c.keys &^ (own.keys | commonKeys)
	if stray == 0 {
		return nil
	}
	key := stray.first()
	var owner *kind
	for _, k := range kinds {
		if k.keys&key.bit != 0 {
			owner = k
			break
		}
	}
	return fmt.Errorf(`a node of type %q has no %q; that is for "type": %q`, own.name, key.name, owner.name)
}

// Render makes n a view.
func (n *node) Render() ui.Child {
	e := n.style.applyTo(n.impliedKind().render(n))
	// The key leads from a refusal back to the node's place in the file.
	if n.id == "" {
		return e.Key(n.offset)
	}
	return e.Key(n.id).Name(n.id).OnClick(n.clicked)
}

func (n *node) clicked() { n.scene.report(Event{Kind: Click, ID: n.id}) }
