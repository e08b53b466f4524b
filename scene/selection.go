package scene

import (
	"cmp"
	"iter"
	"math"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/style"
)

// selection is the selected plain text, and the drag that selects in it or in an editor.
type selection struct {
	// owner is a text, a list whose rows hold the texts, or an editor, which keeps its own range.
	owner ref
	ipc.Selection
	// pressed says that the button went down on the owner, and dragging that moving it selects.
	pressed, dragging bool
	// pulling says that the pointer is past an edge, and the owner scrolls towards it.
	pulling bool
	// grabbed is the word or text that was pressed, in the anchor's row. It stays selected.
	grabbed [2]uint32
}

func (n *node) selectable() bool {
	return n.kind == ipc.KindText && n.style.Input.UserSelect == style.SelectText
}

// rowOf returns the list's row that holds n, or n if it is in none.
func (s *Scene) rowOf(n layout.Node) (row, owner layout.Node, index uint64) {
	for up := range s.lineage(n) {
		if s.nodes[up].floats() {
			break
		}
		if parent := s.tree.Parent(up); parent != 0 && s.nodes[parent].kind == ipc.KindList {
			return up, parent, uint64(s.rowIndex(up))
		}
	}
	return n, n, 0
}

// texts yields the selectable texts of a row, each with the offset at which it starts.
func (s *Scene) texts(row layout.Node) iter.Seq2[layout.Node, int] {
	return func(yield func(layout.Node, int) bool) {
		offset := 0
		var walk func(n layout.Node) bool
		walk = func(n layout.Node) bool {
			if nd := s.nodes[n]; nd.selectable() {
				offset += len(nd.text) + 1
				return yield(n, offset-len(nd.text)-1)
			}
			for _, child := range s.tree.Children(n) {
				if nd := s.nodes[child]; !nd.floats() && nd.kind != ipc.KindList && !walk(child) {
					return false
				}
			}
			return true
		}
		walk(row)
	}
}

// startOf returns the owner of a selectable text, and the point at which the text starts.
func (s *Scene) startOf(n layout.Node) (owner layout.Node, start ipc.TextPoint) {
	row, owner, index := s.rowOf(n)
	for other, offset := range s.texts(row) {
		if other == n {
			return owner, ipc.TextPoint{Row: index, Offset: uint32(offset)}
		}
	}
	return 0, ipc.TextPoint{}
}

// selectsIn reports whether a text or a list owns a selection that is not empty.
func (s *Scene) selectsIn(owner layout.Node) bool {
	return s.selection.owner == s.ref(owner) && s.selection.Anchor != s.selection.Caret
}

// selectedIn returns the bytes of a text that are selected.
func (s *Scene) selectedIn(n layout.Node) (from, to int) {
	sel := &s.selection
	if sel.Anchor == sel.Caret || !s.nodes[n].selectable() {
		return 0, 0
	}
	owner, start := s.startOf(n)
	if owner == 0 || s.ref(owner) != sel.owner {
		return 0, 0
	}
	within := func(p ipc.TextPoint) int {
		offset := int(p.Offset) - int(start.Offset)
		if p.Row != start.Row {
			offset = cmp.Compare(p.Row, start.Row) * math.MaxInt32
		}
		return max(0, min(offset, len(s.nodes[n].text)))
	}
	first, last := sel.Ordered()
	return within(first), within(last)
}

// confine brings the points that lie past a list's rows to the end of its last.
func (n *node) confine(sel ipc.Selection) ipc.Selection {
	count := n.peek().list.Count
	for _, p := range [...]*ipc.TextPoint{&sel.Anchor, &sel.Caret} {
		if n.kind == ipc.KindList && p.Row >= count {
			*p = ipc.TextPoint{Row: max(count, 1) - 1, Offset: math.MaxInt32}
		}
	}
	return sel
}

// selectIn sets the selection of an editor, a text or a list.
func (s *Scene) selectIn(owner layout.Node, next ipc.Selection) {
	if owner != 0 && s.nodes[owner].kind == ipc.KindEditor {
		s.nodes[owner].extra.field.Select(next)
		s.edited(owner)
		return
	}
	sel := &s.selection
	if s.ref(owner) == sel.owner && next == sel.Selection {
		return
	}
	if old := s.deref(sel.owner); old != 0 && old != owner && sel.Anchor != sel.Caret {
		s.nodes[old].view.invalidateBelow()
		s.reportSelection(old, ipc.Selection{})
	}
	if sel.owner, sel.Selection = s.ref(owner), next; owner != 0 {
		s.nodes[owner].view.invalidateBelow()
		s.reportSelection(owner, next)
	}
}

func (s *Scene) reportSelection(n layout.Node, selection ipc.Selection) {
	s.options.Host.Send(ipc.Selected{Surface: s.options.Surface, Serial: s.serial, Node: s.nodes[n].id, Selection: selection})
}

// followRows keeps a selection on its rows when they change.
func (s *Scene) followRows(list layout.Node, moved func(int64) int64) {
	if s.selectsIn(list) {
		next := s.selection.Selection
		next.Anchor.Row, next.Caret.Row = uint64(moved(int64(next.Anchor.Row))), uint64(moved(int64(next.Caret.Row)))
		s.selectIn(list, next)
		s.nodes[list].view.invalidateBelow()
	}
}
