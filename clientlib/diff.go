package clientlib

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/compositord/compositord/ipc"
)

// expand renders widgets until child is an element, which it stores in e, or a
// view, which it returns. It reports false if there is nothing to show.
func expand(child Child, e *Element) (view View, ok bool) {
	for {
		switch c := child.(type) {
		case Element:
			*e = c
			return nil, true
		case View:
			if !isNil(c) {
				return c, true
			}
		}
		if isNil(child) {
			return nil, false
		}
		child = child.Render()
	}
}

// placeOnly makes child the one child of a handle, or of the top.
func (t *tree) placeOnly(parent *node, child Child) {
	e := nothing
	if parent == &t.top {
		e = Box()
	}
	view, _ := expand(child, &e)
	var old, next *node
	if len(parent.children) > 0 {
		old = parent.children[0]
	}
	switch {
	case old != nil && t.keep(parent, old, view, &e, 0):
		return
	case view != nil:
		next = t.claim(parent, view)
	default:
		next = t.create(parent, &e, 0)
	}
	parent.children, t.inner.reshaped = append(parent.children[:0], next), true
	if old != nil && old != next {
		t.swap(parent.box(), old, next)
		t.letGo(parent, old)
	}
}

// placeChildren gives a box its new children, in time linear in their number.
func (t *tree) placeChildren(box *node, children []Child) {
	old, kept := box.children, 0
	var e Element
	for i, child := range children {
		view, ok := expand(child, &e)
		if !ok {
			continue
		}
		if kept == len(old) || !t.keep(box, old[kept], view, &e, uint32(i)) {
			t.reorder(box, kept, children, i, view, &e)
			return
		}
		kept++
	}
	if kept < len(old) {
		box.children, t.inner.reshaped = slices.Clone(old[:kept]), true
		t.dropUnplaced(box, old[kept:])
		clear(old)
	}
}

// keep updates old in place if it stands for the given view or element.
func (t *tree) keep(parent, old *node, view View, e *Element, position uint32) bool {
	switch {
	case !old.standsFor(view, e, position) || view != nil && old.parent != parent:
		return false
	case view != nil:
		old.placed = t.pass
	default:
		t.update(old, e)
	}
	return true
}

func (n *node) standsFor(view View, e *Element, position uint32) bool {
	if view != nil || n.mount != nil {
		return view != nil && n.mount != nil && n.mount.base == view.base()
	}
	// A key that is not comparable is never stored, so this cannot panic.
	key := e.detail.get().key
	return n.form.kind() == e.body.form.kind() && key == n.detail.get().key && (key != nil || n.position == position)
}

// reorder goes on from children[at], the first that is not where it was, which
// has been expanded already. The box's first kept children stay.
func (t *tree) reorder(box *node, kept int, children []Child, at int, view View, e *Element) {
	old := box.children
	next := append(t.nursery.list(kept+len(children)-at), old[:kept]...)
	siblings := matcher{all: old, unkeyed: old[kept:], expected: len(children)}
	for ok := true; ; {
		switch {
		case view != nil:
			next = append(next, t.claim(box, view))
		case ok:
			next = append(next, t.match(box, &siblings, e, uint32(at)))
		}
		if at++; at == len(children) {
			break
		}
		view, ok = expand(children[at], e)
	}
	box.children, t.inner.reshaped = next, true
	if kept < len(old) {
		t.dropUnplaced(box, old[kept:])
	}
	clear(old)
}

func (t *tree) dropUnplaced(box *node, old []*node) {
	t.rearrange(box)
	for _, child := range old {
		if child.placed != t.pass {
			t.letGo(box, child)
		}
	}
}

// matcher finds the old child that an element continues.
type matcher struct {
	all      []*node
	unkeyed  []*node       // the part of all that positions have not passed
	keyed    map[any]*node // made when the first key is met
	expected int
}

func (m *matcher) byPosition(position uint32) *node {
	for ; len(m.unkeyed) > 0; m.unkeyed = m.unkeyed[1:] {
		if n := m.unkeyed[0]; n.mount == nil && n.detail.get().key == nil && n.position >= position {
			return n
		}
	}
	return nil
}

func (m *matcher) byKey(key any) *node {
	if m.keyed == nil {
		m.keyed = make(map[any]*node, max(len(m.all), m.expected))
		for _, n := range m.all {
			if key := n.detail.get().key; key != nil {
				m.keyed[key] = n
			}
		}
	}
	return m.keyed[key]
}

