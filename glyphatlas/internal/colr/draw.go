package colr

import (
	"image"
	"slices"

	"github.com/compositord/compositord/glyphatlas/internal/raster"
	"github.com/compositord/compositord/present/display"
)

// tileSide bounds the memory of the surfaces, however large the glyph is.
const tileSide = 128

// Draw returns an area of the picture as premultiplied RGBA, in rows with no padding.
func (p *Picture) Draw(area image.Rectangle) []byte {
	out, scanner := image.NewRGBA(area), new(raster.Scanner)
	for top := area.Min.Y; top < area.Max.Y; top += tileSide {
		for left := area.Min.X; left < area.Max.X; left += tileSide {
			tile := image.Rect(left, top, left+tileSide, top+tileSide).Intersect(area)
			for at, c := range paintAlone(p.root, tile, scanner).all {
				level := func(v float32) uint8 { return uint8(max(0, min(v, c.a, 1))*0xff + 0.5) }
				out.SetRGBA(at.X, at.Y, display.Color{R: level(c.r), G: level(c.g), B: level(c.b), A: level(c.a)})
			}
		}
	}
	return out.Pix
}

// plane holds a value for each pixel of an area.
type plane[T any] struct {
	area   image.Rectangle
	values []T
}

type (
	surface = plane[color]
	mask    = plane[uint8]
)

func (p plane[T]) at(at image.Point) *T {
	return &p.values[(at.Y-p.area.Min.Y)*p.area.Dx()+at.X-p.area.Min.X]
}

func (p plane[T]) all(yield func(image.Point, *T) bool) {
	for y, i := p.area.Min.Y, 0; y < p.area.Max.Y; y++ {
		for x := p.area.Min.X; x < p.area.Max.X; x, i = x+1, i+1 {
			if !yield(image.Pt(x, y), &p.values[i]) {
				return
			}
		}
	}
}

// paint is a node of a picture. It lays itself over dst, through a mask that lies within dst.
type paint interface {
	draw(dst surface, through mask, scanner *raster.Scanner)
}

// paintAlone returns an area of a paint, over nothing.
func paintAlone(p paint, area image.Rectangle, scanner *raster.Scanner) surface {
	dst, open := surface{area, make([]color, display.Area(area))}, mask{area, make([]uint8, display.Area(area))}
	for i := range open.values {
		open.values[i] = 0xff
	}
	p.draw(dst, open, scanner)
	return dst
}

// fill gives each point of the device a colour.
type fill func(x, y float64) color

func (f fill) draw(dst surface, through mask, _ *raster.Scanner) {
	for at, coverage := range through.all {
		if *coverage > 0 {
			pixel := dst.at(at)
			*pixel = f(float64(at.X)+0.5, float64(at.Y)+0.5).times(float32(*coverage) / 0xff).over(*pixel)
		}
	}
}

// layers is a stack of paints, from the bottom up.
type layers []paint

func (l layers) draw(dst surface, through mask, scanner *raster.Scanner) {
	for _, layer := range l {
		layer.draw(dst, through, scanner)
	}
}

// clip shows its content inside an outline.
type clip struct {
	figure  raster.Figure
	bounds  image.Rectangle
	content paint
}

func (c *clip) draw(dst surface, through mask, scanner *raster.Scanner) {
	area := through.area.Intersect(c.bounds)
	if area.Empty() || scanner.Load(&c.figure, area) != nil {
		return
	}
	inside := mask{area, slices.Clone(scanner.Scan(area))}
	for at, coverage := range inside.all {
		*coverage = uint8((int(*coverage)*int(*through.at(at)) + 127) / 0xff)
	}
	c.content.draw(dst, inside, scanner)
}

// composite joins two paints apart from what lies below them.
type composite struct {
	source, backdrop paint
	mode             mode
}

func (c *composite) draw(dst surface, through mask, scanner *raster.Scanner) {
	source, backdrop := paintAlone(c.source, through.area, scanner), paintAlone(c.backdrop, through.area, scanner)
	for at, coverage := range through.all {
		pixel := dst.at(at)
		*pixel = c.mode(*source.at(at), *backdrop.at(at)).times(float32(*coverage) / 0xff).over(*pixel)
	}
}
