package layout

import (
	"math"

	"github.com/compositord/compositord/internal/bulk"

	"github.com/compositord/compositord/layout/geom"
)

// This file is the memory of questions and answers that makes layout
// incremental. An edit may stop at a node only if the node still holds every
// answer on which its parent's answers rest. So nothing is dropped during a pass
// that the pass has asked for, and a node that drops an older answer tells its
// parent, which is unsure from then on unless it is starting afresh itself.

// space is the content box in which a node is asked to set its content.
type space struct {
	width geom.Unit
	// height is what percentages refer to, or auto.
	height geom.Unit
	// The box takes the height of its content, within these bounds.
	minHeight, maxHeight geom.Unit
}

func definiteSpace(width, height geom.Unit) space { return space{width, height, height, height} }

// fit returns the height of the box for content of the given height.
func (s space) fit(content dim) dim { return clamp(content, dim(s.minHeight), dim(s.maxHeight)) }

type ask uint8

const (
	askMinWidth ask = iota // the min-content width; the space's width is auto, or that of the containing block
	askMaxWidth
	askHeight    // the height of the content
	askBaselines // the first and the last, from the top of the content box
	askNothing   // only place the children
)

type question struct {
	space
	ask ask
}

// reply is a width, a height or two baselines.
type reply [2]geom.Unit

const noBaseline geom.Unit = math.MinInt32

type answer struct {
	question
	reply reply
	asked uint32 // the last pass in which it was
	next  uint32 // in Tree.answers
}

func (n *node) isPlacedForHeight() bool {
	return n.flags&(knowsPlaced|placedForHeight) == knowsPlaced|placedForHeight
}

func (n *node) placedQuestion() question {
	if n.is(placedForHeight) {
		return question{n.placed.space, askHeight}
	}
	return question{n.placed.space, askNothing}
}

// work notes that n is about to do some.
func (t *Tree) work(n *node) {
	if n.pass != t.pass {
		n.pass = t.pass
		n.flags &^= swept | renewed | isHidden
		t.laidOut++
	}
}

// compute works out an answer. If placing, it also sets the boxes of the children.
func (t *Tree) compute(n *node, q question, placing bool) reply {
	t.work(n)
	if n.is(isLeaf) {
		m := t.measure(n, q.width)
		if q.ask == askBaselines {
			return reply{max(m.Baseline, -geom.Max), max(m.LastBaseline, -geom.Max)}
		}
		return reply{m.Size.H}
	}
	c := container{Tree: t, node: n, question: q, placing: placing}
	if n.style.grid != nil {
		return c.grid()
	}
	return c.flex()
}

func (t *Tree) measure(leaf *node, width geom.Unit) Metrics {
	m := t.measurer.Measure(leaf.id, width)
	m.Size = geom.Size{W: max(0, min(m.Size.W, geom.Max)), H: max(0, min(m.Size.H, geom.Max))}
	return m
}

// computeWidth works out an intrinsic width that does not depend on the height.
func (t *Tree) computeWidth(n *node, which ask) {
	t.work(n)
	switch {
	case !n.is(isLeaf):
		free := space{width: auto.unit(), height: auto.unit(), maxHeight: geom.Max}
		n.widths[which] = t.compute(n, question{free, which}, false)[0]
	case which == askMinWidth:
		n.widths[which] = t.measure(n, 0).Size.W
	default:
		if !n.is(knowsMaxWidth) {
			n.placed.width = geom.Max
		}
		size := t.measure(n, geom.Max).Size
		n.widths[which], n.placed.content = size.W, size.H
	}
	n.flags |= knowsMinWidth << which
}

// askWidth returns an intrinsic width of content for which heights do not matter.
func (t *Tree) askWidth(n *node, which ask) dim {
	if !n.is(knowsMinWidth << which) {
		if n.isEmpty() {
			return 0
		}
		t.computeWidth(n, which)
	}
	return dim(n.widths[which])
}

