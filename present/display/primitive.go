package display

import (
	"image"
	"image/color"
)

// Color is sRGB with premultiplied alpha. Painters blend it as stored, with
// source-over, as browsers do.
type Color = color.RGBA

// Kind says which store a run of primitives lies in, and how it is drawn.
type Kind uint8

// The kinds of primitive.
const (
	// Fill is a [Shape] of which only Rect and Color count.
	Fill Kind = iota
	// Box is a [Shape] with corners, a border or a gradient.
	Box
	// Shadow is a [Shape] that draws Color under the blurred Caster, outside RoundRect only.
	Shadow
	// InsetShadow is a [Shape] that draws Color under all but the blurred Caster, inside RoundRect only.
	InsetShadow
	// Image is a [Shape] that fills RoundRect with a colour texture, sampled bilinearly.
	Image
	// Mask is a [Sprite] that draws Color through a coverage texture.
	Mask
	// Picture is a [Sprite] that draws a colour texture, times Color.A.
	Picture
)

// IsSprite reports whether primitives of this kind are sprites and not shapes.
func (k Kind) IsSprite() bool { return k >= Mask }

// Rect is a rectangle of whole pixels, in the form that shaders read.
type Rect struct{ X0, Y0, X1, Y1 int32 }

// RectOf narrows r.
func RectOf(r image.Rectangle) Rect {
	return Rect{int32(r.Min.X), int32(r.Min.Y), int32(r.Max.X), int32(r.Max.Y)}
}

// Bounds widens r.
func (r Rect) Bounds() image.Rectangle {
	return image.Rectangle{Min: image.Pt(int(r.X0), int(r.Y0)), Max: image.Pt(int(r.X1), int(r.Y1))}
}

// RoundRect is a rectangle with elliptical corners, clockwise from the top
// left. Neighbouring radii add up to no more than their side.
type RoundRect struct {
	Rect   Rect
	RX, RY [4]float32
}

// Rounded reports whether any corner has a radius.
func (r *RoundRect) Rounded() bool { return r.RX != [4]float32{} && r.RY != [4]float32{} }

// Shape is a primitive drawn from a formula. Its layout is the shaders'.
type Shape struct {
	RoundRect
	// Caster is the shape that casts a shadow. For a Box it is the inner edge
	// of the border, and equals RoundRect when there is none.
	Caster RoundRect
	// BorderColors run clockwise from the top, and are drawn over the
	// background. Two sides meet on the line from the outer to the inner corner.
	BorderColors [4]Color
	// Map takes a point, measured from the top left of Rect, to a place in the
	// shape's source. For a gradient that is the offset Map[0]·x + Map[1]·y +
	// Map[2]. For an Image it is the texel position (Map[0]·x + Map[2],
	// Map[1]·y + Map[3]), where texel centres lie at halves and edges are clamped.
	Map   [4]float32
	Color Color
	// Sigma is the standard deviation of a shadow's blur, and may be 0.
	Sigma float32
	// Stops is a Box's gradient, drawn over Color.
	Stops Span
}

// Stop is a colour on a gradient. Offsets never fall from one stop to the next.
type Stop struct {
	Offset float32
	Color  Color
}

// Sprite is a glyph or a mask: texels copied one to one. Under a transform they
// are sampled bilinearly, and those outside the source count as transparent.
// Its layout is the shaders'.
type Sprite struct {
	X, Y       int32  // top left corner in the layer
	U, V, W, H uint16 // source in the texture
	Color      Color
}

// Bounds returns the pixels that s covers.
func (s *Sprite) Bounds() image.Rectangle {
	return Rect{s.X, s.Y, s.X + int32(s.W), s.Y + int32(s.H)}.Bounds()
}

// ShadowReach is how many standard deviations a blur extends. Painters draw
// nothing beyond it, where coverage is below half a level.
const ShadowReach = 3

// MinSigma is the least blur that is drawn. A shadow with less has the
// antialiased edge of a box, which is as soft.
const MinSigma = 0.3

// Ink returns the pixels that s may touch when drawn as kind k.
func (s *Shape) Ink(k Kind) image.Rectangle {
	if k == Shadow {
		return s.Caster.Rect.Bounds().Inset(-int(s.Sigma*ShadowReach + 1))
	}
	return s.Rect.Bounds()
}
