package segment

import (
	"strings"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"
)

// Boundary says what may begin at a byte.
type Boundary uint8

// The boundaries. A line break opportunity is always at a grapheme.
const (
	Grapheme Boundary = 1 << iota
	LineBreak
)

// windowRunes is the most that is segmented at once. A longer grapheme is cut.
const windowRunes = 512

// Segmenter holds the memory for segmenting. The zero value is ready. It is not
// safe for concurrent use.
type Segmenter struct {
	unicode segmenter.Segmenter
	runes   []rune
	offsets []int // of each rune, and of the end
}

// decode loads at most limit runes of text, from start on, and returns where they end.
func (s *Segmenter) decode(text string, start, limit int) (end int) {
	s.runes, s.offsets = s.runes[:0], s.offsets[:0]
	for end = start; end < len(text) && len(s.runes) < limit; {
		r, size := utf8.DecodeRuneInString(text[end:])
		s.runes, s.offsets = append(s.runes, r), append(s.offsets, end)
		end += size
	}
	s.offsets = append(s.offsets, end)
	return end
}

// Boundaries sets marks[i] to the boundary before byte i of text, which holds no newline.
func (s *Segmenter) Boundaries(text string, marks []Boundary) {
	for start := 0; start < len(text); {
		if text[start] < utf8.RuneSelf {
			marks[start] = Grapheme
			if breaksASCII(text, start) {
				marks[start] |= LineBreak
			}
			start++
			continue
		}
		// Lines may always break after a space, so nothing before one matters.
		from, end := start, start
		for from > 0 && start-from < 8 && text[from-1] < utf8.RuneSelf && (from == start || text[from] != ' ') {
			from--
		}
		for end < len(text) && (text[end] >= utf8.RuneSelf || text[end-1] >= utf8.RuneSelf) {
			end++
		}
		s.unicodeBoundaries(text[:min(end+1, len(text))], from, start, end, marks)
		start = end
	}
}

// unicodeBoundaries sets marks[start:end], reading text from the grapheme at from.
func (s *Segmenter) unicodeBoundaries(text string, from, start, end int, marks []Boundary) {
	clear(marks[start:end])
	for {
		stop := s.decode(text, from, windowRunes)
		s.unicode.Init(s.runes)
		mark := func(index int, boundary Boundary) {
			if at := s.offsets[index]; at >= start && at < end {
				marks[at] |= boundary
			}
		}
		resume := stop // the next window overlaps this one, for context
		for graphemes := s.unicode.GraphemeIterator(); graphemes.Next(); {
			index := graphemes.Grapheme().Offset
			mark(index, Grapheme)
			if at := s.offsets[index]; at > 0 && isBlank(text[at-1]) && !isBlank(text[at]) {
				mark(index, LineBreak)
			}
			if index > windowRunes/2 && index < windowRunes-8 {
				resume = s.offsets[index]
			}
		}
		for lines := s.unicode.LineIterator(); lines.Next(); {
			if index := lines.Line().Offset; index > 0 && s.offsets[index] < end && marks[s.offsets[index]]&Grapheme != 0 {
				mark(index, LineBreak)
			}
		}
		if stop == len(text) {
			return
		}
		from, start = resume, stop
	}
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// breaksASCII reports whether a line may break before text[i], when that byte and
// the one before are ASCII. Like browsers, and unlike UAX #14, it keeps paths and
// most punctuation together.
func breaksASCII(text string, i int) bool {
	if i == 0 {
		return false
	}
	before, after := text[i-1]&0x7f, text[i]&0x7f
	if asciiBreaks[before][after/64]>>(after%64)&1 == 0 {
		return false
	}
	// A hyphen before a digit is a minus sign, unless it follows a word or number.
	return before != '-' || !isDigit(after) || i > 1 && isAlphanumeric(text[i-2])
}

var asciiBreaks = func() (table [128][2]uint64) {
	for before := range byte(128) {
		for after := byte('!'); after <= '~'; after++ {
			in := func(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }
			if isBlank(before) ||
				before == '-' && !in(after, "!$),./:;?]}") ||
				before == '?' && !in(after, `!"'),./:;?]}`) ||
				in(after, "(<[{") && in(before, `!"#%&)*+,.:;=>\]|}~`) {
				table[before][after/64] |= 1 << (after % 64)
			}
		}
	}
	return table
}()

func isDigit(c byte) bool        { return c-'0' < 10 }
func isAlphanumeric(c byte) bool { return isDigit(c) || (c|0x20)-'a' < 26 }

// LineEnd returns the offset and length of the first line terminator from start
// on, or the end of text and 0.
func LineEnd(text string, start int) (offset, size int) {
	for i, r := range text[start:] {
		if r >= '\n' && r <= '\r' || r == 0x85 || r == 0x2028 || r == 0x2029 {
			if strings.HasPrefix(text[start+i:], "\r\n") {
				return start + i, 2
			}
			return start + i, utf8.RuneLen(r)
		}
	}
	return len(text), 0
}
