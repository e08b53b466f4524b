package scenefile

import (
	"fmt"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

// node is a node of a scene. Each is a view, so that a change renders it alone.
// It keeps its place in the tree for life.
type node struct {
	ui.Base
	scene   *Scene
	id      string
	parent  *node
	depth   uint32
	removed bool
	offset  int     // of its description, in the document that made it
	ref     *ui.Ref // once it has been given a command
	description
}

// description is what updates change. A copy of it is enough to undo them.
type description struct {
	content
	style    *sheet
	children []ui.Child // each a *node
	entry    *entry     // if its kind has one
}

// Render makes n a view.
func (n *node) Render() ui.Child {
	if n.parent == nil { // the top, which holds the root so that it can be replaced
		return n.children[0]
	}
	// The key tells what the file wrote from a widget's parts, and leads from a
	// refusal back to the node's place in the file.
	kind, key := n.impliedKind(), any(n)
	if kind.entry == open.bit && !n.isOpen() {
		return ui.Box().Display(style.DisplayNone).Key(n).Name(n.id)
	}
	if secret.of(&n.content) {
		key = veiled{n}
	}
	e := kind.render(n)
	// A size that was written outranks a widget's least one.
	if n.kind != nil && n.style.sets(property.Width) {
		e = e.Set(property.MinWidth, property.Value{})
	}
	if n.kind != nil && n.style.sets(property.Height) {
		e = e.Set(property.MinHeight, property.Value{})
	}
	e = n.style.applyTo(e, n.scene.keyframes).Key(key)
	if n.id != "" {
		e = e.Name(n.id).OnClick(n.clicked)
	}
	if n.ref != nil && kind.inner != byRef {
		e = e.Ref(n.ref)
	}
	if n.has(behaviorKeys) {
		e = n.behave(e)
	}
	return e
}

// veiled is the key of a secret field. One that stops being secret is thus a new
// element, to which no typed text carries over.
type veiled struct{ *node }

// nodeOf returns the node that an element's key stands for, or nil.
func nodeOf(key any) *node {
	if v, ok := key.(veiled); ok {
		return v.node
	}
	n, _ := key.(*node)
	return n
}

// GoString is how clientlib's errors print n as a key. It gives away no content.
func (n *node) GoString() string { return fmt.Sprintf("at byte %d", n.offset) }

// clicked reports a click on the nearest node that has an id.
func (n *node) clicked() {
	for n.id == "" && n.parent != nil {
		n = n.parent
	}
	n.report(Event{Kind: Click})
}

// report tells the script of an event, if it has a name for n.
func (n *node) report(event Event) {
	if event.ID = n.id; n.id != "" {
		n.scene.report(event)
	}
}
