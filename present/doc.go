// Package present turns display lists into frames. A [Window] owns a goroutine,
// a frame clock and a retained frame; a [Painter] fills its pixels, and a
// [Desktop] puts them on a screen. With no Desktop the same window runs offscreen.
package present
