// Compositord is the compositor daemon. It lays out, paints and shows the trees
// that its clients send. See docs/daemon.md, or run it with --help.
package main
