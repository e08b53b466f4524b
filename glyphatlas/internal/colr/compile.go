package colr

import (
	"image"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/compositord/compositord/glyphatlas/internal/raster"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/present/display"
)

// A damaged graph may have cycles, or name its parts exponentially often. Real
// glyphs stay far below these bounds.
const (
	maxDepth  = 64
	maxPaints = 1 << 14
	maxPoints = 1 << 20
)

// Foreground is the palette index that stands for the text's colour.
const Foreground = 0xFFFF

// Picture is a compiled glyph.
type Picture struct {
	Bounds image.Rectangle // in device pixels from the pen
	root   paint
}

// Compile returns a glyph in the first palette, or nil if it has no graph, or one
// that is damaged or needs variable paints or a rare blend mode. outline returns a
// glyph's outline in font units, in memory of its own.
func Compile(face *font.Face, id font.GID, toDevice display.Affine, outline func(font.GID) raster.Figure) *Picture {
	table, ok := face.COLR.Search(tables.GlyphID(id))
	if !ok || len(face.CPAL) == 0 {
		return nil
	}
	c := compiler{table: face.COLR, palette: face.CPAL[0], outline: outline}
	root := c.compile(table, toDevice, 0)
	if c.failed {
		return nil
	}
	box, _ := face.COLR.ClipList.Search(tables.GlyphID(id))
	if box, ok := box.(tables.ClipBoxFormat1); ok {
		low, high := geom.Vec{X: float32(box.XMin), Y: float32(box.YMin)}, geom.Vec{X: float32(box.XMax), Y: float32(box.YMax)}
		c.bounds = (&raster.Figure{Transform: toDevice}).Bounds(low, high)
	}
	return &Picture{Bounds: c.bounds, root: root}
}

type compiler struct {
	table   *tables.COLR1
	palette []tables.ColorRecord
	outline func(font.GID) raster.Figure

	bounds         image.Rectangle // of every outline
	paints, points int
	failed         bool
}

// compile resolves a paint whose coordinates m maps to the device.
func (c *compiler) compile(table tables.PaintTable, m display.Affine, depth int) paint {
	c.paints++
	if c.failIf(depth > maxDepth || c.paints > maxPaints || c.points > maxPoints) {
		return nil
	}
	depth++
	switch p := table.(type) {
	case tables.PaintColrLayers:
		parts, err := c.table.LayerList.Resolve(p)
		c.failIf(err != nil)
		var stack layers
		for _, part := range parts {
			stack = append(stack, c.compile(part, m, depth))
		}
		return stack
	case tables.PaintColrGlyph:
		part, _ := c.table.Search(p.GlyphID)
		return c.compile(part, m, depth)
	case tables.PaintGlyph:
		cut := &clip{figure: c.outline(font.GID(p.GlyphID)), content: c.compile(p.Paint, m, depth)}
		if cut.figure.Transform = m; len(cut.figure.Path.Points) > 0 {
			cut.bounds = cut.figure.Bounds(cut.figure.Path.Bounds())
		}
		c.bounds, c.points = c.bounds.Union(cut.bounds), c.points+len(cut.figure.Path.Points)
		return cut
	case tables.PaintComposite:
		mode := modes[p.CompositeMode]
		c.failIf(mode == nil)
		return &composite{c.compile(p.SourcePaint, m, depth), c.compile(p.BackdropPaint, m, depth), mode}
	case tables.PaintSolid:
		solid := c.color(p.PaletteIndex, p.Alpha)
		return fill(func(_, _ float64) color { return solid })
	case tables.PaintLinearGradient:
		return c.gradient(p.ColorLine, m, linear(p))
	case tables.PaintRadialGradient:
		return c.gradient(p.ColorLine, m, radial(p))
	case tables.PaintSweepGradient:
		return c.gradient(p.ColorLine, m, sweep(p))
	}
	content, by := transformOf(table)
	c.failIf(content == nil)
	return c.compile(content, m.Mul(by), depth)
}

// failIf reports whether the glyph has failed, by now.
func (c *compiler) failIf(condition bool) bool {
	c.failed = c.failed || condition
	return c.failed
}

// color looks up a palette entry. One picture serves text of every colour, so the foreground is black.
func (c *compiler) color(index uint16, opacity tables.Fixed214) color {
	entry := tables.ColorRecord{Alpha: 0xff}
	if index != Foreground && !c.failIf(int(index) >= len(c.palette)) {
		entry = c.palette[index]
	}
	opaque := color{float32(entry.Red) / 0xff, float32(entry.Green) / 0xff, float32(entry.Blue) / 0xff, 1}
	return opaque.times(float32(entry.Alpha) / 0xff * float32(max(0, min(number(opacity), 1))))
}

func number(v tables.Fixed214) float64 { return float64(v) / (1 << 14) }

// transformOf returns what a transforming paint holds and does, or nil for any other.
func transformOf(table tables.PaintTable) (tables.PaintTable, display.Affine) {
	around := func(x, y int16, m display.Affine) display.Affine {
		return display.Translation(float64(x), float64(y)).Mul(m).Mul(display.Translation(-float64(x), -float64(y)))
	}
	scale := func(x, y tables.Fixed214) display.Affine { return display.Scaling(number(x), number(y)) }
	// Angles are in half turns.
	rotate := func(angle tables.Fixed214) display.Affine { return display.Rotation(180 * number(angle)) }
	skew := func(x, y tables.Fixed214) display.Affine {
		return display.Affine{A: 1, B: math.Tan(math.Pi * number(y)), C: -math.Tan(math.Pi * number(x)), D: 1}
	}
	switch p := table.(type) {
	case tables.PaintTransform:
		t := p.Transform
		return p.Paint, display.Affine{A: float64(t.Xx), B: float64(t.Yx), C: float64(t.Xy), D: float64(t.Yy), E: float64(t.Dx), F: float64(t.Dy)}
	case tables.PaintTranslate:
		return p.Paint, display.Translation(float64(p.Dx), float64(p.Dy))
	case tables.PaintScale:
		return p.Paint, scale(p.ScaleX, p.ScaleY)
	case tables.PaintScaleAroundCenter:
		return p.Paint, around(p.CenterX, p.CenterY, scale(p.ScaleX, p.ScaleY))
	case tables.PaintScaleUniform:
		return p.Paint, scale(p.Scale, p.Scale)
	case tables.PaintScaleUniformAroundCenter:
		return p.Paint, around(p.CenterX, p.CenterY, scale(p.Scale, p.Scale))
	case tables.PaintRotate:
		return p.Paint, rotate(p.Angle)
	case tables.PaintRotateAroundCenter:
		return p.Paint, around(p.CenterX, p.CenterY, rotate(p.Angle))
	case tables.PaintSkew:
		return p.Paint, skew(p.XSkewAngle, p.YSkewAngle)
	case tables.PaintSkewAroundCenter:
		return p.Paint, around(p.CenterX, p.CenterY, skew(p.XSkewAngle, p.YSkewAngle))
	}
	return nil, display.Identity
}
