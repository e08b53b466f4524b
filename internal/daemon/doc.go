// Package daemon is the service around the engine. It reads the configuration,
// finds a display, a painter and a bus, listens on the socket, admits clients,
// keeps systemd informed, and stops cleanly.
package daemon
