package text

import (
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// wrapper breaks a paragraph into lines, greedily.
type wrapper struct {
	p          *Paragraph
	limit      fixed // the width of the box
	wraps      bool
	breaksWord bool
	clamp      int32
	tabs       tabStops

	glyph int // where the next line begins
	run   int // no later than the run that holds glyph
	top   geom.Unit
	count int32 // of lines so far
	done  bool
}

func newWrapper(p *Paragraph, flow *style.Flow, width geom.Unit) wrapper {
	w := wrapper{
		p:          p,
		limit:      fixedFromUnit(max(width, 0)),
		wraps:      flow.WhiteSpace != style.Pre,
		breaksWord: flow.OverflowWrap == style.WrapAnywhere || flow.OverflowWrap == style.WrapBreakWord && width > 0,
		clamp:      flow.LineClamp,
		tabs:       tabStops{space: p.font.space, spaces: min(flow.TabSize, maxTabSize)},
	}
	if width >= geom.Max {
		w.limit = unbounded
	}
	return w
}

// maxTabSize keeps a line of nothing but tabs within the range of a fixed.
const maxTabSize = 256

type tabStops struct {
	space  fixed
	spaces int32
}

// advance returns the width of g at x from the start of its line (CSS Text 3, section 4.1.2).
func (t tabStops) advance(g glyph, x fixed) fixed {
	if g.flags&tab == 0 {
		return fixed(g.advance)
	}
	interval := t.space * fixed(t.spaces)
	if t.space <= 0 || interval <= 0 {
		return 0
	}
	gap := interval - x%interval
	if gap < t.space/2 {
		gap += interval
	}
	return gap
}

// next fills in the next line, all but its alignment, or reports that there is none.
func (w *wrapper) next(line *Line) bool {
	if w.done {
		return false
	}
	p, first := w.p, w.glyph
	cut, soft := w.fill(first)
	*line = Line{
		Top: w.top, Start: p.offsetOf(first), End: p.offsetOf(cut.end),
		first: int32(first), inkEnd: int32(cut.inkEnd), drawnEnd: int32(cut.inkEnd), end: int32(cut.end), width: cut.ink,
		hyphen: cut.hyphen,
	}
	switch full := max(cut.x, cut.ink); {
	case soft: // trailing blanks hang
	case !w.wraps || full <= w.limit:
		line.width, line.drawnEnd = full, line.end
	default: // before a forced break, only what does not fit hangs
		line.width = max(cut.ink, w.limit)
	}

	w.glyph = cut.end
	if !soft && w.glyph < len(p.glyphs) {
		w.glyph++
		w.done = w.glyph == len(p.glyphs) && !p.finalLine
	} else {
		w.done = !soft
	}
	if w.count++; w.count == w.clamp && !w.done {
		w.done, line.clamped = true, true
	}

	e := w.extent(first, w.glyph)
	line.Height, line.Baseline = e.height(), w.top.Add(e.above)
	w.top = w.top.Add(line.Height)
	return true
}

// cut is a place at which a line could end.
type cut struct {
	end, inkEnd int   // glyphs: with and without the trailing blanks
	x, ink      fixed // widths: likewise
	hyphen      bool  // ink includes one
}

// fill finds the end of the line that begins at first, and whether it wraps there.
func (w *wrapper) fill(first int) (_ cut, soft bool) {
	limit := w.limit
	if !w.wraps {
		limit = unbounded
	}
	glyphs := w.p.glyphs
	var best cut
	var x, ink fixed
	inkEnd, breaksAt := first, startsWord
	if w.breaksWord {
		breaksAt |= startsGrapheme
	}
	for i := first; i < len(glyphs); i++ {
		g := glyphs[i]
		if g.flags&(breaksAt|blank|newline) != 0 {
			if g.flags&newline != 0 {
				return cut{i, inkEnd, x, ink, false}, false
			}
			if g.flags&breaksAt != 0 && i > first {
				next := cut{i, inkEnd, x, ink, false}
				if g.flags&afterHyphen != 0 {
					width := w.p.runs()[w.p.runAt(i-1)].hyphenWidth()
					next.ink, next.hyphen = max(ink, x+width), width > 0
				}
				if !next.hyphen || next.ink <= limit || best.end <= first {
					if best = next; g.flags&startsWord != 0 {
						breaksAt = startsWord // a word is broken only if it has the line to itself
					}
				}
			}
			if g.flags&blank != 0 {
				x += w.tabs.advance(g, x)
				continue
			}
		}
		x += fixed(g.advance)
		if x > limit && best.end > first {
			return best, true
		}
		inkEnd, ink = i+1, max(ink, x)
	}
	return cut{len(glyphs), inkEnd, x, ink, false}, false
}

// extent returns the line box of the glyphs from first to end.
func (w *wrapper) extent(first, end int) extent {
	e := w.p.font.plain[0].extent
	if w.p.rich == nil || first == end {
		return e
	}
	runs := w.p.rich.runs
	for w.run+1 < len(runs) && int(runs[w.run+1].first) <= first {
		w.run++
	}
	for i := w.run; i < len(runs) && int(runs[i].first) < end; i++ {
		e = e.union(runs[i].extent)
	}
	return e
}
