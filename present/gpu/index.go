package gpu

import (
	"image"
	"math"

	"github.com/compositord/compositord/present/display"
)

// index turns a plan into batches of instances and the table that they refer to.
//
// Which pipeline draws a pixel depends on the primitive and its clips, and never
// on the damage, so a pixel is the same however it came to be painted.
type index struct {
	table
	batcher
	root sheet

	plan   *display.Plan
	sheets []*sheet // the root, and the content of each open group
	// Instances gather in pending while they can share a batch and its footprint.
	pending       []instance
	pendingKey    batchKey
	pendingBounds image.Rectangle
}

func (x *index) build(plan *display.Plan, target image.Point) {
	x.table.reset(plan, target)
	x.plan, x.root, x.sheets = plan, x.root[:0], append(x.sheets[:0], &x.root)
	for i := range plan.Passes {
		pass := &plan.Passes[i]
		x.pass++
		c := pass.Clear
		x.cover(clearProgram, uint32(c.R)|uint32(c.G)<<8|uint32(c.B)<<16|0xff<<24, pass.Rect)
		x.addSteps(pass.Steps)
	}
}

// addSteps stops after the end of the open group, and returns the steps from that end on.
func (x *index) addSteps(steps []display.Step) []display.Step {
	for ; len(steps) > 0 && steps[0].Op != display.EndGroup; steps = steps[1:] {
		step := &steps[0]
		switch {
		case step.Op == display.BeginGroup:
			group := x.cover(groupProgram, 0, step.Bounds)
			x.sheets = append(x.sheets, &group.content)
			x.cover(clearProgram, 0, step.Bounds)
			steps = x.addSteps(steps[1:])
			x.sheets = x.sheets[:len(x.sheets)-1]
			group.instances[len(group.instances)-1].primitive = math.Float32bits(steps[0].Opacity)
		case step.Kind.IsSprite():
			x.addSprites(step)
		default:
			x.addShapes(step)
		}
	}
	return steps
}

// cover adds a quad that has a value in place of a primitive.
func (x *index) cover(p program, value uint32, bounds image.Rectangle) *batch {
	x.add(batchKey{variant: variant{program: p}}, instance{value, x.context(bounds, image.Point{})}, bounds)
	return x.flush()
}

func (x *index) add(key batchKey, entry instance, bounds image.Rectangle) {
	if key != x.pendingKey {
		x.flush()
	}
	x.pending, x.pendingKey, x.pendingBounds = append(x.pending, entry), key, x.pendingBounds.Union(bounds)
}

func (x *index) flush() *batch {
	if len(x.pending) == 0 {
		return nil
	}
	batch := x.place(x.sheets[len(x.sheets)-1], x.pendingKey, x.pendingBounds)
	batch.instances = append(batch.instances, x.pending...)
	x.pending, x.pendingKey, x.pendingBounds = x.pending[:0], batchKey{}, image.Rectangle{}
	return batch
}

func (x *index) addSprites(step *display.Step) {
	space := &x.plan.Spaces[step.Space]
	key := batchKey{variant{program: maskProgram}, step.Primitives, step.Texture}
	if step.Kind == display.Picture {
		key.program = pictureProgram
	}
	var shared uint32 // the context of all that are neither transformed nor clipped
	for i, sprite := range step.Primitives.Sprites.At(step.Span) {
		ink := space.Cover(sprite.Bounds())
		bounds := ink.Intersect(step.Bounds)
		if bounds.Empty() {
			continue
		}
		key.features = x.placing(space, ink)
		context := shared
		if key.features != 0 {
			context = x.placedContext(x.plan, space, sprite.Bounds().Min, bounds)
		} else if shared == 0 {
			shared = x.context(step.Bounds, space.Offset)
			context = shared
		}
		x.add(key, instance{step.Span.First + uint32(i), context}, bounds)
	}
	x.flush()
}

func (x *index) addShapes(step *display.Step) {
	space := &x.plan.Spaces[step.Space]
	shapes := step.Primitives.Shapes.At(step.Span)
	var buffer [maxPieces]piece
	for i := range shapes {
		for _, piece := range cut(buffer[:0], &shapes[i], step.Kind, space.Transformed) {
			ink := space.Cover(piece.rect)
			bounds := ink.Intersect(step.Bounds)
			if bounds.Empty() {
				continue
			}
			key := batchKey{piece.variant, step.Primitives, step.Texture}
			var context uint32
			if placing := x.placing(space, ink); placing == 0 {
				context = x.context(bounds, space.Offset)
			} else {
				context = x.placedContext(x.plan, space, shapes[i].Rect.Bounds().Min, bounds)
				key.features |= placing
			}
			if key.variant == (variant{program: fillProgram}) && shapes[i].Color.A == 0xff {
				key.program = opaqueFillProgram
			}
			x.add(key, instance{step.Span.First + uint32(i), context}, bounds)
		}
	}
	x.flush()
}

// placing returns the features that a space requires of what is drawn within ink.
// Most of what lies in a rounded clip is far from its corners.
func (x *index) placing(space *display.Space, ink image.Rectangle) (f features) {
	if space.Transformed {
		f = transformed
	}
	for space.Clip != display.NoClip {
		clip := &x.plan.Clips[space.Clip]
		space = &x.plan.Spaces[clip.Space]
		if space.Transformed || nearCorner(&clip.Shape, ink.Sub(space.Offset)) {
			return f | clipped
		}
	}
	return f
}
