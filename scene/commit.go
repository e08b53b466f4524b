package scene

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"time"
	"unsafe"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/present/display"
)

// RefusalError is why a commit changed nothing.
type RefusalError struct {
	Node   ipc.NodeID // at fault, or 0
	Reason string
}

func (r *RefusalError) Error() string {
	if r.Node == 0 {
		return r.Reason
	}
	return fmt.Sprintf("node %d: %s", r.Node, r.Reason)
}

func refusal(id ipc.NodeID, format string, args ...any) error {
	return &RefusalError{Node: id, Reason: fmt.Sprintf(format, args...)}
}

func (s *Scene) refuse(n layout.Node, format string, args ...any) error {
	return refusal(s.nodes[n].id, format, args...)
}

func (s *Scene) refuseDepth(n layout.Node) error {
	limit := s.options.Limits.Depth
	return s.refuse(n, "tree is %d deep; the limit is %d (limits.depth)", limit+1, limit)
}

// stepCost is what a stint is told of an operation or a command. A few bytes may move a million nodes.
const stepCost = 1 << 13

// transaction applies the operations of one commit, and can take them back.
type transaction struct {
	*Scene
	created  []layout.Node
	detached []layout.Node
	offers   []layout.Node // slots
	families []family
	undo     []func() // run last to first on a refusal
	finish   []func() // run in order on success
	commands []command
	badStyle error
	icon     *image.RGBA // the last that the commit set
	fitted   bool        // the commit asks for a size
	// imageCredit is the image memory that the commit gives back if it succeeds.
	imageCredit int
	// promised is the weight of what the commands will add.
	promised int
}

// family is the children that a node had before the commit.
type family struct {
	parent   layout.Node
	children []layout.Node
}

// Commit applies a commit and lays out the result. On an error, which is a
// [*RefusalError] unless the bytes are malformed, nothing has changed.
func (s *Scene) Commit(commit ipc.Commit, now time.Time) error {
	if commit.Serial <= s.serial {
		return refusal(0, "serial %d does not follow %d", commit.Serial, s.serial)
	}
	t := transaction{Scene: s}
	s.now, s.journal = now, &t
	defer s.balance()
	root, window, asked := s.root, s.window, s.asked
	if commit.Replace {
		t.forgetAll()
	}
	err := ipc.DecodeChecked(commit.Ops, &t, func() error { return cmp.Or(t.afford(0), s.stint.Spend(stepCost)) })
	if err == nil {
		err = t.badStyle
	}
	if err == nil && s.root == 0 {
		err = refusal(0, "the surface has no root")
	}
	if err == nil {
		err = cmp.Or(t.checkLists(), t.checkSlots())
	}
	settling := err == nil
	if settling {
		var fit func() error
		if s.needsFit(window) {
			t.fitted = true
			fit = func() error { return s.fitWindow(window) }
		}
		err = s.settle(fit)
	}
	if err == nil && s.nodes[s.root].extent.groups > display.MaxGroupDepth {
		err = s.refuse(s.root, "translucent boxes nest %d deep; the limit is %d", s.nodes[s.root].extent.groups, display.MaxGroupDepth)
	}
	if err == nil {
		err = t.affordTextures()
	}
	if s.journal = nil; err != nil {
		s.root, s.window, s.asked = root, window, asked
		t.rollBack(settling)
		return err
	}
	t.complete()
	t.tellWindow()
	s.serial = commit.Serial
	return s.obey(t.commands)
}

// forgetAll frees every id, and leaves the old tree to be destroyed.
func (t *transaction) forgetAll() {
	old := t.names
	t.names = names{}
	t.views.retheme = true
	t.undo = append(t.undo, func() { t.names = old })
	t.finish = append(t.finish, func() {
		for _, picture := range old.images {
			t.images.unref(picture)
		}
	})
	t.imageCredit = t.images.bytes
	t.detachRoot()
}

func (t *transaction) complete() {
	t.clearMarks()
	for _, f := range t.finish {
		f()
	}
	for _, n := range t.detached {
		if t.nodes[n].id != 0 && n != t.root && t.tree.Parent(n) == 0 {
			t.destroy(n)
		}
	}
}

func (t *transaction) clearMarks() {
	for _, n := range t.created {
		t.nodes[n].flags &^= fresh
	}
	for _, f := range t.families {
		t.nodes[f.parent].flags &^= journaled
	}
}

// rollBack restores the tree, and then what settling has derived from it.
func (t *transaction) rollBack(settled bool) {
	defer t.SetStint(t.stint)
	t.SetStint(nil) // this must not be stopped
	// Every child that may have moved is detached first, so that each can go back.
	for _, n := range t.created {
		if len(t.tree.Children(n)) > 0 {
			t.tree.SetChildren(n, nil)
		}
	}
	for _, f := range t.families {
		t.tree.SetChildren(f.parent, nil)
	}
	for _, f := range t.families {
		t.tree.SetChildren(f.parent, f.children)
	}
	t.clearMarks()
	for _, f := range slices.Backward(t.undo) {
		f()
	}
	for _, n := range t.created {
		t.destroy(n)
	}
	t.touched = slices.DeleteFunc(t.touched, func(n layout.Node) bool { return t.nodes[n].id == 0 })
	if settled && t.root != 0 {
		t.unsettle(t.root)
		t.touched = t.touched[:0]
		t.touch(t.root, attached)
	}
	if err := t.settle(nil); err != nil {
		panic(fmt.Sprintf("a tree that was accepted is now refused: %v", err))
	}
}

// sparseIDs is how far an id must run ahead of the nodes for its table to be worth counting first.
const sparseIDs = 1 << 16

// checkID refuses to give something an id that is invalid or taken.
func (t *transaction) checkID(what string, id uint32, taken bool) error {
	switch limit := t.options.Limits.Nodes; {
	case id == 0:
		return fmt.Errorf("%s id 0 is reserved", what)
	case id > limit:
		return fmt.Errorf("%s id %d is too high; the limit is %d (limits.nodes)", what, id, limit)
	case taken:
		return fmt.Errorf("%s id %d is in use", what, id)
	case int(id) > len(t.nodes)+sparseIDs:
		return t.afford(int(id) * int(unsafe.Sizeof(uintptr(0))))
	}
	return nil
}

// command acts on a node once its commit has succeeded.
type command struct {
	target ref // zero for none
	run    func(layout.Node)
}

// later queues a command for a node, which by then may be gone.
func (t *transaction) later(n layout.Node, run func(layout.Node)) {
	t.commands = append(t.commands, command{t.ref(n), run})
}

// obey runs commands in order, each on a scene that has caught up with the one before.
func (s *Scene) obey(commands []command) error {
	for _, c := range commands {
		if err := cmp.Or(s.stint.Spend(stepCost), s.catchUp()); err != nil {
			return err
		}
		if n := s.deref(c.target); n == c.target.node {
			c.run(n)
		}
	}
	return s.catchUp()
}

// blame turns an error into a refusal that names a node.
func blame(id ipc.NodeID, err error) error { return refusal(id, "%v", err) }
