package present

import (
	"image"
	"time"

	"github.com/compositord/compositord/present/display"
)

// Overlay is drawn over a window's frame. Only the window's goroutine calls it.
type Overlay interface {
	// Draw returns what to show at now, and adds to damage where that differs from
	// the last call's. again is when it next changes by itself, or zero for never.
	Draw(now time.Time, size image.Point, damage *display.Region) (item *display.Item, again time.Time)
	// Release frees what Draw has made.
	Release()
}

// overlaid stands in for the canvas of a window with an overlay. The retained
// frame moves offscreen, and is painted, counted and copied exactly as before.
// The window's own canvas is then painted a second time, with the overlay on top.
type overlaid struct {
	Canvas
	overlay Overlay
	screen  frame
	list    display.List
	root    display.Item
	alarm   *time.Timer
}

func (o *overlaid) Paint(plan *display.Plan) (Work, error) {
	// A move on the screen would drag the overlay along.
	for _, move := range plan.Moves {
		o.list.Damage.Add(move.To)
	}
	for _, pass := range plan.Passes {
		o.list.Damage.Add(pass.Rect)
	}
	return o.Canvas.Paint(plan)
}

func (o *overlaid) Present() error {
	if o.screen.painted == (image.Point{}) {
		return nil // its first frame is on its way
	}
	return o.screen.canvas.Present()
}

func (o *overlaid) Close() { o.leave().Close() }

// leave frees all but the window's own canvas, which it returns.
func (o *overlaid) leave() Canvas {
	o.alarm.Stop()
	o.Canvas.Close()
	o.overlay.Release()
	return o.screen.canvas
}

// SetOverlay shows overlay, or none if it is nil, in place of any other. It moves
// no counter, and must be called through [Window.Between].
func (w *Window) SetOverlay(overlay Overlay) error {
	if o, ok := w.frame.canvas.(*overlaid); ok {
		w.frame.canvas = o.leave()
		if err := w.copyFrameTo(w.frame.canvas); err != nil {
			return err
		}
	}
	if overlay == nil {
		return nil
	}
	offscreen, err := w.painter.NewCanvas(nil)
	if err != nil {
		return err
	}
	if err := w.copyFrameTo(offscreen); err != nil {
		offscreen.Close()
		return err
	}
	w.frame.canvas = &overlaid{
		Canvas: offscreen, overlay: overlay, alarm: time.AfterFunc(0, w.wake),
		screen: frame{canvas: w.frame.canvas, painted: w.frame.painted, plan: display.Plan{Progress: w.stint.Spend}},
	}
	return w.showOverlay()
}

// copyFrameTo paints the retained frame on another canvas, if there is one yet.
func (w *Window) copyFrameTo(canvas Canvas) error {
	if w.frame.painted == (image.Point{}) {
		return nil
	}
	return paintAll(canvas, &display.List{Root: w.list.Root, Background: w.list.Background}, w.frame.painted, w.stint)
}

// showOverlay brings the screen up to date with the retained frame and the overlay, if there is one.
func (w *Window) showOverlay() error {
	if o, ok := w.frame.canvas.(*overlaid); ok && !w.hidden {
		return o.show(w.list, w.frame.painted)
	}
	return nil
}

func (o *overlaid) show(under *display.List, size image.Point) error {
	if size == (image.Point{}) {
		return nil
	}
	item, again := o.overlay.Draw(time.Now(), size, &o.list.Damage)
	if !again.IsZero() {
		o.alarm.Reset(time.Until(again))
	}
	o.root = display.Item{Reach: display.Everywhere, Children: append(o.root.Children[:0], under.Root, item)}
	o.list.Root, o.list.Background, o.screen.size = &o.root, under.Background, size
	if o.screen.fit(&o.list); !o.list.Changed() {
		return nil
	}
	_, err := o.screen.paint(&o.list)
	return err
}

// SnapshotWithOverlay is [Window.Snapshot] with the overlay, if there is one.
func (w *Window) SnapshotWithOverlay() (*image.RGBA, error) {
	picture, err := w.Snapshot()
	if err != nil {
		return nil, err
	}
	err = w.Between(func() (err error) {
		if o, ok := w.frame.canvas.(*overlaid); ok {
			if err = o.show(w.list, w.frame.painted); err == nil {
				picture, err = o.screen.canvas.Snapshot()
			}
		}
		return err
	})
	return picture, err
}
