package editor

import (
	"sync"

	"github.com/compositord/compositord/internal/rebase"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
)

type selection struct {
	anchor, caret int
	affinity      text.Affinity

	// goal is the x that moving up and down keeps to.
	goal    geom.Unit
	hasGoal bool

	// A drag selects in units of its clicks, and keeps what was first grabbed.
	clicks  int
	grabbed span
}

// The clicks that select more than a place.
const (
	wordClicks = 2
	lineClicks = 3
)

func (s *selection) selected() span { return span{min(s.anchor, s.caret), max(s.anchor, s.caret)} }

// Selection returns the selection, which is empty at a plain caret.
func (e *Editor) Selection() ipc.Selection {
	return ipc.Selection{Anchor: ipc.TextPoint{Offset: uint32(e.anchor)}, Caret: ipc.TextPoint{Offset: uint32(e.caret)}}
}

// SelectedText returns what a copy would take: nothing of a secret.
func (e *Editor) SelectedText() string {
	if e.config.Secret {
		return ""
	}
	s := e.selected()
	return e.doc.Slice(s.start, s.end)
}

// Select sets the selection, moved back to grapheme boundaries within the text. Its offsets do
// not count composing text, which is kept, and is selected if the selection touches it.
func (e *Editor) Select(s ipc.Selection) {
	if s == e.Selection() {
		return
	}
	composedAt, length := e.caret, e.doc.length
	e.Confirm()
	place := func(point, other ipc.TextPoint) int {
		offset := min(int(point.Offset), length)
		if offset > composedAt || offset == composedAt && offset >= min(int(other.Offset), length) {
			offset += e.doc.length - length
		}
		return e.boundary(offset)
	}
	e.choose(place(s.Anchor, s.Caret), text.Position{Offset: place(s.Caret, s.Anchor)})
}

func (e *Editor) boundary(offset int) int {
	s := e.doc.at(min(offset, e.doc.length))
	return s.start + graphemeStart(s.text, offset-s.start)
}

// choose moves the selection, which ends a run of typing. Nothing is being composed.
func (e *Editor) choose(anchor int, caret text.Position) {
	e.selection = selection{anchor: anchor, caret: caret.Offset, affinity: caret.Affinity}
	e.history.open = single
}

// carrySelection keeps the selection on its text over a client's change. A plain
// caret comes after text inserted at it, as typing that was under way would.
func (e *Editor) carrySelection(changed span, removed, inserted string) {
	was := e.selected()
	aligned := sync.OnceValue(func() []int { return rebase.Align(removed, inserted) })
	for _, offset := range []*int{&e.anchor, &e.caret, &e.grabbed.start, &e.grabbed.end} {
		switch {
		case was.len() > 0 && was.end == changed.start && *offset == was.end: // a selection does not grow
		case *offset >= changed.end:
			*offset += len(inserted) - len(removed)
		case *offset <= changed.start:
		case aligned() != nil:
			*offset = e.boundary(changed.start + aligned()[*offset-changed.start])
		default:
			*offset = e.boundary(min(*offset, changed.start+len(inserted)))
		}
	}
	if e.composing != "" {
		e.anchor = e.caret
	}
}

// Press puts the caret at a point, or with more clicks selects the word or the hard
// line there. With extend, the selection's anchor stays.
func (e *Editor) Press(at geom.Point, clicks int, extend bool) {
	e.Confirm()
	e.clicks, e.grabbed = max(clicks, 1), span{e.anchor, e.anchor}
	if !extend {
		e.grabbed = e.unitAt(e.positionAt(at))
	}
	e.Drag(at)
}

// Drag extends the selection of the last [Editor.Press] to a point. It does nothing
// once the keyboard or the client has moved the caret.
func (e *Editor) Drag(to geom.Point) {
	clicks, grabbed := e.clicks, e.grabbed
	if clicks == 0 {
		return
	}
	e.Confirm()
	at := e.positionAt(to)
	unit := e.unitAt(at)
	anchor, caret := grabbed.start, text.Position{Offset: max(unit.end, grabbed.end), Affinity: text.Upstream}
	if unit.start < grabbed.start {
		anchor, caret = grabbed.end, text.Position{Offset: unit.start}
	}
	if clicks < wordClicks {
		caret = at
	}
	e.choose(anchor, caret)
	e.clicks, e.grabbed = clicks, grabbed
}

// unitAt returns what the present clicks select at a position.
func (e *Editor) unitAt(at text.Position) span {
	s := e.doc.at(at.Offset)
	switch {
	case e.clicks < wordClicks:
		return span{at.Offset, at.Offset}
	case e.clicks >= lineClicks || e.config.Secret:
		return span{s.start, min(s.end()+1, e.doc.length)}
	case at.Affinity == text.Upstream: // the pointer is on the character before
		at.Offset--
	}
	start, end := text.WordAround(s.text, at.Offset-s.start)
	return span{start, end}.shifted(s.start)
}
