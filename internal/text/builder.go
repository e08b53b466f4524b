package text

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/go-text/typesetting/language"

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
	choices   [512]choice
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
	b.glyphs, b.offsets, b.runs = slices.Grow(b.glyphs[:0], len(text)), b.offsets[:0], b.runs[:0]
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

func resize[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

// addItem shapes an item, and scales its glyphs from font units.
func (b *builder) addItem(it *item) {
	if it.start == it.end {
		return
	}
	text := b.p.text
	key := shape.Key{Face: it.face, Features: it.font.features, Script: cmp.Or(it.script, language.Latin), RTL: it.level&1 != 0}
	b.shaped = b.shaper.plan(key).Append(b.shaped[:0], &b.scratch, text, it.start, it.end)
	if len(b.shaped) == 0 { // a font with no space to stand in for invisible characters
		b.addHidden(it.start, it.font, it.level, 0)
		return
	}

	// The fraction has 16 more bits than a fixed, so rounding it loses nothing that shows.
	perUnit := fixed(math.Round(float64(it.font.size) / it.face.Metrics().UnitsPerEm * (1 << 32)))
	scale := func(units int32) fixed { return (fixed(units)*perUnit + 1<<15) >> 16 }
	first, cluster, start := len(b.glyphs), int32(-1), 0
	for i := range b.shaped {
		shaped := &b.shaped[i]
		g := glyph{id: shaped.ID, cluster: cluster, advance: scale(shaped.Advance).narrow()}
		if shaped.Cluster > cluster {
			g.cluster = shaped.Cluster
			if mark := b.marks[g.cluster]; mark != 0 || i == 0 {
				if i == 0 {
					g.cluster = int32(it.start)
				} else if g.cluster > b.glyphs[start].cluster+1 {
					b.markLigature(start, g.cluster)
				}
				if i == 0 || len(b.runSpans.spans) > 0 {
					b.continueRun(it, int(g.cluster))
				}
				start, g.flags = len(b.glyphs), startsGrapheme
				if mark&segment.LineBreak != 0 {
					g.flags |= startsWord
				}
				if text[g.cluster] == ' ' && b.isWhole(int(g.cluster)+1, it) || text[g.cluster] == 0xe3 && isIdeographicSpace(text[g.cluster:]) {
					g.flags |= blank
				}
			}
			cluster = g.cluster
		}
		if shaped.DX|shaped.DY != 0 {
			b.move(scale(shaped.DX), -scale(shaped.DY))
		}
		b.glyphs = append(b.glyphs, g)
	}
	b.markLigature(start, int32(it.end))
	if it.font.spacing != 0 && !key.Cursive() {
		spaceLetters(b.glyphs[first:], it.font.spacing, key.RTL)
	}
	for _, g := range b.glyphs[first:] {
		b.x += fixed(g.advance)
		b.peak = max(b.peak, b.x)
	}
}

// isWhole reports whether a grapheme of it ends at offset.
func (b *builder) isWhole(offset int, it *item) bool { return offset == it.end || b.marks[offset] != 0 }

func isIdeographicSpace(text string) bool { return len(text) >= 3 && text[:3] == "\u3000" }

// markLigature flags a glyph whose cluster, which ends at end, has several graphemes.
func (b *builder) markLigature(glyph int, end int32) {
	g := &b.glyphs[glyph]
	if slices.ContainsFunc(b.marks[g.cluster+1:end], func(mark segment.Boundary) bool { return mark != 0 }) {
		g.flags |= ligature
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

// move offsets the glyph that is added next.
func (b *builder) move(x, y fixed) {
	b.offsets = append(b.offsets, make([]offset, len(b.glyphs)-len(b.offsets))...)
	b.offsets = append(b.offsets, offset{x.narrow(), y.narrow()})
	b.moved = max(b.moved, x, -x, y, -y)
}

// addHidden adds a glyph that draws nothing.
func (b *builder) addHidden(offset int, font *Font, level uint8, flags glyphFlags) {
	if flags&newline == 0 && b.marks[offset]&segment.LineBreak != 0 {
		flags |= startsWord
	}
	b.continueRun(&item{font: font, face: font.stack.Primary, level: level}, offset)
	b.glyphs = append(b.glyphs, glyph{flags: flags | hidden | startsGrapheme, cluster: int32(offset)})
	b.p.irregular = b.p.irregular || flags&(tab|newline) != 0
}

// continueRun makes the last run fit the next glyph, which is of it and at offset.
func (b *builder) continueRun(it *item, offset int) {
	next := run{font: it.font, face: it.face, first: int32(len(b.glyphs)), span: int32(b.runSpans.at(offset)), level: it.level}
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
	p.glyphs, p.width = slices.Clone(b.glyphs), b.peak.ceil()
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
