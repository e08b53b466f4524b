package clientlib

import (
	"slices"

	"github.com/compositord/compositord/ipc"
)

// Slot returns a box that another process fills, by opening a window with that name
// as its [Window.Slot]. The guest covers the padding box and has no say in its size.
// While there is no guest, the slot shows fallback.
func Slot(name string, fallback ...Child) Element {
	return parentOf(formSlot, nil, fallback).behave(func(b *behavior) { b.slot = &ipc.Slot{Name: name} })
}

// AllowUsers says who may fill a [Slot], by uid. The default is the app's own user only.
func (e Element) AllowUsers(uids ...uint32) Element {
	if e.body.form != formSlot {
		return e
	}
	return e.behave(func(b *behavior) { b.slot = &ipc.Slot{Name: b.slot.Name, Users: slices.Clone(uids)} })
}

func (t *tree) sendSlot(n *node, now, before *ipc.Slot) {
	if now != nil && (before == nil || now.Name != before.Name || !slices.Equal(now.Users, before.Users)) {
		t.ops.SetSlot(n.id, *now)
	}
}

func (w *Window) guest() ipc.Guest {
	if w.SlotOwner == nil {
		return ipc.Guest{Slot: w.Slot}
	}
	return ipc.Guest{Slot: w.Slot, OtherUser: true, Host: *w.SlotOwner}
}
