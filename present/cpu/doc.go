// Package cpu paints display lists in pure Go, straight into a window's
// framebuffer. It needs no native library.
//
// A shape is painted row by row. Each row is split into spans that are wholly
// in or out, which are filled or skipped, and the few pixels between them,
// where a formula gives the coverage. The formulas are those of the GPU
// painter's shaders, and are set out in docs/painters.md.
package cpu
