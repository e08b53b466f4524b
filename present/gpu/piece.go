package gpu

import (
	"image"
	"math"

	"github.com/compositord/compositord/present/display"
)

// piece is a part of a shape, in the shape's layer, and the way to draw it.
type piece struct {
	rect image.Rectangle
	variant
}

const (
	maxPieces = 9
	// minCutArea is where the pixels that cutting spares outweigh its instances
	// and draw calls.
	minCutArea = 96 * 96
)

// cut appends the pieces of a shape. A large one is cut in nine, as a picture
// frame is, since most of it needs a simpler formula than its corners, or none.
func cut(pieces []piece, s *display.Shape, kind display.Kind, isTransformed bool) []piece {
	whole := piece{s.Ink(kind), variantOf(s, kind, isTransformed)}
	if isTransformed || whole.features&(rounded|bordered) == 0 && kind != display.Shadow || display.Area(whole.rect) < minCutArea {
		return append(pieces, whole)
	}
	reach := 0
	if whole.features&blurred != 0 {
		reach = ceil(s.Sigma * display.ShadowReach)
	}
	middle := betweenCorners(&s.RoundRect, 0)
	if kind != display.Image {
		middle = middle.Intersect(betweenCorners(&s.Caster, reach))
	}
	if middle = middle.Intersect(whole.rect); middle.Empty() {
		return append(pieces, whole)
	}
	xs := [...]int{whole.rect.Min.X, middle.Min.X, middle.Max.X, whole.rect.Max.X}
	ys := [...]int{whole.rect.Min.Y, middle.Min.Y, middle.Max.Y, whole.rect.Max.Y}
	add := func(column, row int, v variant) {
		pieces = append(pieces, piece{image.Rect(xs[column], ys[row], xs[column+1], ys[row+1]), v})
	}
	for _, corner := range [...][2]int{{0, 0}, {2, 0}, {0, 2}, {2, 2}} {
		add(corner[0], corner[1], whole.variant)
	}
	straight := variant{whole.program, whole.features &^ rounded}
	inside := variant{whole.program, straight.features &^ bordered}
	if inside == (variant{program: boxProgram}) {
		inside.program = fillProgram
	}
	if straight.features&bordered == 0 {
		straight = inside
	}
	for _, side := range [...][2]int{{1, 0}, {0, 1}, {2, 1}, {1, 2}} {
		add(side[0], side[1], straight)
	}
	// The middle of a shadow is hidden or out of reach, and that of an outline is empty.
	if kind == display.Image || kind == display.Box && (s.Color.A > 0 || s.Stops.Len > 0) {
		add(1, 1, inside)
	}
	return pieces
}

func variantOf(s *display.Shape, kind display.Kind, isTransformed bool) variant {
	if kind == display.Fill {
		if isTransformed {
			return variant{program: boxProgram}
		}
		return variant{program: fillProgram}
	}
	var v variant
	set := func(f features, wanted bool) {
		if wanted {
			v.features |= f
		}
	}
	set(rounded, s.Rounded() || kind != display.Image && s.Caster.Rounded())
	switch kind {
	case display.Box:
		v.program = boxProgram
		set(bordered, s.Caster != s.RoundRect)
		set(graded, s.Stops.Len > 0)
	case display.Image:
		v.program = imageProgram
	case display.InsetShadow:
		v.program = insetShadowProgram
		set(blurred, s.Sigma >= display.MinSigma)
	default:
		v.program = shadowProgram
		set(blurred, s.Sigma >= display.MinSigma)
	}
	return v
}

func ceil(v float32) int { return display.Pixel(math.Ceil(float64(v))) }

// betweenCorners returns the part of r whose rows and columns all pass more than
// margin from its corners. It may be empty.
func betweenCorners(r *display.RoundRect, margin int) image.Rectangle {
	b := r.Rect.Bounds()
	b.Min = b.Min.Add(image.Pt(ceil(max(r.RX[0], r.RX[3]))+margin, ceil(max(r.RY[0], r.RY[1]))+margin))
	b.Max = b.Max.Sub(image.Pt(ceil(max(r.RX[1], r.RX[2]))+margin, ceil(max(r.RY[2], r.RY[3]))+margin))
	return b
}

// nearCorner reports whether ink, which lies within r's rectangle, may touch a corner.
func nearCorner(r *display.RoundRect, ink image.Rectangle) bool {
	middle := betweenCorners(r, 0)
	return (ink.Min.X < middle.Min.X || ink.Max.X > middle.Max.X) && (ink.Min.Y < middle.Min.Y || ink.Max.Y > middle.Max.Y)
}
