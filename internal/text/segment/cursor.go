package segment

import (
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A cursor looks this many runes to either side, and takes the edge of its view
// for a boundary. No grapheme or word of a real language is longer.
const (
	graphemeReach = 32
	wordReach     = 128
)

var segmenters = sync.Pool{New: func() any { return new(Segmenter) }}

// around segments the runes within reach of offset, and returns the index of the
// one that holds offset, or their number at the end of the text.
func (s *Segmenter) around(text string, offset, reach int) int {
	start := offset
	for back := 1; back < utf8.UTFMax && back <= offset && start == offset; back++ {
		if _, size := utf8.DecodeRuneInString(text[offset-back:]); size > back {
			start = offset - back
		}
	}
	index := 0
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
	s.decode(text, start, index+reach)
	s.unicode.Init(s.runes)
	return index
}

// GraphemeAt returns the range of the grapheme that holds the byte at offset.
func GraphemeAt(text string, offset int) (start, end int) {
	plain := func(i int) bool { return i < 0 || i >= len(text) || text[i] < utf8.RuneSelf && text[i] != '\r' }
	if plain(offset-1) && plain(offset) && plain(offset+1) {
		return offset, offset + 1
	}
	s := segmenters.Get().(*Segmenter)
	defer segmenters.Put(s)
	return s.graphemeAt(s.around(text, offset, graphemeReach))
}

func (s *Segmenter) graphemeAt(index int) (start, end int) {
	for graphemes := s.unicode.GraphemeIterator(); graphemes.Next(); {
		g := graphemes.Grapheme()
		if start, end = s.offsets[g.Offset], s.offsets[g.Offset+len(g.Text)]; index < g.Offset+len(g.Text) {
			break
		}
	}
	return start, end
}

// words returns the ranges of the words in view.
func (s *Segmenter) words() (ranges [][2]int) {
	for words := s.unicode.WordIterator(); words.Next(); {
		w := words.Word()
		ranges = append(ranges, [2]int{s.offsets[w.Offset], s.offsets[w.Offset+len(w.Text)]})
	}
	return ranges
}

// WordEnd returns the first end of a word after offset.
func WordEnd(text string, offset int) int {
	s := segmenters.Get().(*Segmenter)
	defer segmenters.Put(s)
	s.around(text, offset, wordReach)
	end := s.offsets[len(s.runes)]
	for _, word := range slices.Backward(s.words()) {
		if word[1] > offset {
			end = word[1]
		}
	}
	if end < len(text) {
		if start, _ := GraphemeAt(text, end); start > offset {
			return start
		}
	}
	return end
}

// WordStart returns the last start of a word before offset.
func WordStart(text string, offset int) int {
	s := segmenters.Get().(*Segmenter)
	defer segmenters.Put(s)
	s.around(text, offset, wordReach)
	start := s.offsets[0]
	for _, word := range s.words() {
		if word[0] < offset {
			start = word[0]
		}
	}
	if start < len(text) {
		start, _ = GraphemeAt(text, start)
	}
	return start
}

// WordAt returns the range of the word, the run of spaces, or else the grapheme
// that holds the byte at offset.
func WordAt(text string, offset int) (start, end int) {
	s := segmenters.Get().(*Segmenter)
	defer segmenters.Put(s)
	index := s.around(text, offset, wordReach)
	for _, word := range s.words() {
		if word[0] <= offset && offset < word[1] {
			return word[0], word[1]
		}
	}
	start, end = s.graphemeAt(index)
	space := func(i int) bool {
		return i >= 0 && i < len(s.runes) && (s.runes[i] == '\t' || unicode.Is(unicode.Zs, s.runes[i]))
	}
	for i := index; space(i); i-- {
		start = min(start, s.offsets[i])
	}
	for i := index; space(i); i++ {
		end = max(end, s.offsets[i+1])
	}
	return start, end
}
