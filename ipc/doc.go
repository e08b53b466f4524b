// Package ipc is the protocol between the daemon and its clients, which
// docs/protocol.md describes byte by byte.
//
// A connection carries [Message] values, written with [AppendMessage] and read
// with a [Reader]. The payload of a [Commit] is a sequence of [Operations],
// written with an [Encoder] and read with [Decode].
//
// The package checks only that bytes are well formed. Whether an id is known, a
// number finite, a path complete or an enumerated value in range is for the
// receiver to say, since it can name the node at fault.
package ipc
