// Package rebase carries a client's edit of a text over the changes that it has not seen.
//
// The daemon does so to apply an edit. The client does the same while the edit is on
// its way, so that its app never sees text that it has already removed.
package rebase
