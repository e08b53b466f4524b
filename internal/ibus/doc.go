// Package ibus is an input method that is served by IBus.
//
// It reaches IBus through the name org.freedesktop.portal.IBus on the session bus,
// as sandboxed apps do. That needs no search for an address, and the bus says when
// IBus starts and stops. There is one keyboard, so all windows share one input
// context. IBus's own panel draws the candidates.
package ibus
