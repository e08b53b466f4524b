// Package layout is an incremental engine for CSS flexbox and grid.
//
// Build a [Tree] of boxes and leaves, give each a [Style], call [Tree.Layout],
// and read the result with [Tree.Box]. Text and images are leaves, which a
// [Measurer] sizes. After an edit, call Layout again: it costs what changed.
//
// # How it stays incremental
//
// A container learns about a child only by asking questions: how wide is your
// content, how tall at this width, where are your baselines. Every node keeps
// the questions that it was asked, with its answers. An edited node is asked
// them again. If no answer differs, its parent would decide the same as before,
// so the edit stops there. That needs no fixed size and no hint from the caller.
//
// The same memory answers each question at most once in a pass, so nesting
// never makes the cost exponential. Lengths are fixed point, and the result
// after any history of edits is exactly that of a fresh layout.
package layout
