// Package text turns strings into positioned glyphs.
package text
