// Package segment finds the boundaries in Unicode text: graphemes and words
// (UAX #29), line break opportunities (UAX #14) and bidi levels (UAX #9).
//
// The algorithms come from libraries. This package feeds them bounded windows of any
// bytes, so that time is linear, and takes shortcuts through plain text. Offsets are
// in bytes, and each byte of invalid UTF-8 counts as one U+FFFD.
package segment
