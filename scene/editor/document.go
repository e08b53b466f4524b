package editor

import (
	"slices"
	"sort"
	"strings"

	"github.com/compositord/compositord/internal/rebase"
)

// document is text, as paragraphs with a newline between each two. It has at least one.
type document struct {
	chunks        []chunk
	count, length int // paragraphs and bytes

	totaled slotSet // the widths for which totals, and each chunk's top, are current
	totals  [slots]extent
}

// A chunk is walked in full when it changes, and so is the list of chunks.
const (
	mostInChunk  = 128
	leastInChunk = mostInChunk / 4
)

type chunk struct {
	paragraphs   []paragraph
	bytes        int // with a newline for each paragraph
	first, start int // the paragraphs and bytes before it

	measured slotSet
	extents  [slots]extent
	tops     [slots]int64
}

type paragraph struct {
	text string
	setting
}

// spot is a paragraph and its place. It is valid until the text changes.
type spot struct {
	*paragraph
	chunk, index, start int
}

func (s spot) end() int { return s.start + len(s.text) }

func newDocument() document {
	return document{chunks: []chunk{{paragraphs: make([]paragraph, 1), bytes: 1}}, count: 1}
}

// first returns the first paragraph of a chunk.
func (d *document) first(chunk int) spot {
	c := &d.chunks[chunk]
	return spot{&c.paragraphs[0], chunk, c.first, c.start}
}

// after returns the paragraph after one that is not the last.
func (d *document) after(s spot) spot {
	c := &d.chunks[s.chunk]
	if i := s.index + 1 - c.first; i < len(c.paragraphs) {
		return spot{&c.paragraphs[i], s.chunk, s.index + 1, s.end() + 1}
	}
	return d.first(s.chunk + 1)
}

// find returns the first paragraph of the last chunk that is not past a place.
func (d *document) find(past func(*chunk) bool) spot {
	return d.first(sort.Search(len(d.chunks)-1, func(i int) bool { return past(&d.chunks[i+1]) }))
}

func (d *document) at(offset int) spot {
	s := d.find(func(c *chunk) bool { return c.start > offset })
	for s.end() < offset {
		s = d.after(s)
	}
	return s
}

func (d *document) nth(index int) spot {
	s := d.find(func(c *chunk) bool { return c.first > index })
	for s.index < index {
		s = d.after(s)
	}
	return s
}

// Slice returns a copy of some bytes.
func (d *document) Slice(start, end int) string {
	var out strings.Builder
	out.Grow(end - start)
	for s := d.at(start); ; s = d.after(s) {
		out.WriteString(s.text[max(start-s.start, 0):min(end-s.start, len(s.text))])
		if end <= s.end() {
			return out.String()
		}
		out.WriteByte('\n')
	}
}

// RuneStart returns the last rune boundary that is not after offset.
func (d *document) RuneStart(offset int) int {
	s := d.at(offset)
	return s.start + rebase.RuneStart(s.text, offset-s.start)
}

func (d *document) replace(start, end int, text string) {
	from, to := d.at(start), d.at(end)
	joined := from.text[:start-from.start] + text + to.text[end-to.start:]
	if from.index == to.index && !strings.Contains(text, "\n") {
		d.chunks[from.chunk].bytes += len(joined) - len(from.text)
		from.text = joined
		d.forget(from)
		if end > start && text == "" { // joined may be a part of the old string
			from.text = strings.Clone(joined)
		}
	} else {
		d.splice(from, to, joined)
	}
	d.count, d.length = d.chunks[from.chunk].first, d.chunks[from.chunk].start
	for i := from.chunk; i < len(d.chunks); i++ {
		c := &d.chunks[i]
		c.first, c.start = d.count, d.length
		d.count, d.length = d.count+len(c.paragraphs), d.length+c.bytes
	}
	d.length-- // the last paragraph has no newline
}

// splice puts lines in place of some paragraphs. Of the chunks' places, it keeps
// only those up to from's current.
func (d *document) splice(from, to spot, lines string) {
	head, tail := d.chunks[from.chunk], &d.chunks[to.chunk]
	before, after := head.paragraphs[:from.index-head.first], tail.paragraphs[to.index-tail.first+1:]
	all := append(make([]paragraph, 0, len(before)+strings.Count(lines, "\n")+1+len(after)), before...)
	for line := range strings.SplitSeq(lines, "\n") {
		all = append(all, paragraph{text: strings.Clone(line)}) // or one line would keep all alive
	}
	all = append(all, after...)
	end := to.chunk + 1
	if len(all) < leastInChunk && end < len(d.chunks) {
		all = append(all, d.chunks[end].paragraphs...)
		end++
	}
	chunks := make([]chunk, (len(all)+mostInChunk-1)/mostInChunk)
	for i := range chunks {
		c := &chunks[i]
		if c.paragraphs = all; len(chunks) > 1 {
			c.paragraphs = slices.Clone(all[len(all)*i/len(chunks) : len(all)*(i+1)/len(chunks)])
		}
		for k := range c.paragraphs {
			c.bytes += len(c.paragraphs[k].text) + 1
		}
	}
	chunks[0].first, chunks[0].start = head.first, head.start
	d.chunks, d.totaled = slices.Replace(d.chunks, from.chunk, end, chunks...), 0
}

// forget drops what was worked out from a paragraph's text.
func (d *document) forget(s spot) { s.setting, d.chunks[s.chunk].measured, d.totaled = setting{}, 0, 0 }

// forgetSizes drops the sizes at some widths, and lets also drop more of each paragraph's setting.
func (d *document) forgetSizes(widths slotSet, also func(*setting)) {
	d.totaled &^= widths
	for i := range d.chunks {
		c := &d.chunks[i]
		c.measured &^= widths
		for k := range c.paragraphs {
			c.paragraphs[k].measured &^= widths
			also(&c.paragraphs[k].setting)
		}
	}
}

func (d *document) clone() document {
	clone := *d
	clone.chunks = slices.Clone(d.chunks)
	for i := range clone.chunks {
		clone.chunks[i].paragraphs = slices.Clone(d.chunks[i].paragraphs)
	}
	return clone
}
