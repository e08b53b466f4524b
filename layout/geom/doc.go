// Package geom holds geometry in logical pixels, the coordinates that apps and
// layout use. Device pixels are [image.Point] and [image.Rectangle], so the
// compiler keeps the two apart.
package geom
