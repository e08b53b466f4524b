// Package draft turns one node's style and content into primitives. It is where
// logical pixels become device pixels.
//
// A node is drawn afresh into a [Draft] whenever it may have changed. [Draft.Commit]
// then compares the draft with the [Part] that the display list holds, and
// stores and damages only what differs. Damage therefore cannot disagree with
// what is drawn.
package draft
