package glyph

import (
	"image/color"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/compositord/compositord/glyphatlas/internal/colr"
	"github.com/compositord/compositord/glyphatlas/internal/raster"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/present/display"
)

const (
	// maxReaders bounds the faces kept open, each of which has tables of its own.
	maxReaders = 16
	// maxPoints bounds the outlines kept, at some hundreds of letters.
	maxPoints = 16 << 10
	// slant is the shear of synthetic italics, as in browsers.
	slant = 0.25
	// tolerance is how far, in pixels, chords may stray from an outline. Both
	// sides of a curved stem stray the same way, so it keeps its weight.
	tolerance = 1.0 / 32
)

// Glyph is a glyph at a device size, with its pen at the origin. It has a
// Picture, or Layers, or else its Outline counts, which is empty for a blank.
type Glyph struct {
	Outline raster.Figure
	Picture *Picture
	Layers  []Layer
}

// Layer is the outline of another glyph, in a colour.
type Layer struct {
	ID         font.GID
	Color      display.Color
	Foreground bool // the text's colour stands in for Color
}

// Loader reads glyphs. The zero value is ready. It is not safe for concurrent use.
type Loader struct {
	readers []reader // the most recently used first
	// outlines holds the last few, since a glyph is drawn at several sizes and places within a pixel.
	outlines map[outlineKey]raster.Figure
	points   int
}

type outlineKey struct {
	face *text.Face
	id   font.GID
}

type reader struct {
	face *text.Face
	*font.Face
}

// Load returns a glyph at size pixels to the em, which must not be changed.
// With outlineOnly its colour forms are ignored, as they are for a layer.
func (l *Loader) Load(face *text.Face, id font.GID, size float64, outlineOnly bool) (g Glyph) {
	defer func() {
		if recover() != nil { // the font parser panics on some damaged tables
			g = Glyph{}
		}
	}()
	source := l.reader(face)
	scale := size / float64(source.Upem())
	toDevice := display.Scaling(scale, -scale)
	bold, italic := face.Synthetic()
	if italic {
		toDevice.C = slant * scale
	}
	if !outlineOnly {
		if g.Layers = layers(source, id); g.Layers != nil {
			return g
		}
		if g.Picture = loadGraph(source, id, toDevice); g.Picture != nil {
			return g
		}
		if g.Picture = loadBitmap(source, id, scale); g.Picture != nil {
			return g
		}
	}
	g.Outline = l.outline(source, outlineKey{face, id})
	g.Outline.Transform = toDevice
	if bold {
		g.Outline.Pen.Width = boldStroke(size)
	}
	return g
}

func (l *Loader) outline(source *font.Face, key outlineKey) raster.Figure {
	figure, found := l.outlines[key]
	if !found {
		if l.outlines == nil || l.points > maxPoints {
			l.outlines, l.points = map[outlineKey]raster.Figure{}, 0
		}
		figure = trace(source, key.id)
		l.outlines[key] = figure
		l.points += 1 + len(figure.Path.Points)
	}
	return figure
}

// boldStroke returns how much synthetic bold widens a stem. Small text needs
// relatively more to look bold.
func boldStroke(size float64) float64 { return min(size/24, size/32+0.125) }

func (l *Loader) reader(face *text.Face) *font.Face {
	i := slices.IndexFunc(l.readers, func(r reader) bool { return r.face == face })
	if i < 0 {
		i = min(len(l.readers), maxReaders-1)
		l.readers = append(l.readers[:i], reader{face, face.NewReader()})
	}
	found := l.readers[i]
	copy(l.readers[1:], l.readers[:i])
	l.readers[0] = found
	return found.Face
}

var verbs = [...]geom.Verb{
	opentype.SegmentOpMoveTo: geom.MoveTo,
	opentype.SegmentOpLineTo: geom.LineTo,
	opentype.SegmentOpQuadTo: geom.QuadTo,
	opentype.SegmentOpCubeTo: geom.CubeTo,
}

// trace returns an outline in font units. A font's contours are closed without saying so.
func trace(source *font.Face, id font.GID) raster.Figure {
	outline, _ := source.GlyphDataOutline(id)
	segments := outline.Segments
	path := geom.Path{Verbs: make([]geom.Verb, 0, len(segments)+2), Points: make([]geom.Vec, 0, 2*len(segments))}
	for i := range segments {
		verb := verbs[segments[i].Op]
		path.Verbs = append(path.Verbs, verb)
		for _, p := range segments[i].Args[:verb.Points()] {
			path.Points = append(path.Points, geom.Vec(p))
		}
		if i+1 == len(segments) || segments[i+1].Op == opentype.SegmentOpMoveTo {
			path.Verbs = append(path.Verbs, geom.ClosePath)
		}
	}
	if path.Check() != nil {
		return raster.Figure{}
	}
	return raster.Figure{Path: path, Filled: true, Tolerance: tolerance}
}

// layers returns a COLR version 0 glyph from the bottom up, in the first palette.
func layers(source *font.Face, id font.GID) []Layer {
	data, _ := source.GlyphDataColor(id)
	records, _ := data.Paint.(tables.PaintColrLayersResolved)
	var stack []Layer
	for _, record := range records {
		layer := Layer{ID: font.GID(record.GlyphID), Foreground: record.PaletteIndex == colr.Foreground}
		if !layer.Foreground {
			c := source.CPAL[0][record.PaletteIndex]
			layer.Color = color.RGBAModel.Convert(color.NRGBA{R: c.Red, G: c.Green, B: c.Blue, A: c.Alpha}).(color.RGBA)
		}
		stack = append(stack, layer)
	}
	return stack
}
