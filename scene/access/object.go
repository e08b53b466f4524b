package access

import "github.com/compositord/compositord/ipc"

// ID names an object within its window, and is not used again for another.
type ID struct {
	Node uint64
	// Row is one more than the index of a row that the list Node does not hold
	// at present. It is 0 for the node itself.
	Row uint64
}

// Window is the parent of the root node.
var Window ID

// Object is a node at one moment. It is immutable.
type Object struct {
	ID, Parent ID
	Kind       ipc.NodeKind
	// Key is the name that the app gave the node for its own use.
	Key string
	ipc.Semantics
	Flags Flags

	// Text is as the screen shows it: with bullets for a secret, and with any
	// composing text. Anchor and Caret are bytes of it.
	Text          string
	Anchor, Caret int

	// Children are those that exist, from index First among Count. Only a virtual list lacks any.
	Children     []ID
	First, Count uint64
}

// Flags is a set of conditions that the daemon knows a node to be in.
type Flags uint16

// The flags.
const (
	Visible Flags = 1 << iota // not hidden, though perhaps scrolled out of sight
	Showing
	Enabled
	Focusable
	Focused
	Active // a window that has the keyboard
	Clickable
	HasMenu
	Editable
	Secret
	Multiline
	Selectable // its text
	Scrolls
)

// Is reports whether o has all of some flags.
func (o *Object) Is(flags Flags) bool { return o.Flags&flags == flags }

// HasText reports whether o is a text or an editor.
func (o *Object) HasText() bool { return o.Kind == ipc.KindText || o.Kind == ipc.KindEditor }

// Child returns the child at an index below Count.
func (o *Object) Child(index uint64) ID {
	if i := index - o.First; index >= o.First && i < uint64(len(o.Children)) {
		return o.Children[i]
	}
	return ID{Node: o.ID.Node, Row: index + 1}
}

// Change is an object before and after something happened to it. After is nil if it is gone.
type Change struct{ Before, After *Object }
