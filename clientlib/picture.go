package clientlib

import (
	"image"
	"image/draw"
	"sync"

	"github.com/compositord/compositord/ipc"
)

// Picture holds the pixels that [Image] elements show. They are sent to a window
// once, however many of its elements show them, and dropped when none does. A
// Picture is safe for concurrent use.
type Picture struct {
	mu     sync.Mutex
	pixels *image.RGBA
	// unsent lists, for each window that shows the picture, the regions that it lacks.
	unsent map[*tree][]image.Rectangle
}

// maxUnsent bounds a window's list of regions, past which they are merged into one.
const maxUnsent = 16

// NewPicture returns a copy of src, with its top left corner at (0, 0).
func NewPicture(src image.Image) *Picture {
	p := &Picture{
		pixels: image.NewRGBA(image.Rectangle{Max: src.Bounds().Size()}),
		unsent: map[*tree][]image.Rectangle{},
	}
	p.Draw(image.Point{}, src)
	return p
}

// Size returns the picture's size in pixels, which never changes.
func (p *Picture) Size() image.Point { return p.pixels.Rect.Max }

// Draw replaces part of the picture with src, whose top left corner goes to at.
// Only that region is sent, and no view is rendered.
func (p *Picture) Draw(at image.Point, src image.Image) {
	from := src.Bounds()
	region := from.Sub(from.Min).Add(at)
	p.mu.Lock()
	defer p.mu.Unlock()
	draw.Draw(p.pixels, region, src, from.Min, draw.Src)
	if region = region.Intersect(p.pixels.Rect); region.Empty() {
		return
	}
	for t, regions := range p.unsent {
		if len(regions) == 0 {
			t.onDraw(p)
		}
		p.unsent[t] = withRegion(regions, region)
	}
}

func withRegion(regions []image.Rectangle, added image.Rectangle) []image.Rectangle {
	all := added
	for _, r := range regions {
		if added.In(r) {
			return regions
		}
		all = all.Union(r)
	}
	if all == added || len(regions) == maxUnsent {
		return append(regions[:0], all)
	}
	return append(regions, added)
}

// usePicture returns the entry for p, or nil if p has no pixels.
func (t *tree) usePicture(p *Picture) *sharedImage {
	if p == nil || p.pixels.Rect.Empty() {
		return nil
	}
	entry, made := t.images.acquire(p, struct{}{})
	if made {
		t.defineImage(entry)
	}
	return entry
}

func (t *tree) defineImage(entry *sharedImage) {
	p := entry.key
	t.ops.DefineImage(entry.id, p.Size())
	p.mu.Lock()
	p.unsent[t] = []image.Rectangle{p.pixels.Rect}
	p.mu.Unlock()
	p.send(t, entry.id)
}

// send writes the regions that t lacks. Pixels fill at most half of a message, and the rest follow in the next.
func (p *Picture) send(t *tree, id ipc.ImageID) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var later []image.Rectangle
	for _, region := range p.unsent[t] {
		room := int(t.app.Limits().MessageBytes/2) - len(t.ops.Bytes())
		// An empty commit takes a row in any case, so that this ends.
		if rows := max(room/(4*region.Dx()), 1-len(t.ops.Bytes()), 0); rows < region.Dy() {
			rest := region
			rest.Min.Y, region.Max.Y = region.Min.Y+rows, region.Min.Y+rows
			if later = append(later, rest); rows == 0 {
				continue
			}
		}
		part := p.pixels.SubImage(region).(*image.RGBA)
		if region.Dx() != p.pixels.Rect.Dx() {
			part = image.NewRGBA(region)
			draw.Draw(part, region, p.pixels, region.Min, draw.Src)
		}
		t.ops.WriteImage(id, region, part.Pix[:4*region.Dx()*region.Dy()])
	}
	if p.unsent[t] = later; later != nil {
		t.owesPixels = true
		t.onDraw(p)
	}
}

// sendAsIcon makes p, which may be nil, the icon of t's window.
func (p *Picture) sendAsIcon(t *tree) {
	if p == nil {
		t.ops.SetIcon(image.Point{}, nil)
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	t.ops.SetIcon(p.Size(), p.pixels.Pix)
}

func (p *Picture) forget(t *tree) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.unsent, t)
}
