package display

import (
	"errors"
	"fmt"
	"image"
)

// MaxFrameSize is the longest side of a frame that a painter may be asked for.
// A GPU may have a lower limit, but never one below [MaxTextureSize].
const MaxFrameSize = 16384

// CheckFrameSize returns an error unless a frame can have the given size.
func CheckFrameSize(size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxFrameSize {
		return fmt.Errorf("a frame cannot be %d×%d pixels; each side must be from 1 to %d", size.X, size.Y, MaxFrameSize)
	}
	return nil
}

// slack is how far a window can be dragged, either way, before its frame needs
// new memory. Touching fresh pages costs more than painting them.
const slack = 128

// RoomFor returns the size to allocate for a frame that is being resized.
func RoomFor(size image.Point) image.Point { return size.Add(image.Pt(slack, slack)) }

// HasRoom reports whether what was allocated holds a frame of the given size, and not too much more.
func HasRoom(allocated, size image.Point) bool {
	spare := allocated.Sub(size)
	return min(spare.X, spare.Y) >= 0 && max(spare.X, spare.Y) <= 2*slack
}

// ErrNoFrame is the error of a canvas that is used before it has a size.
var ErrNoFrame = errors.New("the canvas has no frame; call Resize first")

// Fits returns an error unless p can be carried out on a frame of the given size.
func (p *Plan) Fits(size image.Point) error {
	frame := image.Rectangle{Max: size}
	if frame.Empty() {
		return ErrNoFrame
	}
	for i := range p.Passes {
		if r := p.Passes[i].Rect; !r.In(frame) {
			return fmt.Errorf("the plan paints %v, outside the frame %v", r, frame)
		}
	}
	return nil
}
