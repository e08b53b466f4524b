package glyph

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"sync"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/compositord/compositord/glyphatlas/internal/colr"
	"github.com/compositord/compositord/glyphatlas/internal/raster"
	"github.com/compositord/compositord/present/display"
)

// maxPictureSide is well above what colour fonts hold, and keeps a damaged
// header from asking for gigabytes.
const maxPictureSide = 1024

// Picture is a colour glyph that its font holds as a PNG or a graph of paints.
type Picture struct {
	Bounds image.Rectangle // in device pixels from the pen
	// Draw returns an area of it as premultiplied RGBA, in rows with no padding.
	Draw func(area image.Rectangle) []byte
}

func loadGraph(source *font.Face, id font.GID, toDevice display.Affine) *Picture {
	graph := colr.Compile(source, id, toDevice, func(id font.GID) raster.Figure { return trace(source, id) })
	if graph == nil {
		return nil
	}
	return &Picture{graph.Bounds, graph.Draw}
}

func loadBitmap(source *font.Face, id font.GID, scale float64) *Picture {
	bitmap, ok := source.GlyphDataBitmap(id)
	if !ok || bitmap.Format != font.PNG {
		return nil
	}
	extents, _ := source.GlyphExtents(id)
	pixels := func(units float32) int { return display.Pixel(math.Round(float64(units) * scale)) }
	corner := image.Pt(pixels(extents.XBearing), pixels(-extents.YBearing))
	size := image.Pt(max(pixels(extents.Width), 1), max(pixels(-extents.Height), 1))
	bounds := image.Rectangle{Min: corner, Max: corner.Add(size)}
	decoded := sync.OnceValue(func() image.Image { return decode(bitmap.Data) })
	return &Picture{bounds, func(area image.Rectangle) []byte { return stretch(decoded(), bounds, area) }}
}

// stretch returns an area of a bitmap that is drawn to fill bounds.
func stretch(bitmap image.Image, bounds, area image.Rectangle) []byte {
	out, from := image.NewRGBA(area), bitmap.Bounds()
	if area == bounds {
		draw.CatmullRom.Scale(out, area, bitmap, from, draw.Src, nil)
		return out.Pix
	}
	// Scale is the faster, but needs memory for the whole picture to draw a part.
	draw.CatmullRom.Transform(out, f64.Aff3{
		float64(bounds.Dx()) / float64(from.Dx()), 0, float64(bounds.Min.X),
		0, float64(bounds.Dy()) / float64(from.Dy()), float64(bounds.Min.Y),
	}, bitmap, from, draw.Src, nil)
	return out.Pix
}

// decode returns a PNG's pixels, or a transparent one if it is damaged.
func decode(encoded []byte) image.Image {
	config, err := png.DecodeConfig(bytes.NewReader(encoded))
	if err == nil && max(config.Width, config.Height) <= maxPictureSide {
		if decoded, err := png.Decode(bytes.NewReader(encoded)); err == nil {
			// The scaler is several times faster on RGBA than on a palette.
			out := image.NewRGBA(decoded.Bounds())
			draw.Draw(out, out.Rect, decoded, out.Rect.Min, draw.Src)
			return out
		}
	}
	return image.NewRGBA(image.Rect(0, 0, 1, 1))
}
