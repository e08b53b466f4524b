// Package fonts finds font files and chooses among them.
//
// A [Catalog] knows the names and styles of the installed fonts. It reads them
// from the files themselves and keeps nothing on disk. A file's character map is
// read when a fallback search first reaches it, and the rest when it is first
// drawn with. A file that cannot be parsed counts as not installed.
//
// A [Stack] answers one CSS font-family list, and picks a [Face] for each
// grapheme cluster. Everything here is safe for concurrent use.
package fonts
