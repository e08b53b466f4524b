package shape

import (
	"slices"
	"unicode/utf8"

	"github.com/go-text/typesetting/harfbuzz"

	"github.com/compositord/compositord/internal/text/fonts"
)

// A long run is shaped in windows, which bounds memory and whatever is quadratic.
// The end of a window lacks its context, so it is dropped, back to a place where
// HarfBuzz says that cutting changes nothing.
const (
	windowRunes  = 768
	overlapRunes = 64
	contextRunes = 5 // all that HarfBuzz reads
)

// appendShaped runs HarfBuzz on text[start:end], with the rest of text as context.
func (p *Plan) appendShaped(dst []Glyph, text string, start, end int) []Glyph {
	err := fonts.Guard(func() error {
		engine := p.key.Face.Borrow()
		engine.Plans[p.identity] = struct{}{}
		for start < end {
			dst, start = p.appendWindow(dst, engine, text, start, end)
		}
		p.key.Face.Return(engine)
		return nil
	})
	if err != nil { // the font's layout tables are damaged, so do without them
		reader := p.key.Face.NewReader()
		for i, r := range text[start:end] {
			id, _ := reader.NominalGlyph(r)
			dst = append(dst, Glyph{ID: uint16(id), Cluster: int32(start + i), Advance: int32(reader.HorizontalAdvance(id))})
		}
	}
	return dst
}

// appendWindow shapes from start on, and returns the offset that it reached.
func (p *Plan) appendWindow(dst []Glyph, engine *fonts.Engine, text string, start, end int) ([]Glyph, int) {
	from, before := start, 0
	for ; from > 0 && before < contextRunes; before++ {
		_, size := utf8.DecodeLastRuneInString(text[:from])
		from -= size
	}
	runes, offsets, count := engine.Runes[:0], engine.Offsets[:0], 0
	for i, r := range text[from:] {
		if len(runes) == before+count+contextRunes {
			break
		}
		runes, offsets = append(runes, r), append(offsets, int32(from+i))
		if from+i >= start && from+i < end && count < windowRunes {
			count++
		}
	}
	offsets = append(offsets, int32(len(text)))
	engine.Runes, engine.Offsets = runes, offsets

	buffer := engine.Buffer
	buffer.Clear()
	buffer.Props = harfbuzz.SegmentProperties{Script: p.key.Script, Direction: harfbuzz.LeftToRight}
	if p.key.RTL {
		buffer.Props.Direction = harfbuzz.RightToLeft
	}
	buffer.AddRunes(runes, before, count)
	buffer.Shape(engine.Font, p.features)
	if p.key.RTL {
		slices.Reverse(buffer.Info)
		slices.Reverse(buffer.Pos)
	}

	keep, reached := len(buffer.Info), int(offsets[before+count])
	if reached < end {
		if cut := safeCut(buffer.Info, before+count-overlapRunes); cut > 0 {
			keep, reached = cut, int(offsets[buffer.Info[cut].Cluster])
		}
	}
	for i, info := range buffer.Info[:keep] {
		position := &buffer.Pos[i]
		dst = append(dst, Glyph{
			ID: uint16(info.Glyph), Cluster: offsets[info.Cluster],
			Advance: position.XAdvance, DX: position.XOffset, DY: position.YOffset,
		})
	}
	return dst, reached
}

// safeCut returns the glyph at which to begin the next window: the start of a
// cluster no later than limit, a safe one if possible. It returns 0 if there is none.
func safeCut(glyphs []harfbuzz.GlyphInfo, limit int) (cut int) {
	for i := len(glyphs) - 1; i > 0 && glyphs[i].Cluster > windowRunes/2; i-- {
		if glyphs[i].Cluster > limit || glyphs[i].Cluster == glyphs[i-1].Cluster {
			continue
		}
		if glyphs[i].Mask&harfbuzz.GlyphUnsafeToBreak == 0 {
			return i
		}
		cut = max(cut, i)
	}
	return cut
}
