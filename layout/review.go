package layout

import (
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// review asks n again all that it remembers, placing last. At the first answer
// that differs it gives up, since the parent may now have other questions.
func (t *Tree) review(n *node, sameWidths bool) outcome {
	if n.isEmpty() || n.style.display == style.DisplayNone {
		return stopped
	}
	t.work(n)
	n.flags = n.flags&^unsure | renewed
	result := stopped
	if !sameWidths {
		result = t.reviewWidths(n)
	}
	if result == changed || result == widened && (n.parent == 0 || !t.absorbs(t.at(n.parent), n)) {
		known := n.flags & (knowsMinWidth | knowsMaxWidth)
		t.forget(n)
		n.flags |= known
		return changed
	}
	for i := n.placed.next; i != 0; i = t.answers[i].next {
		if r := t.compute(n, t.answers[i].question, false); r != t.answers[i].reply {
			t.answers[i].reply = r
			for t.answers[i].next != 0 {
				t.unlink(&t.answers[i].next)
			}
			n.flags &^= knowsPlaced
			return changed
		}
	}
	if n.is(knowsPlaced) {
		old := n.placed.content
		if n.placed.content = t.compute(n, n.placedQuestion(), true)[0]; n.placed.content != old {
			return changed
		}
	}
	return result
}

// reviewWidths works out again the intrinsic widths that n remembers.
func (t *Tree) reviewWidths(n *node) outcome {
	widths, unwrapped := n.widths, n.placed.content
	for which := askMinWidth; which <= askMaxWidth; which++ {
		if n.is(knowsMinWidth << which) {
			t.computeWidth(n, which)
		}
	}
	switch {
	case n.placed.content != unwrapped:
		return changed
	case n.widths == widths:
		return stopped
	case n.is(isLeaf) && n.widths[askMaxWidth] > max(widths[askMaxWidth], n.placed.width):
		n.placed.width = geom.Max
		return changed // it may now wrap where it was taken not to
	}
	return widened
}
