package cpu

import "slices"

// recent is a short list of what was last used, the latest first.
type recent[T any] []*T

// promote moves the entry that matches to the front. If none does, it
// moves a zero entry there or, if the list is full, the last, for the caller to fill.
func (list *recent[T]) promote(most int, matches func(*T) bool) (entry *T, found bool) {
	i := slices.IndexFunc(*list, matches)
	if found = i >= 0; !found {
		if len(*list) < most {
			*list = append(*list, new(T))
		}
		i = len(*list) - 1
	}
	entry = (*list)[i]
	copy((*list)[1:], (*list)[:i])
	(*list)[0] = entry
	return entry, found
}
