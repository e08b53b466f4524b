package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"
)

// Boundary says what may begin at a byte.
type Boundary uint8

// The boundaries. A line break opportunity is always at a grapheme.
const (
	Grapheme Boundary = 1 << iota
	LineBreak
	Space  // the grapheme is a space that may hang at the end of a line
	Hyphen // the line break follows a soft hyphen

	// minus is a hyphen before a digit: a sign, unless it follows a word or number.
	minus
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
		if start = asciiBoundaries(text, start, marks); start == len(text) {
			return
		}
		if start == 0 || text[start-1] == ' ' {
			if size := plainWord(text[start:], marks[start:], start > 0); size > 0 {
				start += size
				continue
			}
		}
		// Lines may always break after a space, so nothing before one matters.
		from, end := start, start
		for from > 0 && start-from < 8 && text[from-1] < utf8.RuneSelf && (from == start || text[from] != ' ') {
			from--
		}
		for end < len(text) && (text[end] >= utf8.RuneSelf || text[end-1] >= utf8.RuneSelf) {
			if end++; text[end-1] == ' ' && plainWord(text[end:], marks[end:], true) > 0 {
				break
			}
		}
		s.unicodeBoundaries(text[:min(end+1, len(text))], from, start, end, marks)
		if start > 0 && marks[start] == 0 {
			marks[start-1] &^= Space // it carries a mark
		}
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
			if g := graphemes.Grapheme().Text; len(g) == 1 && (g[0] == ' ' || g[0] == ideographicSpace) {
				mark(index, Space)
			}
			if at := s.offsets[index]; at > 0 && isBlank(text[at-1]) && !isBlank(text[at]) || index > 0 && splitsSyllables(s.runes[index-1], s.runes[index]) {
				mark(index, LineBreak)
			}
			if index > windowRunes/2 && index < windowRunes-8 {
				resume = s.offsets[index]
			}
		}
		for lines := s.unicode.LineIterator(); lines.Next(); {
			if index := lines.Line().Offset; index > 0 && s.offsets[index] < end && marks[s.offsets[index]]&Grapheme != 0 {
				mark(index, LineBreak)
				if s.runes[index-1] == softHyphen {
					mark(index, Hyphen)
				}
			}
		}
		if stop == len(text) {
			return
		}
		from, start = resume, stop
	}
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

const (
	softHyphen       = 0xad
	ideographicSpace = 0x3000
)

// splitsSyllables reports whether a line may break between two letters of a script
// that writes no spaces between words. With no dictionary to find the words, CSS
// asks for a break between any two letters; vowels at least stay with their consonant.
func splitsSyllables(before, after rune) bool {
	unspaced := func(r rune) bool {
		return r >= 0xe00 && r < 0x1800 && unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
	}
	return unspaced(before) && unspaced(after) && unicode.IsLetter(after) &&
		!unicode.Is(unicode.Logical_Order_Exception, before) && !strings.ContainsRune("ะาำๅๆฯະາຳໆ", after)
}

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
