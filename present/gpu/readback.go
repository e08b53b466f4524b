package gpu

import (
	"image"

	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
)

// readback shows a software adapter's frames on X11. Such an adapter's swapchain
// writes every pixel of every frame to the server's socket, which costs far more
// than painting. Its frame is in main memory anyway, so the damage alone is copied
// to a framebuffer and shown as the CPU painter's is.
type readback struct {
	canvas  *canvas
	shell   present.Shell
	frame   present.Framebuffer // nil until the canvas has a size
	staging staging

	moves   []display.Move
	painted []image.Rectangle
}

func (b *readback) resize(size, room image.Point) (err error) {
	if b.frame, err = present.Refit(b.frame, size, b.shell.NewFramebuffer); err == nil && b.staging.size != room {
		b.staging.Release()
		b.staging = b.canvas.painter.newStaging(room)
	}
	return err
}

func (b *readback) show(paint commands, plan *display.Plan) error {
	pixels := b.frame.Pixels()
	b.moves, b.painted = b.moves[:0], b.painted[:0]
	for _, move := range plan.Moves {
		if move = move.Within(pixels.Bounds()); !move.To.Empty() {
			pixels.Move(move)
			b.moves = append(b.moves, move)
		}
	}
	for i := range plan.Passes {
		b.painted = append(b.painted, plan.Passes[i].Rect)
	}
	if err := b.canvas.fetch(paint, b.staging, pixels, b.painted...); err != nil {
		return err
	}
	return b.frame.Show(b.moves, b.painted)
}

func (b *readback) showAgain() error {
	return b.frame.Show(nil, []image.Rectangle{{Max: b.canvas.size}})
}

func (b *readback) release() {
	if b.frame != nil {
		b.frame.Close()
	}
	b.staging.Release()
}
