package scene

import (
	"slices"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
)

// A window's slots are looked at in each of its frames, and matched with guests under a lock that all hosts share.
const maxSlots, maxSlotUsers = 256, 256

// SetSlot implements [ipc.Operations].
func (t *transaction) SetSlot(id ipc.NodeID, offer ipc.Slot) error {
	n, err := t.findKind(id, ipc.KindSlot)
	if err != nil {
		return err
	}
	if offer.Name == "" || len(offer.Name) > maxNameBytes || len(offer.Users) > maxSlotUsers {
		return refusal(id, "a slot has a name of 1 to %d bytes, and up to %d users", maxNameBytes, maxSlotUsers)
	}
	offer.Users = slices.Clone(offer.Users)
	assign(t, n, func(nd *node) **ipc.Slot { return &nd.extra.slot.offer }, &offer, 0)
	t.offers = append(t.offers, n)
	return nil
}

// checkSlots refuses a commit that leaves too many slots on offer.
func (t *transaction) checkSlots() error {
	if len(t.offers) == 0 {
		return nil
	}
	for r := range t.slots.all {
		t.offers = append(t.offers, t.deref(r))
	}
	kept := map[layout.Node]bool{}
	for _, n := range t.offers {
		top := n
		for depth := t.options.Limits.Depth; depth > 0 && top != 0 && top != t.root; depth-- {
			top = t.tree.Parent(top)
		}
		if top != t.root {
			continue
		}
		if kept[n] = true; len(kept) > maxSlots {
			return t.refuse(n, "one slot too many; a window may have %d", maxSlots)
		}
	}
	return nil
}
