// Package onscreen runs bench/watchlist and its peers in bench/peers under Xvfb,
// and compares what they cost: the CPU time of all processes for a frame or a
// step of a live resize, the time to the first frame, and memory.
//
// Nothing is taken from the programs' own word. Frames are counted at the X
// server, and screenshots, which are kept in out/onscreen, must show the workload.
//
// It is a test, so that it can start programs as tests do. Plain go test only
// checks that our own program draws each workload; make bench-watchlist prints
// the tables.
package onscreen
