// Package gpu paints display lists with WebGPU.
//
// Primitives and textures have mirrors on the device, to which only changes are
// uploaded. A frame adds a small index: for each primitive that touches the
// damage, its place in its store and a context that says where it is drawn.
// Each entry is one instance of a rectangle of whole pixels, so nothing needs a
// scissor, and all passes share their draw calls. The fragment shaders evaluate
// the formulas in docs/painters.md.
package gpu
