// Package scroll is the state of something that scrolls: where it is, where it
// is gliding to, and for a virtual list where each row lies.
//
// Positions are whole device pixels in 64 bits. Scrolling therefore never
// changes how anything is rounded, and is as exact at row 100 million as at row 1.
package scroll
