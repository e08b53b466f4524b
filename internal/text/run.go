package text

import "github.com/go-text/typesetting/font"

// Run is a stretch of one line in one face, size and span. Lengths are logical pixels.
type Run struct {
	Face     *Face
	Size     float32
	Span     int     // an index in the spans given to Shape, or -1
	X, Width float32 // from the content box's left
	Glyphs   []Glyph

	Ascent, Descent float32
	UnderlineOffset float32 // of the line's top edge, down from the baseline
	StrikeOffset    float32 // likewise
	LineThickness   float32
}

// Glyph is a glyph at its pen position, in logical pixels.
type Glyph struct {
	ID font.GID
	X  float32 // from the content box's left
	Y  float32 // down from the baseline
}
