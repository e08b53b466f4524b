package scenefile

import (
	"cmp"
	"maps"
	"slices"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/suggest"
)

// edit applies the specs of one document to a scene, in a way that can be undone.
type edit struct {
	scene *Scene
	*document

	revised   []revision
	created   []*node
	removed   []*node
	displaced []*node // had an id that a new node took, so they must be gone by the end
	commands  []command
	added     int    // to the scene's weight
	stage     *stage // as it was, if it has changed
}

// command acts on a node once the edit stands. It cannot be undone.
type command struct {
	node *node
	run  func(*ui.Ref)
}

// revision is a node's description before an edit changed it.
type revision struct {
	node *node
	was  description
}

// update applies an update to the node that it names.
func (e *edit) update(s *spec) error {
	n := e.scene.ids[s.id]
	if n == nil {
		return e.errorAt(s.offset, suggest.Unknown("id", s.id, e.scene.someIDs()))
	}
	e.remember(n)
	return e.describe(n, s, true)
}

// load makes the scene that of a file, keeping the nodes that it continues.
func (e *edit) load(f *file) (err error) {
	top := &e.scene.top
	e.restage(func(s *stage) { *s = f.stage })
	e.remember(top)
	top.children, err = e.replaceChildren(top, top.children, []*spec{f.root})
	return err
}

func (e *edit) restage(change func(*stage)) {
	if e.stage == nil {
		e.stage = new(e.scene.stage)
	}
	change(&e.scene.stage)
}

// maxSuggestedIDs keeps a bad update as cheap in a large scene as in a small one.
const maxSuggestedIDs = 256

func (s *Scene) someIDs() []string {
	if len(s.ids) > maxSuggestedIDs {
		return nil
	}
	return slices.Sorted(maps.Keys(s.ids))
}

// remember comes before a change to a node that exists already.
func (e *edit) remember(n *node) {
	e.revised = append(e.revised, revision{n, n.description})
	n.Notify()
}

// describe applies s to n: as changes if it has named n, and else as all there is to say.
func (e *edit) describe(n *node, s *spec, named bool) (err error) {
	old := n.description
	if !named {
		n.description = description{}
	}
	s.merge(&n.content)
	if err := cmp.Or(n.check(), e.scene.keyframes.check(s.sheet)); err != nil {
		return e.errorAt(s.offset, err)
	}
	if n.id == "" && n.has(on.bit|shortcuts.bit) {
		return e.errorf(s.offset, `a node needs an "id" to report events`)
	}
	n.carryEntry(&old, s, named)
	if s.has(actingKeys) && (named || !old.has(actingKeys)) {
		e.commands = append(e.commands, command{n, s.act})
	}
	// A value that is rendered as before, because the user's has had no frame yet, would pass for a late echo.
	if n.entry != old.entry && old.entry != nil && n.impliedKind().keys&readOnly.bit != 0 {
		text := n.editorText()
		e.commands = append(e.commands, command{n, func(r *ui.Ref) { r.SetText(text) }})
	}
	if kind := n.impliedKind(); kind.fits > 0 && s.count(n.children) > kind.fits {
		return e.errorf(s.offset, "a node of type %q has room for %d; put more children in a box", kind.name, kind.fits)
	}
	if s.given&keyStyle != 0 {
		n.style = s.sheet.over(n.style)
	}
	e.hold(e.scene.weight(&n.description) - e.scene.weight(&old))
	if s.given&keyChildren != 0 || len(n.children) != len(old.children) {
		n.children, err = e.replaceChildren(n, old.children, s.children)
	}
	return err
}

func (e *edit) hold(bytes int) { e.added, e.scene.held = e.added+bytes, e.scene.held+bytes }

