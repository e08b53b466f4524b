package uitest

import (
	"cmp"
	"fmt"
	"strings"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/ipc"
)

// Node is an element in a window. It follows the element through later renders,
// so its methods say how that is now, and end the test if it has been removed.
// Searches from a Node look within it.
type Node struct{ scope }

// Rect is a rectangle in logical pixels from a window's top left corner.
type Rect = ipc.Rect

func (h *Harness) node(n *ipc.TreeNode) *Node {
	return &Node{scope{h: h, birth: n.Place.Birth, found: mention(n)}}
}

// Exists reports whether the node is still in the window.
func (n *Node) Exists() bool {
	n.h.t.Helper()
	return n.lookUp() != nil
}

// Visible reports whether any of the node is within the window and every clip. It may be covered.
func (n *Node) Visible() bool {
	n.h.t.Helper()
	now := n.lookUp()
	return now != nil && now.Place.Seen != Rect{}
}

// Bounds returns where the node is, after scrolling and transforms. It is zero unless the node is visible.
func (n *Node) Bounds() Rect {
	n.h.t.Helper()
	return n.top().Place.Bounds
}

// Semantics returns the node's role, label, description, states and range.
func (n *Node) Semantics() ui.Semantics {
	n.h.t.Helper()
	return n.top().Semantics
}

// Label returns the node's label, which for some roles is by default the text within it.
func (n *Node) Label() string {
	n.h.t.Helper()
	return n.top().Label
}

// Is reports whether the node is in all of some states.
func (n *Node) Is(states ui.States) bool {
	n.h.t.Helper()
	return n.top().States&states == states
}

// Text returns the texts in the node, with a space between two.
func (n *Node) Text() string {
	n.h.t.Helper()
	return strings.Join(n.Texts(), " ")
}

// Value returns what the control that the node is or holds has, as text: an editor's
// text, the name of what is chosen in a select, a radio group or tabs, a slider's
// number, or "true" or "false" for a checkbox or switch. It is empty while nothing is
// chosen. A secret editor has none.
func (n *Node) Value() string {
	n.h.t.Helper()
	control := n.top().First(func(n *ipc.TreeNode) bool {
		return n.ControlValue() != nil || n.Role == ipc.RoleSelect || n.Role == ipc.RoleRadioGroup
	})
	if control == nil {
		n.h.t.Fatalf("%s has no value: it is no control, or a secret editor", n.found)
		return ""
	}
	return fmt.Sprint(cmp.Or[any](control.ControlValue(), ""))
}

// Focused reports whether the node, or one within it, has the keyboard.
func (n *Node) Focused() bool {
	n.h.t.Helper()
	return n.top().First(func(n *ipc.TreeNode) bool { return n.Focused }) != nil
}

// Disabled reports whether the node or one around it is disabled.
func (n *Node) Disabled() bool {
	n.h.t.Helper()
	return n.top().Disabled
}

// Closest returns the innermost node with a role that holds n, such as the row of a cell.
func (n *Node) Closest(role ui.Role) *Node {
	n.h.t.Helper()
	around := all(n.h.top(), func(outer *ipc.TreeNode) bool {
		return outer.Role == role && outer.First(func(inner *ipc.TreeNode) bool { return inner.Place.Birth == n.birth }) != nil
	})
	if len(around) == 0 {
		n.h.t.Fatalf("%s is in no %v:\n%s", n.found, role, n.h.Tree())
	}
	return n.h.node(around[len(around)-1])
}
