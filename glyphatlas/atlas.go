package glyphatlas

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"github.com/compositord/compositord/internal/quota"
	"github.com/compositord/compositord/present/display"
)

// The values of [Options] that are left zero. The budget holds some 25,000 CJK
// glyphs of body text; the limit, several of the largest windows full of masks.
const (
	defaultBudget = 8 << 20
	DefaultLimit  = 256 << 20
)

// Options bounds an atlas's textures, in bytes. Zero means the default.
type Options struct {
	// Budget is what the atlas may keep as a cache. It is at most Limit.
	Budget int
	// Limit is how far pinned sprites may take the atlas past its budget.
	Limit int
	// Meter, unless nil, counts the textures too, and may refuse them.
	Meter *quota.Meter
}

// Atlas holds one client's glyphs and masks. It is safe for concurrent use.
type Atlas struct {
	mu     sync.Mutex
	closed bool
	store  store
}

// New returns an empty atlas, which has no texture until it needs one.
func New(options Options) *Atlas {
	limit := cmp.Or(options.Limit, max(DefaultLimit, options.Budget))
	a := new(Atlas)
	a.store.init(min(cmp.Or(options.Budget, defaultBudget), limit), limit)
	a.store.meter = options.Meter
	return a
}

// Placed is a sprite whose texels stay as they are until Pin is unpinned.
type Placed struct {
	Sprite  display.Sprite
	Kind    display.Kind // Mask or Picture
	Texture *display.Texture
	Pin     Pin
}

// Pin holds a sprite's texels in place. The zero value holds nothing.
type Pin struct{ entry *entry }

// LimitError reports that what is pinned leaves no room for a sprite.
type LimitError struct {
	Needed, Limit int // in bytes
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("the glyphs and paths on screen need at least %d bytes; the limit is %d (limits.atlas_bytes)", e.Needed, e.Limit)
}

// ErrClosed is returned for anything placed after [Atlas.Close].
var ErrClosed = errors.New("the atlas is closed")

// Unpin gives up pins, each once for every time that it was placed.
func (a *Atlas) Unpin(pins []Pin) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.closed {
		return
	}
	for _, pin := range pins {
		if pin.entry != nil {
			a.store.unpin(pin.entry)
		}
	}
}

// Trim returns to the budget as far as pins allow. Call it after each update of
// a display list. Within the budget it does nothing.
func (a *Atlas) Trim() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.store.trim()
}

// Stats describes an atlas. Hits, Misses and Evictions count glyphs and tiles,
// and only rise.
type Stats struct {
	Glyphs    uint64 // glyphs and tiles that have texels now
	Hits      uint64 // found ready
	Misses    uint64 // rasterized
	Evictions uint64
	Bytes     uint64 // of all textures
	Budget    uint64
}

// Stats returns the present figures.
func (a *Atlas) Stats() Stats {
	a.mu.Lock()
	defer a.mu.Unlock()
	stats := a.store.stats
	stats.Bytes, stats.Budget = uint64(a.store.bytes), uint64(a.store.budget)
	return stats
}

// Close releases every texture, pinned or not. No list may be painted with them afterwards.
func (a *Atlas) Close() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.closed = true
	a.store.release()
}
