// Package ctl does the work of compositorctl: it shows scene files, draws and
// lays them out with an engine of its own, and inspects a running daemon. It
// needs no cgo, display or bus.
package ctl
