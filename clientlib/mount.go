package clientlib

import (
	"context"
	"fmt"
)

// claim returns the handle of a view that parent has just rendered. A view that
// is already in the window keeps its nodes and is not rendered.
//
// Its old parent may render later in the same pass, so whether the view has moved
// or is in two places is known only at the end, in settleViews.
func (t *tree) claim(parent *node, view View) *node {
	m := view.base().mount.Load()
	switch {
	case m == nil:
		return t.mountView(parent, view)
	case m.tree.app != t.app:
		return t.refuseSecond(parent, m)
	case m.tree != t:
		m.tree.surrender(m)
		return t.mountView(parent, view)
	}
	handle := &m.node
	if parent.within(handle) || handle.placed == t.pass && handle.within(&t.top) {
		return t.refuseSecond(parent, m)
	}
	if handle.parent != parent {
		if handle.parent != nil {
			handle.parent.addTo(&t.robbed, markRobbed)
		}
		handle.parent = parent
		t.moved = append(t.moved, handle)
	}
	handle.placed = t.pass
	t.rearrange(parent.box())
	return handle
}

func (n *node) within(ancestor *node) bool {
	for n != nil && n != ancestor {
		n = n.parent
	}
	return n != nil
}

func (t *tree) mountView(parent *node, view View) *node {
	m := &mount{tree: t, view: view, base: view.base()}
	m.node = node{parent: parent, mount: m, placed: t.pass, children: m.only[:0]}
	if _, isRow := view.(*row); isRow {
		m.account = parent.account()
	} else {
		m.account = t.app.meter.accountOf(view)
	}
	m.base.join(t.app)
	m.base.notified.Store(true) // the first render answers any Notify from Mount
	m.base.mount.Store(m)
	if mounter, ok := view.(Mounter); ok {
		var ctx context.Context
		ctx, m.cancel = context.WithCancel(context.Background())
		mounter.Mount(ctx)
	}
	t.renderView(m)
	return &m.node
}

// unmount ends a view's stay in its window, once.
func (m *mount) unmount() {
	if m.left {
		return
	}
	if m.left = true; m.cancel != nil {
		m.cancel()
	}
	if unmounter, ok := m.view.(Unmounter); ok {
		unmounter.Unmount()
	}
}

// surrender gives up a view that another window has claimed, and asks for a pass
// in which its parent here must let go of it.
func (t *tree) surrender(m *mount) {
	m.unmount()
	if parent := m.parent; parent != nil {
		parent.addTo(&t.robbed, markRobbed)
		t.letGo(parent, &m.node)
	}
	t.onNotify(m)
}

// refuseSecond reports a view's second place, and returns a stand-in for it.
func (t *tree) refuseSecond(parent *node, m *mount) *node {
	t.fault(parent, fmt.Errorf("%w: %s", ErrShownTwice, viewName(m.view)))
	t.rearrange(parent.box())
	return t.create(parent, new(nothing), 0)
}

// settleViews removes the views that nobody claimed, and takes those that moved
// out of any old parent that still lists them.
func (t *tree) settleViews() {
	for next := 0; next < len(t.orphans); { // destroying one lets go of more
		handle := t.orphans[next]
		if next++; handle.parent == nil {
			t.destroy(handle)
		}
	}
	t.orphans = emptied(t.orphans)
	for _, parent := range t.robbed {
		parent.marks &^= markRobbed
		for i, child := range parent.children {
			if child.parent != parent {
				parent.children[i] = t.refuseSecond(parent, child.mount)
			}
		}
	}
	t.robbed = emptied(t.robbed)
}
