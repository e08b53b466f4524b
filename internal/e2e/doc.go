// Package e2e tests the product as its users meet it: the real daemon in a
// process of its own, a real X server, window manager and bus, and clients on the
// socket. It has only tests.
package e2e
