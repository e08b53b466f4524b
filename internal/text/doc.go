// Package text turns strings into lines of positioned glyphs.
//
// The work has two stages, so that a new width never reshapes:
//
//	library := text.NewLibrary(text.Options{SystemFonts: true}) // one for all clients
//	shaper := library.NewShaper()                               // one for each
//	paragraph := shaper.Shape("Hello", library.Font(font), style.LTR, nil)
//	layout := paragraph.Layout(&flow, width)
//
// A [Paragraph] holds glyphs in logical order with their advances and break
// opportunities. A [Layout] holds only where the lines fall. Visual order and glyph
// positions are worked out for one line at a time, by [Layout.Runs] and the caret
// methods, so lines out of sight cost nothing more.
//
// Offsets are in bytes. Text may be any bytes: each byte of invalid UTF-8 shows as
// U+FFFD, and control characters take no room.
package text
