package segment

import (
	"iter"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
)

// A cursor looks this many runes to either side, and takes the edge of its view
// for a boundary. No grapheme or word of a real language is longer.
const (
	graphemeReach = 32
	wordReach     = 128
)

var segmenters = sync.Pool{New: func() any { return new(Segmenter) }}

// viewStart returns where to begin reading, about reach runes before the one that
// holds offset, and how many exactly.
func viewStart(text string, offset, reach int) (start, index int) {
	start = offset
	for back := 1; back < utf8.UTFMax && back <= offset && start == offset; back++ {
		if _, size := utf8.DecodeRuneInString(text[offset-back:]); size > back {
			start = offset - back
		}
	}
	for ; index < reach && start > 0; index++ {
		_, size := utf8.DecodeLastRuneInString(text[:start])
		start -= size
	}
	// Flags pair up from the first in a row, so only parity matters of those out of view.
	const flagHalf = 4
	row := start
	for r, _ := utf8.DecodeLastRuneInString(text[:row]); r >= 0x1f1e6 && r <= 0x1f1ff; r, _ = utf8.DecodeLastRuneInString(text[:row]) {
		row -= flagHalf
	}
	if (start-row)/flagHalf%2 == 1 {
		start, index = start-flagHalf, index+1
	}
	return start, index
}

// GraphemeAt returns the range of the grapheme that holds the byte at offset.
func GraphemeAt(text string, offset int) (start, end int) {
	plain := func(i int) bool { return i < 0 || i >= len(text) || text[i] < utf8.RuneSelf && text[i] != '\r' }
	if plain(offset-1) && plain(offset) && plain(offset+1) {
		return offset, offset + 1
	}
	s := segmenters.Get().(*Segmenter)
	defer segmenters.Put(s)
	from, index := viewStart(text, offset, graphemeReach)
	s.decode(text, from, index+graphemeReach)
	s.unicode.Init(s.runes)
	for graphemes := s.unicode.GraphemeIterator(); graphemes.Next(); {
		g := graphemes.Grapheme()
		if start, end = s.offsets[g.Offset], s.offsets[g.Offset+len(g.Text)]; index < g.Offset+len(g.Text) {
			break
		}
	}
	return start, end
}

// span is the text between two word boundaries.
type span struct {
	start, end int
	word       bool // it is not just spaces, punctuation or symbols
}

// spansAround yields the spans in view of offset, which end at graphemes. go-text's
// word iterator is of no use here: it skips every other one of adjacent words.
func spansAround(text string, offset int) iter.Seq[span] {
	return func(yield func(span) bool) {
		start, _ := viewStart(text, offset, wordReach)
		end := min(offset+wordReach*utf8.UTFMax, len(text))
		if start < len(text) {
			start, _ = GraphemeAt(text, start)
		}
		if end < len(text) {
			_, end = GraphemeAt(text, end)
		}
		view := []byte(text[start:end])
		for i, r := range text[start:end] {
			if r == utf8.RuneError && !strings.HasPrefix(text[start+i:], "\ufffd") {
				view[i] = '?' // the segmenter gives up at invalid UTF-8
			}
		}
		for spans := words.FromBytes(view); spans.Next(); {
			s := span{start: start + spans.Start(), end: start + spans.End()}
			s.word = strings.ContainsFunc(text[s.start:s.end], func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) })
			if !yield(s) {
				return
			}
		}
	}
}

// WordEnd returns the first end of a word after offset.
func WordEnd(text string, offset int) int {
	end := offset
	for s := range spansAround(text, offset) {
		if end = s.end; s.word && end > offset {
			break
		}
	}
	return end
}

// WordStart returns the last start of a word before offset.
func WordStart(text string, offset int) int {
	start := -1
	for s := range spansAround(text, offset) {
		if s.start >= offset {
			break
		}
		if s.word || start < 0 {
			start = s.start
		}
	}
	return max(start, 0)
}

// WordAt returns the range between the word boundaries around the byte at offset.
func WordAt(text string, offset int) (start, end int) {
	for s := range spansAround(text, offset) {
		if start, end = s.start, s.end; offset < end {
			break
		}
	}
	return start, end
}
