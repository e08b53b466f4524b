package scene

import (
	"slices"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/scene/access"
)

// Access is a scene as assistive technology reads and works it.
//
// It remembers each object as it was last described, and compares only those
// that the scene has visited since. So a node that nobody has asked about costs
// one look-up when it changes. The focus, and nodes that speak up such as alerts,
// are remembered without being asked about.
type Access struct {
	scene *Scene
	// known holds the ancestors of all that it holds.
	known map[access.ID]*known
	// suspects holds the known objects that may have changed.
	suspects []*known
	// newcomers holds the unknown nodes that may have something to say.
	newcomers map[ref]struct{}
	changes   []access.Change
	selection selection
	// acted says that the use in progress has changed the scene.
	acted bool
}

type known struct {
	*access.Object
	suspect, rearranged bool
}

// OpenAccess starts to follow the scene's changes, until [Scene.CloseAccess].
func (s *Scene) OpenAccess() *Access {
	s.access = &Access{scene: s, known: map[access.ID]*known{}, newcomers: map[ref]struct{}{}}
	s.access.know(access.Window)
	s.access.note(s.deref(s.focus.node), false)
	return s.access
}

// CloseAccess forgets the scene's [Access], which must not be used again.
func (s *Scene) CloseAccess() { s.access = nil }

func (s *Scene) accessID(n layout.Node) access.ID {
	return access.ID{Node: uint64(s.ref(n).born)<<32 | uint64(n)}
}

// node returns the node that id names, or the list of an absent row. It is 0 for any other id.
func (a *Access) node(id access.ID) layout.Node {
	if r := (ref{layout.Node(uint32(id.Node)), uint32(id.Node >> 32)}); r.born != 0 && uint64(uint32(id.Node)) < uint64(len(a.scene.nodes)) {
		return a.scene.deref(r)
	}
	return 0
}

// note is told that a node may have changed, and whether its children may have. a may be nil.
func (a *Access) note(n layout.Node, rearranged bool) {
	if a != nil && n != 0 {
		a.noteNode(n, rearranged)
	}
}

func (a *Access) noteNode(n layout.Node, rearranged bool) {
	if k := a.known[a.scene.accessID(n)]; k != nil {
		a.suspect(k, rearranged)
	} else if a.scene.speaksUp(n) {
		a.newcomers[a.scene.ref(n)] = struct{}{}
	}
}

func (a *Access) suspect(k *known, rearranged bool) {
	if k.rearranged = k.rearranged || rearranged; !k.suspect {
		k.suspect = true
		a.suspects = append(a.suspects, k)
	}
}

// speaksUp reports whether the user must hear of a node without having looked for it.
func (s *Scene) speaksUp(n layout.Node) bool {
	if said := s.nodes[n].peek().semantics; said != nil {
		switch said.Role {
		case ipc.RoleAlert, ipc.RoleStatus, ipc.RoleLog, ipc.RoleDialog, ipc.RoleAlertDialog, ipc.RoleMenu:
			return true
		default:
		}
		if said.States&ipc.StateSelected != 0 {
			return true
		}
	}
	return s.focus.node == s.ref(n)
}

// Stirred reports whether [Access.TakeChanges] may have any.
func (a *Access) Stirred() bool {
	s, window := a.scene, a.known[access.Window]
	if window.Label != s.window.Title || window.Flags != s.windowFlags() || window.Children[0] != s.accessID(s.root) {
		a.suspect(window, true)
	}
	if was := a.selection; was != s.selection {
		a.selection = s.selection
		for _, owner := range [...]ref{was.owner, s.selection.owner} {
			if n := s.deref(owner); n != 0 {
				a.suspectAll(s.accessID(n))
			}
		}
	}
	return len(a.suspects)+len(a.newcomers)+len(a.changes) > 0
}

// TakeChanges returns what has happened since the last call. However long ago
// that was, an object changes once, unless it was asked about meanwhile.
func (a *Access) TakeChanges() []access.Change {
	a.compare()
	changes := a.changes
	a.changes = nil
	return changes
}

