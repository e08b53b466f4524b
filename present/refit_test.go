package present_test

import (
	"image"
	"testing"

	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
)

type countedFrame struct {
	present.Framebuffer
	pixels *display.Pixels
	closed *int
}

func (f countedFrame) Pixels() *display.Pixels { return f.pixels }
func (f countedFrame) Close()                  { *f.closed++ }

func TestADragSeldomNeedsNewMemoryAndGivesItBack(t *testing.T) {
	var frame present.Framebuffer
	var rooms []image.Point
	closed := 0
	refit := func(size image.Point) {
		frame, _ = present.Refit(frame, size, func(room image.Point) (present.Framebuffer, error) {
			rooms = append(rooms, room)
			return countedFrame{pixels: display.NewPixels(room, nil), closed: &closed}, nil
		})
		if got := frame.Pixels().Bounds().Max; got != size {
			t.Fatalf("the frame is %v, want %v", got, size)
		}
	}
	for step := range 100 {
		refit(image.Pt(800+4*step, 600+3*step))
	}
	refit(image.Pt(100, 100))
	if len(rooms) > 5 || closed != len(rooms)-1 || rooms[0] != image.Pt(800, 600) || rooms[len(rooms)-1].X > 400 {
		t.Errorf("it allocated %v, and freed %d", rooms, closed)
	}
}
