package text

import (
	"cmp"
	"slices"
	"sync"

	"github.com/go-text/typesetting/language"

	"github.com/compositord/compositord/internal/bulk"
	"github.com/compositord/compositord/internal/text/segment"
	"github.com/compositord/compositord/internal/text/shape"
)

// builder holds the memory for making one paragraph. Builders are pooled, so
// that an idle client holds none.
type builder struct {
	shaper              *Shaper
	p                   *Paragraph
	fontSpans, runSpans spanCursor

	glyphs  []glyph
	offsets []offset // up to the last that is not zero
	runs    []run
	x, peak fixed // the pen, and the furthest that it has been
	moved   fixed // the largest offset

	marks     []segment.Boundary // for each byte
	levels    []uint8            // for each byte of the line at hand
	shaped    []shape.Glyph
	scratch   shape.Scratch
	runes     []rune
	choices   *[1 << choiceBits]choice // once any text is not ASCII
	segmenter segment.Segmenter
	bidi      segment.Bidi
}

var builders = sync.Pool{New: func() any { return new(builder) }}

// maxPooledText is the length of text past which a builder is too large to keep.
const maxPooledText = 256 << 10

func build(shaper *Shaper, text string, font *Font, rtl bool, spans []Span) *Paragraph {
	p := &Paragraph{text: text, font: font, rtl: rtl}
	if text == "" {
		return p
	}
	b := builders.Get().(*builder)
	b.shaper, b.p, b.fontSpans, b.runSpans = shaper, p, spanCursor{spans: spans}, spanCursor{spans: spans}
	b.glyphs, b.offsets, b.runs = bulk.Grow(b.glyphs[:0], len(text)), b.offsets[:0], b.runs[:0]
	b.x, b.peak, b.moved = 0, 0, 0
	b.marks = resize(b.marks, len(text))

	b.addText()
	b.finish()

	if len(text) <= maxPooledText {
		b.shaper, b.p, b.fontSpans, b.runSpans = nil, nil, spanCursor{}, spanCursor{}
		builders.Put(b)
	}
	return p
}

func resize[T any](s []T, length int) []T { return bulk.Grow(s[:0], length)[:length] }

// addItem shapes an item and adds its glyphs and runs.
func (b *builder) addItem(it *item) {
	if it.start == it.end {
		return
	}
	key := shape.Key{Face: it.face, Features: it.font.features, Script: cmp.Or(it.script, language.Latin), RTL: it.level&1 != 0}
	b.shaped = b.shaper.plan(key).Append(b.shaped[:0], &b.scratch, b.p.text, it.start, it.end)
	if len(b.shaped) == 0 { // a font with no space to stand in for invisible characters
		b.addHidden(it.start, it.font, it.level, 0)
		return
	}

	first := len(b.glyphs)
	b.continueRun(it, first, it.start)
	b.shaped[0].Cluster = int32(it.start)
	glyphs := b.addShaped(it)
	if len(b.runSpans.spans) > 0 {
		for i, g := range glyphs {
			if g.flags&startsGrapheme != 0 {
				b.continueRun(it, first+i, int(g.cluster))
			}
		}
	}
	if it.font.spacing != 0 && !key.Cursive() {
		spaceLetters(glyphs, it.font.spacing, key.RTL)
	}
	x, peak := b.x, b.peak
	for i := range glyphs {
		x += fixed(glyphs[i].advance)
		peak = max(peak, x)
	}
	b.x, b.peak = x, peak
}

// addShaped scales the shaped glyphs from font units, flags them, and returns them.
func (b *builder) addShaped(it *item) []glyph {
	// The factor has 16 more bits than a fixed, so rounding it loses nothing that shows.
	perUnit := fixed(float64(it.font.size)/it.face.Metrics().UnitsPerEm*(1<<32) + 0.5)
	scale := func(units int32) fixed { return (fixed(units)*perUnit + 1<<15) >> 16 }

	first, shaped, marks := len(b.glyphs), b.shaped, b.marks
	b.glyphs = bulk.Grow(b.glyphs, len(shaped))[:first+len(shaped)]
	glyphs := b.glyphs[first:][:len(shaped)]
	cluster, start := int32(it.start)-1, 0 // start is the last glyph that began a grapheme
	for i := range shaped {
		from := &shaped[i]
		var flags glyphFlags
		if from.Cluster > cluster {
			if flags = glyphFlags(marks[from.Cluster]); flags != 0 {
				if i > 0 && from.Cluster > glyphs[start].cluster+1 {
					b.markLigature(&glyphs[start], from.Cluster)
				}
				start = i
			}
			cluster = from.Cluster
		}
		glyphs[i] = glyph{id: from.ID, flags: flags, cluster: cluster, advance: scale(from.Advance).narrow()}
		if from.DX|from.DY != 0 {
			b.move(first+i, scale(from.DX), -scale(from.DY))
		}
	}
	b.markLigature(&glyphs[start], int32(it.end))
	return glyphs
}

