package ipc

import "strings"

var lineFeeds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// BreaksLine reports whether r is a mandatory break in UAX #14.
func BreaksLine(r rune) bool {
	return '\n' <= r && r <= '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

// EditorText returns s as an editor holds it: valid UTF-8, with LF for CRLF and CR. On
// one line, breaks are dropped at the ends and become spaces within.
func EditorText(s string, multiline bool) string {
	if s = strings.ToValidUTF8(s, "\ufffd"); strings.Contains(s, "\r") {
		s = lineFeeds.Replace(s)
	}
	if multiline {
		return s
	}
	return strings.Map(func(r rune) rune {
		if BreaksLine(r) {
			return ' '
		}
		return r
	}, strings.TrimFunc(s, BreaksLine))
}
