package text

import "github.com/go-text/typesetting/font"

// Face is one font at one point of its variation space. Its address is its
// identity, and it is safe for concurrent use.
type Face struct {
	font       *font.Font
	variations []font.Variation
	fakeBold   bool
	fakeItalic bool
}

// NewReader returns a private go-text face with the variations set, from which
// one goroutine may read outlines and bitmaps.
func (f *Face) NewReader() *font.Face {
	reader := font.NewFace(f.font)
	reader.SetVariations(f.variations)
	return reader
}

// Synthetic reports what a rasterizer must fake because the family lacks it.
func (f *Face) Synthetic() (bold, italic bool) { return f.fakeBold, f.fakeItalic }