// markLigature flags a glyph whose cluster, which ends at end, has several graphemes.
func (b *builder) markLigature(g *glyph, end int32) {
	if slices.ContainsFunc(b.marks[g.cluster+1:end], func(mark segment.Boundary) bool { return mark != 0 }) {
		g.flags = g.flags&^blank | ligature
	}
}

// spaceLetters adds spacing to the right of each grapheme, which it never makes
// narrower than nothing.
func spaceLetters(glyphs []glyph, spacing fixed, rtl bool) {
	for start := 0; start < len(glyphs); {
		end, width := start+1, fixed(glyphs[start].advance)
		for ; end < len(glyphs) && glyphs[end].flags&startsGrapheme == 0; end++ {
			width += fixed(glyphs[end].advance)
		}
		rightmost := &glyphs[end-1]
		if rtl {
			rightmost = &glyphs[start]
		}
		if width > 0 {
			rightmost.advance = (fixed(rightmost.advance) + max(spacing, -width)).narrow()
		}
		start = end
	}
}

// move offsets a glyph that comes after all those moved so far.
func (b *builder) move(glyph int, x, y fixed) {
	b.offsets = append(b.offsets, make([]offset, glyph-len(b.offsets))...)
	b.offsets = append(b.offsets, offset{x.narrow(), y.narrow()})
	b.moved = max(b.moved, x, -x, y, -y)
}

// addHidden adds a glyph that draws nothing.
func (b *builder) addHidden(offset int, font *Font, level uint8, flags glyphFlags) {
	if flags&newline == 0 && b.marks[offset]&segment.LineBreak != 0 {
		flags |= startsWord
	}
	b.continueRun(&item{font: font, face: font.stack.Primary, level: level}, len(b.glyphs), offset)
	b.glyphs = append(b.glyphs, glyph{flags: flags | hidden | startsGrapheme, cluster: int32(offset)})
	b.p.irregular = b.p.irregular || flags&(tab|newline) != 0
}

// continueRun makes the last run fit a glyph of it, whose cluster is at offset.
func (b *builder) continueRun(it *item, glyph, offset int) {
	next := run{font: it.font, face: it.face, first: int32(glyph), span: int32(b.runSpans.at(offset)), level: it.level}
	if len(b.runs) > 0 {
		if last := &b.runs[len(b.runs)-1]; last.face == next.face && last.span == next.span && last.level == next.level {
			return
		}
	}
	b.runs = append(b.runs, next)
}

// finish copies the results into the paragraph.
func (b *builder) finish() {
	p, only := b.p, &b.runs[0]
	glyphs := bulk.Clone(b.glyphs, len(b.glyphs))
	p.glyphs, p.width = glyphs, b.peak.ceil()
	if len(b.runs) == 1 && len(b.offsets) == 0 && only.face == p.font.stack.Primary && only.span < 0 && only.level == 0 {
		return
	}
	p.rich = &rich{runs: slices.Clone(b.runs), extent: p.font.plain[0].extent, overhang: p.font.overhang}
	if len(b.offsets) > 0 {
		p.rich.offsets = make([]offset, len(p.glyphs))
		copy(p.rich.offsets, b.offsets)
	}
	for i := range p.rich.runs {
		r := &p.rich.runs[i]
		if i >= 2 && r.font == p.rich.runs[i-2].font && r.face == p.rich.runs[i-2].face { // words and spaces alternate
			r.extent = p.rich.runs[i-2].extent
			continue
		}
		r.extent = r.font.extent(r.face)
		p.rich.extent = p.rich.extent.union(r.extent)
		p.rich.overhang = max(p.rich.overhang, r.overhang())
	}
	p.rich.overhang = p.rich.overhang.Add(b.moved.ceil())
}
