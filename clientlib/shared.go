package clientlib

import (
	"github.com/compositord/compositord/ipc"
)

// registry holds what the nodes of a surface share, styles, images or keyframes,
// for as long as any node uses it.
type registry[ID ~uint32, Key comparable, T any] struct {
	ids    table[ID, shared[ID, Key, T]]
	byKey  map[Key]*shared[ID, Key, T]
	unused []*shared[ID, Key, T] // had no users at some point in this commit
}

type shared[ID ~uint32, Key comparable, T any] struct {
	id    ID
	users int
	key   Key
	value T
}

type (
	sharedStyle     = shared[ipc.StyleID, string, *resolved]
	sharedImage     = shared[ipc.ImageID, *Picture, struct{}]
	sharedKeyframes = shared[uint32, string, *Keyframes]
)

// acquire adds a user to key's entry, and reports whether it had to make the entry.
func (r *registry[ID, Key, T]) acquire(key Key, value T) (entry *shared[ID, Key, T], made bool) {
	entry = r.byKey[key]
	if made = entry == nil; made {
		if r.byKey == nil {
			r.byKey = map[Key]*shared[ID, Key, T]{}
		}
		entry = &shared[ID, Key, T]{key: key, value: value}
		entry.id, r.byKey[key] = r.ids.add(entry), entry
	}
	entry.users++
	return entry, made
}

func (r *registry[ID, Key, T]) release(entry *shared[ID, Key, T]) {
	if entry == nil {
		return
	}
	if entry.users--; entry.users == 0 {
		r.unused = append(r.unused, entry)
	}
}

// sweep ends a commit, dropping the entries that are still unused.
func (r *registry[ID, Key, T]) sweep(drop func(*shared[ID, Key, T])) {
	for _, entry := range r.unused {
		if entry.users == 0 && r.byKey[entry.key] == entry {
			delete(r.byKey, entry.key)
			r.ids.remove(entry.id)
			drop(entry)
		}
	}
	r.unused = emptied(r.unused)
	r.ids.recycle()
}

// wireID returns the entry's id, or 0 for nil.
func (s *shared[ID, Key, T]) wireID() ID {
	if s == nil {
		return 0
	}
	return s.id
}

// useStyle returns the entry for a rule of n, or nil if the rule declares
// nothing. A new style is sent as its changes from like, which may be nil.
func (t *tree) useStyle(n *node, r *rule, like *sharedStyle) *sharedStyle {
	style := r.resolve()
	if style.err != nil {
		t.fault(n, style.err)
	}
	if style.identity == unstyled.identity {
		return nil
	}
	entry, made := t.styles.acquire(style.identity, style)
	if made {
		t.defineStyle(entry, like)
		t.useKeyframes(n, style)
	}
	return entry
}

func (t *tree) defineStyle(entry, like *sharedStyle) {
	base := unstyled
	if like != nil {
		base = like.value
	}
	t.ops.DefineStyle(entry.id, like.wireID(), entry.value.declared.ChangesFrom(base.declared))
}
