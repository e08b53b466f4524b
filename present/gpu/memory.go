package gpu

import "github.com/compositord/compositord/present/display"

// bytesHeld returns the device memory of the canvas and of the primitives that it
// last drew, once plan is painted.
func (c *canvas) bytesHeld(plan *display.Plan) int {
	if m := firstMirror(plan); m != nil {
		c.primitiveBytes = m.shapes.size + m.sprites.size + m.stops.size
	}
	return len(c.surfaces)*c.room.X*c.room.Y*bytesPerPixel + c.buffer.size + c.primitiveBytes
}

func firstMirror(plan *display.Plan) *primitives {
	for _, pass := range plan.Passes {
		for i := range pass.Steps {
			if from := pass.Steps[i].Primitives; from != nil && from.Mirror != nil {
				return from.Mirror.(*primitives)
			}
		}
	}
	return nil
}
