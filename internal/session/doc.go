// Package session follows the services of a desktop session as they come and go
// on a message bus. It waits on signals, and never polls.
package session
