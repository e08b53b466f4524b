// Package bulk sizes and copies slices that may hold many megabytes.
//
// A goroutine cannot be preempted within a copy, nor while [slices.Grow] clears
// its result. On fresh pages those take long, the collector waits for them, and
// every other client waits for the collector.
package bulk
