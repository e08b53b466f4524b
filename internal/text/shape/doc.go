// Package shape turns a run of text in one face, script and direction into glyphs.
//
// Results are in font units, so that they serve every size, and always equal what
// HarfBuzz gives for the whole run.
package shape
