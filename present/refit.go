package present

import (
	"fmt"
	"image"

	"github.com/compositord/compositord/present/display"
)

// Refit returns a framebuffer of the given size in place of old, which may be nil.
// That is old itself if its memory will do. After an error, old is as it was.
func Refit(old Framebuffer, size image.Point, create func(image.Point) (Framebuffer, error)) (Framebuffer, error) {
	room := size
	if old != nil {
		if old.Pixels().Reshape(size) {
			return old, nil
		}
		room = display.RoomFor(size)
	}
	frame, err := create(room)
	if err != nil {
		return old, fmt.Errorf("making a %d×%d frame: %w", size.X, size.Y, err)
	}
	if old != nil {
		old.Close()
	}
	frame.Pixels().Reshape(size)
	return frame, nil
}
