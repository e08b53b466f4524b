package uitest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/scene"
)

// scope is where a search looks: a window, or one node and all within it.
// Searches see what is scrolled away or covered, but not what is hidden, nor
// the rows that a virtual list has not made.
type scope struct {
	h     *Harness
	birth uint32 // of the node; 0 for the window
	// found describes the node as it was found.
	found string
}

// withScene calls use once the window shows its latest commit.
func (h *Harness) withScene(use func(*scene.Scene) (changed bool)) {
	h.t.Helper()
	h.flush()
	for done := false; !done; {
		h.must(h.engine.WithScene(user, h.window().ID, func(s *scene.Scene, presented bool) bool {
			done = presented
			return done && use(s)
		}))
		if !done {
			h.pass(time.Millisecond)
		}
	}
}

// lookUp returns the top of the scope as it is now, or nil if that is gone.
func (s scope) lookUp() *ipc.TreeNode {
	s.h.t.Helper()
	var root ipc.TreeNode
	s.h.withScene(func(sc *scene.Scene) bool {
		root = sc.Locate()
		return false
	})
	if s.birth == 0 {
		return &root
	}
	return root.First(func(n *ipc.TreeNode) bool { return n.Place.Birth == s.birth })
}

func (s scope) top() *ipc.TreeNode {
	s.h.t.Helper()
	top := s.lookUp()
	if top == nil {
		s.h.t.Fatalf("%s has been removed from the window:\n%s", s.found, s.h.Tree())
	}
	return top
}

type test = func(*ipc.TreeNode) bool

// all returns the nodes that pass a test and are not hidden, in the order of the tree.
func all(top *ipc.TreeNode, passes test) (found []*ipc.TreeNode) {
	top.First(func(n *ipc.TreeNode) bool {
		if !n.Place.Hidden && passes(n) {
			found = append(found, n)
		}
		return false
	})
	return found
}

// named returns the innermost nodes with a label or, if there are none, the texts that say it.
func named(top *ipc.TreeNode, name string) []*ipc.TreeNode {
	labelled := func(n *ipc.TreeNode) bool { return n.Label == name && n.Role != ipc.RoleLabel }
	found := slices.DeleteFunc(all(top, labelled), func(n *ipc.TreeNode) bool { return len(all(n, labelled)) > 1 })
	if len(found) == 0 {
		found = all(top, func(n *ipc.TreeNode) bool { return n.Text == name })
	}
	return found
}

// one ends the test unless a search finds exactly one node.
func (s scope) one(wanted string, search func(top *ipc.TreeNode) []*ipc.TreeNode) *Node {
	s.h.t.Helper()
	top := s.top()
	found := search(top)
	if len(found) == 0 {
		s.h.Settle() // in an app that is never still, a change may be waiting for its frame
		top = s.top()
		found = search(top)
	}
	switch len(found) {
	case 0:
		s.h.t.Fatalf("found no %s in:\n%s", wanted, outline(top, nil))
	case 1:
	default:
		s.h.t.Fatalf("looked for one %s and found %d, marked * in:\n%s", wanted, len(found), outline(top, found))
	}
	return s.h.node(found[0])
}

// Find returns the one node whose label is name or, if none has that label, the
// one text that says exactly that. So it finds a button rather than its text, and a
// field rather than its caption. Otherwise it prints the tree and ends the test.
func (s scope) Find(name string) *Node {
	s.h.t.Helper()
	return s.one(fmt.Sprintf("label or text %q", name), func(top *ipc.TreeNode) []*ipc.TreeNode { return named(top, name) })
}

func (s scope) findBy(wanted string, passes test) *Node {
	s.h.t.Helper()
	return s.one(wanted, func(top *ipc.TreeNode) []*ipc.TreeNode { return all(top, passes) })
}

// FindRole returns the one node with a role and a label. An empty label stands for any.
func (s scope) FindRole(role ui.Role, label string) *Node {
	s.h.t.Helper()
	return s.findBy(summary(&ipc.TreeNode{Semantics: ipc.Semantics{Role: role, Label: label}}), func(n *ipc.TreeNode) bool {
		return n.Role == role && (label == "" || n.Label == label)
	})
}

// FindText returns the one text that contains part.
func (s scope) FindText(part string) *Node {
	s.h.t.Helper()
	return s.findBy(fmt.Sprintf("text containing %q", part), func(n *ipc.TreeNode) bool { return strings.Contains(n.Text, part) })
}

// FindName returns the one node that was given a name by [ui.Element.Name].
func (s scope) FindName(name string) *Node {
	s.h.t.Helper()
	return s.findBy("#"+name, func(n *ipc.TreeNode) bool { return n.ID == name })
}

// All returns every node with a role, in the order of the tree.
func (s scope) All(role ui.Role) (nodes []*Node) {
	s.h.t.Helper()
	for _, n := range all(s.top(), func(n *ipc.TreeNode) bool { return n.Role == role }) {
		nodes = append(nodes, s.h.node(n))
	}
	return nodes
}

// Has reports whether any node has name as its label or its text.
func (s scope) Has(name string) bool {
	s.h.t.Helper()
	return len(named(s.top(), name)) > 0
}

// Texts returns the content of every text, in the order of the tree.
func (s scope) Texts() (texts []string) {
	s.h.t.Helper()
	for _, n := range all(s.top(), func(n *ipc.TreeNode) bool { return n.Text != "" }) {
		texts = append(texts, n.Text)
	}
	return texts
}

// Tree returns an outline of the nodes that have a role, a name or text.
func (s scope) Tree() string {
	s.h.t.Helper()
	return outline(s.top(), nil)
}

// Focus returns the node that has the keyboard, and ends the test if there is none.
func (h *Harness) Focus() *Node {
	h.t.Helper()
	return h.findBy("focused node", func(n *ipc.TreeNode) bool { return n.Focused })
}
