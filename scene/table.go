package scene

import (
	"slices"

	"github.com/compositord/compositord/internal/bulk"
)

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
		*t = bulk.Grow(*t, max(more, len(*t)))
		*t = (*t)[:cap(*t)]
	}
	(*t)[id] = value
}

// shrink drops the room beyond the highest id in use.
func (t *table[ID, T]) shrink() {
	var none T
	end := len(*t)
	for end > 0 && (*t)[end-1] == none {
		end--
	}
	*t = slices.Clone((*t)[:end])
}
