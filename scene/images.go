package scene

import (
	"fmt"
	"image"
	"slices"

	"github.com/compositord/compositord/internal/quota"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene/bitmap"
)

// Every image must fit one texture.
const _ = uint(display.MaxTextureSize - ipc.MaxImageSide)

// picture is one of the client's images.
type picture struct {
	size   image.Point
	bitmap *bitmap.Image // nil until it is written or shown
	// refs counts its id and the nodes that show it.
	refs int
	// changed is what the present update has written.
	changed display.Region
	views   map[*view]struct{}
	meter   *quota.Meter
}

func (p *picture) bytes() int { return p.size.X * p.size.Y * int(display.RGBA) }

func (p *picture) pixels() *bitmap.Image {
	if p.bitmap == nil {
		p.bitmap = bitmap.New(p.size)
		p.bitmap.Meter = p.meter
	}
	return p.bitmap
}

// shown yields the textures through which views show the picture.
func (p *picture) shown(yield func(*display.Texture) bool) {
	for v := range p.views {
		for i := range v.content.Runs {
			if !yield(v.content.Runs[i].Texture) {
				return
			}
		}
	}
}

// imageSet holds a scene's pictures. A painter may be reading their pixels
// during a commit, so writes and releases wait for the next update.
type imageSet struct {
	live   map[*picture]struct{}
	bytes  int
	writes []imageWrite
	dead   []*picture
	// overgrown holds those that the present update has given too many smaller copies.
	overgrown []*picture
}

type imageWrite struct {
	picture *picture
	region  image.Rectangle
	pixels  []byte
}

func (set *imageSet) ref(p *picture) {
	if p == nil {
		return
	}
	if p.refs++; p.refs == 1 {
		if set.live == nil {
			set.live = map[*picture]struct{}{}
		}
		set.live[p] = struct{}{}
		set.bytes += p.bytes()
	}
}

func (set *imageSet) unref(p *picture) {
	if p == nil {
		return
	}
	if p.refs--; p.refs == 0 {
		delete(set.live, p)
		set.bytes -= p.bytes()
		set.dead = append(set.dead, p)
	}
}

// write carries out the waiting writes, and calls show for each view that they change.
func (set *imageSet) write(show func(*view)) {
	for _, w := range set.writes {
		w.picture.pixels().Write(w.region, w.pixels)
		if w.picture.changed.Empty() {
			for v := range w.picture.views {
				show(v)
			}
		}
		w.picture.changed.Add(w.region)
	}
}

// finishUpdate frees the pictures that no view shows any more.
func (set *imageSet) finishUpdate() {
	for _, w := range set.writes {
		w.picture.changed.Clear()
	}
	for _, p := range set.overgrown {
		p.bitmap.Prune(p.shown)
	}
	for _, p := range set.dead {
		if p.bitmap != nil {
			p.bitmap.Release()
		}
	}
	set.writes, set.dead, set.overgrown = nil, nil, nil
}

func (set *imageSet) releaseAll() {
	for p := range set.live {
		set.dead = append(set.dead, p)
	}
	set.finishUpdate()
}

func (t *transaction) findImage(id ipc.ImageID) (*picture, error) {
	if found := t.names.images.get(id); found != nil {
		return found, nil
	}
	return nil, fmt.Errorf("no image has id %d", id)
}

// DefineImage implements [ipc.Operations].
func (t *transaction) DefineImage(id ipc.ImageID, size image.Point) error {
	if err := t.checkID("image", uint32(id), t.names.images.get(id) != nil); err != nil {
		return blame(0, err)
	}
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > ipc.MaxImageSide {
		return refusal(0, "image %d is %d×%d; each side must be 1 to %d pixels", id, size.X, size.Y, ipc.MaxImageSide)
	}
	p := &picture{size: size, meter: t.options.Textures}
	if total, limit := t.images.bytes-t.imageCredit+p.bytes(), t.options.Limits.ImageBytes; total > int(limit) {
		return refusal(0, "image %d brings the images to %d bytes; the limit is %d (limits.image_bytes)", id, total, limit)
	}
	t.images.ref(p)
	t.names.images.set(id, p)
	t.undo = append(t.undo, func() {
		t.images.unref(p)
		t.names.images.set(id, nil)
	})
	return nil
}

// WriteImage implements [ipc.Operations].
func (t *transaction) WriteImage(id ipc.ImageID, region image.Rectangle, pixels []byte) error {
	p, err := t.findImage(id)
	if err != nil {
		return blame(0, err)
	}
	if region.Empty() || !region.In(image.Rectangle{Max: p.size}) {
		return refusal(0, "region %v is empty or outside image %d, which is %d×%d", region, id, p.size.X, p.size.Y)
	}
	if want := display.Area(region) * int(display.RGBA); len(pixels) != want {
		return refusal(0, "region %v of image %d takes %d bytes, not %d", region, id, want, len(pixels))
	}
	write := imageWrite{p, region, slices.Clone(pixels)}
	t.finish = append(t.finish, func() { t.images.writes = append(t.images.writes, write) })
	return nil
}

// DropImage implements [ipc.Operations].
func (t *transaction) DropImage(id ipc.ImageID) error {
	p, err := t.findImage(id)
	if err != nil {
		return blame(0, err)
	}
	t.names.images.set(id, nil)
	t.undo = append(t.undo, func() { t.names.images.set(id, p) })
	t.finish = append(t.finish, func() { t.images.unref(p) })
	return nil
}
