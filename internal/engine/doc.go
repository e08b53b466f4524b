// Package engine serves connections, and joins their scenes to windows. It has
// no socket, bus or window system of its own: the daemon, compositorctl and
// tests each give it a painter, perhaps a desktop, and connections.
//
// Each connection has a goroutine that reads commits, applies them and lays
// them out. Each window has one that takes input, updates the display list,
// paints and acknowledges. A lock per surface keeps the two apart, and is not
// held while painting. A commit thus reaches the screen with one hand-over at most,
// and nothing that one client does can hold a lock that another needs.
package engine
