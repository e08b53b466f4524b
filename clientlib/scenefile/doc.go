// Package scenefile shows interfaces written as JSON, which docs/scene-files.md
// describes. [Read] turns a file into a [Scene], whose nodes are ordinary
// clientlib views. [Scene.Open] shows it, and [Window.Feed] applies updates, one
// JSON line each, at a cost that does not depend on the scene's size. [Schema]
// describes the format to editors.
//
// Input is read in two steps. The first parses a document into immutable specs,
// on any goroutine. The second applies them to the nodes as an edit that can be
// undone, which is how a bad update changes nothing, even when it is the daemon
// that finds the fault.
//
// Keys and types are tables, from which come the reader, the schema and the
// reference page. A new key is one call of define, and a new type one kind.
package scenefile

//go:generate go test -run TestGeneratedFilesAreCurrent -update
