// Package pipeline times the operations of js-framework-benchmark from Notify to
// the acknowledged frame, through a socket to a headless daemon, in Inter, and
// the same operations in Chromium.
//
// It is a test, so that it can start the daemon as tests do. Plain go test only
// checks each operation on a short list; make bench-pipeline prints the table.
package pipeline
