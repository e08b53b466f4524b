package glyphatlas

import (
	"bytes"
	"image"
	"math/rand/v2"

	"github.com/compositord/compositord/glyphatlas/internal/raster"
	"github.com/compositord/compositord/internal/quota"
	"github.com/compositord/compositord/present/display"
)

// entryBytes is about what keeping an entry costs besides its texels.
const entryBytes = 256

// recentBits sizes the table of recent entries for a typical client's text.
const recentBits = 11

// store is the cache: it finds entries, pins them and evicts them.
type store struct {
	budget, limit int
	bytes         int    // of all pages
	updates       uint64 // calls of trim: the clock by which pages age
	stats         Stats
	meter         *quota.Meter

	families                map[any]*family
	glyphs, pictures, masks pool
	churn                   churn

	// These spare most hits their two map look-ups. They are checked when read,
	// so nothing has to keep them up to date.
	lastFamily *family
	recent     [1 << recentBits]*entry
}

func (s *store) init(budget, limit int) {
	s.budget, s.limit, s.families = budget, limit, map[any]*family{}
	s.glyphs = pool{format: display.Coverage, share: budget}
	s.pictures = pool{format: display.RGBA, share: budget}
	// Most masks that fall out of use are a chart's past, and never return.
	s.masks = pool{format: display.Coverage, share: budget / 4}
}

// pools lists the pools, the one that is cheapest to lose first.
func (s *store) pools() [3]*pool { return [3]*pool{&s.masks, &s.pictures, &s.glyphs} }

// findFamily returns the family with that key, which is new and empty if there
// was none. It is generic so that a key is copied to the heap only then.
func findFamily[K comparable](s *store, key K) *family {
	if f := s.lastFamily; f != nil && len(f.entries) > 0 && f.key == any(key) {
		return f
	}
	if s.lastFamily = s.families[key]; s.lastFamily == nil {
		s.lastFamily = &family{key: key, entries: map[uint64]*entry{}, salt: rand.Uint64()}
	}
	return s.lastFamily
}

// find returns a family's entry, or nil.
func (s *store) find(f *family, key uint64) *entry {
	const goldenRatio = 0x9E3779B97F4A7C15 // mixes all bits of a key into the highest
	slot := &s.recent[(key+f.salt)*goldenRatio>>(64-recentBits)]
	if e := *slot; e != nil && e.family == f && e.key == key {
		return e
	}
	*slot = f.entries[key]
	return *slot
}

// insert makes an unpinned entry known. Entries with few texels or none would
// not fill the pages, so their number is bounded too.
func (s *store) insert(f *family, key uint64, e *entry) {
	s.shed(e.pool)
	if len(f.entries) == 0 {
		s.families[f.key] = f
	}
	e.family, e.key, f.entries[key] = f, key, e
	e.pool.idle.push(e)
}

// shed evicts the oldest entries of a pool that has too many.
func (s *store) shed(p *pool) {
	for p.idle.length > max(p.share/entryBytes, 1024) {
		s.evict(p.idle.oldest)
	}
}

// draw inserts an entry for the ink in pix, whose rows cover area.
func (s *store) draw(p *pool, f *family, key uint64, pix []byte, area image.Rectangle) (*entry, error) {
	e := &entry{pool: p}
	stride := area.Dx() * int(p.format)
	if ink := inkOf(pix, stride, int(p.format)); !ink.Empty() {
		page, corner, err := s.allocate(p, ink.Size())
		if err != nil {
			return nil, err
		}
		e.bounds, e.page, e.u, e.v = display.RectOf(ink.Add(area.Min)), page, uint16(corner.X), uint16(corner.Y)
		page.texture.Write(e.texels(), pix[ink.Min.Y*stride+ink.Min.X*int(p.format):], stride)
		page.entries[e], page.used = struct{}{}, s.updates
		s.stats.Glyphs++
	}
	s.insert(f, key, e)
	return e, nil
}

var blankRow [raster.MaxBlock * int(display.RGBA)]byte

// inkOf returns the bounds of the texels that are not zero.
func inkOf(pix []byte, stride, texelBytes int) image.Rectangle {
	blank := func(run []byte) bool { return bytes.Equal(run, blankRow[:len(run)]) }
	top, bottom := 0, len(pix)/stride
	for top < bottom && blank(pix[top*stride:][:stride]) {
		top++
	}
	if top == bottom {
		return image.Rectangle{}
	}
	for blank(pix[(bottom-1)*stride:][:stride]) {
		bottom--
	}
	left, right := stride, 0
	for y := top; y < bottom && right-left < stride; y++ {
		row := pix[y*stride:][:stride]
		if !blank(row[:left]) {
			left = stride - len(bytes.TrimLeft(row, "\x00"))
		}
		if !blank(row[right:]) {
			right = len(bytes.TrimRight(row, "\x00"))
		}
	}
	return image.Rect(left/texelBytes, top, (right+texelBytes-1)/texelBytes, bottom)
}

// place pins an entry that has texels, and appends its sprite, which covers
// bounds. Those may be smaller than the entry's.
func (s *store) place(dst []Placed, e *entry, bounds image.Rectangle, color display.Color) []Placed {
	if e.pins++; e.pins == 1 {
		e.pool.idle.remove(e)
		e.page.pinned += display.Area(e.bounds.Bounds())
	}
	kind := display.Mask
	if e.pool.format == display.RGBA {
		kind = display.Picture
	}
	// Filling it in place spares a copy that stalls on so many small fields.
	dst = append(dst, Placed{})
	p := &dst[len(dst)-1]
	p.Sprite.X, p.Sprite.Y, p.Sprite.Color = int32(bounds.Min.X), int32(bounds.Min.Y), color
	p.Sprite.U, p.Sprite.V, p.Sprite.W, p.Sprite.H = e.u, e.v, uint16(bounds.Dx()), uint16(bounds.Dy())
	p.Kind, p.Texture, p.Pin = kind, e.page.texture, Pin{e}
	return dst
}

func (s *store) unpin(e *entry) {
	if e.pins == 0 {
		panic("glyphatlas: a pin was given up more often than it was placed")
	}
	if e.pins--; e.pins > 0 {
		return
	}
	e.page.pinned -= display.Area(e.bounds.Bounds())
	e.page.used = s.updates
	if e.pool.idle.push(e); e.family == nil {
		s.evict(e)
	}
}

// touch marks an entry as just used, without pinning it.
func (s *store) touch(e *entry) {
	if e.pins == 0 && e.newer != nil {
		e.pool.idle.remove(e)
		e.pool.idle.push(e)
	}
}

// evict removes an entry that is not pinned.
func (s *store) evict(e *entry) {
	s.forget(e)
	e.pool.idle.remove(e)
	if e.page != nil {
		e.page.packer.Remove(e.texels())
		delete(e.page.entries, e)
		e.page = nil // a recent entry must not keep a texture alive
		s.stats.Glyphs--
		s.stats.Evictions++
	}
}

// forget keeps an entry from being found again.
func (s *store) forget(e *entry) {
	if f := e.family; f != nil {
		e.family = nil
		if delete(f.entries, e.key); len(f.entries) == 0 {
			delete(s.families, f.key)
		}
	}
}

func (s *store) release() {
	for _, p := range s.pools() {
		for _, page := range p.pages {
			page.texture.Release()
		}
	}
	s.meter.Give(int64(s.bytes))
	*s = store{budget: s.budget, stats: s.stats}
	s.stats.Glyphs = 0
}
