package present

import (
	"image"

	"github.com/compositord/compositord/internal/quota"
	"github.com/compositord/compositord/present/display"
)

// frame is a retained frame, keyed by its size.
type frame struct {
	canvas  Canvas
	plan    display.Plan
	size    image.Point // of the window
	listed  image.Point // that the list was last updated for
	painted image.Point // of the canvas
}

// current reports whether the canvas holds a frame of the window's size.
func (f *frame) current() bool { return f.painted == f.size }

// fit notes that list has been updated, and damages all of it for a new size.
func (f *frame) fit(list *display.List) {
	if f.listed != f.size {
		f.listed = f.size
		list.DropMoves()
		list.Damage.Add(display.Everywhere)
	}
}

func (f *frame) paint(list *display.List) (Work, error) {
	if f.painted != f.listed {
		if err := f.canvas.Resize(f.listed); err != nil {
			return Work{}, err
		}
		f.painted = f.listed
	}
	f.plan.Build(list, f.painted)
	list.Settle()
	return f.canvas.Paint(&f.plan)
}

// Render paints all of list on a canvas of its own. stint may be nil.
func Render(painter Painter, list *display.List, size image.Point, stint *quota.Stint) (*image.RGBA, error) {
	canvas, err := painter.NewCanvas(nil)
	if err != nil {
		return nil, err
	}
	defer canvas.Close()
	if err := paintAll(canvas, list, size, stint); err != nil {
		return nil, err
	}
	return canvas.Snapshot()
}

func paintAll(canvas Canvas, list *display.List, size image.Point, stint *quota.Stint) error {
	f := frame{canvas: canvas, size: size, plan: display.Plan{Progress: stint.Spend}}
	f.fit(list)
	_, err := f.paint(list)
	return err
}
