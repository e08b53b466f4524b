// Package atspi shows windows to screen readers and other assistive technology,
// through AT-SPI 2.
//
// Each client with a window is an application, which in AT-SPI means a connection
// of its own to the accessibility bus. Calls are answered from the daemon's tree,
// so they do not wait for the client. Each interface is a table of functions, from
// which signatures and introspection follow.
//
// Events are pulled: a window only says that it has changes, and the application's
// goroutine takes them when the bus is ready. A slow bus therefore merges changes,
// and never delays a frame.
package atspi
