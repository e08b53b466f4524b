// Package daemon is the service around the engine. It finds a display, a painter
// and a bus, listens on the socket, admits clients, and stops cleanly.
package daemon
