package glyphatlas

import (
	"image"
	"slices"

	"github.com/compositord/compositord/glyphatlas/internal/shelf"
	"github.com/compositord/compositord/present/display"
)

const (
	// firstPageBytes holds the text of a typical client: some 2,000 glyphs.
	firstPageBytes = 256 << 10
	// maxPageBytes bounds what one pinned sprite can keep alive.
	maxPageBytes = 4 << 20
	minPageSide  = 64
)

// pool is the pages that hold one kind of entry.
type pool struct {
	format display.Format
	share  int // of the budget: beyond it the pool evicts before it grows
	bytes  int
	pages  []*page
	idle   queue // its entries that are not pinned
}

type page struct {
	texture *display.Texture
	packer  *shelf.Packer
	entries map[*entry]struct{}
	pinned  int    // texels
	used    uint64 // the last update that drew or unpinned one of its entries
	// draining says that the page is to be freed once its pins have gone.
	// Meanwhile it takes no new entry that fits elsewhere.
	draining bool
}

func (p *page) bytes() int { return len(p.texture.Pix) }

// allocate finds room for texels, by the least harmful means that works.
func (s *store) allocate(p *pool, size image.Point) (*page, image.Point, error) {
	if p == &s.masks {
		s.churn.drew = true
	}
	if page, corner := p.freeSpace(size, false); page != nil {
		return page, corner, nil
	}
	// A page much smaller than the last would cost more in draw calls than it holds.
	least := p.pageBytes(size, min(s.nextPageBytes(p)/4, firstPageBytes))
	if p.bytes+least <= p.share && s.freeStalePages(p, least) {
		return s.grow(p, size, min(s.budget-s.bytes, p.share-p.bytes))
	}
	for p.idle.oldest != nil {
		page := p.idle.oldest.page
		if s.evict(p.idle.oldest); page == nil {
			continue
		}
		if corner, ok := page.packer.Add(size); ok {
			return page, corner, nil
		}
	}
	least = p.pageBytes(size, 0)
	if room := min(s.budget+s.drainingBytes(), s.limit) - s.bytes; least <= room {
		return s.grow(p, size, room)
	}
	if page, corner := p.freeSpace(size, true); page != nil {
		page.draining = false
		return page, corner, nil
	}
	if s.freePagesDownTo(s.limit - least); s.bytes+least > s.limit {
		return nil, image.Point{}, &LimitError{Needed: s.bytes + least, Limit: s.limit}
	}
	return s.grow(p, size, s.limit-s.bytes)
}

// freeSpace takes room in the first page that has it, or returns a nil page.
func (p *pool) freeSpace(size image.Point, draining bool) (*page, image.Point) {
	for _, page := range p.pages {
		if page.draining == draining {
			if corner, ok := page.packer.Add(size); ok {
				return page, corner
			}
		}
	}
	return nil, image.Point{}
}

// nextPageBytes returns the size that a pool's next page should have: each is
// larger than the last, but a small part of the whole, so that it can be freed.
func (s *store) nextPageBytes(p *pool) int {
	return min(p.bytes+firstPageBytes, max(s.budget, s.bytes)/4, maxPageBytes)
}

// pageSize returns the largest page within a number of bytes, or if that could
// not hold an entry of the given size, the smallest that could.
func (p *pool) pageSize(entry image.Point, bytes int) image.Point {
	size := image.Pt(minPageSide, minPageSide)
	for size.X < entry.X || size.Y < entry.Y || 2*size.X*size.Y*int(p.format) <= bytes {
		if size.X > size.Y {
			size.Y *= 2
		} else {
			size.X *= 2
		}
	}
	return size
}

func (p *pool) pageBytes(entry image.Point, bytes int) int {
	size := p.pageSize(entry, bytes)
	return size.X * size.Y * int(p.format)
}

// grow adds a page of at most room bytes, and takes space for an entry in it.
func (s *store) grow(p *pool, entrySize image.Point, room int) (*page, image.Point, error) {
	size := p.pageSize(entrySize, min(s.nextPageBytes(p), room))
	if err := s.meter.Take(int64(size.X * size.Y * int(p.format))); err != nil {
		return nil, image.Point{}, err
	}
	added := &page{texture: display.NewTexture(p.format, size), packer: shelf.New(size), entries: map[*entry]struct{}{}}
	p.pages = append(p.pages, added)
	p.bytes += added.bytes()
	s.bytes += added.bytes()
	if p == &s.masks {
		s.churn.grew = true
	}
	corner, _ := added.packer.Add(entrySize)
	return added, corner, nil
}

// free removes a page that has no pins.
func (s *store) free(p *pool, gone *page) {
	for e := range gone.entries {
		s.evict(e)
	}
	gone.texture.Release()
	p.pages = slices.DeleteFunc(p.pages, func(other *page) bool { return other == gone })
	p.bytes -= gone.bytes()
	s.bytes -= gone.bytes()
	s.meter.Give(int64(gone.bytes()))
}
