package text

import (
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/language"

	"github.com/compositord/compositord/internal/text/segment"
)

// item is a stretch of text that is shaped at once.
type item struct {
	start, end int
	font       *Font
	face       *Face
	script     language.Script // or 0 while all its characters are common to many
	level      uint8
}

// accepts reports whether the grapheme next may be shaped with it.
func (it *item) accepts(next *item) bool {
	return it.face == next.face && it.level == next.level && it.font.style == next.font.style &&
		(it.script == next.script || it.script == 0 || next.script == 0)
}

// spanCursor finds the spans of ascending offsets.
type spanCursor struct {
	spans []Span
	next  int
}

// at returns the index of the span that holds offset, or -1.
func (c *spanCursor) at(offset int) int {
	for c.next < len(c.spans) && c.spans[c.next].End <= offset {
		c.next++
	}
	if c.next < len(c.spans) && c.spans[c.next].Start <= offset {
		return c.next
	}
	return -1
}

// addText itemizes and shapes the whole text.
func (b *builder) addText() {
	text := b.p.text
	if !b.p.rtl && len(b.fontSpans.spans) == 0 && b.p.font.stack.Primary.Metrics().HasASCII && isPrintableASCII(text) {
		b.segmenter.Boundaries(text, b.marks)
		b.addItem(&item{end: len(text), font: b.p.font, face: b.p.font.stack.Primary})
		return
	}
	if b.choices == nil {
		b.choices = new([1 << choiceBits]choice)
	}
	for start := 0; start < len(text); {
		end, size := segment.LineEnd(text, start)
		b.addLine(start, end)
		if size > 0 {
			b.addHidden(end, b.fontAt(end), 0, newline)
		}
		start = end + size
	}
}

func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i]-' ' > '~'-' ' {
			return false
		}
	}
	return true
}

func (b *builder) fontAt(offset int) *Font {
	if i := b.fontSpans.at(offset); i >= 0 && b.fontSpans.spans[i].Font != nil {
		return b.fontSpans.spans[i].Font
	}
	return b.p.font
}

// addLine adds the text between two newlines, a grapheme at a time.
func (b *builder) addLine(start, end int) {
	text := b.p.text
	b.levels = resize(b.levels, end-start)
	b.bidi.Levels(text[start:end], b.p.rtl, b.levels)
	b.segmenter.Boundaries(text[start:end], b.marks[start:end])

	var open item
	for i := start; i < end; {
		next := item{start: i, font: b.fontAt(i), level: b.levels[i-start]}
		for i++; i < end && b.marks[i]&segment.Grapheme == 0; {
			i++
		}
		next.end = i
		r, _ := utf8.DecodeRuneInString(text[next.start:i])
		if unicode.IsControl(r) {
			b.addItem(&open)
			open = item{}
			var flags glyphFlags
			if r == '\t' {
				flags = tab | blank
			}
			b.addHidden(next.start, next.font, next.level, flags)
			continue
		}
		next.face, next.script = b.classify(next.font, text[next.start:i])
		if open.accepts(&next) {
			open.end, open.script = i, max(open.script, next.script)
		} else {
			b.addItem(&open)
			open = next
		}
	}
	b.addItem(&open)
}

// choice is a remembered answer of classify.
type choice struct {
	font     *Font
	face     *Face
	grapheme packedRunes
	script   language.Script
}

// packedRunes holds a few runes, and is all zero if there are more.
type packedRunes [2]uint64

func pack(grapheme string) (p packedRunes) {
	const bits = 21
	for _, r := range grapheme {
		if p[1]>>(2*bits) != 0 {
			return packedRunes{}
		}
		p = packedRunes{p[0]&(1<<(2*bits)-1)<<bits | uint64(r+1), p[1]<<bits | p[0]>>(2*bits)}
	}
	return p
}

// choiceBits makes room for the characters of ordinary Chinese text.
const choiceBits = 11

// classify returns the face and script of a grapheme.
func (b *builder) classify(font *Font, grapheme string) (*Face, language.Script) {
	const mixer = 0x9E3779B97F4A7C15 // 2⁶⁴ over the golden ratio
	packed := pack(grapheme)
	memo := &b.choices[(packed[0]+packed[1])*mixer>>(64-choiceBits)]
	if memo.font == font && memo.grapheme == packed && packed[0] != 0 {
		return memo.face, memo.script
	}
	b.runes = b.runes[:0]
	for _, r := range grapheme {
		b.runes = append(b.runes, r)
	}
	face, script := font.stack.FaceFor(b.runes), language.LookupScript(b.runes[0])
	if !script.Strong() || script == language.Unknown {
		script = 0
	}
	*memo = choice{font, face, packed, script}
	return face, script
}