// compare brings the known objects up to date.
func (a *Access) compare() {
	if !a.Stirred() {
		return
	}
	for i := 0; i < len(a.suspects); i++ { //nolint:intrange // a review may add suspects
		a.review(a.suspects[i])
	}
	a.suspects = emptied(a.suspects)
	for r := range a.newcomers {
		if n := a.scene.deref(r); n != 0 {
			now := a.know(a.scene.accessID(n))
			before := *now
			before.Flags &^= access.Showing | access.Focused
			before.States &^= ipc.StateSelected
			a.changes = append(a.changes, access.Change{Before: &before, After: now})
		}
	}
	clear(a.newcomers)
}

func (a *Access) review(k *known) {
	before, rearranged := k.Object, k.rearranged
	k.suspect, k.rearranged = false, false
	if before.ID != access.Window && a.node(before.ID) == 0 {
		if a.known[before.ID] != nil {
			delete(a.known, before.ID)
			a.changes = append(a.changes, access.Change{Before: before})
			a.suspectChildren(before)
		}
		return
	}
	if before.ID != access.Window && a.scene.selectsIn(a.node(before.ID)) {
		// A selection in a list counts through its texts, so a change to one moves it in others.
		for _, row := range before.Children {
			a.suspectAll(row)
		}
	}
	now := a.describe(before.ID)
	if now.Children = before.Children; rearranged {
		now.Children = a.childrenOf(now.ID)
	}
	rearranged = rearranged && !slices.Equal(now.Children, before.Children)
	if !rearranged && alike(&now, before) {
		return
	}
	k.Object = new(now)
	a.know(now.Parent)
	a.changes = append(a.changes, access.Change{Before: before, After: k.Object})
	const inherited = access.Visible | access.Enabled
	if rearranged || (now.Flags^before.Flags)&inherited != 0 {
		a.suspectChildren(before)
	}
}

func (a *Access) suspectChildren(o *access.Object) {
	for _, id := range o.Children {
		if k := a.known[id]; k != nil {
			a.suspect(k, false)
		}
	}
}

// suspectAll suspects what is known of a subtree.
func (a *Access) suspectAll(id access.ID) {
	if k := a.known[id]; k != nil {
		a.suspect(k, false)
		for _, child := range k.Children {
			a.suspectAll(child)
		}
	}
}

// alike compares all but the children.
func alike(a, b *access.Object) bool {
	return a.Parent == b.Parent && a.Key == b.Key && a.Semantics == b.Semantics && a.Flags == b.Flags &&
		a.Text == b.Text && a.Anchor == b.Anchor && a.Caret == b.Caret && a.First == b.First && a.Count == b.Count
}

// Object returns an object, or nil if there is none. Its changes are reported from then on.
func (a *Access) Object(id access.ID) *access.Object {
	a.compare()
	switch n := a.node(id); {
	case id == access.Window || n != 0 && id.Row == 0:
		return a.know(id)
	case n == 0 || id.Row > a.scene.nodes[n].peek().list.Count:
		return nil
	}
	list := a.know(access.ID{Node: id.Node})
	return &access.Object{
		ID: id, Parent: list.ID, Semantics: ipc.Semantics{Role: ipc.RoleListItem, States: ipc.StateBusy},
		Flags: list.Flags & (access.Visible | access.Enabled),
	}
}

// Focus returns the object that has the window's keyboard, or nil.
func (a *Access) Focus() *access.Object {
	if n := a.scene.deref(a.scene.focus.node); n != 0 {
		return a.Object(a.scene.accessID(n))
	}
	return nil
}

// Index returns an object's place among its parent's children.
func (a *Access) Index(id access.ID) uint64 {
	s, n := a.scene, a.node(id)
	switch {
	case id.Row != 0:
		return id.Row - 1
	case n == 0 || n == s.root:
		return 0
	}
	return s.nodes[s.tree.Parent(n)].peek().list.First + uint64(s.nodes[n].index)
}

func (a *Access) know(id access.ID) *access.Object {
	if k := a.known[id]; k != nil {
		return k.Object
	}
	o := new(a.describe(id))
	o.Children = a.childrenOf(id)
	a.known[id] = &known{Object: o}
	a.know(o.Parent)
	return o
}
