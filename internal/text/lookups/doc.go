// Package lookups reads a font's OpenType layout tables to tell where, in a string
// of plain letters, a glyph can depend on its neighbours by more than kerning, and
// whether words in any script can depend on one another.
//
// It never applies a lookup. It reduces each ligature and contextual rule to a
// pattern of glyph sets, and each glyph to all that it might become. Where no
// pattern can match, no rule can fire. Every doubt counts as a match, which only
// costs a trip to the real shaper.
package lookups
