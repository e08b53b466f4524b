package layout

import (
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// outcome is what the edits at and below a node mean for its parent.
type outcome uint8

const (
	stopped outcome = iota // the node gives the answers that it gave before
	widened                // only its intrinsic widths differ
	changed                // the parent's own answers are in doubt
	regrown                // and so are its traits and levels
)

// settle works off the edits at and below a queued node, deepest first. Each
// goes up only as far as it changes an answer.
func (t *Tree) settle(n *node, depth int, hidden bool) outcome {
	if n.style.err != nil {
		t.fail(n, n.style.err)
		return regrown
	}
	hidden = hidden || n.style.display == style.DisplayNone
	oldTraits, oldLevels, oldWidths := n.flags&inheritedTraits, n.levels, n.widths

	below := changed
	if !n.is(edited) {
		below = t.settleQueue(n, depth, hidden)
	}
	if n.is(edited) || below == regrown {
		t.survey(n, depth, hidden)
	}
	if t.err != nil {
		n.flags |= edited | reshaped // what the children reported is about to be lost
		return regrown
	}

	result := stopped
	switch {
	case n.is(reshaped) || n.flags&inheritedTraits != oldTraits || n.levels != oldLevels:
		t.forget(n)
		result = regrown
	case hidden:
	case below >= changed || n.is(shuffled|unsure):
		n.widths = oldWidths
		result = t.review(n, below == stopped && t.isPlainColumn(n))
	case below == widened:
		if n.is(narrowed) {
			t.findWidest(n)
		}
		if n.widths != oldWidths {
			result = widened
		}
	}
	n.flags &^= queued | edited | reshaped | shuffled | narrowed
	n.firstQueued = 0
	if hidden {
		n.flags &^= isHidden // a child may have arrived with boxes
		t.hide(n)
	}
	return result
}

// settleQueue settles the queued children of n, and returns the gravest outcome.
func (t *Tree) settleQueue(n *node, depth int, hidden bool) (gravest outcome) {
	kept := t.linesOf(n)
	for id := n.firstQueued; id != 0 && t.err == nil; id = t.at(id).nextQueued {
		child := t.at(id)
		oldWidths := child.widths
		result := t.settleChild(child, depth, hidden)
		switch {
		case result == stopped || result == regrown:
		case result == widened && t.absorbs(n, child):
			t.absorbWidest(n, child, oldWidths, askMinWidth)
			t.absorbWidest(n, child, oldWidths, askMaxWidth)
		case kept != nil && gravest < changed && t.doubt(n, kept, child, oldWidths):
			result = widened
		default:
			result = changed
		}
		gravest = max(gravest, result)
	}
	if kept != nil && gravest == widened && t.err == nil && (hidden || !t.reviewLines(n, kept)) {
		return changed
	}
	return gravest
}

// settleChild settles the child of a node at the given depth, if it is queued.
func (t *Tree) settleChild(child *node, depth int, hidden bool) outcome {
	levels := 1
	if !child.is(queued) {
		levels = int(child.levels)
	}
	if depth+levels > MaxDepth {
		t.fail(child, &LimitError{Limit: "depth", What: "the depth of the tree", Value: int64(depth + levels), Max: MaxDepth})
		return regrown
	}
	if !child.is(queued) {
		return stopped
	}
	return t.settle(child, depth+1, hidden)
}

// survey settles all the children of n, and derives its traits and levels from theirs.
func (t *Tree) survey(n *node, depth int, hidden bool) {
	var found flags
	var levels uint16
	for _, id := range t.childrenOf(n) {
		child := t.at(id)
		if child.is(queued) || depth+int(child.levels) > MaxDepth {
			if t.settleChild(child, depth, hidden); t.err != nil {
				return
			}
		}
		if child.style.inFlow() {
			found |= child.style.asChild | child.flags&child.style.passesOn
		} else {
			found |= hasOutOfFlow
		}
		levels = max(levels, child.levels)
	}
	if !n.is(isLeaf) {
		found |= n.style.asContainer
	}
	if found&relativeBasis != 0 && n.style.main == vertical {
		found |= heightIsBasis
	}
	n.flags = n.flags&^traits | found
	n.levels = levels + 1
}

// hide zeroes the boxes at and below n.
func (t *Tree) hide(n *node) {
	if n.is(isHidden) {
		return
	}
	t.forget(n)
	n.flags |= isHidden
	if n.box != (geom.Rect{}) || n.basis != 0 {
		n.box, n.basis = geom.Rect{}, 0
		n.revision++
		if n.parent != 0 {
			t.at(n.parent).revision++
		}
	}
	for _, id := range t.childrenOf(n) {
		child := t.at(id)
		before := child.revision
		if t.hide(child); child.revision != before {
			n.revision++
		}
	}
}
