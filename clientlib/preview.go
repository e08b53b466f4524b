package clientlib

// Input can wait in a queue for a busy app, with no pass between one key and the next.
// If a handler changes a bound value, the typing behind it must be added to the new
// one, or its OnChange would bring the old text back. A pass cannot be made just then,
// since a commit may be in flight. So the views around the editor are rendered only to
// find its value, and stay notified.

// previewEchoes finds out what has become of typing that no pass has followed, before a
// handler runs. Otherwise, its restoring the old value would look like a late echo.
func (t *tree) previewEchoes() {
	for _, n := range t.editing {
		t.previewEditor(n, n.editor().fresh > 0)
	}
}

// previewEditor does for an editor what the next pass would, short of sending. Unless
// its value is in doubt, it looks only for a call of SetText.
func (t *tree) previewEditor(n *node, inDoubt bool) {
	e, ref := n.editor(), n.detail.does().ref
	bound := inDoubt && !n.detail.does().unbound
	if n.marks&markDestroyed != 0 || e.replayed != nil || !bound && (ref == nil || ref.text.Load() == nil) {
		return
	}
	e.previewed = t.app.turns
	var next *Element
	stays := false
	_, _ = attempt(func() Child { // the pass reports a panic
		next, stays = n.preview()
		return nil
	})
	if !stays {
		return
	}
	if next != nil {
		t.setEditor(n, next.body.text())
		ref = next.detail.does().ref
	}
	if t.takeText(n, ref); next != nil {
		t.reconcile(n, e)
	}
}

// takeText carries out any call of SetText on ref, which may be nil. It comes before
// reconcile, so that an app that also changes the value is not taken to clear two lines.
func (t *tree) takeText(n *node, ref *Ref) {
	if ref == nil {
		return
	}
	if text := ref.text.Swap(nil); text != nil && n.editor() != nil {
		t.change(n, *text, nil)
		n.addTo(&t.editing, markEditing)
	}
}

// preview returns what the next pass would render at n, or nil if it would not render
// there. For a row's handle, that is its list. stays is false if n would leave its place.
func (n *node) preview() (next *Element, stays bool) {
	parent := n.parent
	if parent == nil {
		return nil, true
	}
	around, stays := parent.preview()
	switch {
	case !stays:
		return nil, false
	case parent.list() != nil:
		return around, true
	case parent.mount != nil && around != nil:
		r, rows := parent.mount.view.(*row), &around.detail.does().rows
		if r.index >= rows.count || rows.keyOf(r.index) != r.key {
			return nil, false
		}
		return n.findAmong([]Child{rows.row(r.index)})
	case parent.mount != nil && parent.mount.base.notified.Load():
		return n.findAmong([]Child{parent.mount.view.Render()})
	case around != nil:
		return n.findAmong(parent.childrenOf(around, nil))
	}
	return nil, true
}

// findAmong returns the child that continues n, which is nil for a view.
func (n *node) findAmong(children []Child) (next *Element, stays bool) {
	var e Element
	for i, child := range children {
		if view, ok := expand(child, &e); ok && n.standsFor(view, &e, uint32(i)) {
			if view != nil {
				return nil, true
			}
			return &e, true
		}
	}
	return nil, false
}
