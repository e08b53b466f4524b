package cache

import (
	"math/rand/v2"
	"testing"
)

// use looks key up as a caller would, and reports whether it was there.
func use(c *Cache[int, int], key int) bool {
	_, ok := c.Get(key)
	if !ok {
		c.Offer(key, -key, 100)
	}
	return ok
}

func TestAScanEvictsNothing(t *testing.T) {
	c := New[int, int](1 << 20)
	for key := range 1000 {
		use(c, key)
	}
	for key := 1000; key < 5_001_000; key++ {
		c.Offer(key, -key, 100)
	}
	for key := range 1000 {
		if !use(c, key) {
			t.Fatalf("key %d is gone", key)
		}
	}
	if stats := c.Stats(); stats.Evictions != 0 || stats.Bytes > stats.Budget/2 {
		t.Errorf("%+v", stats)
	}
}

func TestBusyEntriesOutliveIdleOnes(t *testing.T) {
	c := New[int, int](64 << 10)
	const busy = 50
	for round := range 200 {
		for key := range busy {
			if !use(c, key) && round > 0 {
				t.Fatalf("round %d lost key %d", round, key)
			}
			passing := busy + round*busy + key
			use(c, passing)
			use(c, passing)
		}
	}
	if stats := c.Stats(); stats.Evictions < 9000 || !use(c, busy+200*busy-1) {
		t.Errorf("new keys did not replace old ones: %+v", stats)
	}
}

func TestValuesAreRightAndBounded(t *testing.T) {
	c, random := New[int, int](8<<10), rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		key := random.IntN(300)
		if value, ok := c.Get(key); !ok {
			c.Offer(key, -key, random.IntN(2000))
		} else if value != -key {
			t.Fatalf("key %d has %d", key, value)
		} else if key%7 == 0 {
			c.Grow(key, value, random.IntN(9000))
		}
		if stats := c.Stats(); stats.Bytes > stats.Budget {
			t.Fatalf("%+v", stats)
		}
	}
	if c.Stats().Hits == 0 {
		t.Error("nothing was ever found")
	}
}
