package clientlib

import (
	"slices"

	"github.com/compositord/compositord/ipc"
)

// Which of a list's rows exist follows the daemon's viewport, the owner's changes
// to their order, and commands to scroll.

func (l *list) scrolled(m ipc.Scrolled, current bool) {
	if l.top, l.atEnd = int(m.Row), m.AtEnd; !current {
		l.top = max(l.top+l.shift, 0)
	}
}

func (t *tree) rowsWanted(m ipc.RowsWanted, current bool) {
	l := t.mirrored(m.Node, current).list()
	// The daemon asks again after a commit that moves the rows.
	if l == nil || !current && l.changing && l.stretch() != l.shown.stretch() || m.First > m.End || m.End > ipc.MaxRows {
		return
	}
	if l.wanted == nil {
		t.wanting = append(t.wanting, l)
	}
	l.wanted, l.top = &stretch{int(m.First), int(m.End)}, int(m.Top)
	l.atEnd = l.atEnd && (!current || l.wanted.end >= l.source.count)
	t.onWork(true)
}

// supplyRows answers the requests that no owner's render has answered.
func (t *tree) supplyRows() {
	for _, l := range t.wanting {
		if l.wanted != nil && l.node.within(&t.top) {
			t.app.meter.rowsRequested(l.node, t.placeRows(l, l.wanted.within(l.source.count), false))
		}
	}
	t.wanting = emptied(t.wanting)
}

// anticipate makes the rows that a scroll will show, so that they arrive with it.
func (t *tree) anticipate(l *list, to ipc.ScrollTarget) {
	count, screen := l.source.count, t.screenful(l.source)
	index := int(min(to.Row, ipc.MaxRows))
	switch rows := int(to.Offset.Y / l.source.rowHeight()); to.Mode {
	case ipc.ScrollTo:
		index += rows
	case ipc.ScrollBy:
		index = l.top + rows
	case ipc.ScrollToEnd:
		index = count
	default:
	}
	index = max(min(index, count-1), 0)
	l.atEnd = to.Mode == ipc.ScrollToEnd || l.atEnd && l.stretch().has(index)
	// A glide asks for rows as it goes, and must not lose those that it starts from.
	if to.Smooth && (l.stretch().has(index) || to.Mode == ipc.ScrollBy) || to.Mode == ipc.ScrollToShow && l.stretch().has(index) {
		return
	}
	next := stretch{index, index + screen + 1}
	if to.Mode == ipc.ScrollToShow || to.Mode == ipc.ScrollToCenter {
		next.first -= screen
	}
	have, needed := l.stretch(), next
	if have.has(index) {
		// Small steps bring their own margins. If the daemon had to ask, the answer would take a step's frame.
		needed, next = next.widened(screen/2+1), next.widened(screen)
	}
	if next = next.within(count); !have.holds(needed.within(count)) {
		l.top, l.wanted = index, nil
		t.placeRows(l, next, false)
	}
}

// findShift returns how far a new source has moved the row being read or, if that
// has gone, the nearest that remains.
func (l *list) findShift() int {
	if !l.stretch().has(l.top) {
		return 0
	}
	at := l.top - l.first
	above := slices.Clone(l.rows[:at])
	slices.Reverse(above)
	nearestFirst := slices.Concat(l.rows[at:], above)
	keys := make([]any, len(nearestFirst))
	for i, r := range nearestFirst {
		keys[i] = r.key
	}
	if which, index := l.source.locate(keys, l.top); which >= 0 {
		return index - nearestFirst[which].index
	}
	return 0
}

// locate returns the first of keys that a row has, and that row's index, or -1.
// The first key was last seen at index near.
func (s *rowSource) locate(keys []any, near int) (which, index int) {
	if near < s.count && s.keyOf(near) == keys[0] {
		return 0, near
	}
	if s.key == nil || s.index != nil {
		for which, key := range keys {
			if index = s.indexOf(key); index >= 0 && index < s.count {
				return which, index
			}
		}
		return -1, -1
	}
	rank := make(map[any]int, len(keys))
	for i, key := range keys {
		rank[key] = i
	}
	which, index, near = -1, -1, min(near, s.count)
	for step := 0; which != 0 && (near+step < s.count || near-step > 0); step++ {
		for _, at := range [...]int{near + step, near - step - 1} {
			if at < 0 || at >= s.count {
				continue
			}
			if i, found := rank[s.keyOf(at)]; found && (which < 0 || i < which) {
				which, index = i, at
			}
		}
	}
	return which, index
}

func (s *rowSource) indexOf(key any) int {
	if s.key != nil {
		return s.index(key)
	}
	if index, ok := key.(int); ok {
		return index
	}
	return -1
}
