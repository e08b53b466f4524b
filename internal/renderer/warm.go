package renderer

import (
	"fmt"
	"image"

	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
)

// Warm paints what nearly every window holds, so that a GPU's driver compiles
// those shaders now and not during a client's first frame. It fails if the
// painter cannot paint.
func Warm(painter present.Painter) error {
	var store display.Primitives
	defer store.Release()
	ink := image.Rect(0, 0, 4, 4)
	page := display.NewTexture(display.Coverage, ink.Max)
	defer page.Release()

	square := display.RoundRect{Rect: display.RectOf(ink)}
	round := display.RoundRect{Rect: square.Rect, RX: [4]float32{2}, RY: [4]float32{2}}
	item := &display.Item{Primitives: &store, Reach: ink, Runs: []display.Run{
		{Kind: display.Fill, Ink: ink, Span: store.Shapes.Add(display.Shape{RoundRect: square}, display.Shape{RoundRect: square, Color: display.Color{A: 0xff}})},
		{Kind: display.Box, Ink: ink, Span: store.Shapes.Add(display.Shape{RoundRect: round, Caster: round}, display.Shape{RoundRect: round}, display.Shape{RoundRect: square})},
		{Kind: display.Mask, Ink: ink, Span: store.Sprites.Add(display.Sprite{W: 4, H: 4}), Texture: page},
	}}
	if _, err := present.Render(painter, &display.List{Root: item}, ink.Max, nil); err != nil {
		return fmt.Errorf("%s cannot paint: %w; update its driver, or use --renderer cpu", painter.Adapter(), err)
	}
	return nil
}
