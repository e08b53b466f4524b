// Package glyph reads what a glyph looks like from its font: an outline, a
// picture, or coloured layers of other glyphs. Fonts are not trusted: a glyph
// that cannot be read is blank.
package glyph
