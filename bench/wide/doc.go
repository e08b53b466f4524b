// Package wide times many kinds of content, at a usual size and at ten times that,
// through each way to the daemon: clientlib, compositorctl run and D-Bus.
//
// It is a test, so that it can start the daemon as tests do. Plain go test only
// checks that every way draws the same picture; make bench-wide prints the table.
package wide
