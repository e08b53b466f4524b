package editor

import (
	"slices"
	"unicode/utf8"

	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// slots is how many widths the paragraphs' sizes are kept for. Layout tries a few
// before it settles on one.
const slots = 4

type slotSet uint8

const allSlots slotSet = 1<<slots - 1

// typesetter holds how the text is set.
type typesetter struct {
	shaper    *text.Shaper
	font      *text.Font
	direction style.Direction
	declared  style.Flow
	width     geom.Unit

	sample      text.Metrics // of an ordinary line of the natural width
	placeholder setting

	// The width that each slot holds sizes for, and when it was last asked for.
	slotWidths [slots]geom.Unit
	slotUses   [slots]uint64
	uses       uint64
}

// setting is what has been worked out from a paragraph's text. Each part is made when first needed.
type setting struct {
	shaped      *text.Paragraph
	layout      *text.Layout
	layoutWidth geom.Unit
	measured    slotSet
	sizes       [slots]geom.Size
}

// extent sums up paragraphs at one width.
type extent struct {
	height           int64
	widest, overhang geom.Unit
}

func (x *extent) add(y extent) {
	*x = extent{x.height + y.height, max(x.widest, y.widest), max(x.overhang, y.overhang)}
}

// naturalLine is as wide as an editor is, unless its style says otherwise.
const naturalLine = "00000000000000000000"

// SetStyle sets how the text looks. It must come before anything that has to do with
// geometry, and is free if nothing changes.
func (e *Editor) SetStyle(font *text.Font, direction style.Direction, flow style.Flow) {
	if font != e.font || direction != e.direction {
		e.font, e.direction = font, direction
		e.sample = e.shaper.Shape(naturalLine, font, style.LTR, nil).Measure(&style.Flow{}, geom.Max)
		e.reshape()
	}
	if flow != e.declared {
		e.declared, e.placeholder = flow, setting{}
		e.doc.forgetSizes(allSlots, func(s *setting) { s.layout = nil })
	}
}

func (e *Editor) reshape() {
	e.placeholder = setting{}
	e.doc.forgetSizes(allSlots, func(s *setting) { *s = setting{} })
}

func (e *Editor) wraps() bool { return e.config.Multiline && e.declared.WhiteSpace != style.Pre }

// flow is the declared one, except that no text is ever left out.
func (e *Editor) flow() style.Flow {
	flow := style.Flow{WhiteSpace: style.Pre, OverflowWrap: style.WrapAnywhere, Align: e.declared.Align, TabSize: e.declared.TabSize}
	if e.wraps() {
		flow.WhiteSpace = style.PreWrap
	}
	return flow
}

// room returns the width that lines have in a content box.
func room(width geom.Unit) geom.Unit { return max(width.Sub(CaretWidth), 0) }

func (e *Editor) shape(shown string) *text.Paragraph {
	shaped := e.shaper.Shape(shown, e.font, e.direction, nil)
	if last, _ := utf8.DecodeLastRuneInString(shown); ipc.BreaksLine(last) {
		return shaped.WithFinalLine()
	}
	return shaped
}

func (e *Editor) shapedOf(s spot) *text.Paragraph {
	if s.shaped == nil {
		s.shaped = e.shape(e.shown(s))
	}
	return s.shaped
}

func (e *Editor) layoutOf(s spot) *text.Layout {
	width := room(e.width)
	// Lines that overflow are aligned with the widest, so that none lies left of the origin.
	if align := e.declared.Align; !e.wraps() && (e.direction == style.RTL || align != style.TextStart && align != style.TextLeft) {
		width = max(width, e.doc.totals[e.index(e.width)].widest)
	}
	e.shapedOf(s)
	return s.layOut(e.flow(), width)
}

func (s *setting) layOut(flow style.Flow, width geom.Unit) *text.Layout {
	if s.layout == nil || s.layoutWidth != width {
		s.layout, s.layoutWidth = s.shaped.Layout(&flow, width), width
	}
	return s.layout
}

// shownPlaceholder returns nil unless the placeholder is to be seen.
func (e *Editor) shownPlaceholder() *setting {
	if e.doc.length > 0 || e.composing != "" || e.config.Placeholder == "" {
		return nil
	}
	if e.placeholder.shaped == nil {
		e.placeholder.shaped = e.shape(ipc.EditorText(e.config.Placeholder, e.config.Multiline))
	}
	return &e.placeholder
}

// index brings the sizes and tops for a content box's width up to date, and returns their slot.
func (e *Editor) index(boxWidth geom.Unit) (slot int) {
	width := geom.Max
	if e.wraps() {
		width = room(boxWidth)
	}
	if slot = slices.Index(e.slotWidths[:], width); slot < 0 {
		slot = slices.Index(e.slotUses[:], slices.Min(e.slotUses[:]))
		e.slotWidths[slot] = width
		e.doc.forgetSizes(1<<slot, func(*setting) {})
	}
	e.uses++
	e.slotUses[slot] = e.uses
	if d, bit := &e.doc, slotSet(1)<<slot; d.totaled&bit == 0 {
		var total extent
		for i := range d.chunks {
			c := &d.chunks[i]
			if c.measured&bit == 0 {
				c.extents[slot], c.measured = e.measureChunk(i, slot), c.measured|bit
			}
			c.tops[slot] = total.height
			total.add(c.extents[slot])
		}
		d.totals[slot], d.totaled = total, d.totaled|bit
	}
	return slot
}

func (e *Editor) measureChunk(chunk, slot int) (sum extent) {
	flow, bit := e.flow(), slotSet(1)<<slot
	s, paragraphs := e.doc.first(chunk), e.doc.chunks[chunk].paragraphs
	for i := range paragraphs {
		if s.paragraph = &paragraphs[i]; s.measured&bit == 0 {
			s.sizes[slot], s.measured = e.shapedOf(s).Measure(&flow, e.slotWidths[slot]).Size, s.measured|bit
		}
		sum.add(extent{int64(s.sizes[slot].H), s.sizes[slot].W, s.shaped.Overhang()})
		s.index, s.start = s.index+1, s.end()+1
	}
	return sum
}
