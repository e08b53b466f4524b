package glyphatlas

import (
	"image"
	"math"

	"github.com/go-text/typesetting/font"

	"github.com/compositord/compositord/glyphatlas/internal/glyph"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/present/display"
)

const (
	// subpixels is the number of horizontal positions of a glyph in a pixel.
	subpixels = 4
	// snapped is the phase of a picture, which lies on whole pixels.
	snapped = subpixels
	// maxReach is how many ems ink may lie from its pen; the widest real glyphs
	// span about a dozen. Glyphs farther out of view are not even looked up.
	maxReach = 32
)

func (v variant) key() uint64 {
	key := uint64(v.id)<<32 | uint64(v.phase)<<16 | uint64(v.tone)<<8
	if v.layer {
		key++
	}
	return key
}

func pictureVariant(id font.GID) variant { return variant{id: id, phase: snapped} }

// PlaceRun appends pinned sprites for the glyphs that have ink in visible, and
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
func (a *Atlas) PlaceRun(dst []Placed, run *text.Run, x float64, baseline int, scale float64, color display.Color, visible image.Rectangle) ([]Placed, error) {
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
	s := strike{store: &a.store, loader: &a.loader, key: key, family: findFamily(&a.store, key), visible: visible.Intersect(display.Everywhere)}
	s.reach = display.Pixel(math.Ceil(size*maxReach)) + 1
	near, tone := s.visible.Inset(-s.reach), toneOf(color)
	left := math.Floor(x)
	for _, g := range run.Glyphs {
		position := roundStably((x - left + float64(g.X)*scale) * subpixels)
		whole := math.Floor(position / subpixels)
		pen := image.Pt(display.Pixel(left+whole), baseline)
		if g.Y != 0 {
			pen.Y += display.Pixel(roundStably(float64(g.Y) * scale))
		}
		if !pen.In(near) {
			continue
		}
		var err error
		if dst, err = s.place(dst, variant{id: g.ID, phase: uint8(position - whole*subpixels), tone: tone}, pen, color); err != nil {
			return dst, err
		}
	}
	return dst, nil
}

// strike places the glyphs of one face at one size.
type strike struct {
	store   *store
	loader  *glyph.Loader
	key     strikeKey
	family  *family
	reach   int // maxReach in pixels
	visible image.Rectangle
}

func (s *strike) place(dst []Placed, v variant, pen image.Point, color display.Color) ([]Placed, error) {
	e := s.family.entries[v.key()]
	if e == nil && !v.layer {
		e = s.family.entries[pictureVariant(v.id).key()]
	}
	if e == nil {
		return s.load(dst, v, pen, color)
	}
	origin := pen
	if e.pool == &s.store.pictures {
		origin = snap(pen, v.phase)
	}
	ink := e.bounds.Bounds().Add(origin)
	if e.page != nil && ink.Overlaps(s.visible) {
		s.store.stats.Hits++
		return s.store.place(dst, e, ink, color), nil
	}
	s.store.touch(e)
	switch {
	case e.form == layered:
		return s.placeLayers(dst, e.layers, v.phase, pen, color)
	case !ink.Overlaps(s.visible):
		return dst, nil
	case e.form == measured:
		s.store.evict(e)
	}
	return s.load(dst, v, pen, color)
}

// snap moves a pen to the nearest whole pixel.
func snap(pen image.Point, phase uint8) image.Point {
	return pen.Add(image.Pt(int(phase)/(subpixels/2), 0))
}

// load reads a glyph from its font, and draws what is visible of it.
func (s *strike) load(dst []Placed, v variant, pen image.Point, color display.Color) ([]Placed, error) {
	g := s.loader.Load(s.key.face, v.id, s.key.size, v.layer)
	d, pool := drawing{figure: g.Outline, picture: g.Picture, tone: v.tone}, &s.store.glyphs
	switch {
	case g.Layers != nil:
		s.store.insert(s.family, v.key(), &entry{form: layered, layers: g.Layers, pool: pool})
		return s.placeLayers(dst, g.Layers, v.phase, pen, color)
	case g.Picture != nil:
		d.bounds, pen, v, pool = g.Picture.Bounds, snap(pen, v.phase), pictureVariant(v.id), &s.store.pictures
	case len(g.Outline.Path.Points) > 0:
		d.figure.Transform.E = float64(v.phase) / subpixels
		d.bounds = d.figure.Bounds(d.figure.Path.Bounds())
	}
	d.bounds = d.bounds.Intersect(image.Rectangle{}.Inset(-s.reach))

	remember := func(form form) {
		if s.family.entries[v.key()] == nil {
			s.store.insert(s.family, v.key(), &entry{bounds: display.RectOf(d.bounds), form: form, pool: pool})
		}
	}
	switch {
	case !fitsOneSprite(d.bounds):
		remember(large)
		return s.store.placeTiles(dst, findFamily(s.store, largeGlyphKey{s.key, v}), &d, pen, color, s.visible)
	case !d.bounds.Add(pen).Overlaps(s.visible):
		remember(measured)
		return dst, nil
	}
	defer d.close()
	s.store.stats.Misses++
	e, err := s.store.draw(pool, s.family, v.key(), d.texels(d.bounds, d.bounds.Max.Y), d.bounds)
	if err != nil {
		return dst, err
	}
	if ink := e.bounds.Bounds().Add(pen); ink.Overlaps(s.visible) {
		dst = s.store.place(dst, e, ink, color)
	}
	return dst, nil
}

// placeLayers draws each layer as a mask, which serves every size and colour of text.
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
