// Package overlay draws the aids that explain a window's frames: flashes where it
// was painted, the outlines of its boxes, and a chart of its frame times. All are
// plain rectangles, so they need no atlas and look the same on every painter.
package overlay
