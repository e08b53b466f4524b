package atspi

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"
	"github.com/clipperhouse/uax29/v2/words"

	shaping "github.com/compositord/compositord/internal/text"
)

// boundary is an AtspiTextBoundaryType. It cuts a text into units with no gaps:
// from the start of a word to the start of the next, say, or from end to end.
type boundary uint32

const (
	character boundary = iota
	wordStart
	wordEnd
	sentenceStart
	sentenceEnd
	lineStart
	lineEnd
	paragraphStart // only a granularity
)

// granularities gives the boundary of each AtspiTextGranularity.
var granularities = [...]boundary{character, wordStart, sentenceStart, lineStart, paragraphStart}

func (o *object) stringAt(index int32, granularity uint32) (text string, start, end int32, err error) {
	if granularity >= uint32(len(granularities)) {
		return "", 0, 0, fmt.Errorf("unknown granularity %d", granularity)
	}
	text, start, end = o.quote(o.unitAt(o.offset(index), granularities[granularity]))
	return text, start, end, nil
}

// unitAt returns the unit that holds a byte.
func (o *object) unitAt(offset int, b boundary) span {
	switch b {
	case character:
		if offset == len(o.Text) {
			return span{offset, offset}
		}
		end := shaping.NextGrapheme(o.Text, offset)
		return span{shaping.PreviousGrapheme(o.Text, end), end}
	case lineStart, lineEnd:
		start, end := o.tree.LineAround(o.Object, offset)
		if b == lineEnd { // a newline begins the next unit
			return span{len(strings.TrimSuffix(o.Text[:start], "\n")), start + len(strings.TrimSuffix(o.Text[start:end], "\n"))}
		}
		return span{start, end}
	case paragraphStart:
		return paragraphAround(o.Text, offset)
	}
	return between(o.Text, offset, b)
}

func (o *object) unitBefore(offset int, b boundary) span {
	start := o.unitAt(offset, b).start
	_, size := utf8.DecodeLastRuneInString(o.Text[:start])
	return span{o.unitAt(start-size, b).start, start}
}

func (o *object) unitAfter(offset int, b boundary) span {
	end := o.unitAt(offset, b).end
	if b == lineEnd && strings.HasPrefix(o.Text[end:], "\n") {
		return o.unitAt(end+1, b)
	}
	return span{end, o.unitAt(end, b).end}
}

func paragraphAround(text string, offset int) span {
	s := span{strings.LastIndexByte(text[:offset], '\n') + 1, len(text)}
	if i := strings.IndexByte(text[offset:], '\n'); i >= 0 {
		s.end = offset + i + 1
	}
	return s
}

// between returns the nearest edges of words or sentences around a byte. It reads
// the paragraph there, and others only as far as they hold no edge.
func between(text string, offset int, b boundary) span {
	found := span{-1, -1}
	look := func(p span) {
		for _, edge := range edges(text[p.start:p.end], b) {
			if edge += p.start; edge <= offset && edge < len(text) {
				found.start = max(found.start, edge)
			} else if found.end < 0 {
				found.end = edge
			}
		}
	}
	here := paragraphAround(text, offset)
	look(here)
	for p := here; found.start < 0 && p.start > 0; look(p) {
		p = paragraphAround(text, p.start-1)
	}
	for p := here; found.end < 0 && p.end < len(text); look(p) {
		p = paragraphAround(text, p.end)
	}
	if found.end < 0 {
		found.end = len(text)
	}
	return span{max(found.start, 0), found.end}
}

// edges returns the starts or the ends of a paragraph's words or sentences.
func edges(paragraph string, b boundary) (offsets []int) {
	var segments interface {
		Next() bool
		Value() string
		Start() int
	} = sentences.FromString(paragraph)
	counts := func(r rune) bool { return !unicode.IsSpace(r) }
	if b == wordStart || b == wordEnd {
		segments, counts = words.FromString(paragraph), func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number, unicode.So) }
	}
	for segments.Next() {
		if edge := segments.Start(); strings.ContainsFunc(segments.Value(), counts) {
			if b == wordEnd || b == sentenceEnd {
				edge += len(strings.TrimRightFunc(segments.Value(), unicode.IsSpace))
			}
			offsets = append(offsets, edge)
		}
	}
	return offsets
}