func (e *edit) create(parent *node, s *spec) (*node, error) {
	scene := e.scene
	n := &node{scene: scene, id: s.id, parent: parent, depth: parent.depth + 1, offset: s.offset}
	e.created = append(e.created, n)
	e.hold(scene.weight(&n.description))
	if scene.nodes++; n.id != "" {
		if holder := scene.ids[n.id]; holder != nil {
			e.displaced = append(e.displaced, holder)
		}
		scene.ids[n.id] = n
	}
	if err := checkSize(scene.options.Limits, scene.nodes, n.depth); err != nil {
		return nil, e.errorAt(s.offset, err)
	}
	return n, e.describe(n, s, false)
}

// replaceChildren returns parent's new children. One continues the old child
// with its id or, without an id, the next old child without one.
func (e *edit) replaceChildren(parent *node, old []ui.Child, specs []*spec) (children []ui.Child, err error) {
	children = make([]ui.Child, len(specs))
	// Every old child counts as removed until it is matched.
	for _, child := range old {
		child.(*node).removed = true
	}
	unnamed := old
	for i := 0; i < len(specs) && len(old) > 0; i++ {
		var match *node
		if id := specs[i].id; id != "" {
			match = e.scene.ids[id]
		} else if at := slices.IndexFunc(unnamed, func(c ui.Child) bool { return c.(*node).id == "" }); at >= 0 {
			match, unnamed = unnamed[at].(*node), unnamed[at+1:]
		} else {
			unnamed = nil
		}
		if match != nil && match.parent == parent && match.removed {
			children[i], match.removed = match, false
		}
	}
	for _, child := range old {
		if child.(*node).removed {
			e.remove(child.(*node))
		}
	}
	for i := 0; i < len(specs) && err == nil; i++ {
		if children[i] != nil {
			e.remember(children[i].(*node))
			err = e.describe(children[i].(*node), specs[i], false)
		} else {
			children[i], err = e.create(parent, specs[i])
		}
	}
	return children, err
}

func (e *edit) remove(n *node) {
	e.removed = append(e.removed, n)
	e.scene.forget(n)
	e.hold(-e.scene.weight(&n.description))
	for _, child := range n.children {
		e.remove(child.(*node))
	}
}

func (s *Scene) forget(n *node) {
	if n.removed, s.nodes = true, s.nodes-1; s.ids[n.id] == n {
		delete(s.ids, n.id)
	}
}

func (s *Scene) name(n *node) {
	if n.id != "" {
		s.ids[n.id] = n
	}
}

// finish ends an edit and, if it stands, runs its commands.
func (e *edit) finish() error {
	if err := e.checkIDs(); err != nil {
		return err
	}
	if err := e.scene.reserve(); err != nil {
		return e.errorAt(0, err)
	}
	for _, c := range e.commands {
		if c.node.ref == nil {
			c.node.ref = new(ui.Ref)
		}
		c.run(c.node.ref)
	}
	return nil
}

// checkIDs comes last. Ids must be unique only then, so that an array of updates
// can move a node with its two halves in either order.
func (e *edit) checkIDs() error {
	for _, n := range e.displaced {
		rival := e.scene.ids[n.id]
		switch {
		case n.removed:
		case rival == nil:
			e.scene.name(n)
		case slices.Contains(e.created, n):
			line, column := e.position(n.offset)
			return e.errorf(rival.offset, "duplicate id %s; it is also at %d:%d", suggest.Quote(n.id), line, column)
		default:
			return e.errorf(rival.offset, "duplicate id %s; another node of the scene has it", suggest.Quote(n.id))
		}
	}
	return nil
}

// undo restores the scene. Later edits must have been undone already.
func (e *edit) undo() {
	scene := e.scene
	if e.hold(-e.added); e.stage != nil {
		scene.stage = *e.stage
	}
	for _, r := range slices.Backward(e.revised) {
		r.node.description = r.was
		r.node.Notify()
	}
	for _, n := range e.removed {
		n.removed, scene.nodes = false, scene.nodes+1
	}
	for _, n := range e.created {
		scene.forget(n)
	}
	for _, n := range slices.Concat(e.removed, e.displaced) {
		if !n.removed {
			scene.name(n)
		}
	}
}
