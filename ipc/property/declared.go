package property

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/compositord/compositord/layout/style"
)

// Declared is an immutable set of valid declarations, with at most one for each
// property and state. The zero value is empty.
type Declared struct {
	// entries are in the order in which they apply: font-size first, because ems
	// refer to it, and within a property the weakest state first.
	entries []entry
	states  style.State
}

const allStates = style.Hover | style.Focus | style.Pressed | style.Disabled

func (d *Declaration) rank() int { return int(d.Property)<<8 | int(d.State) }

func compareRank(e entry, rank int) int { return cmp.Compare(e.rank(), rank) }

// With returns d with changes applied. Later changes win, and a zero [Value]
// removes a declaration. The changes may come from anywhere: the first that is
// invalid gives an error that names its property.
func (d Declared) With(changes []Declaration) (Declared, error) {
	if len(changes) == 0 {
		return d, nil
	}
	entries := append(make([]entry, 0, len(d.entries)+min(len(changes), len(table))), d.entries...)
	for _, change := range changes {
		e, err := admit(change)
		if err != nil {
			return Declared{}, fmt.Errorf("%v: %w", change.Property, err)
		}
		at, found := slices.BinarySearchFunc(entries, e.rank(), compareRank)
		switch reset := e.Value.kind == kindReset; {
		case found && reset:
			entries = slices.Delete(entries, at, at+1)
		case found:
			entries[at] = e
		case !reset:
			entries = slices.Insert(entries, at, e)
		}
	}
	if len(entries) == 0 {
		return Declared{}, nil
	}
	next := Declared{entries: entries}
	for i := range entries {
		next.states |= entries[i].State
	}
	return next, nil
}

func admit(change Declaration) (entry, error) {
	definition := byID[change.Property]
	if definition == nil {
		return entry{}, fmt.Errorf("no property has this number; the highest is %d", len(table))
	}
	if change.State&^allStates != 0 || bits.OnesCount8(uint8(change.State)) > 1 {
		return entry{}, fmt.Errorf("state %#x is not a single known state", uint8(change.State))
	}
	e, err := definition.admit(change.Value)
	e.Property, e.State = change.Property, change.State
	return e, err
}

// ChangesFrom returns the fewest changes that turn base into d.
func (d Declared) ChangesFrom(base Declared) []Declaration {
	var changes []Declaration
	changes = slices.Grow(changes, max(len(d.entries)-len(base.entries), 0))
	for next, old := d.entries, base.entries; len(next) > 0 || len(old) > 0; {
		switch {
		case len(next) == 0 || len(old) > 0 && old[0].rank() < next[0].rank():
			changes = append(changes, Declaration{State: old[0].State, Property: old[0].Property})
			old = old[1:]
		case len(old) == 0 || next[0].rank() < old[0].rank():
			changes = append(changes, next[0].Declaration)
			next = next[1:]
		default:
			if next[0].Value != old[0].Value {
				changes = append(changes, next[0].Declaration)
			}
			next, old = next[1:], old[1:]
		}
	}
	return changes
}

// AppendTo appends d's declarations as the wire has them. Equal sets give equal bytes.
func (d Declared) AppendTo(wire []byte) []byte {
	for i := range d.entries {
		wire = AppendDeclaration(wire, d.entries[i].Declaration)
	}
	return wire
}

// Bytes returns about how much memory d holds.
func (d Declared) Bytes() int {
	// A compound value is kept as text, and parsed as well.
	const perLetter = 8
	bytes := cap(d.entries) * int(unsafe.Sizeof(entry{}))
	for i := range d.entries {
		bytes += perLetter * len(d.entries[i].Value.text)
	}
	return bytes
}

// States returns the states that d has declarations for.
func (d Declared) States() style.State { return d.states }
