package main

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// line is one row of the viewer.
type line struct {
	text   string
	number int // from 1; 0 if it continues the row before
}

// longestRow breaks up a huge line, which would otherwise be shaped whole to show any of it.
const longestRow = 16 << 10

// longestCode is how far before the end of such a row an escape sequence is kept whole.
const longestCode = 256

// splitter cuts a stream into lines. The zero value is at its start.
type splitter struct {
	rest      string // of a line that has no end yet
	ended     int    // lines so far
	continued bool   // part of the next has been given out for good
}

func (s *splitter) split(data []byte) chunk {
	text := s.rest + string(data) // which all its lines share
	if s.ended == 0 && !s.continued {
		text = strings.TrimPrefix(text, "\uFEFF")
	}
	c := chunk{lines: make([]line, 0, strings.Count(text, "\n")+1)}
	for text != "" {
		row, _, ends := strings.Cut(text[:min(len(text), longestRow+1)], "\n")
		next, long := text[len(row):], len(row) > longestRow
		if long {
			cut := longestRow
			for cut > longestRow-utf8.UTFMax && !utf8.RuneStart(row[cut]) {
				cut--
			}
			if code := strings.LastIndexByte(row[:cut], '\x1b'); code >= cut-longestCode {
				cut = code
			}
			row, next = text[:cut], text[cut:]
		}
		l := line{text: printable(row)}
		if !s.continued {
			l.number = s.ended + 1
		}
		switch c.lines = append(c.lines, l); {
		case long:
			text, s.continued = next, true
		case ends:
			text, s.continued = next[1:], false
			s.ended++
		default:
			s.rest, c.unfinished = strings.Clone(text), true
			return c
		}
	}
	s.rest = ""
	return c
}

// restart ends any unfinished line, and numbers the next from 1 again.
func (s *splitter) restart() (c chunk) {
	if s.rest != "" {
		c = s.split([]byte("\n"))
	}
	*s = splitter{}
	return c
}

// terminalCode matches the escape sequences with which programs colour their output, make
// links and set titles, and the short ones such as those of "tput sgr0".
var terminalCode = regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*(\a|\x1b\\)|[ -/]*[0-~])`)

func printable(text string) string {
	if text = strings.TrimSuffix(text, "\r"); strings.IndexByte(text, '\x1b') >= 0 {
		text = terminalCode.ReplaceAllString(text, "")
	}
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	return text
}