// match returns the node for e: the old one with its identity, or a new one.
func (t *tree) match(box *node, siblings *matcher, e *Element, position uint32) *node {
	key := t.checkKey(box, e)
	var n *node
	if key == nil {
		n = siblings.byPosition(position)
	} else if n = siblings.byKey(key); n != nil && n.placed == t.pass {
		t.fault(box, fmt.Errorf("%w %#v", ErrDuplicateKey, key))
		*e = e.Key(nil)
		return t.create(box, e, position)
	}
	if n != nil && t.keep(box, n, nil, e, position) {
		return n
	}
	n = t.create(box, e, position)
	if key != nil {
		siblings.keyed[key] = n
	}
	return n
}

// checkKey returns e's key, after removing one that cannot be compared.
func (t *tree) checkKey(parent *node, e *Element) any {
	key := e.detail.get().key
	if !isComparable(key) {
		t.fault(parent, fmt.Errorf("a key must be comparable, and this %T is not", key))
		*e = e.Key(nil)
		return nil
	}
	return key
}

func isComparable(key any) bool {
	switch key.(type) {
	case nil, string, int:
		return true
	}
	return reflect.ValueOf(key).Comparable()
}

// create makes the node for e. The daemon adds it to the end of its box, which is
// right for a new or growing list; for any other, arrange corrects the order.
func (t *tree) create(parent *node, e *Element, position uint32) *node {
	t.checkKey(parent, e)
	host := parent.box()
	n := t.nursery.node(e.body.form)
	n.parent, n.placed, n.born, n.position = parent, t.pass, uint32(t.pass), position
	n.host, n.index = host, host.held
	n.form, n.rule, n.detail = e.body.form, e.rule, e.detail
	host.held++
	n.id = t.nodes.add(n)
	n.style = t.useStyle(n, e.rule, nil)
	t.ops.Create(n.id, e.body.form.kind(), n.style.wireID(), host.id)
	if n.detail != nil {
		t.adoptDetail(n, nil)
	}
	t.fill(n, e)
	return n
}

// update sends what differs between n and e.
func (t *tree) update(n *node, e *Element) {
	if old := n.detail; old != nil || e.detail != nil {
		t.supersede(n)
		n.detail = e.detail
		t.adoptDetail(n, old)
	}
	n.placed, n.form = t.pass, e.body.form
	if n.rule != e.rule {
		old := n.style
		n.rule, n.style = e.rule, t.useStyle(n, e.rule, old)
		if t.styles.release(old); n.style != old {
			t.ops.SetStyle(n.id, n.style.wireID())
		}
	}
	t.fill(n, e)
}

func (t *tree) fill(n *node, e *Element) {
	var changed bool
	switch e.body.form.kind() {
	case ipc.KindBox, ipc.KindSlot:
		t.fillBox(n, e)
	case ipc.KindText:
		changed = t.setText(n, e.body)
	case ipc.KindImage:
		changed = t.setImage(n, e.detail.graphic.picture)
	case ipc.KindPath:
		changed = n.setPath(e.detail.graphic)
	case ipc.KindEditor:
		t.setEditor(n, e.body.text())
	case ipc.KindList:
		t.setList(n)
	}
	if changed {
		t.sendContent(n)
	}
}

// letGo removes child from parent, unless it has moved. A view lives on until the
// end of the pass, in case another parent claims it.
func (t *tree) letGo(parent, child *node) {
	switch {
	case child.parent != parent:
	case child.mount != nil:
		child.parent = nil
		t.orphans = append(t.orphans, child)
	default:
		t.destroy(child)
	}
}

func (t *tree) destroy(n *node) {
	for _, child := range n.children {
		t.letGo(n, child)
	}
	if m := n.mount; m != nil {
		m.due = false
		m.base.mount.CompareAndSwap(m, nil)
		m.unmount()
	} else {
		before := len(t.superseded)
		t.supersede(n)
		t.holdsRemoved = t.holdsRemoved || len(t.superseded) > before
		t.nodes.remove(n.id)
		t.styles.release(n.style)
		t.releaseContent(n)
		t.forgetFocus(n)
		n.detail.does().ref.detach(n)
	}
	clear(n.children)
	n.parent, n.children, n.host = nil, nil, nil
	n.rule, n.style, n.detail, n.text = nil, nil, nil, ""
	n.marks |= markDestroyed
}
