package cpu

import (
	"image"

	"github.com/compositord/compositord/present/display"
)

// raster carries out passes. It keeps its scratch memory from frame to frame.
type raster struct {
	target surface
	// below holds the surfaces under the open groups, and groups their own
	// pixels, by depth.
	below  []surface
	groups [display.MaxGroupDepth][]uint32

	clip               clipper
	colors             []uint32  // a row of a gradient or an image
	texels             []uint64  // a row of an image, spread
	profile, strengths []float32 // rows of a shadow
	ramps              rampCache
	notches            notchCache
	stamps             stampCache
}

func (r *raster) paint(frame surface, plan *display.Plan, pass *display.Pass) (err error) {
	r.target, r.below = frame, r.below[:0]
	r.target.fill(pass.Rect, pixelOf(pass.Clear)|opaque)
	for i := range pass.Steps {
		switch step := &pass.Steps[i]; step.Op {
		case display.BeginGroup:
			r.beginGroup(step.Bounds)
		case display.EndGroup:
			r.endGroup(step.Opacity)
			err = plan.Spend(display.Area(step.Bounds))
		case display.Draw:
			err = r.draw(plan, step)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *raster) beginGroup(bounds image.Rectangle) {
	pix := &r.groups[len(r.below)]
	*pix = resized(*pix, display.Area(bounds))
	clear(*pix)
	r.below = append(r.below, r.target)
	r.target = surface{*display.NewPixels(bounds.Size(), *pix), bounds}
}

func (r *raster) endGroup(opacity float32) {
	group, last := r.target, len(r.below)-1
	r.target, r.below = r.below[last], r.below[:last]
	x := columns(group.Rectangle)
	for y := group.Min.Y; y < group.Max.Y; y++ {
		blendRow(r.target.row(y, x), group.row(y, x), level(saturate(float64(opacity))))
	}
}

func (r *raster) draw(plan *display.Plan, step *display.Step) (err error) {
	space := &plan.Spaces[step.Space]
	r.clip.load(plan, space.Clip, step.Bounds)
	if step.Kind.IsSprite() {
		sprites := step.Primitives.Sprites.At(step.Span)
		for i := 0; i < len(sprites) && err == nil; i++ {
			if bounds := space.Cover(sprites[i].Bounds()).Intersect(step.Bounds); !bounds.Empty() {
				r.clip.save(&r.target, bounds)
				r.sprite(&sprites[i], step, space, bounds)
				err = r.finish(plan, bounds)
			}
		}
		return err
	}
	shapes := step.Primitives.Shapes.At(step.Span)
	for i := 0; i < len(shapes) && err == nil; i++ {
		if bounds := space.Cover(shapes[i].Ink(step.Kind)).Intersect(step.Bounds); !bounds.Empty() {
			r.clip.save(&r.target, bounds)
			r.shape(&shapes[i], step, space, bounds)
			err = r.finish(plan, bounds)
		}
	}
	return err
}

// finish follows each primitive.
func (r *raster) finish(plan *display.Plan, bounds image.Rectangle) error {
	const setUpCost = 256 // in pixels, of however small a primitive
	if len(r.clip.rows) > 0 {
		r.clip.restore(&r.target, plan)
	}
	return plan.Spend(setUpCost + display.Area(bounds))
}

func (r *raster) shape(s *display.Shape, step *display.Step, space *display.Space, bounds image.Rectangle) {
	switch {
	case step.Kind == display.Fill && !space.Transformed:
		r.target.fill(bounds, pixelOf(s.Color))
	case step.Kind == display.Shadow:
		r.outerShadow(s, space, bounds)
	case step.Kind == display.InsetShadow:
		r.shadow(s, true, space, bounds)
	default:
		r.box(s, step, space, bounds)
	}
}
