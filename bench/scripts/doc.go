// Package scripts times what a script does, with real processes: updates through a
// pipe and through D-Bus, and the rendering of a large scene file. Run it with
// make bench-scripts.
package scripts
