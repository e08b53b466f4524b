package gpu

import (
	"image"
	"slices"

	"github.com/compositord/compositord/present/display"
)

// instance is one entry of a frame's index.
type instance struct{ primitive, context uint32 }

// batchKey is all that the instances of one draw call share.
type batchKey struct {
	variant
	primitives *display.Primitives
	texture    *display.Texture
}

// batch is one draw call.
type batch struct {
	batchKey
	instances []instance
	first     uint32 // in the uploaded index
	drawn     footprint
	// content is what a batch of groups composites. They do not overlap, so they
	// share a surface, on which each has the place that it has in the window.
	content sheet
}

// sheet is the batches that draw on one surface, in order.
type sheet []*batch

// lookBack bounds the search for a batch to join, and so the cost of a step.
const lookBack = 32

// batcher hands out batches, whose memory it reuses from frame to frame.
type batcher struct {
	all  []*batch
	used int
	pass int // counts up, so that footprints of earlier passes are ignored
}

func (b *batcher) reset() {
	for _, batch := range b.batches() {
		batch.batchKey = batchKey{} // lets go of stores and textures
	}
	b.used = 0
}

func (b *batcher) batches() []*batch { return b.all[:b.used] }

// place returns the batch in which to draw within bounds: the earliest with the
// given key that comes after everything else drawn there. A new batch goes as
// early as it may, so that a stripe first seen in the second row precedes all text.
func (b *batcher) place(on *sheet, key batchKey, bounds image.Rectangle) *batch {
	var found *batch
	position := len(*on)
	for i := len(*on) - 1; i >= max(len(*on)-lookBack, 0); i-- {
		batch := (*on)[i]
		overlaps := batch.drawn.pass == b.pass && batch.drawn.overlaps(bounds)
		if batch.batchKey == key && (!overlaps || key.program != groupProgram) {
			found = batch
		}
		if overlaps {
			position = i + 1
			break
		}
	}
	if found == nil {
		found = b.newBatch(key)
		*on = slices.Insert(*on, position, found)
	}
	found.drawn.add(bounds, b.pass)
	return found
}

func (b *batcher) newBatch(key batchKey) *batch {
	if b.used == len(b.all) {
		b.all = append(b.all, new(batch))
	}
	batch := b.all[b.used]
	b.used++
	batch.batchKey, batch.instances, batch.content = key, batch.instances[:0], batch.content[:0]
	return batch
}

// footprint is the rectangles that a batch draws in one pass. Each level holds
// the unions of runs of the level below. Neighbours in paint order are mostly
// neighbours on screen, so a search skips nearly all.
type footprint struct {
	levels [4][]image.Rectangle
	pass   int
}

const fanOutBits = 3

func (f *footprint) add(r image.Rectangle, pass int) {
	if f.pass != pass {
		f.pass = pass
		for level := range f.levels {
			f.levels[level] = f.levels[level][:0]
		}
	}
	index := len(f.levels[0])
	for level, rects := range f.levels {
		if i := index >> (level * fanOutBits); i < len(rects) {
			rects[i] = rects[i].Union(r)
		} else {
			f.levels[level] = append(rects, r)
		}
	}
}

func (f *footprint) overlaps(r image.Rectangle) bool {
	top := len(f.levels) - 1
	return f.search(r, top, 0, len(f.levels[top]))
}

func (f *footprint) search(r image.Rectangle, level, from, to int) bool {
	for i := min(to, len(f.levels[level])) - 1; i >= from; i-- {
		if f.levels[level][i].Overlaps(r) && (level == 0 || f.search(r, level-1, i<<fanOutBits, (i+1)<<fanOutBits)) {
			return true
		}
	}
	return false
}
