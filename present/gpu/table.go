package gpu

import (
	"image"
	"math"

	"github.com/compositord/compositord/present/display"
)

// table holds what the shaders need to know about one frame. Row 0 scales pixels
// to clip space. The others make up two kinds of record:
//
//	context  bounds (four uint16), offset from a primitive's corner to its anchor pixel
//	         placement, only if transformed or clipped
//	clip     anchor pixel, size
//	         placement
//	         horizontal radii
//	         vertical radii
//
// A placement is two rows: the anchor's centre, the row of the next clip or 0,
// and whether it is transformed; then the inverse transform.
type table struct {
	rows     []row
	clipRows []uint32 // by index in the plan; 0 until needed
}

type row [4]uint32

func floats(a, b, c, d float32) row {
	return row{math.Float32bits(a), math.Float32bits(b), math.Float32bits(c), math.Float32bits(d)}
}

func (t *table) reset(plan *display.Plan, target image.Point) {
	t.rows = append(t.rows[:0], floats(2/float32(target.X), -2/float32(target.Y), 0, 0))
	t.clipRows = append(t.clipRows[:0], make([]uint32, len(plan.Clips))...)
}

// context adds the first row of a context, which is all that a plain one has.
func (t *table) context(bounds image.Rectangle, offset image.Point) uint32 {
	pack := func(p image.Point) uint32 { return uint32(p.X) | uint32(p.Y)<<16 }
	t.rows = append(t.rows, row{pack(bounds.Min), pack(bounds.Max), uint32(offset.X), uint32(offset.Y)})
	return uint32(len(t.rows) - 1)
}

// placedContext adds the context of a primitive with the given corner in space.
func (t *table) placedContext(plan *display.Plan, space *display.Space, corner image.Point, bounds image.Rectangle) uint32 {
	next, anchor := t.clip(plan, space.Clip), space.Anchor(corner)
	context := t.context(bounds, anchor.Pixel.Sub(corner))
	t.placement(space, anchor, next)
	return context
}

func (t *table) placement(space *display.Space, anchor display.Anchor, nextClip uint32) {
	centre, m := floats(float32(anchor.U), float32(anchor.V), 0, 0), display.Identity
	centre[2] = nextClip
	if space.Transformed {
		centre[3], m = 1, space.Inverse
	}
	t.rows = append(t.rows, centre, floats(float32(m.A), float32(m.B), float32(m.C), float32(m.D)))
}

// clip returns the row of one of the plan's clips, and adds its chain on first use.
func (t *table) clip(plan *display.Plan, index int32) uint32 {
	if index == display.NoClip {
		return 0
	}
	if t.clipRows[index] == 0 {
		shape, space := &plan.Clips[index].Shape, &plan.Spaces[plan.Clips[index].Space]
		next, rect := t.clip(plan, space.Clip), shape.Rect.Bounds()
		anchor := space.Anchor(rect.Min)
		t.clipRows[index] = uint32(len(t.rows))
		t.rows = append(t.rows, row{uint32(anchor.Pixel.X), uint32(anchor.Pixel.Y), uint32(rect.Dx()), uint32(rect.Dy())})
		t.placement(space, anchor, next)
		t.rows = append(t.rows, floats(shape.RX[0], shape.RX[1], shape.RX[2], shape.RX[3]), floats(shape.RY[0], shape.RY[1], shape.RY[2], shape.RY[3]))
	}
	return t.clipRows[index]
}
