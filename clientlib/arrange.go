package clientlib

import "github.com/compositord/compositord/ipc"

func (t *tree) rearrange(box *node) {
	if box != nil {
		box.addTo(&t.rearranged, markRearranged)
	}
}

// swap puts next, a view's new root, where old was in box. The first plain swap
// in a box is sent at once, at a cost that does not depend on the box's length.
// More of them are cheaper as one rearrangement.
func (t *tree) swap(box, old, next *node) {
	if box == &t.top || box.marks&(markSwapped|markRearranged) != 0 || old.mount != nil || next.mount != nil {
		t.rearrange(box)
		return
	}
	box.addTo(&t.swapped, markSwapped)
	box.held--
	stretches := t.scratch.stretches
	for _, s := range [...]ipc.Children{
		{Count: old.index},
		{First: next.index, Count: 1},
		{First: old.index + 1, Count: box.held - old.index - 1},
	} {
		if s.Count > 0 {
			stretches = append(stretches, s)
		}
	}
	t.ops.SetChildren(box.id, stretches)
	t.scratch.stretches, next.index = emptied(stretches), old.index
}

// arrange brings the daemon's lists of children into line with the snapshots. A
// node must be detached before it is attached elsewhere, so boxes first give up
// the views that moved. That also keeps a cycle from ever forming.
func (t *tree) arrange() {
	var donors []*node
	for _, handle := range t.moved {
		if handle.marks&markDestroyed != 0 {
			continue
		}
		if n := handle.element(); n.host != nil && n.host != handle.box() {
			n.host.addTo(&donors, markDonor)
			n.host = nil
		}
	}
	for _, box := range donors {
		if box.marks &^= markDonor; box != &t.top {
			t.sendChildren(box, false)
		}
	}
	if root := t.top.children[0].element(); root != t.root {
		t.ops.SetRoot(root.id)
		t.root, root.host = root, &t.top
	}
	for _, box := range t.rearranged {
		if box.marks &^= markRearranged; box != &t.top && box.marks&markDestroyed == 0 {
			t.sendChildren(box, true)
		}
	}
	for _, box := range t.swapped {
		box.marks &^= markSwapped
	}
	t.moved, t.rearranged, t.swapped = emptied(t.moved), emptied(t.rearranged), emptied(t.swapped)
}

// sendChildren sends a box's children as stretches of the daemon's list, unless
// that list is right. Those that come from elsewhere are attached or left out.
func (t *tree) sendChildren(box *node, attach bool) {
	stretches, held := t.scratch.stretches, uint32(0)
	for _, child := range box.children {
		n, last := child.element(), len(stretches)-1
		switch {
		case n.host != box && !attach:
			continue
		case n.host != box:
			stretches = append(stretches, ipc.Children{Node: n.id})
		case last >= 0 && stretches[last].Node == 0 && stretches[last].First+stretches[last].Count == n.index:
			stretches[last].Count++
		default:
			stretches = append(stretches, ipc.Children{First: n.index, Count: 1})
		}
		n.host, n.index = box, held
		held++
	}
	if held != box.held || len(stretches) > 1 || held > 0 && stretches[0].Node != 0 {
		t.ops.SetChildren(box.id, stretches)
	}
	box.held, t.scratch.stretches = held, emptied(stretches)
}
