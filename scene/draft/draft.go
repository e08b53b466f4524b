package draft

import (
	"image"
	"slices"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/present/display"
)

// Part is what one [Draft.Commit] left in the display list. The zero value is empty.
type Part struct {
	Runs []display.Run
	pins []glyphatlas.Pin
}

// Draft collects primitives for one window's display list.
type Draft struct {
	List       display.List
	Primitives display.Primitives
	Atlas      *glyphatlas.Atlas
	Theme      Theme
	// Window bounds the damage.
	Window image.Rectangle
	// Layer receives what is drawn next.
	Layer *display.Layer
	// Err is the first failure to find room in the atlas.
	Err error
	// Ledger says whose the damage is.
	Ledger Ledger

	// The spans of these runs and shapes index the slices here, not the stores.
	runs    []display.Run
	shapes  []display.Shape
	sprites []display.Sprite
	stops   []display.Stop
	pins    []glyphatlas.Pin

	placed []glyphatlas.Placed
	line   text.RunBuffer
	rects  []geom.Rect
}

// Damage marks a rectangle of a layer for repainting.
func (d *Draft) Damage(layer *display.Layer, r image.Rectangle) {
	if !r.Empty() {
		r = layer.ToWindow(r).Intersect(d.Window)
		d.List.Damage.Add(r)
		d.Ledger.charge(r)
	}
}

func (d *Draft) addShape(kind display.Kind, shape *display.Shape, texture *display.Texture) {
	if ink := shape.Ink(kind); !ink.Empty() {
		span := display.Span{First: uint32(len(d.shapes)), Len: 1}
		d.runs = append(d.runs, display.Run{Kind: kind, Span: span, Texture: texture, Layer: d.Layer, Ink: ink})
		d.shapes = append(d.shapes, *shape)
	}
}

// Fill draws a plain rectangle.
func (d *Draft) Fill(r image.Rectangle, color display.Color) {
	if color.A > 0 {
		d.addShape(display.Fill, &display.Shape{RoundRect: display.RoundRect{Rect: display.RectOf(r)}, Color: color}, nil)
	}
}

// Pill draws a rectangle with round ends.
func (d *Draft) Pill(r image.Rectangle, color display.Color) {
	radius := float32(min(r.Dx(), r.Dy())) / 2
	radii := [...]float32{radius, radius, radius, radius}
	if shape := (display.RoundRect{Rect: display.RectOf(r), RX: radii, RY: radii}); color.A > 0 {
		d.addShape(display.Box, &display.Shape{RoundRect: shape, Caster: shape, Color: color}, nil)
	}
}

// addPlaced takes over sprites from the atlas, and joins like neighbours in runs.
func (d *Draft) addPlaced(placed []glyphatlas.Placed, err error) {
	if d.placed = placed[:0]; d.Err == nil {
		d.Err = err
	}
	for i := range placed {
		p := &placed[i]
		if n := len(d.runs); n == 0 || d.runs[n-1].Kind != p.Kind || d.runs[n-1].Texture != p.Texture || d.runs[n-1].Layer != d.Layer {
			d.runs = append(d.runs, display.Run{Kind: p.Kind, Span: display.Span{First: uint32(len(d.sprites))}, Texture: p.Texture, Layer: d.Layer})
		}
		run := &d.runs[len(d.runs)-1]
		run.Span.Len++
		run.Ink = run.Ink.Union(p.Sprite.Bounds())
		d.sprites, d.pins = append(d.sprites, p.Sprite), append(d.pins, p.Pin)
	}
}

// Commit makes part hold what was drawn since the last call, which may be nothing.
func (d *Draft) Commit(part *Part) {
	for i := range max(len(part.Runs), len(d.runs)) {
		switch {
		case i >= len(d.runs):
			d.Damage(part.Runs[i].Layer, part.Runs[i].Ink)
			d.remove(&part.Runs[i])
		case i >= len(part.Runs):
			d.Damage(d.runs[i].Layer, d.runs[i].Ink)
			part.Runs = append(part.Runs, d.store(d.runs[i]))
		case !d.same(&part.Runs[i], &d.runs[i]):
			d.damageChange(&part.Runs[i], &d.runs[i])
			d.remove(&part.Runs[i])
			part.Runs[i] = d.store(d.runs[i])
		}
	}
	part.Runs = slices.Delete(part.Runs, len(d.runs), len(part.Runs))

	// The old pins were held until now, so equal sprites meant equal texels.
	if len(part.pins) > 0 {
		d.Atlas.Unpin(part.pins)
	}
	part.pins = append(part.pins[:0], d.pins...)
	d.runs, d.shapes, d.sprites, d.stops, d.pins = d.runs[:0], d.shapes[:0], d.sprites[:0], d.stops[:0], d.pins[:0]
}

func spanOf[T any](values []T, span display.Span) []T { return values[span.First:span.End()] }

func (d *Draft) same(old, drawn *display.Run) bool {
	if old.Kind != drawn.Kind || old.Texture != drawn.Texture || old.Layer != drawn.Layer {
		return false
	}
	if old.Kind.IsSprite() {
		return slices.Equal(d.Primitives.Sprites.At(old.Span), spanOf(d.sprites, drawn.Span))
	}
	a, b := d.Primitives.Shapes.At(old.Span)[0], d.shapes[drawn.Span.First]
	sameStops := slices.Equal(d.Primitives.Stops.At(a.Stops), spanOf(d.stops, b.Stops))
	b.Stops = a.Stops
	return sameStops && a == b
}

func (d *Draft) damageChange(old, drawn *display.Run) {
	if old.Kind.IsSprite() && old.Kind == drawn.Kind && old.Texture == drawn.Texture && old.Layer == drawn.Layer {
		d.Damage(old.Layer, difference(d.Primitives.Sprites.At(old.Span), spanOf(d.sprites, drawn.Span)))
		return
	}
	var kept image.Rectangle
	if old.Kind == display.Fill && drawn.Kind == display.Fill && old.Layer == drawn.Layer &&
		d.Primitives.Shapes.At(old.Span)[0].Color == d.shapes[drawn.Span.First].Color {
		kept = old.Ink.Intersect(drawn.Ink) // a background that only grows or shrinks
	}
	for _, run := range [...]*display.Run{old, drawn} {
		for _, r := range display.Subtract(run.Ink, kept) {
			d.Damage(run.Layer, r)
		}
	}
}

// difference returns the bounds of the sprites that lie between what two runs start and end with alike.
func difference(a, b []display.Sprite) (bounds image.Rectangle) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	for _, sprites := range [...][]display.Sprite{a, b} {
		for i := range sprites {
			bounds = bounds.Union(sprites[i].Bounds())
		}
	}
	return bounds
}

func (d *Draft) store(run display.Run) display.Run {
	if run.Kind.IsSprite() {
		run.Span = d.Primitives.Sprites.Add(spanOf(d.sprites, run.Span)...)
		return run
	}
	shape := d.shapes[run.Span.First]
	shape.Stops = d.Primitives.Stops.Add(spanOf(d.stops, shape.Stops)...)
	run.Span = d.Primitives.Shapes.Add(shape)
	return run
}

func (d *Draft) remove(run *display.Run) {
	if run.Kind.IsSprite() {
		d.Primitives.Sprites.Remove(run.Span)
		return
	}
	d.Primitives.Stops.Remove(d.Primitives.Shapes.At(run.Span)[0].Stops)
	d.Primitives.Shapes.Remove(run.Span)
}
