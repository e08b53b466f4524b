// Package property defines the style properties. One table gives each its wire
// number, CSS name, type, default, inheritance, and what a change invalidates.
// The constants, the parser, the validation, the cascade and the reference in
// docs/styles.md all follow from it.
//
// A style passes through three forms:
//
//   - A [Declaration] gives one longhand a [Value]. Clients build declarations
//     with constructors or [Parse], and send them with [AppendDeclaration].
//   - A [Declared] is a validated, immutable set of them, which many nodes share.
//   - [Compute] turns it into the [style.Style] of a node, given its parent's and
//     its states. [Compare] then says what must be done again.
//
// Everything here is safe for concurrent use.
package property

//go:generate go test -run TestGeneratedFilesAreCurrent -update
