// Package editor is the model of a one-line or multi-line text editor: its text,
// selection, history and geometry. It draws nothing and has no clock.
//
// The text is kept as paragraphs, one for each hard line, each shaped and wrapped by
// itself. They are grouped in chunks with running totals of bytes and heights, so a
// keystroke costs one paragraph and one addition for each chunk.
//
// The editor owns the text. Every change makes a new version and is reported by
// [Editor.TakeChanges]. A client's edit names the version that it saw, and
// [Editor.Edit] carries it over what was typed since.
//
// Offsets are bytes of valid UTF-8. Positions are from the top left corner of the
// content box, before scrolling.
package editor
