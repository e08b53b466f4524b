package scroll

// heights is a prefix-sum index of row heights. Rows have the estimate until
// they are set, and only those that are set take memory.
type heights struct {
	estimate int64
	root     *heightNode
}

const (
	fanBits = 6
	fan     = 1 << fanBits
	// topShift is the logarithm of the rows below one entry of the root.
	topShift = 5 * fanBits
)

// heightNode holds by how much the rows below each entry exceed their estimates.
type heightNode struct {
	excess   [fan]int64
	children *[fan]*heightNode // nil at the bottom
}

// top returns the sum of the heights before row.
func (h *heights) top(row int64) int64 {
	sum := row * h.estimate
	for n, shift := h.root, topShift; n != nil; shift -= fanBits {
		slot := row >> shift % fan
		for _, excess := range n.excess[:slot] {
			sum += excess
		}
		n = n.child(slot)
	}
	return sum
}

func (n *heightNode) child(slot int64) *heightNode {
	if n.children == nil {
		return nil
	}
	return n.children[slot]
}

func (h *heights) of(row int64) int64 {
	for n, shift := h.root, topShift; n != nil; shift -= fanBits {
		if shift == 0 {
			return h.estimate + n.excess[row%fan]
		}
		n = n.child(row >> shift % fan)
	}
	return h.estimate
}

func (h *heights) set(row, height int64) {
	change := height - h.of(row)
	if change == 0 {
		return
	}
	for link, shift := &h.root, topShift; ; shift -= fanBits {
		if *link == nil {
			*link = new(heightNode)
		}
		n, slot := *link, row>>shift%fan
		if n.excess[slot] += change; shift == 0 {
			return
		}
		if n.children == nil {
			n.children = new([fan]*heightNode)
		}
		link = &n.children[slot]
	}
}

// find returns the row that holds position y, which is not negative.
func (h *heights) find(y int64) (row int64) {
	for n, shift := h.root, topShift; n != nil; shift -= fanBits {
		slot := int64(0)
		for ; slot < fan-1; slot++ {
			size := h.estimate<<shift + n.excess[slot]
			if y < size {
				break
			}
			y -= size
		}
		if row += slot << shift; shift == 0 {
			return row
		}
		n = n.child(slot)
	}
	return row + y/h.estimate
}

func (n *heightNode) clone() *heightNode {
	if n == nil {
		return nil
	}
	clone := &heightNode{excess: n.excess}
	if n.children != nil {
		clone.children = new([fan]*heightNode)
		for i, child := range n.children {
			clone.children[i] = child.clone()
		}
	}
	return clone
}
