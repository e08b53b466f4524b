package editor

import "slices"

// Each stack forgets its oldest steps beyond these, but always keeps the newest.
const (
	maxSteps        = 1000
	maxHistoryBytes = 4 << 20
)

// action says which edits are undone together: neighbours of the same kind.
type action uint8

const (
	single action = iota // never joined
	typing
	erasingBackwards
	erasingForwards
)

// step is an edit that takes another back.
type step struct {
	where         span
	text          string
	anchor, caret int // the selection afterwards, from where.start
}

type history struct {
	undo, redo stack
	open       action // what may still join the last step
}

// stack holds steps, each of which applies once those after it have been.
type stack struct {
	steps []step
	bytes int
}

func (s *stack) push(next step) {
	s.steps, s.bytes = append(s.steps, next), s.bytes+len(next.text)
	for len(s.steps) > maxSteps || s.bytes > maxHistoryBytes && len(s.steps) > 1 {
		s.dropOldest(1)
	}
}

func (s *stack) dropOldest(n int) {
	for i := range n {
		s.bytes -= len(s.steps[i].text)
	}
	s.steps = slices.Delete(s.steps, 0, n)
}

func (s *stack) pop() step {
	last := len(s.steps) - 1
	top := s.steps[last]
	s.steps, s.bytes = slices.Delete(s.steps, last, last+1), s.bytes-len(top.text)
	return top
}

// record adds the step that undoes an edit just made.
func (h *history) record(undo step, kind action) {
	if kind != single && kind == h.open {
		last := h.undo.pop()
		switch kind {
		case typing:
			last.where.end = undo.where.end
		case erasingBackwards:
			last.where, last.text = undo.where, undo.text+last.text
			last.anchor, last.caret = len(last.text), len(last.text)
		default:
			last.text += undo.text
		}
		undo = last
	}
	h.undo.push(undo)
	h.redo, h.open = stack{}, kind
}

// carry moves the steps over a change that is not to be undone. One that it
// disturbs is forgotten, with all older ones.
func (s *stack) carry(changed span, inserted int) {
	for i := len(s.steps) - 1; i >= 0; i-- {
		switch st := &s.steps[i]; {
		case st.where.len() == 0 && changed.start <= st.where.start && st.where.start <= changed.end,
			changed.start < st.where.end && st.where.start < changed.end:
			s.dropOldest(i + 1)
			return
		case changed.end <= st.where.start:
			st.where = st.where.shifted(inserted - changed.len())
		default:
			changed = changed.shifted(len(st.text) - st.where.len())
		}
	}
}

func (s span) shifted(by int) span { return span{s.start + by, s.end + by} }

// travel applies the last step of one stack, and puts its opposite on the other.
func (e *Editor) travel(from, to *stack) {
	if e.config.ReadOnly || len(from.steps) == 0 {
		return
	}
	if st := &from.steps[len(from.steps)-1]; e.doc.length-st.where.len()+len(st.text) > e.maxBytes {
		return // the client has filled the room
	}
	st := from.pop()
	start, removed := st.where.start, e.replace(st.where, st.text, false)
	to.push(step{span{start, start + len(st.text)}, removed, len(removed), len(removed)})
	e.selection, e.history.open = selection{anchor: start + st.anchor, caret: start + st.caret}, single
}
