package gpu

import (
	"image"

	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
)

// All windows share the device's one queue, so a frame that takes it for seconds
// would stop them all, and a driver might take the device for hung. A heavy frame
// is therefore painted in slices, between which other windows have their turn.
//
// Cost is counted in plainly filled pixels.
const (
	// A slice takes a few milliseconds.
	softwareSlice = 1 << 20
	hardwareSlice = 32 << 20
	// wholeSlices is what a frame may cost and still be painted at once, as ordinary frames are.
	wholeSlices = 8
	// shadedCost is that of a pixel with a corner, a shadow or a texture.
	shadedCost = 4
	// freeClips is how many rounded clips an ordinary screen nests. Few pixels pay for them.
	freeClips = 2
	// shortRun is as many glyphs as are taken to lie side by side, unexamined.
	shortRun = 128
	// leastSliceArea keeps a slice worth its submission.
	leastSliceArea = 32 * 32
)

func cost(spaces []display.Space, passes ...display.Pass) (pixels int) {
	for _, pass := range passes {
		for i := range pass.Steps {
			step, each := &pass.Steps[i], shadedCost
			if step.Op != display.Draw {
				pixels += each * display.Area(step.Bounds)
				continue
			}
			if step.Kind == display.Fill {
				each = 1
			}
			space := &spaces[step.Space]
			pixels += (each + shadedCost*max(int(space.Clips)-freeClips, 0)) * touched(step, space)
		}
	}
	return pixels
}

// touched returns at most about how many pixels a step draws. Its primitives may lie on top of each other.
func touched(step *display.Step, space *display.Space) (pixels int) {
	switch sprites := step.Kind.IsSprite(); {
	case step.Span.Len == 1, sprites && step.Span.Len <= shortRun:
		return display.Area(step.Bounds)
	case sprites:
		for _, sprite := range step.Primitives.Sprites.At(step.Span) {
			pixels += display.Area(space.Cover(sprite.Bounds()).Intersect(step.Bounds))
		}
	default:
		shapes := step.Primitives.Shapes.At(step.Span)
		for i := range shapes {
			pixels += display.Area(space.Cover(shapes[i].Ink(step.Kind)).Intersect(step.Bounds))
		}
	}
	return max(pixels, display.Area(step.Bounds))
}

func (c *canvas) paintSlices(plan *display.Plan, work *present.Work) error {
	part := display.Plan{Moves: plan.Moves, Spaces: plan.Spaces, Clips: plan.Clips}
	finish := func() error { c.finish(); return nil }
	for _, pass := range plan.Passes {
		err := slice(plan.Spaces, pass, c.painter.sliceCost, func(pass display.Pass) error {
			if err := plan.Spend(c.painter.sliceCost); err != nil {
				return err
			}
			part.Passes = append(part.Passes[:0], pass)
			err := c.paint(&part, work, func(paint commands) error { return c.submit(paint, finish) })
			part.Moves = nil
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// slice halves a pass until each part costs no more than budget, and paints the parts.
func slice(spaces []display.Space, pass display.Pass, budget int, paint func(display.Pass) error) error {
	if cost(spaces, pass) <= budget || display.Area(pass.Rect) <= leastSliceArea {
		return paint(pass)
	}
	first, second := pass.Rect, pass.Rect
	if middle := first.Min.Add(first.Size().Div(2)); first.Dx() > first.Dy() {
		first.Max.X, second.Min.X = middle.X, middle.X
	} else {
		first.Max.Y, second.Min.Y = middle.Y, middle.Y
	}
	if err := slice(spaces, within(pass, first), budget, paint); err != nil {
		return err
	}
	return slice(spaces, within(pass, second), budget, paint)
}

// within returns what a pass paints in a part of its rectangle.
func within(pass display.Pass, r image.Rectangle) display.Pass {
	part := display.Pass{Rect: r, Clear: pass.Clear}
	skipped := 0 // the open groups that lie outside r
	for _, step := range pass.Steps {
		step.Bounds = step.Bounds.Intersect(r)
		switch {
		case step.Op == display.BeginGroup && step.Bounds.Empty():
			skipped++
		case step.Op == display.EndGroup && skipped > 0:
			skipped--
		case step.Op == display.EndGroup || !step.Bounds.Empty():
			part.Steps = append(part.Steps, step)
		}
	}
	return part
}
