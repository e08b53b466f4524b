package glyphatlas

import (
	"image"
	"math"
	"sync"

	"github.com/go-text/typesetting/font"

	"github.com/compositord/compositord/glyphatlas/internal/glyph"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/present/display"
)

const (
	// subpixels is the number of horizontal positions of a glyph in a pixel.
	subpixels    = 1 << subpixelBits
	subpixelBits = 2
	// snapped is the phase of a picture, which lies on whole pixels.
	snapped = subpixels
	// maxReach is how many ems ink may lie from its pen; the widest real glyphs
	// span about a dozen. Glyphs farther out of view are not even looked up.
	maxReach = 32
)

// variant is all that decides a glyph's pixels within a strike.
type variant struct {
	id    font.GID
	phase uint8 // the pen's place in its pixel, in subpixels
	tone  tone
	layer bool // it is part of a layered glyph
}

func (v variant) key() uint64 {
	key := uint64(v.id)<<32 | uint64(v.phase)<<16 | uint64(v.tone)<<8
	if v.layer {
		key++
	}
	return key
}

func pictureVariant(id font.GID) variant { return variant{id: id, phase: snapped} }

// PlaceRun appends pinned sprites for the glyphs that have ink in sight, and
// rasterizes no others. A glyph gives one sprite, unless it is very large or has
// coloured layers. x is the device position of X = 0, and scale the number of
// device pixels in a logical one.
//
// A glyph's pixels depend only on its face, id, device size, colour and the
// fraction of its device x, so moving by whole pixels is exact. They lie within a
// pixel of its outline. Synthetic italic shears that outline by a quarter, and
// synthetic bold grows it by up to a twelfth of the size.
//
// A [*LimitError] comes with what was placed until then.
func (a *Atlas) PlaceRun(dst []Placed, run *text.Run, x float64, baseline int, scale float64, color display.Color, sight Sight) ([]Placed, error) {
	sight.Visible = sight.Visible.Intersect(display.Everywhere)
	size := float64(run.Size) * scale
	if len(run.Glyphs) == 0 || color.A == 0 || !(size > 0 && size < display.Far) {
		return dst, nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.closed {
		return dst, ErrClosed
	}
	key := strikeKey{run.Face, size}
	loader := loaders.Get().(*glyph.Loader)
	defer loaders.Put(loader)
	s := strike{store: &a.store, loader: loader, key: key, family: findFamily(&a.store, key), Sight: sight}
	s.reach = display.Pixel(math.Ceil(size*maxReach)) + 1
	left, tone := math.Floor(x), toneOf(color)
	near := s.Visible.Inset(-s.reach)
	nearLeft, nearRight := (float64(near.Min.X)-left)*subpixels, (float64(near.Max.X)-left)*subpixels
	for _, g := range run.Glyphs {
		position := roundStably((x - left + float64(g.X)*scale) * subpixels)
		if !(nearLeft <= position && position < nearRight) {
			continue
		}
		quarters := int64(left*subpixels + position)
		pen, phase := image.Pt(int(quarters>>subpixelBits), baseline), uint8(quarters&(subpixels-1))
		if g.Y != 0 {
			pen.Y += display.Pixel(roundStably(float64(g.Y) * scale))
		}
		if pen.Y < near.Min.Y || pen.Y >= near.Max.Y {
			continue
		}
		var err error
		if dst, err = s.place(dst, variant{id: g.ID, phase: phase, tone: tone}, pen, color); err != nil {
			return dst, err
		}
	}
	return dst, nil
}

// loaders serve all atlases, so that a client at rest holds no reader and no outline.
var loaders = sync.Pool{New: func() any { return new(glyph.Loader) }}

// strike places the glyphs of one face at one size.
type strike struct {
	store  *store
	loader *glyph.Loader
	key    strikeKey
	family *family
	reach  int // maxReach in pixels
	Sight
}

func (s *strike) place(dst []Placed, v variant, pen image.Point, color display.Color) (_ []Placed, err error) {
	e := s.store.find(s.family, v.key())
	if e == nil && !v.layer {
		e = s.store.find(s.family, pictureVariant(v.id).key())
	}
	if e == nil || e.form == measured && s.shows(e, v, pen) {
		if e, err = s.load(e, v, pen); err != nil {
			return dst, err
		}
	} else if e.page != nil {
		s.store.stats.Hits++
	}
	origin := s.origin(e, v, pen)
	if ink := e.bounds.Bounds().Add(origin); e.page != nil && ink.Overlaps(s.Visible) {
		return s.store.place(dst, e, ink, color), nil
	}
	s.store.touch(e)
	switch {
	case e.form == layered:
		return s.placeLayers(dst, e.layers, v.phase, pen, color)
	case e.form == large && s.shows(e, v, pen):
		return s.placeLarge(dst, e, v, origin, color)
	}
	return dst, nil
}

// origin returns the pixel from which an entry is measured: the pen's, or for a
// picture the nearest one.
func (s *strike) origin(e *entry, v variant, pen image.Point) image.Point {
	if e.pool == &s.store.pictures && v.phase >= subpixels/2 {
		pen.X++
	}
	return pen
}

func (s *strike) shows(e *entry, v variant, pen image.Point) bool {
	return e.bounds.Bounds().Add(s.origin(e, v, pen)).Overlaps(s.Visible)
}

func (s *strike) read(v variant) glyph.Glyph {
	g := s.loader.Load(s.key.face, v.id, s.key.size, v.layer)
	g.Outline.Transform.E = float64(v.phase) / subpixels
	return g
}

// load reads a glyph from its font, and draws it if it is visible and fits one
// sprite. The entry replaces old, which may be nil.
func (s *strike) load(old *entry, v variant, pen image.Point) (*entry, error) {
	if old != nil {
		s.store.evict(old)
	}
	g := s.read(v)
	d := drawing{figure: g.Outline, picture: g.Picture, tone: v.tone}
	known, key := entry{form: measured, pool: &s.store.glyphs, layers: g.Layers}, v.key()
	if g.Picture != nil {
		d.bounds, known.pool, key = g.Picture.Bounds, &s.store.pictures, pictureVariant(v.id).key()
	} else if len(g.Outline.Path.Points) > 0 {
		d.bounds = d.figure.Bounds(d.figure.Path.Bounds())
	}
	d.bounds = d.bounds.Intersect(image.Rectangle{}.Inset(-s.reach))
	known.bounds = display.RectOf(d.bounds)
	switch {
	case g.Layers != nil:
		known.form = layered
	case !fitsOneSprite(d.bounds):
		known.form = large
	case s.shows(&known, v, pen):
		s.store.stats.Misses++
		var e *entry
		pix, err := d.texels(d.bounds, d.bounds.Max.Y)
		if err == nil {
			e, err = s.store.draw(known.pool, s.family, key, pix, d.bounds)
		}
		d.close()
		return e, err
	}
	e := new(known)
	s.store.insert(s.family, key, e)
	return e, nil
}

func (s *strike) placeLarge(dst []Placed, e *entry, v variant, origin image.Point, color display.Color) ([]Placed, error) {
	own := *s // what the closure keeps may move to the heap; the caller's strike should not
	t := tiling{
		store: s.store, family: findFamily(s.store, largeGlyphKey{s.key, e.key}), origin: origin, color: color,
		drawing: drawing{bounds: e.bounds.Bounds(), tone: v.tone, load: func() glyph.Glyph { return own.read(v) }},
	}
	return t.place(dst, s.Sight)
}

// placeLayers draws each layer as a mask, which serves every colour of text.
func (s *strike) placeLayers(dst []Placed, layers []glyph.Layer, phase uint8, pen image.Point, color display.Color) ([]Placed, error) {
	fade := func(channel uint8) uint8 { return uint8((int(channel)*int(color.A) + 127) / 255) }
	for _, layer := range layers {
		ink := color
		if c := layer.Color; !layer.Foreground {
			ink = display.Color{R: fade(c.R), G: fade(c.G), B: fade(c.B), A: fade(c.A)}
		}
		var err error
		if dst, err = s.place(dst, variant{id: layer.ID, phase: phase, layer: true}, pen, ink); err != nil {
			return dst, err
		}
	}
	return dst, nil
}
