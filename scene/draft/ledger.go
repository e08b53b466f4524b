package draft

import (
	"image"

	"github.com/compositord/compositord/ipc"
)

// MaxCharges is how many nodes' damage a [Ledger] tells apart.
const MaxCharges = 16

// Charge is the bounds of the damage that one node has done.
type Charge struct {
	ipc.Culprit
	Bounds image.Rectangle
}

// Ledger says which nodes an update's damage came from. The zero value is empty.
type Ledger struct {
	// Author is charged with the damage that follows.
	Author  ipc.Culprit
	charges [MaxCharges]Charge
	count   int
}

func (l *Ledger) charge(r image.Rectangle) {
	switch {
	case r.Empty() || l.Author.Node == 0:
	case l.count > 0 && l.charges[l.count-1].Node == l.Author.Node:
		last := &l.charges[l.count-1]
		last.Bounds = last.Bounds.Union(r)
	case l.count < MaxCharges:
		l.charges[l.count] = Charge{l.Author, r}
		l.count++
	}
}

// Take empties the ledger. The charges are valid until more damage is done.
func (l *Ledger) Take() []Charge {
	taken := l.charges[:l.count]
	l.count, l.Author = 0, ipc.Culprit{}
	return taken
}
