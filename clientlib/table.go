package clientlib

import (
	"iter"
	"slices"
)

// table gives ids to values, and recycles them. No id is 0.
type table[ID ~uint32, T any] struct {
	values  []*T // by id - 1
	free    []ID
	retired []ID // free once the commit that is being built has ended
}

func (t *table[ID, T]) add(value *T) ID {
	if last := len(t.free) - 1; last >= 0 {
		id := t.free[last]
		t.free, t.values[id-1] = t.free[:last], value
		return id
	}
	if len(t.values) == cap(t.values) {
		t.values = slices.Grow(t.values, len(t.values)) // append alone would copy a large table five times
	}
	t.values = append(t.values, value)
	return ID(len(t.values))
}

func (t *table[ID, T]) get(id ID) *T {
	if id == 0 || uint64(id) > uint64(len(t.values)) {
		return nil
	}
	return t.values[id-1]
}

func (t *table[ID, T]) remove(id ID) {
	t.values[id-1] = nil
	t.retired = append(t.retired, id)
}

// recycle ends a commit. Ids come back in the order in which they were removed,
// so that a list that is built again lies in the daemon's memory as it did before.
func (t *table[ID, T]) recycle() {
	slices.Reverse(t.retired)
	t.free = append(t.free, t.retired...)
	t.retired = emptied(t.retired)
}

func (t *table[ID, T]) all() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for _, value := range t.values {
			if value != nil && !yield(value) {
				return
			}
		}
	}
}

// emptied returns a work list ready for reuse. It holds on to nothing that the
// list held, nor to the list's memory after an unusually large job.
func emptied[T any](list []T) []T {
	const kept = 1024
	if cap(list) > kept {
		return nil
	}
	clear(list)
	return list[:0]
}
