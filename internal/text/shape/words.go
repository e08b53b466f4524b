package shape

import (
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/compositord/compositord/internal/text/fonts"
	"github.com/compositord/compositord/internal/text/lookups"
)

// appendByWords shapes a run a word at a time, so that the cache can serve it, if
// that gives the same. Each word is shaped with the spaces around it, and must leave them alone.
func (p *Plan) appendByWords(dst []Glyph, text string, start, end int) ([]Glyph, bool) {
	if !strings.Contains(text[start:end], " ") {
		return nil, false
	}
	space, isBarrier := p.space()
	if !isBarrier {
		return nil, false
	}
	isSpaceAt := func(offset int, g, neighbour Glyph) bool {
		space.Cluster = int32(offset)
		return g == space && neighbour.Cluster != g.Cluster
	}
	for from := start; ; {
		first, to := len(dst), nextWord(text[:end], from+1)
		dst = p.appendInContext(dst, text, from, to)
		word := dst[first:]
		last := len(word) - 1
		if last < 1 || from > start && !isSpaceAt(from, word[0], word[1]) || to < end && !isSpaceAt(to-1, word[last], word[last-1]) {
			return nil, false
		}
		if to == end {
			return dst, true
		}
		dst, from = dst[:first+last], to-1
	}
}

// nextWord returns the offset of the next letter that follows a space at or after from, or the end of text.
func nextWord(text string, from int) int {
	for {
		gap := strings.IndexByte(text[from:], ' ')
		if gap < 0 {
			return len(text)
		}
		from += gap + 1
		if r, _ := utf8.DecodeRuneInString(text[from:]); unicode.IsLetter(r) {
			return from
		}
	}
}

func (p *Plan) findSpace() (space Glyph, isBarrier bool) {
	face, alone := p.key.Face, p.appendShaped(nil, " ", 0, 1)
	if len(alone) != 1 || alone[0].ID != uint16(face.Metrics().Space.ID) {
		return space, false
	}
	err := fonts.Guard(func() error { isBarrier = lookups.IsBarrier(face.Font(), alone[0].ID); return nil })
	return alone[0], isBarrier && err == nil
}

// appendInContext shapes text[start:end], through the cache unless its ends may join what is around it.
func (p *Plan) appendInContext(dst []Glyph, text string, start, end int) []Glyph {
	amid := func(i int) bool { return i > 0 && i < len(text) && text[i-1]&text[i] >= utf8.RuneSelf }
	if p.key.Cursive() && (amid(start) || amid(end)) {
		return p.appendShaped(dst, text, start, end)
	}
	return p.appendWord(dst, text, start, end)
}

// maxWord is the length in bytes past which text is unlikely to recur.
const maxWord = 96

// appendWord shapes text[start:end] without context, through the cache.
func (p *Plan) appendWord(dst []Glyph, text string, start, end int) []Glyph {
	word, first := text[start:end], len(dst)
	if len(word) > maxWord {
		dst = p.appendShaped(dst, word, 0, len(word))
	} else if glyphs, ok := p.caches.words.Get(wordKey{p.key, word}); ok {
		dst = append(dst, glyphs...)
	} else {
		dst = p.appendShaped(dst, word, 0, len(word))
		glyphs = append(glyphs, dst[first:]...)
		p.caches.words.Offer(wordKey{p.key, strings.Clone(word)}, glyphs, len(word)+cap(glyphs)*int(unsafe.Sizeof(Glyph{})))
	}
	for i := first; i < len(dst); i++ {
		dst[i].Cluster += int32(start)
	}
	return dst
}