// askHeight returns the height of the content of n. A caller that is placing,
// and expects to place n in the same space, lets it do both in one go.
func (t *Tree) askHeight(n *node, s space, place bool) dim {
	q := question{s, askHeight}
	switch {
	case n.isPlacedForHeight() && n.placed.space == s:
		n.placed.asked = t.pass
		return dim(n.placed.content)
	case n.is(isLeaf):
		if dim(s.height) != auto {
			return dim(s.height) // it stretches, as the anonymous item of a flex container does
		}
		if n.flags&(knowsMaxWidth|isField) == knowsMaxWidth && s.width >= n.widths[askMaxWidth] {
			n.placed.width = min(n.placed.width, s.width)
			return dim(n.placed.content)
		}
	case n.isEmpty():
		return 0
	case place && !t.general && t.recall(n, q) == nil:
		t.placeChildren(n, q)
		return dim(n.placed.content)
	}
	return dim(t.query(n, q)[0])
}

// query answers a question from memory if it can.
func (t *Tree) query(n *node, q question) reply {
	if n.is(isLeaf) {
		q.space = space{width: q.width}
	}
	if known := t.recall(n, q); known != nil {
		return known.reply
	}
	t.sweep(n)
	r := t.compute(n, q, false)
	t.remember(n, answer{question: q, reply: r, asked: t.pass})
	return r
}

func (t *Tree) recall(n *node, q question) *answer {
	for i := n.placed.next; i != 0; i = t.answers[i].next {
		if a := &t.answers[i]; a.question == q {
			a.asked = t.pass
			return a
		}
	}
	return nil
}

func (t *Tree) remember(n *node, a answer) {
	a.next = n.placed.next
	if i := t.freeAnswer; i != 0 {
		t.freeAnswer = t.answers[i].next
		t.answers[i], n.placed.next = a, i
		return
	}
	n.placed.next = uint32(len(t.answers))
	t.answers = bulk.Append(t.answers, a)
}

// placeChildren sets the boxes of the children of n.
func (t *Tree) placeChildren(n *node, q question) {
	t.sweep(n)
	if n.isPlacedForHeight() { // this pass has relied on it
		t.remember(n, answer{question: n.placedQuestion(), reply: reply{n.placed.content}, asked: t.pass})
	}
	before, moved := n.revision, n.placed.space != q.space
	content := t.compute(n, q, true)[0]
	n.placed.space, n.placed.content, n.placed.asked = q.space, content, t.pass
	n.flags = n.flags&^(displaced|placedForHeight) | knowsPlaced
	if q.ask == askHeight {
		n.flags |= placedForHeight
	}
	// In the same space as before, only an edit below can have changed anything.
	if moved && n.revision != before && n.parent != 0 {
		t.at(n.parent).revision++
	}
}

// sweep runs before n works out a new answer. The first time in a pass, it drops
// those that the pass has not asked for: they belong to sizes that are past.
func (t *Tree) sweep(n *node) {
	t.work(n)
	if n.is(swept) {
		return
	}
	n.flags |= swept
	dropped := n.is(knowsPlaced) && n.placed.asked != t.pass
	if dropped {
		n.flags &^= knowsPlaced
	}
	for link := &n.placed.next; *link != 0; {
		if a := &t.answers[*link]; a.asked == t.pass {
			link = &a.next
		} else {
			t.unlink(link)
			dropped = true
		}
	}
	if n.placed.next == 0 && !n.is(knowsPlaced) {
		n.flags = n.flags&^unsure | renewed
	}
	if dropped && n.parent != 0 {
		if p := t.at(n.parent); p.pass != t.pass || !p.is(renewed) {
			p.flags |= unsure
		}
	}
}

// unlink frees the answer that link points to.
func (t *Tree) unlink(link *uint32) {
	i := *link
	*link = t.answers[i].next
	t.answers[i].next, t.freeAnswer = t.freeAnswer, i
}

// forget drops all that n remembers. Its parent must be in doubt already.
func (t *Tree) forget(n *node) {
	n.flags &^= knowsMinWidth | knowsMaxWidth | knowsPlaced | unsure
	for n.placed.next != 0 {
		t.unlink(&n.placed.next)
	}
}
