// Package input holds the events that a window system reports for a window.
// Positions are in device pixels from the window's top left corner.
package input
