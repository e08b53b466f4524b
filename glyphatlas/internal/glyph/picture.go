package glyph

import (
	"bytes"
	"image"
	"image/png"
	"math"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/compositord/compositord/present/display"
)

// maxPictureSide is well above what colour fonts hold, and keeps a damaged
// header from asking for gigabytes.
const maxPictureSide = 1024

// Picture is a colour glyph that its font holds as a PNG.
type Picture struct {
	Bounds image.Rectangle // in device pixels from the pen

	encoded []byte
	decoded image.Image
}

func loadPicture(source *font.Face, id font.GID, scale float64) *Picture {
	bitmap, ok := source.GlyphDataBitmap(id)
	if !ok || bitmap.Format != font.PNG {
		return nil
	}
	extents, _ := source.GlyphExtents(id)
	pixels := func(units float32) int { return display.Pixel(math.Round(float64(units) * scale)) }
	corner := image.Pt(pixels(extents.XBearing), pixels(-extents.YBearing))
	size := image.Pt(max(pixels(extents.Width), 1), max(pixels(-extents.Height), 1))
	return &Picture{Bounds: image.Rectangle{Min: corner, Max: corner.Add(size)}, encoded: bitmap.Data}
}

// Draw returns an area of the picture as premultiplied RGBA, in rows with no padding.
func (p *Picture) Draw(area image.Rectangle) []byte {
	if p.decoded == nil {
		p.decoded = decode(p.encoded)
	}
	out, from := image.NewRGBA(area), p.decoded.Bounds()
	if area == p.Bounds {
		draw.CatmullRom.Scale(out, area, p.decoded, from, draw.Src, nil)
		return out.Pix
	}
	// Scale is the faster, but needs memory for the whole picture to draw a part.
	draw.CatmullRom.Transform(out, f64.Aff3{
		float64(p.Bounds.Dx()) / float64(from.Dx()), 0, float64(p.Bounds.Min.X),
		0, float64(p.Bounds.Dy()) / float64(from.Dy()), float64(p.Bounds.Min.Y),
	}, p.decoded, from, draw.Src, nil)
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
