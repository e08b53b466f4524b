// Package testenv gives tests real things of their own: an X server, a window
// manager, a message bus, the project's programs and a running daemon.
//
// All that it starts ends with the test. No process that it starts can find the
// user's display, buses or daemon. A missing program fails the test.
package testenv
