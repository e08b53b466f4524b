package scene

import (
	"cmp"
	"slices"

	"github.com/compositord/compositord/internal/bulk"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
)

var kindNames = [...]string{ipc.KindBox: "a box", ipc.KindText: "text", ipc.KindImage: "an image", ipc.KindPath: "a path", ipc.KindEditor: "an editor", ipc.KindList: "a list", ipc.KindSlot: "a slot"}

func (t *transaction) find(id ipc.NodeID) (layout.Node, error) {
	if n := t.names.nodes.get(id); n != 0 {
		return n, nil
	}
	return 0, refusal(id, "no node has id %d", id)
}

func (t *transaction) findKind(id ipc.NodeID, kind ipc.NodeKind) (layout.Node, error) {
	n, err := t.find(id)
	if err == nil && t.nodes[n].kind != kind {
		err = refusal(id, "the node is %s, not %s", kindNames[t.nodes[n].kind], kindNames[kind])
	}
	return n, err
}

func (t *transaction) findParent(id ipc.NodeID) (layout.Node, error) {
	if n := t.names.nodes.get(id); n != 0 && t.nodes[n].holdsChildren() {
		return n, nil
	}
	return t.findKind(id, ipc.KindBox)
}

func (t *transaction) findDetached(id ipc.NodeID) (layout.Node, error) {
	n, err := t.find(id)
	if err == nil && (n == t.root || t.tree.Parent(n) != 0 || t.nodes[n].flags&claimed != 0) {
		err = refusal(id, "the node already has a place in the tree")
	}
	return n, err
}

// Create implements [ipc.Operations].
func (t *transaction) Create(id ipc.NodeID, kind ipc.NodeKind, styleID ipc.StyleID, parentID ipc.NodeID) error {
	if err := t.checkID("node", uint32(id), t.names.nodes.get(id) != 0); err != nil {
		return blame(id, err)
	}
	if int(kind) >= len(kindNames) {
		return refusal(id, "unknown kind %d", kind)
	}
	declared, err := t.findStyle(id, styleID)
	if err != nil {
		return err
	}
	var parent layout.Node
	if parentID != 0 {
		if parent, err = t.findParent(parentID); err != nil {
			return err
		}
	}
	n := t.newNode(id, kind, declared)
	t.nodes[n].flags |= fresh
	t.names.nodes.set(id, n)
	t.created = bulk.Append(t.created, n)
	if parent == 0 {
		t.detached = bulk.Append(t.detached, n)
		return nil
	}
	if t.nodes[parent].flags&fresh == 0 { // a fresh parent is visited whole
		t.saveChildren(parent)
		t.touch(n, attached)
	}
	t.tree.Append(parent, n)
	return nil
}

// saveChildren journals a node's children before their first change.
func (t *transaction) saveChildren(n layout.Node) {
	if t.nodes[n].flags&(fresh|journaled) == 0 {
		t.touch(n, journaled|scanChildren)
		t.families = append(t.families, family{n, bulk.Extend(nil, t.tree.Children(n))})
	}
}

// SetRoot implements [ipc.Operations].
func (t *transaction) SetRoot(id ipc.NodeID) error {
	n, err := t.findDetached(id)
	if err == nil {
		t.detachRoot()
		t.root = n
		t.touch(n, attached)
	}
	return err
}

func (t *transaction) detachRoot() {
	if t.root != 0 {
		t.detached, t.root = append(t.detached, t.root), 0
	}
}

// SetChildren implements [ipc.Operations].
func (t *transaction) SetChildren(id ipc.NodeID, stretches []ipc.Children) error {
	n, err := t.findParent(id)
	if err != nil {
		return err
	}
	old := t.tree.Children(n)
	kept, err := keptStretches(id, stretches, len(old))
	if err != nil {
		return err
	}
	children, err := t.gatherChildren(n, old, stretches)
	if err != nil {
		return err
	}
	from := uint32(0)
	for _, k := range kept {
		t.detached, from = bulk.Extend(t.detached, old[from:k.First]), k.First+k.Count
	}
	t.detached = bulk.Extend(t.detached, old[from:])
	t.saveChildren(n)
	t.tree.SetChildren(n, children)
	return nil
}

// keptStretches returns the stretches of present children, in their old order.
func keptStretches(id ipc.NodeID, stretches []ipc.Children, count int) ([]ipc.Children, error) {
	var kept []ipc.Children
	for _, s := range stretches {
		if s.Node == 0 {
			kept = append(kept, s)
		}
	}
	slices.SortFunc(kept, func(a, b ipc.Children) int {
		return cmp.Or(cmp.Compare(a.First, b.First), cmp.Compare(a.Count, b.Count))
	})
	end := 0
	for _, k := range kept {
		if int(k.First) < end {
			return nil, refusal(id, "child %d is listed twice", k.First)
		}
		if end = int(k.First) + int(k.Count); end > count {
			return nil, refusal(id, "children up to %d are listed, but there are %d", end, count)
		}
	}
	return kept, nil
}

func (t *transaction) gatherChildren(parent layout.Node, old []layout.Node, stretches []ipc.Children) ([]layout.Node, error) {
	top, err := t.topOf(parent)
	if err != nil {
		return nil, err
	}
	children := make([]layout.Node, 0, len(old)+len(stretches))
	defer func(first int) {
		for _, n := range t.touched[first:] {
			t.nodes[n].flags &^= claimed
		}
	}(len(t.touched))
	for _, s := range stretches {
		if s.Node == 0 {
			children = bulk.Extend(children, old[s.First:s.First+s.Count])
			continue
		}
		if t.names.nodes.get(s.Node) == top {
			return nil, refusal(s.Node, "making it a child of node %d would form a cycle", t.nodes[parent].id)
		}
		child, err := t.findDetached(s.Node)
		if err != nil {
			return nil, err
		}
		t.touch(child, attached|claimed)
		children = append(children, child)
	}
	return children, nil
}

// topOf returns the ancestor of n that has no parent.
func (t *transaction) topOf(n layout.Node) (layout.Node, error) {
	top := n
	for range t.options.Limits.Depth {
		parent := t.tree.Parent(top)
		if parent == 0 {
			return top, nil
		}
		top = parent
	}
	return 0, t.refuseDepth(n)
}
