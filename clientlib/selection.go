package clientlib

import (
	"fmt"
	"math"
	"strings"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

// TextPoint is a place in text, in bytes. In a [List] it lies in Row, and Offset
// counts through that row's selectable texts, with one byte between two.
type TextPoint struct{ Row, Offset int }

// Selection runs from Anchor to Caret, in either direction.
type Selection struct{ Anchor, Caret TextPoint }

func (s Selection) wire() ipc.Selection {
	wire := func(p TextPoint) ipc.TextPoint {
		return ipc.TextPoint{Row: uint64(max(p.Row, 0)), Offset: uint32(max(0, min(p.Offset, math.MaxInt32)))}
	}
	return ipc.Selection{Anchor: wire(s.Anchor), Caret: wire(s.Caret)}
}

func selectionOf(s ipc.Selection) Selection {
	return Selection{TextPoint{int(s.Anchor.Row), int(s.Anchor.Offset)}, TextPoint{int(s.Caret.Row), int(s.Caret.Offset)}}
}

// rowSelection is a list's selection, with the key of each end's row, or nil if that is not known.
type rowSelection struct {
	ipc.Selection
	keys [2]any
	// sent is the last that the client set. The daemon reports it back, after its own
	// guess at where the rows have gone.
	sent *rowSelection
}

func (s *rowSelection) ends() [2]*ipc.TextPoint { return [...]*ipc.TextPoint{&s.Anchor, &s.Caret} }

// selected takes the daemon's selection. The user can put an end only in a row that exists.
func (l *list) selected(reported ipc.Selection, current bool) {
	rows, old := l.residents, l.selection
	if !current && l.changing {
		rows = l.shown
	}
	if old.sent != nil && current && reported == old.sent.Selection {
		l.selection = *old.sent
		return
	}
	l.selection.Selection = reported
	for i, end := range l.selection.ends() {
		if index := int(end.Row); rows.stretch().has(index) {
			l.selection.keys[i] = rows.rows[index-rows.first].key
		} else if current && end.Row != old.ends()[i].Row {
			l.selection.keys[i] = nil
		}
	}
}

// selectRows sets the selection, within the rows that there are, and returns it.
func (l *list) selectRows(next ipc.Selection) ipc.Selection {
	s := rowSelection{}
	if count := l.source.count; count > 0 {
		s.Selection = next
		for i, end := range s.ends() {
			if end.Row >= uint64(count) {
				*end = ipc.TextPoint{Row: uint64(count - 1), Offset: math.MaxInt32}
			}
			s.keys[i] = l.source.keyOf(int(end.Row))
		}
	}
	l.selection, l.selection.sent = s, &s
	return s.Selection
}

// renumberSelection finds the selection's rows in a new source, which has moved the
// row being read by shift. It reports whether the daemon must be told.
func (l *list) renumberSelection(shift int) bool {
	s := l.selection
	if s.Anchor == s.Caret {
		return false
	}
	for i, end := range s.ends() {
		guess, index := max(int(end.Row)+shift, 0), -1
		if s.keys[i] != nil {
			_, index = l.source.locate(s.keys[i:i+1], guess)
		}
		if index < 0 {
			index, end.Offset = guess, 0
		}
		end.Row = uint64(index)
	}
	if shift == 0 && s.Selection == l.selection.Selection {
		return false
	}
	l.selectRows(s.Selection)
	return true
}

func (t *tree) copyWanted(m ipc.CopyWanted, current bool) {
	if n := t.mirrored(m.Node, current); n.list() != nil {
		t.enqueue(command{verb: copyRows, node: n})
	}
}

// selectedText renders the selected rows without mounting them. It stops at what one commit can carry.
func (t *tree) selectedText(l *list) string {
	reader, selectable := textReader{known: map[inheritance]bool{}}, l.node.computed().Input.UserSelect == style.SelectText
	start, end := l.selection.Ordered()
	room := int(t.app.Limits().MessageBytes / 2)
	lines := make([]ipc.RowText, 0, min(end.Row-start.Row+1, 1<<20))
	for index := int(start.Row); index <= int(end.Row); index++ {
		if index >= l.source.count || room < 0 {
			if end.Offset = math.MaxInt32; index < l.source.count {
				t.fault(l.node, fmt.Errorf("%w: %d of %d rows were copied", ErrCopyCut, len(lines), end.Row-start.Row+1))
			}
			break
		}
		var line ipc.RowText
		if _, crash := attempt(func() Child {
			line = reader.row(l.source.row(index), selectable)
			return nil
		}); crash != nil {
			t.crashed(l.node, crash)
		}
		lines, room = append(lines, line), room-len(line.Text)-1
	}
	t.app.meter.rowsRequested(l.node, uint64(len(lines)))
	return ipc.Selection{Anchor: start, Caret: end}.Cut(lines)
}

// textReader finds the selectable texts among children, as the daemon does among nodes.
type textReader struct{ known map[inheritance]bool }

type inheritance struct {
	style      *resolved
	selectable bool
}

func (r textReader) selects(own *rule, inherited bool) bool {
	key := inheritance{own.resolve(), inherited}
	selects, known := r.known[key]
	if !known {
		parent := property.Compute(unstyled.declared, 0, nil)
		if inherited {
			parent.Input.UserSelect = style.SelectText
		}
		selects = property.Compute(key.style.declared, 0, &parent).Input.UserSelect == style.SelectText
		r.known[key] = selects
	}
	return selects
}

func (r textReader) row(child Child, selectable bool) (line ipc.RowText) {
	var parts []string
	r.read(child, selectable, func(text string, traits ipc.Traits) {
		if parts = append(parts, text); len(parts) == 1 {
			line.RunsOn = traits&ipc.RunsOn != 0
		}
	})
	line.Text = strings.Join(parts, "\t")
	return line
}

func (r textReader) read(child Child, selectable bool, found func(string, ipc.Traits)) {
	var e Element
	view, ok := expand(child, &e)
	if view != nil {
		r.read(view.Render(), selectable, found)
		return
	}
	does := e.detail.does()
	if !ok || does.popup.Side != ipc.NoPopup {
		return
	}
	switch selectable = r.selects(e.rule, selectable); {
	case e.body.form.kind() == ipc.KindBox:
		for _, child := range new(node).childrenOf(&e, nil) { // a Stateful is read in its first state
			r.read(child, selectable, found)
		}
	case selectable && e.body.form == formText:
		found(e.body.text(), does.traits)
	case selectable && e.body.form == formRich:
		spans := make([]string, 0, 8)
		for _, child := range e.body.children() {
			if view, ok := expand(child, &e); ok && view == nil && e.body.form == formText {
				spans = append(spans, e.body.text())
			}
		}
		found(strings.Join(spans, ""), does.traits)
	}
}
