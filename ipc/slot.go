package ipc

// Slot is a place in a tree that another process fills. The guest covers the
// node's padding box and is clipped to it. While there is none, the node's
// children show.
//
// Each user has their own names for slots. Where several hosts offer one name,
// or several guests ask for it, the earliest that suit each other are joined.
type Slot struct {
	Name string
	// Users holds the uids that may fill it. Empty means the host's own user only.
	Users []uint32
}

// Guest names the slot that a surface fills.
type Guest struct {
	Slot string
	// Host is the uid that offers the slot, if OtherUser. Otherwise that is the guest's own.
	OtherUser bool
	Host      uint32
}

// SetSlot implements [Operations].
func (c *operationCoder) SetSlot(id NodeID, slot Slot) error {
	start(c, opSetSlot, &id)
	c.string(&slot.Name)
	list(&c.coder, &slot.Users, 1)
	for i := range slot.Users {
		unsigned(&c.coder, &slot.Users[i])
	}
	if c.done() {
		return nil
	}
	return c.to.SetSlot(id, slot)
}

func (c *coder) guest(g *Guest) {
	c.string(&g.Slot)
	c.bool(&g.OtherUser)
	unsigned(c, &g.Host)
}
