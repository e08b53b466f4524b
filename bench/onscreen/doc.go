// Package onscreen runs bench/watchlist against a daemon under Xvfb, and measures
// the CPU time per frame of the client, the daemon and the X server.
//
// It is a test, so that it can start them as tests do. Plain go test only checks
// that the workloads run; make bench-watchlist prints the table.
package onscreen
