package text

import (
	"sort"
	"unsafe"

	"github.com/compositord/compositord/internal/text/segment"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// Paragraph is shaped text, newlines and all, ready to be set in lines of any
// width. It is immutable and safe for concurrent use.
type Paragraph struct {
	text   string
	font   *Font
	glyphs []glyph
	rich   *rich     // nil for left-to-right text in one face
	width  geom.Unit // on one line; meaningless if irregular
	// irregular says that there are newlines or tabs.
	irregular bool
	rtl       bool
	finalLine bool
}

// glyph is a glyph in logical order. A tab, newline or control character has a
// hidden one, so every byte belongs to some glyph's cluster.
type glyph struct {
	id      uint16
	flags   glyphFlags
	cluster int32 // the offset of the first byte that it stands for
	advance int32 // a fixed
}

type glyphFlags uint16

const (
	startsGrapheme = glyphFlags(segment.Grapheme)
	startsWord     = glyphFlags(segment.LineBreak) // a line may break before it
	blank          = glyphFlags(segment.Space)     // a space or tab, which may hang at the end of a line
	afterHyphen    = glyphFlags(segment.Hyphen)    // a line that breaks before it ends in a hyphen
)

const (
	ligature glyphFlags = 1 << (8 + iota) // the cluster that it starts has several graphemes
	tab
	newline
	hidden
)

// rich holds what a plain label does without.
type rich struct {
	runs     []run
	offsets  []offset // for each glyph, or nil if all are zero
	extent   extent   // of all the runs on one line
	overhang geom.Unit
}

// offset moves a glyph from its pen position, right and down. Both are fixed.
type offset struct{ x, y int32 }

// run is a stretch of glyphs of one face, span and bidi level. It ends where the next begins.
type run struct {
	font *Font
	face *Face
	extent
	first int32
	span  int32
	level uint8
}

func (r *run) overhang() geom.Unit {
	m, f := r.face.Metrics(), r.font
	primary := f.stack.Primary.Metrics() // which places decorations
	above, below := max(m.InkAbove, primary.InkAbove), max(m.InkBelow, primary.InkBelow)
	// One more pixel allows for antialiasing and for lines that are at least that thick.
	return geom.Px + max(f.scale(m.InkAside).ceil(), f.scale(above).ceil().Sub(r.above), f.scale(below).ceil().Sub(r.below))
}

// hyphenWidth is 0 in a face that has no hyphen.
func (r *run) hyphenWidth() fixed {
	if hyphen := r.face.Metrics().Hyphen; hyphen.ID != 0 {
		return r.font.scale(hyphen.Advance)
	}
	return 0
}

// Text returns the text that was shaped.
func (p *Paragraph) Text() string { return p.text }

// Overhang returns a bound on how far any ink or decoration lies outside the line
// boxes. It comes from the fonts' bounding boxes, and is often several ems.
func (p *Paragraph) Overhang() geom.Unit {
	if p.rich == nil {
		return p.font.overhang
	}
	return p.rich.overhang
}

// Bytes returns the memory that p holds, its text included.
func (p *Paragraph) Bytes() int {
	size := int(unsafe.Sizeof(*p)) + len(p.text) + cap(p.glyphs)*int(unsafe.Sizeof(glyph{}))
	if r := p.rich; r != nil {
		size += int(unsafe.Sizeof(*r)) + cap(r.runs)*int(unsafe.Sizeof(run{})) + cap(r.offsets)*int(unsafe.Sizeof(offset{}))
	}
	return size
}

// WithFinalLine returns p as an editor needs it: a newline at the end of the text
// begins one more line, where CSS has it only end the last.
func (p *Paragraph) WithFinalLine() *Paragraph {
	editable := *p
	editable.finalLine = true
	return &editable
}

func (p *Paragraph) runs() []run {
	if p.rich == nil {
		return p.font.plain[:]
	}
	return p.rich.runs
}

// runAt returns the index of the run that holds a glyph.
func (p *Paragraph) runAt(glyph int) int {
	runs := p.runs()
	return sort.Search(len(runs), func(i int) bool { return int(runs[i].first) > glyph }) - 1
}

// offsetOf returns the byte at which a glyph's cluster begins, or the end of the text.
func (p *Paragraph) offsetOf(glyph int) int {
	if glyph == len(p.glyphs) {
		return len(p.text)
	}
	return int(p.glyphs[glyph].cluster)
}

// Metrics is the size of a paragraph set in lines, and its baselines from the top.
type Metrics struct {
	Size                   geom.Size
	Baseline, LastBaseline geom.Unit
}

// Measure returns the widest line and the height of p in a box of a given width:
// [geom.Max] for max-content, 0 for min-content. It does not allocate.
func (p *Paragraph) Measure(flow *style.Flow, width geom.Unit) (m Metrics) {
	if !p.irregular && (p.width <= width || flow.WhiteSpace == style.Pre) {
		e := p.font.plain[0].extent
		if p.rich != nil {
			e = p.rich.extent
		}
		return Metrics{geom.Size{W: p.width, H: e.height()}, e.above, e.above}
	}
	var line Line
	for w := newWrapper(p, flow, width); w.next(&line); {
		if w.count == 1 {
			m.Baseline = line.Baseline
		}
		if line.clamped {
			line.width = max(line.width, min(line.width+p.font.ellipsisWidth(), w.limit))
		}
		m.Size.W = max(m.Size.W, line.width.ceil())
	}
	m.Size.H, m.LastBaseline = line.Top.Add(line.Height), line.Baseline
	return m
}
