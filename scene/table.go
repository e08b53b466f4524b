package scene

import "slices"

// table maps small ids to values. The zero value stands for none.
type table[ID ~uint32, T comparable] []T

func (t table[ID, T]) get(id ID) (value T) {
	if int(id) < len(t) {
		value = t[id]
	}
	return value
}

func (t *table[ID, T]) set(id ID, value T) {
	if more := int(id) + 1 - len(*t); more > 0 {
		*t = slices.Grow(*t, max(more, len(*t)))
		*t = (*t)[:cap(*t)]
	}
	(*t)[id] = value
}
