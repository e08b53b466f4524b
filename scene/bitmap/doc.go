// Package bitmap holds a client's image and the smaller copies of it, its
// levels, from which it is drawn when it shrinks.
//
// Painters sample bilinearly, which is right only near the texture's own size.
// So each axis has a ladder of sizes, two to the octave, and a level is built the
// first time that it is the nearest. Every level is filtered from the full image
// in integers, so its texels depend on the image's pixels alone: cheap halvings
// come within a factor of three of its size, and a Lanczos filter does the rest.
package bitmap
