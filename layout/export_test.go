package layout

// AvoidShortPaths makes t take the general path wherever there is a shorter one.
func (t *Tree) AvoidShortPaths() { t.general = true }

// Answers returns how many answers t has room for.
func (t *Tree) Answers() int { return len(t.answers) }

// BoxesVisited returns how many nodes with children the last pass placed or kept in place.
func (t *Tree) BoxesVisited() (count int) {
	for id := range t.last + 1 {
		if n := t.at(id); n.count > 0 && n.placed.asked == t.pass {
			count++
		}
	}
	return count
}
