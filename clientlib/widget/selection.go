package widget

import (
	"iter"
	"maps"
)

// Selection holds the keys of the selected rows of a [List] or [Table], so it
// follows them when they move. The zero value is empty.
type Selection struct {
	keys map[any]struct{}
	// cursor is the row that keys move from, and anchor the one where a range starts.
	cursor, anchor mark
}

// mark is a row's key, with the index at which it was last seen.
type mark struct {
	key   any
	index int
}

// Has reports whether a row is selected.
func (s *Selection) Has(key any) bool {
	_, has := s.keys[key]
	return has
}

// Len returns how many keys are selected, with any whose rows have gone.
func (s *Selection) Len() int { return len(s.keys) }

// Keys yields the selected keys, in no order.
func (s *Selection) Keys() iter.Seq[any] { return maps.Keys(s.keys) }

// Set selects these rows alone. The keyboard goes on from the last.
func (s *Selection) Set(keys ...any) {
	s.keys = make(map[any]struct{}, len(keys))
	for _, key := range keys {
		s.keys[key] = struct{}{}
		s.cursor.key, s.anchor.key = key, key
	}
}

func (s *Selection) toggle(key any) {
	switch {
	case s.Has(key):
		delete(s.keys, key)
	case s.keys == nil:
		s.Set(key)
	default:
		s.keys[key] = struct{}{}
	}
}
