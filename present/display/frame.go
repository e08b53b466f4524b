package display

import (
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
