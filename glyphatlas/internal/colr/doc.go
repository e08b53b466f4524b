// Package colr draws the glyphs of a COLR version 1 table, the form in which
// emoji fonts hold vector art.
//
// Such a glyph is a graph of paints: colours and gradients, cut by outlines,
// transformed, stacked and blended. [Compile] resolves it to a tree in device
// pixels that no longer refers to the font, and [Picture.Draw] paints any part of it.
package colr
