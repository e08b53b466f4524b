package layout

import (
	"slices"

	"github.com/compositord/compositord/layout/geom"
)

// A large grid or wrapping row keeps how it arranged its items in lines. After an
// edit in an item, only that line is laid out again. If it then has the same items
// and asks for the same height, no other line can have moved, and the container's
// heights are what they were. Otherwise the container is reviewed as any other is.

// fewItems is how many are laid out whole about as quickly as a line of them.
const fewItems = 16

// keptLines is a container's items as they were last placed. It is empty if
// their lines are not independent.
type keptLines struct {
	items  []Node  // in the order of layout
	starts []int32 // the first item of each line, and the end of the last
	size   [2]dim  // of the content box

	flexLines []flexLine // of a wrapping row

	areas  []lines    // the columns of each item of a grid
	tracks [2][]track // and its columns and rows

	// While the container settles: the lines with an edit in them, and how many
	// items have been looked at for their sake.
	doubted  []int32
	searched int
}

// startKeeping returns the emptied lines of a container that is placing its items, or
// nil if those are few.
func (c *container) startKeeping(items int) *keptLines {
	if !c.node.is(hasFamily) {
		return nil
	}
	f := c.familyOf(c.node)
	if items <= fewItems || c.general {
		f.lines = nil
		return nil
	}
	if f.lines == nil {
		f.lines = new(keptLines)
	}
	k := f.lines
	k.items, k.starts, k.size = slices.Grow(k.items[:0], items), k.starts[:0], c.size
	return k
}

// add puts an item on a line, which is not before that of the last item.
func (k *keptLines) add(item *node, line int) {
	for len(k.starts) <= line {
		k.starts = append(k.starts, int32(len(k.items)))
	}
	item.line, k.items = int32(line), append(k.items, item.id)
}

func (k *keptLines) finish() { k.starts = append(k.starts, int32(len(k.items))) }

// linesOf returns the lines of n if all that it remembers rests on them, or else nil.
func (t *Tree) linesOf(n *node) *keptLines {
	const needed = hasFamily | knowsPlaced
	if n.flags&(needed|shuffled|displaced|unsure) != needed || n.style.grid == nil && !n.style.wrapsRows() {
		return nil
	}
	k := t.familyOf(n).lines
	if k == nil || len(k.items) == 0 {
		return nil
	}
	// A grid keeps no rows that depend on its height.
	anyHeight := n.style.grid != nil || !n.is(heightIsBasis)
	for i := n.placed.next; i != 0; i = t.answers[i].next {
		if a := &t.answers[i]; a.ask != askHeight || a.width != n.placed.width || a.height != n.placed.height && !anyHeight {
			return nil
		}
	}
	k.doubted, k.searched = k.doubted[:0], 0
	return k
}

// doubt notes that an item of n, whose intrinsic widths were old, answers
// differently. It reports whether that concerns no more than its line.
func (t *Tree) doubt(n *node, k *keptLines, item *node, old [2]geom.Unit) bool {
	if !item.style.inFlow() {
		return false
	}
	k.doubted = append(k.doubted, item.line)
	switch {
	case item.widths == old:
		return true
	case n.style.grid != nil:
		return t.keepsColumns(n, k, item, old)
	}
	return t.absorbInRows(n, item, old)
}

// reviewLines lays out again the lines that are in doubt, as long as each keeps to
// its place. It reports whether all did.
func (t *Tree) reviewLines(n *node, k *keptLines) bool {
	t.work(n)
	c := container{Tree: t, node: n, question: n.placedQuestion(), placing: true, size: k.size}
	c.findOrigin()
	slices.Sort(k.doubted)
	for _, line := range slices.Compact(k.doubted) {
		if n.style.grid != nil && !c.reviewGridRow(k, int(line)) || n.style.grid == nil && !c.reviewFlexLine(k, int(line)) {
			return false
		}
	}
	n.flags &^= unsure // whatever those items have dropped, they were asked all that n needs
	return true
}
