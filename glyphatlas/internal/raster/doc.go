// Package raster turns filled and stroked paths into coverage.
//
// A [Figure] is flattened into edges, a stroke being the outline that it sweeps.
// A [Scanner] then visits the pixel columns from left to right; columns rather
// than rows, because the long paths are charts, whose edges are tall and narrow.
// In each column it finds the edges that really part inside from outside, and
// adds up the area below those alone. So coverage is the exact area under either
// fill rule, however the path overlaps itself. Where edges are too crowded for
// that to be cheap, it samples the same region along thin vertical lines.
package raster
