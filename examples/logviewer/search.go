package main

import (
	"regexp"
	"strings"
)

// search finds the rows that hold some text, in either case. The zero value finds nothing.
type search struct {
	lower   string
	pattern *regexp.Regexp // says where in a row; too slow to go through them all
	scanned int            // rows
	found   []int
}

// scanBytes bounds a step of a search to a few milliseconds, so that typing and frames go on.
const scanBytes = 1 << 20

func newSearch(text string) search {
	if text == "" {
		return search{}
	}
	pattern, err := regexp.Compile("(?i)" + regexp.QuoteMeta(text))
	if err != nil {
		return search{} // it is too long for any row
	}
	return search{lower: strings.ToLower(text), pattern: pattern}
}

func (s *search) done(lines []line) bool { return s.pattern == nil || s.scanned == len(lines) }

// step goes through some more rows.
func (s *search) step(lines []line) {
	for budget := scanBytes; budget > 0 && !s.done(lines); s.scanned++ {
		text := lines[s.scanned].text
		if lines[s.scanned].number == 0 { // a match may start in the row before
			before := lines[s.scanned-1].text
			text = before[max(len(before)-len(s.lower)+1, 0):] + text
		}
		if budget -= len(text) + 1; strings.Contains(strings.ToLower(text), s.lower) {
			s.found = append(s.found, s.scanned)
		}
	}
}

// forget has the last row, which is about to be replaced, looked at again.
func (s *search) forget(row int) {
	s.scanned = min(s.scanned, row)
	if last := len(s.found) - 1; last >= 0 && s.found[last] == row {
		s.found = s.found[:last]
	}
}

// places returns the start and end of each match in a text.
func (s *search) places(text string) [][]int {
	if s.pattern == nil {
		return nil
	}
	return s.pattern.FindAllStringIndex(text, -1)
}
