package clientlib

import (
	"fmt"
	"runtime/debug"
	"slices"
	"time"
)

// renderView renders m, brings its snapshot up to date, and accounts for the work.
func (t *tree) renderView(m *mount) {
	meter := &t.app.meter
	began, bytesBefore, outer := meter.now(), len(t.ops.Bytes()), t.inner
	asked := time.Duration(m.notifiedAt.Swap(0))
	if !m.base.notified.Swap(false) || asked == 0 {
		asked = began
	}
	m.due, m.rendered, m.excused = false, t.pass, false
	t.inner = rendering{}
	t.renders++
	first := len(m.children) == 0

	child, crash := attempt(m.view.Render)
	if crash == nil || first {
		t.placeOnly(&m.node, child)
	}
	if crash != nil {
		t.crashed(&m.node, crash)
	}
	m.panicked = t.inner.panicked

	spent, bytes := meter.now()-began, len(t.ops.Bytes())-bytesBefore
	own := rendering{time: spent - t.inner.time, bytes: bytes - t.inner.bytes, reshaped: t.inner.reshaped}
	outer.time, outer.bytes = outer.time+spent, outer.bytes+bytes
	t.inner = outer
	if meter.rendered(m, first, own); own.bytes > 0 || own.reshaped {
		t.bill.add(billItem{m.account, own.bytes, asked})
	}
}

// fillBox places the children of n, now rendered as e. Those of a [Stateful] are
// known only now, so if building them panics, it is they that stay as they were.
func (t *tree) fillBox(n *node, e *Element) {
	if e.detail.does().build == nil {
		t.placeChildren(n, n.childrenOf(e, t))
		return
	}
	built, crash := attempt(func() Child { return Box(n.childrenOf(e, t)...) })
	if crash != nil {
		t.crashed(n, crash)
		return
	}
	t.placeChildren(n, Of(built).body.children())
}

// attempt calls render, and then every widget in what it returns. So all of the
// app's code has run before the diff begins, and a panic in it changes nothing.
func attempt(render func() Child) (child Child, crash *PanicError) {
	defer func() {
		if value := recover(); value != nil {
			child, crash = nil, &PanicError{Value: value, Stack: debug.Stack()}
		}
	}()
	child, _ = withoutWidgets(render())
	return child, nil
}

// withoutWidgets replaces each widget by what it renders, and reports whether there
// was any. The app may keep its slices of children, so those that change are copied.
func withoutWidgets(child Child) (_ Child, replaced bool) {
	switch e := child.(type) {
	case Element:
		if !e.body.form.hasChildren() {
			return child, false
		}
		children := e.body.children()
		for i, old := range children {
			if next, changed := withoutWidgets(old); changed {
				if !replaced {
					children, replaced = slices.Clone(children), true
				}
				children[i] = next
			}
		}
		if !replaced {
			return child, false
		}
		e.body = parentOf(e.body.form, nil, children).body
		return e, true
	case View:
		if !isNil(e) && e.base() == nil {
			panic(fmt.Sprintf("%T embeds a nil *Base; embed Base itself", e))
		}
		return child, false
	}
	if isNil(child) {
		return child, false
	}
	child, _ = withoutWidgets(child.Render())
	return child, true
}

// crashed reports a panic in rendering n, unless its view's last render had one too.
func (t *tree) crashed(n *node, crash *PanicError) {
	t.inner.panicked = true
	if m := n.owner(); m != nil {
		if m.excused = true; m.panicked {
			return
		}
	}
	if len(t.faults) < maxFaults {
		crash.Path = n.path()
		t.faults = append(t.faults, crash)
	}
}
