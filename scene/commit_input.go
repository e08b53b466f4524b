package scene

import (
	"slices"
	"time"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/scene/editor"
)

const (
	maxChords   = 1024
	maxKeyBytes = 16
	// maxRowHeight keeps the height of the longest list within 64 bits.
	maxRowHeight = 1 << 16 * geom.Px
)

// SetTraits implements [ipc.Operations].
func (t *transaction) SetTraits(id ipc.NodeID, traits ipc.Traits) error {
	n, err := t.find(id)
	if err != nil {
		return err
	}
	if unknown := traits &^ ipc.AllTraits; unknown != 0 {
		return refusal(id, "unknown traits %#x", uint32(unknown))
	}
	assign(t, n, func(nd *node) *ipc.Traits { return &nd.traits }, traits, 0)
	return nil
}

// SetShortcuts implements [ipc.Operations].
func (t *transaction) SetShortcuts(id ipc.NodeID, keys []ipc.Chord) error {
	n, err := t.find(id)
	if err != nil {
		return err
	}
	if len(keys) > maxChords || slices.ContainsFunc(keys, func(c ipc.Chord) bool { return c.Key == "" || len(c.Key) > maxKeyBytes }) {
		return refusal(id, "a node has up to %d shortcuts, and a key's name 1 to %d bytes", maxChords, maxKeyBytes)
	}
	assign(t, n, func(nd *node) *[]ipc.Chord { return &nd.more().chords }, slices.Clone(keys), 0)
	return nil
}

// SetPopup implements [ipc.Operations].
func (t *transaction) SetPopup(id ipc.NodeID, config ipc.Popup) error {
	n, err := t.findKind(id, ipc.KindBox)
	if err != nil {
		return err
	}
	if config.Side > ipc.WholeWindow || config.Align > ipc.PopupEnd {
		return refusal(id, "unknown side %d or alignment %d of a popup", config.Side, config.Align)
	}
	var next *popup
	if config.Side != ipc.NoPopup {
		next = &popup{Popup: config}
		if old := t.nodes[n].peek().popup; old != nil {
			next.listed = old.listed
		}
	}
	assign(t, n, func(nd *node) **popup { return &nd.more().popup }, next, 0)
	return nil
}

// SetList implements [ipc.Operations].
func (t *transaction) SetList(id ipc.NodeID, list ipc.List) error {
	n, err := t.findKind(id, ipc.KindList)
	switch {
	case err != nil:
		return err
	case list.Count > ipc.MaxRows || list.First > ipc.MaxRows:
		return refusal(id, "list has %d rows; the limit is %d", max(list.Count, list.First), uint64(ipc.MaxRows))
	case list.RowHeight <= 0 || list.RowHeight > maxRowHeight:
		return refusal(id, "row height %g is not between 0 and %g", list.RowHeight.Pixels(), maxRowHeight.Pixels())
	}
	assign(t, n, func(nd *node) *ipc.List { return &nd.extra.list }, list, contentChanged)
	return nil
}

// checkLists refuses a list whose children run past its last row.
func (t *transaction) checkLists() error {
	for _, changed := range [...][]layout.Node{t.touched, t.created} {
		for _, n := range changed {
			if nd := t.nodes[n]; nd.kind == ipc.KindList {
				list, rows := nd.extra.list, uint64(len(t.tree.Children(n)))
				if rows > 0 && list.First+rows > list.Count {
					return t.refuse(n, "%d rows from index %d do not fit in a list of %d", rows, list.First, list.Count)
				}
			}
		}
	}
	return nil
}

// SetEditor implements [ipc.Operations].
func (t *transaction) SetEditor(id ipc.NodeID, config ipc.Editor) error {
	n, err := t.findKind(id, ipc.KindEditor)
	if err == nil {
		err = t.checkText(id, config.Placeholder)
	}
	if err == nil {
		t.changeEditor(n, config.Placeholder, func(e *editor.Editor) { e.Configure(config) })
	}
	return err
}

// changeEditor makes a change that cannot be taken back once the commit has
// succeeded. A new editor gets it at once, since a window may have to fit its text.
func (t *transaction) changeEditor(n layout.Node, added string, change func(*editor.Editor)) {
	run := func(n layout.Node) {
		f := t.nodes[n].extra.field
		change(f.Editor)
		t.reweigh(t.nodes[n], func() { f.weight = 2 * letterBytes * (f.Len() + len(f.Config().Placeholder)) })
		t.touch(n, contentChanged)
	}
	if t.nodes[n].flags&fresh != 0 {
		run(n)
	} else {
		t.promised += 2 * letterBytes * len(added)
		t.later(n, run)
	}
}

// EditText implements [ipc.Operations].
func (t *transaction) EditText(id ipc.NodeID, edit ipc.Edit) error {
	n, err := t.findKind(id, ipc.KindEditor)
	if err == nil {
		err = t.checkText(id, edit.Text)
	}
	if err == nil {
		t.changeEditor(n, edit.Text, func(e *editor.Editor) { e.Edit(edit) })
	}
	return err
}

// Focus implements [ipc.Operations].
func (t *transaction) Focus(id ipc.NodeID) (err error) {
	var n layout.Node
	if id != 0 {
		if n, err = t.find(id); err != nil {
			return err
		}
	}
	t.later(n, func(n layout.Node) {
		if n == 0 || t.canFocus(n) {
			t.moveFocus(n, t.focus.visible)
		}
	})
	return nil
}

// ShowFocusRing implements [ipc.Operations].
func (t *transaction) ShowFocusRing() error {
	t.later(0, func(layout.Node) { t.setFocus(t.deref(t.focus.node), true) })
	return nil
}

// glideStart returns the time from which to glide, or zero to jump.
func (s *Scene) glideStart(n layout.Node, smooth bool) time.Time {
	if smooth && !s.settings.ReducedMotion && s.nodes[n].view != nil {
		return s.now
	}
	return time.Time{}
}

// Reveal implements [ipc.Operations].
func (t *transaction) Reveal(id ipc.NodeID, smooth bool) error {
	n, err := t.find(id)
	if err == nil {
		t.later(n, func(n layout.Node) { t.reveal(n, smooth) })
	}
	return err
}

// Scroll implements [ipc.Operations].
func (t *transaction) Scroll(id ipc.NodeID, to ipc.ScrollTarget) error {
	n, err := t.find(id)
	if err != nil {
		return err
	}
	if to.Mode > ipc.ScrollToCenter {
		return refusal(id, "unknown scroll mode %d", to.Mode)
	}
	t.later(n, func(n layout.Node) { t.scrollTo(n, to) })
	return nil
}

// Select implements [ipc.Operations].
func (t *transaction) Select(id ipc.NodeID, selection ipc.Selection) error {
	n, err := t.find(id)
	if err == nil {
		t.later(n, func(n layout.Node) { t.selectIn(n, t.nodes[n].confine(selection)) })
	}
	return err
}

// SetClipboard implements [ipc.Operations].
func (t *transaction) SetClipboard(text string) error {
	t.later(0, func(layout.Node) { t.options.Host.SetClipboard(text) })
	return nil
}
