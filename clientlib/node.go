package clientlib

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

// node is part of a snapshot: an element as it was last sent, or the handle by
// which a snapshot holds a view. A handle has no counterpart in the daemon; its
// one child is what the view rendered.
type node struct {
	// parent is nil once the node has been let go. While a pass moves views, a node
	// may list a child that is no longer its own: parent tells.
	parent   *node
	children []*node
	mount    *mount // set for a handle
	placed   uint64 // the last pass that gave the node its place

	// Where the daemon has the element: the index'th child of host. If the element
	// is a box, the daemon's list of its children is held long.
	host        *node
	index, held uint32

	position uint32 // among the children that the parent was given, nil ones included
	id       ipc.NodeID
	born     uint32 // the low bits of the pass that made it
	form     form
	marks    mark
	rule     *rule
	style    *sharedStyle
	text     string
	detail   *detail
	content  *content
}

// mark says which of a pass's work lists a node is on.
type mark uint8

const (
	markRearranged mark = 1 << iota
	markSwapped
	markRobbed
	markDonor
	markEditing
	markEdited
	markDestroyed
)

// addTo puts n on the list that m stands for, once.
func (n *node) addTo(list *[]*node, m mark) {
	if n.marks&m == 0 {
		n.marks |= m
		*list = append(*list, n)
	}
}

// mount is a view in its place.
type mount struct {
	node
	tree       *tree
	view       View
	base       *Base
	only       [1]*node // the memory of children
	rendered   uint64   // the last pass that rendered it
	account    *account
	cancel     context.CancelFunc // of the context that its Mount was given
	notifiedAt atomic.Int64       // by the meter's clock, or 0

	due      bool // notified, and to be rendered in this pass
	left     bool // it has been unmounted
	panicked bool // its last render did
	excused  bool // a fault has been reported since then, so its snapshot is not checked
}

// owner returns the view whose snapshot holds n, or whose handle n is. It may be nil.
func (n *node) owner() *mount {
	for ; n != nil; n = n.parent {
		if n.mount != nil {
			return n.mount
		}
	}
	return nil
}

// account returns where the work of n's view is counted, which may be nil.
func (n *node) account() *account {
	if m := n.owner(); m != nil {
		return m.account
	}
	return nil
}

// element returns the node that the daemon has for n.
func (n *node) element() *node {
	for n.mount != nil {
		n = n.children[0]
	}
	return n
}

// box returns the element that holds n's children in the daemon, or nil if n has been let go.
func (n *node) box() *node {
	for n != nil && n.mount != nil {
		n = n.parent
	}
	return n
}

// path names n by the views and the named or keyed elements that lead to it.
func (n *node) path() string {
	var steps []string
	for at := n; at != nil; at = at.parent {
		switch label := at.label(); {
		case at.mount != nil:
			steps = append(steps, viewName(at.mount.view))
		case label != "":
			steps = append(steps, label)
		case at == n:
			steps = append(steps, forms[at.form].name)
		}
	}
	slices.Reverse(steps)
	return strings.Join(steps, " > ")
}

// label describes an element that has a name or a key.
func (n *node) label() string {
	switch d := n.detail.get(); {
	case d.name != "":
		return fmt.Sprintf("%s %q", forms[n.form].name, d.name)
	case d.key != nil:
		return fmt.Sprintf("%s %#v", forms[n.form].name, d.key)
	}
	return ""
}

func viewName(v View) string {
	t := reflect.TypeOf(v)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if named, ok := v.(fmt.Stringer); ok {
		return fmt.Sprintf("%s %q", t.Name(), named)
	}
	return t.Name()
}

// computed returns n's style as it inherits it, with no state such as hover.
func (n *node) computed() style.Style {
	switch {
	case n == nil:
		return property.Compute(unstyled.declared, 0, nil)
	case n.mount != nil:
		return n.parent.computed()
	}
	return property.Compute(n.rule.resolve().declared, 0, new(n.parent.computed()))
}
