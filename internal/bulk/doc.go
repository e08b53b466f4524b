// Package bulk sizes, copies, reads and writes slices that may hold many
// megabytes, in steps between which other clients are served.
//
// A goroutine cannot be preempted within a copy, nor while [slices.Grow] clears
// its result. On fresh pages those take long, the collector waits for them, and
// every other client waits for the collector.
package bulk
