package fonts

import (
	"cmp"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
)

// Face is one font at one point of its variation space. Its address is its
// identity, and it is safe for concurrent use.
type Face struct {
	file       *file
	font       *font.Font
	variations []font.Variation
	fakeBold   bool
	fakeItalic bool
	metrics    Metrics

	mu   sync.Mutex
	idle []*Engine
}

// Metrics describes a face, in ems. Offsets point down from the baseline.
type Metrics struct {
	UnitsPerEm               float64
	Ascent, Descent, LineGap float64
	Underline, Strike        float64 // the top edges of the lines
	Thickness                float64
	// No glyph's ink lies further from its pen position than this.
	InkAbove, InkBelow, InkAside float64

	Space, Ellipsis, Hyphen Nominal
	HasASCII                bool // every printable character of it
}

// Nominal is the glyph of a character on its own. Its ID is 0 if there is none.
type Nominal struct {
	ID      font.GID
	Advance float64
}

// NewReader returns a private go-text face with the variations set, from which
// one goroutine may read outlines and bitmaps.
func (f *Face) NewReader() *font.Face {
	reader := font.NewFace(f.font)
	if len(f.variations) > 0 {
		reader.SetVariations(f.variations)
	}
	return reader
}

// Synthetic reports what a rasterizer must fake because the family lacks it.
func (f *Face) Synthetic() (bold, italic bool) { return f.fakeBold, f.fakeItalic }

// Font returns the parsed font file, which must not be changed.
func (f *Face) Font() *font.Font { return f.font }

// File returns the path of the font file, and the index of the font in it.
func (f *Face) File() (path string, index int) { return f.file.source.path, f.file.index }

// Metrics returns the face's metrics, which must not be changed.
func (f *Face) Metrics() *Metrics { return &f.metrics }

// inkMargin is added to the font's bounding box, in ems. It covers synthetic
// styles, decorations, and variations, which the box does not describe.
const inkMargin = 0.5

func (f *Face) measure(head tables.Head) {
	reader := f.NewReader()
	upem := float64(reader.Upem())
	em := func(units float32) float64 { return float64(units) / upem }
	nominal := func(r rune) Nominal {
		id, _ := reader.NominalGlyph(r)
		return Nominal{id, em(reader.HorizontalAdvance(id))}
	}
	extents, _ := reader.FontHExtents()
	m := Metrics{
		UnitsPerEm: upem,
		Ascent:     cmp.Or(em(extents.Ascender), 0.8),
		Descent:    em(-extents.Descender),
		LineGap:    max(em(extents.LineGap), 0),
		Underline:  cmp.Or(em(-reader.LineMetric(font.UnderlinePosition)), 0.1),
		Strike:     cmp.Or(em(-reader.LineMetric(font.StrikethroughPosition)), -0.3),
		Thickness:  cmp.Or(max(em(reader.LineMetric(font.UnderlineThickness)), 0), 0.05),
		Space:      nominal(' '),
		Ellipsis:   nominal('…'),
		Hyphen:     nominal('-'),
	}
	m.InkAbove = max(em(float32(head.YMax)), m.Ascent) + inkMargin
	m.InkBelow = max(-em(float32(head.YMin)), m.Descent, m.Underline+m.Thickness) + inkMargin
	m.InkAside = max(em(float32(head.XMax)), -em(float32(head.XMin)), 1) + inkMargin
	m.HasASCII = true
	for r := ' '; r <= '~'; r++ {
		m.HasASCII = m.HasASCII && nominal(r).ID != 0
	}
	f.metrics = m
}

// Engine is the state with which one goroutine shapes in a face. It takes
// milliseconds to build, so a face lends out the few that it has.
type Engine struct {
	Font    *harfbuzz.Font
	Buffer  *harfbuzz.Buffer
	Runes   []rune // scratch space
	Offsets []int32
	// Plans names the plans that Buffer has compiled, and never forgets.
	Plans map[any]struct{}
}

const (
	maxIdleEngines = 4
	maxEnginePlans = 32
)

// Borrow returns an engine for the caller alone.
func (f *Face) Borrow() *Engine {
	f.mu.Lock()
	if last := len(f.idle) - 1; last >= 0 {
		engine := f.idle[last]
		f.idle = f.idle[:last]
		f.mu.Unlock()
		return engine
	}
	f.mu.Unlock()
	return &Engine{Font: harfbuzz.NewFont(f.NewReader()), Buffer: harfbuzz.NewBuffer(), Plans: map[any]struct{}{}}
}

// Return ends the loan of an engine.
func (f *Face) Return(engine *Engine) {
	if len(engine.Plans) > maxEnginePlans {
		engine.Buffer = harfbuzz.NewBuffer()
		clear(engine.Plans)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.idle) < maxIdleEngines {
		f.idle = append(f.idle, engine)
	}
}
