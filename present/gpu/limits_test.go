package gpu

import (
	"image"
	"strings"
	"testing"

	"github.com/compositord/compositord/present/display"
)

func TestWhatPassesTheDevicesLimitsIsAnErrorAndIsNotLost(t *testing.T) {
	opened, err := Open(Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	canvas, _ := opened.NewCanvas(nil)
	defer canvas.Close()
	frame := image.Rect(0, 0, 1, 1)
	if err := canvas.Resize(frame.Max); err != nil {
		t.Fatal(err)
	}

	var store display.Primitives
	defer store.Release()
	page := display.NewTexture(display.Coverage, image.Pt(100, 1))
	defer page.Release()
	page.Write(frame, []byte{0xff}, 1)
	store.Sprites.Add(make([]display.Sprite, 1000)...)
	red := display.Color{R: 0xff, A: 0xff}
	plan := &display.Plan{Spaces: []display.Space{{Scissor: frame, Clip: display.NoClip}}, Passes: []display.Pass{{Rect: frame, Steps: []display.Step{
		{Bounds: frame, Kind: display.Mask, Primitives: &store, Texture: page, Span: store.Sprites.Add(display.Sprite{W: 1, H: 1, Color: red})},
	}}}}
	refused := func(want string) {
		t.Helper()
		if _, err := canvas.Paint(plan); err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("got %v, want %q", err, want)
		}
	}

	limits := &opened.(*painter).device.Limits
	limits.MaxStorageBufferBindingSize, limits.MaxTextureDimension2D = 10_000, 64
	refused("glyphs take 20500 bytes; the GPU's limit is 10000")
	limits.MaxStorageBufferBindingSize = 20_500
	refused("cannot be 100×1 pixels; the GPU's limit is 64")
	limits.MaxTextureDimension2D = 100
	if _, err := canvas.Paint(plan); err != nil {
		t.Fatal(err)
	}
	if got, err := canvas.Snapshot(); err != nil || got.RGBAAt(0, 0) != red {
		t.Errorf("got %v, %v", got, err)
	}
}
