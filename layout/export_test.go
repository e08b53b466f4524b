package layout

// AvoidShortPaths makes t take the general path wherever there is a shorter one.
func (t *Tree) AvoidShortPaths() { t.general = true }

// Answers returns how many answers t has room for.
func (t *Tree) Answers() int { return len(t.answers) }
