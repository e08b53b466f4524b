package cache

import (
	"hash/maphash"
	"sync"
	"unsafe"
)

// Stats counts what a cache has done and holds.
type Stats struct{ Hits, Misses, Evictions, Bytes, Budget uint64 }

const (
	// maxUses is how many turns of the hand a busy entry survives unused.
	maxUses = 3
	// maxShare keeps one entry from taking more than this fraction of the budget.
	maxShare = 8
	// doorSlots is how many refused keys are remembered.
	doorSlots = 1 << 15
	// openShare is the fraction of the budget that keys seen only once may fill.
	openShare = 4
)

// Cache maps keys to immutable values. It is safe for concurrent use.
type Cache[K comparable, V any] struct {
	mu      sync.Mutex
	index   map[K]*entry[K, V]
	hand    *entry[K, V] // in a ring; the entry after it is the next candidate for eviction
	refused *[doorSlots]uint32
	seed    maphash.Seed
	stats   Stats
}

type entry[K comparable, V any] struct {
	key   K
	value V
	next  *entry[K, V]
	bytes uint32
	uses  uint8
}

// New returns an empty cache that holds at most budget bytes.
func New[K comparable, V any](budget uint64) *Cache[K, V] {
	return &Cache[K, V]{index: map[K]*entry[K, V]{}, seed: maphash.MakeSeed(), stats: Stats{Budget: budget}}
}

// Get returns the value stored for key.
func (c *Cache[K, V]) Get(key K) (value V, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.index[key]
	if e == nil {
		c.stats.Misses++
		return value, false
	}
	c.stats.Hits++
	e.uses = min(e.uses+1, maxUses)
	return e.value, true
}

// Offer stores value if it deserves the room. The size is that of the memory to
// which key and value point; the cache adds its own.
func (c *Cache[K, V]) Offer(key K, value V, size int) {
	// A slot of the index holds a key and a pointer, and about half the slots are in use.
	bytes := uint64(size) + uint64(unsafe.Sizeof(entry[K, V]{})+2*(unsafe.Sizeof(key)+8))
	c.mu.Lock()
	defer c.mu.Unlock()
	if bytes > c.stats.Budget/maxShare || c.stats.Bytes+bytes > c.stats.Budget/openShare && !c.recurs(key) || c.index[key] != nil {
		return
	}
	c.charge(bytes)
	e := &entry[K, V]{key: key, value: value, bytes: uint32(bytes)}
	if c.hand == nil {
		e.next = e
	} else {
		e.next, c.hand.next = c.hand.next, e
	}
	c.hand, c.index[key] = e, e
}

// Grow records that value, a pointer, has grown by size bytes, if it is the one stored for key.
func (c *Cache[K, V]) Grow(key K, value V, size int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.index[key]; e != nil && any(e.value) == any(value) {
		e.bytes += uint32(size)
		c.charge(uint64(size))
	}
}

// Stats returns the counters.
func (c *Cache[K, V]) Stats() Stats {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.stats
}

// recurs reports whether key was refused lately, and remembers it.
func (c *Cache[K, V]) recurs(key K) bool {
	if c.refused == nil {
		c.refused = new([doorSlots]uint32)
	}
	hash := maphash.Comparable(c.seed, key)
	slot := &c.refused[hash%doorSlots]
	seen := *slot == uint32(hash>>32)
	*slot = uint32(hash >> 32)
	return seen
}

// charge counts bytes as held, and evicts until they fit.
func (c *Cache[K, V]) charge(bytes uint64) {
	c.stats.Bytes += bytes
	for c.stats.Bytes > c.stats.Budget && c.hand != nil {
		e := c.hand.next
		if e.uses > 0 {
			e.uses--
			c.hand = e
			continue
		}
		if c.hand.next = e.next; e == c.hand {
			c.hand = nil
		}
		delete(c.index, e.key)
		c.stats.Bytes -= uint64(e.bytes)
		c.stats.Evictions++
	}
}
