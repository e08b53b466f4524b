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
	buckets []*entry[K, V] // chains; unlike a Go map, they hold no second copy of the keys
	count   int
	hand    *entry[K, V] // in a ring; the entry after it is the next candidate for eviction
	refused *[doorSlots]uint32
	seed    maphash.Seed
	stats   Stats
}

type entry[K comparable, V any] struct {
	key   K
	value V
	hash  uint64
	chain *entry[K, V]
	next  *entry[K, V]
	bytes uint32
	uses  uint8
}

// New returns an empty cache that holds at most budget bytes.
func New[K comparable, V any](budget uint64) *Cache[K, V] {
	return &Cache[K, V]{buckets: make([]*entry[K, V], 16), seed: maphash.MakeSeed(), stats: Stats{Budget: budget}}
}

// Get returns the value stored for key.
func (c *Cache[K, V]) Get(key K) (value V, ok bool) {
	hash := maphash.Comparable(c.seed, key)
	c.mu.Lock()
	defer c.mu.Unlock()
	e := *c.link(key, hash)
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
	bytes := uint64(size) + uint64(unsafe.Sizeof(entry[K, V]{})+2*unsafe.Sizeof(c.hand)) // and its buckets
	hash := maphash.Comparable(c.seed, key)
	c.mu.Lock()
	defer c.mu.Unlock()
	if bytes > c.stats.Budget/maxShare || c.stats.Bytes+bytes > c.stats.Budget/openShare && !c.recurs(hash) || *c.link(key, hash) != nil {
		return
	}
	c.charge(bytes)
	e := &entry[K, V]{key: key, value: value, hash: hash, bytes: uint32(bytes)}
	if c.hand == nil {
		e.next = e
	} else {
		e.next, c.hand.next = c.hand.next, e
	}
	c.hand = e
	if c.count++; c.count > len(c.buckets) {
		c.rehash()
	} else {
		c.enchain(e)
	}
}

// link returns the pointer to key's entry, or the nil that ends its chain.
func (c *Cache[K, V]) link(key K, hash uint64) **entry[K, V] {
	link := &c.buckets[hash&uint64(len(c.buckets)-1)]
	for *link != nil && ((*link).hash != hash || (*link).key != key) {
		link = &(*link).chain
	}
	return link
}

func (c *Cache[K, V]) enchain(e *entry[K, V]) {
	bucket := &c.buckets[e.hash&uint64(len(c.buckets)-1)]
	e.chain, *bucket = *bucket, e
}

func (c *Cache[K, V]) rehash() {
	c.buckets = make([]*entry[K, V], 2*len(c.buckets))
	for e, left := c.hand, c.count; left > 0; e, left = e.next, left-1 {
		c.enchain(e)
	}
}

// Grow records that value, a pointer, has grown by size bytes, if it is the one stored for key.
func (c *Cache[K, V]) Grow(key K, value V, size int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := *c.link(key, maphash.Comparable(c.seed, key)); e != nil && any(e.value) == any(value) {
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

// recurs reports whether a key was refused lately, and remembers it.
func (c *Cache[K, V]) recurs(hash uint64) bool {
	if c.refused == nil {
		c.refused = new([doorSlots]uint32)
	}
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
		*c.link(e.key, e.hash) = e.chain
		c.count--
		c.stats.Bytes -= uint64(e.bytes)
		c.stats.Evictions++
	}
}
