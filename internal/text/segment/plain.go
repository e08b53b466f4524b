package segment

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// This file finds the boundaries of the text that needs none of the rules' context.

// asciiBoundaries sets the marks from start up to the first byte that is not ASCII,
// and returns its offset.
func asciiBoundaries(text string, start int, marks []Boundary) int {
	var before byte
	if start > 0 {
		before = text[start-1]
	}
	marks = marks[:len(text)]
	for i := start; i < len(text); i++ {
		after := text[i]
		if after >= utf8.RuneSelf {
			return i
		}
		mark := asciiPairs[before%utf8.RuneSelf][after]
		if mark&minus != 0 {
			if mark = Grapheme; i > 1 && isAlphanumeric(text[i-2]) {
				mark |= LineBreak
			}
		}
		marks[i], before = mark, after
	}
	return len(text)
}

// asciiPairs holds the boundary between two characters. Like browsers, and unlike
// UAX #14, it keeps paths and most punctuation together.
var asciiPairs = func() (table [utf8.RuneSelf][utf8.RuneSelf]Boundary) {
	in := func(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }
	for before := range byte(utf8.RuneSelf) {
		for after := range byte(utf8.RuneSelf) {
			mark := Grapheme
			switch {
			case after == ' ':
				mark |= Space
			case after < ' ':
			case before == '-' && isDigit(after):
				mark |= minus
			case isBlank(before),
				before == '-' && !in(after, "!$),./:;?]}"),
				before == '?' && !in(after, `!"'),./:;?]}`),
				(after == '(' || after == '<' || after == '[' || after == '{') && in(before, `!"#%&)*+,.:;=>\]|}~`):
				mark |= LineBreak
			}
			table[before][after] = mark
		}
	}
	return table
}()

func isDigit(c byte) bool        { return c-'0' < 10 }
func isAlphanumeric(c byte) bool { return isDigit(c) || (c|0x20)-'a' < 26 }

// plainKind is the part that a character takes in a plain word.
type plainKind uint8

const (
	notPlain   plainKind = iota
	alphabetic           // no line breaks between two of these
	ideograph            // a line may break on either side
	accent               // it is part of the grapheme before it
)

// alphabets has the kinds of the characters from Latin to Arabic.
var alphabets = sync.OnceValue(func() *[0x700]plainKind {
	var kinds [0x700]plainKind
	for r := range rune(len(kinds)) {
		switch {
		case unicode.In(r, unicode.Lu, unicode.Ll, unicode.Lo):
			kinds[r] = alphabetic
		case unicode.Is(unicode.Mn, r) && (r < 0x34f || r > 0x362): // those glue their neighbours
			kinds[r] = accent
		}
	}
	return &kinds
})

// plainWord sets the marks of the word that text begins with, and of the space after it,
// if it is just letters, and perhaps a stop. It returns their length, or else 0.
func plainWord(text string, marks []Boundary, afterSpace bool) (size int) {
	kinds, previous := alphabets(), notPlain
	for i, r := range text {
		kind := notPlain
		switch {
		case int(r) < len(kinds):
			kind = kinds[r]
		case r >= 0x1e00 && r <= 0x1eff: // Vietnamese
			kind = alphabetic
		case r >= 0x4e00 && r <= 0x9fff, r >= 0xac00 && r <= 0xd7a3: // Han and Hangul
			kind = ideograph
		}
		if i == 0 && (kind == notPlain || kind == accent) {
			return 0
		}
		if kind == notPlain {
			return plainEnd(text, i, marks)
		}
		clear(marks[i:][:utf8.RuneLen(r)])
		switch {
		case kind == accent:
			continue
		case i == 0 && afterSpace, i > 0 && (kind == ideograph || previous == ideograph):
			marks[i] = Grapheme | LineBreak
		default:
			marks[i] = Grapheme
		}
		previous = kind
	}
	return len(text)
}

// plainEnd finishes a word whose letters end at i.
func plainEnd(text string, i int, marks []Boundary) (size int) {
	if strings.IndexByte(",.:;!?", text[i]) >= 0 {
		marks[i] = Grapheme
		i++
	}
	switch {
	case i == len(text):
		return i
	case text[i] != ' ':
		return 0
	}
	marks[i] = Grapheme | Space
	return i + 1
}
