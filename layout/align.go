package layout

import "github.com/compositord/compositord/layout/style"

// This file turns the keywords of CSS Box Alignment into offsets.

// edge is where in its room a subject goes: how many halves of the free space lie before it.
type edge uint8

const (
	atStart edge = iota
	atCenter
	atEnd
)

// flippedIf returns the opposite edge if flip is set.
func (e edge) flippedIf(flip bool) edge {
	if flip {
		return atEnd - e
	}
	return e
}

func (e edge) offset(free dim) dim { return free * dim(e) / 2 }

func keyword(a style.Align) style.Align { return a &^ style.AlignSafe }
func isSafe(a style.Align) bool         { return a&style.AlignSafe != 0 }

func isBaseline(a style.Align) bool { return a == style.AlignBaseline || a == style.AlignLastBaseline }

// isStretch reports whether a is stretch, or normal, which mostly behaves as it.
func isStretch(a style.Align) bool { return a <= style.AlignStretch }

// stretchingOf returns what an alignment does to a grid item or an absolute box of auto size.
func stretchingOf(b *box, align style.Align) stretching {
	switch {
	case align == style.AlignStretch:
		return stretchStrongly
	case align <= style.AlignNormal && !b.node.is(isReplaced):
		return stretchWeakly
	}
	return fitContent
}

// ascent returns how far a child's baseline lies from the start of its margin
// box. Across the lines of text there is none, and its left edge stands in.
func (c *container) ascent(b *box, a axis, size dim, last bool) dim {
	margin := b.edges.margin[a][c.startSide(a)]
	switch {
	case a == vertical:
		y, _ := c.baseline(b, last)
		return margin + y
	case c.node.style.rtl:
		return margin + size
	}
	return margin
}

// selfAlignment returns justify-self or align-self, with auto resolved.
func (c *container) selfAlignment(child *Style, a axis) style.Align {
	if own := child.alignSelf[a]; own != style.AlignAuto {
		return own
	}
	return c.node.style.alignItems[a]
}

// edgeOf returns the edge that an alignment names along an axis. reversed says
// that flex-start is at the end, and subject is the style that self-start refers to.
func (c *container) edgeOf(align style.Align, a axis, reversed bool, subject *Style) edge {
	switch keyword(align) {
	case style.AlignStart, style.AlignBaseline:
		return atStart
	case style.AlignEnd, style.AlignLastBaseline:
		return atEnd
	case style.AlignCenter, style.AlignSpaceAround, style.AlignSpaceEvenly:
		return atCenter
	case style.AlignFlexEnd:
		return atEnd.flippedIf(reversed)
	case style.AlignSelfStart:
		return atStart.flippedIf(a == horizontal && subject.rtl != c.node.style.rtl)
	case style.AlignSelfEnd:
		return atEnd.flippedIf(a == horizontal && subject.rtl != c.node.style.rtl)
	case style.AlignLeft:
		return atStart.flippedIf(c.mirrored(a))
	case style.AlignRight:
		return atStart.flippedIf(a == horizontal && !c.node.style.rtl)
	}
	return atStart.flippedIf(reversed)
}

// alignSelf returns the offset of a child's border box in room of which its
// margin box leaves some free. Auto margins come before the alignment.
func (c *container) alignSelf(b *box, align style.Align, a axis, reversed bool, free dim) dim {
	start := c.startSide(a)
	margin := b.edges.margin[a][start]
	if b.autoMargins[a] {
		return margin + autoMarginEdge(b, a, start).offset(max(free, 0))
	}
	return margin + c.alignIn(free, align, a, reversed, b.Style)
}

// alignIn returns how much of the free space an alignment puts before a subject.
func (c *container) alignIn(free dim, align style.Align, a axis, reversed bool, subject *Style) dim {
	if free == 0 || free < 0 && isSafe(align) {
		return 0
	}
	return c.edgeOf(align, a, reversed, subject).offset(free)
}

// autoMarginEdge returns where one or two auto margins push a box.
func autoMarginEdge(b *box, a axis, start int) edge {
	switch margin := &b.Style.margin[a]; {
	case !margin[start].isAuto():
		return atStart
	case margin[1-start].isAuto():
		return atCenter
	}
	return atEnd
}

// spacing is how content distribution shares free space among lines, items or tracks.
type spacing struct {
	lead   dim // before the first
	shared dim // between them, in all
	gaps   dim
}

// before returns the free space that lies before subject i. Dividing last keeps
// rounding errors from adding up.
func (s spacing) before(i int) dim {
	if s.shared == 0 {
		return s.lead
	}
	return s.lead + s.shared*dim(i)/s.gaps
}

// distribute applies justify-content or align-content to count subjects.
func (c *container) distribute(align style.Align, a axis, reversed bool, free dim, count int) spacing {
	n := dim(count)
	switch {
	case free == 0 || count == 0:
		return spacing{}
	case free < 0:
		if isSafe(align) || align == style.AlignSpaceAround || align == style.AlignSpaceEvenly {
			return spacing{}
		}
	case align == style.AlignSpaceBetween && n > 1:
		return spacing{0, free, n - 1}
	case align == style.AlignSpaceAround:
		return spacing{free / (2 * n), free, n}
	case align == style.AlignSpaceEvenly:
		return spacing{free / (n + 1), free, n + 1}
	}
	return spacing{lead: c.edgeOf(align, a, reversed, c.node.style).offset(free)}
}
