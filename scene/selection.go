package scene

import (
	"cmp"
	"iter"
	"math"
	"strings"
	"time"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/scene/scroll"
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
	if sel := &s.selection; sel.owner == s.ref(list) && sel.Anchor != sel.Caret {
		next := sel.Selection
		next.Anchor.Row, next.Caret.Row = uint64(moved(int64(next.Anchor.Row))), uint64(moved(int64(next.Caret.Row)))
		s.selectIn(list, next)
		s.nodes[list].view.invalidateBelow()
	}
}

// nearestText returns the selectable text at or below v that is nearest to the pointer.
func (s *Scene) nearestText(v *view) (nearest *view) {
	least, at := [2]int{math.MaxInt, 0}, s.pointer.at
	var search func(v *view)
	search = func(v *view) {
		if v.node != 0 && s.nodes[v.node].selectable() && len(v.blocks.items) > 0 {
			r := v.own().Bounds(v.shape.Rect.Bounds())
			distance := [2]int{max(r.Min.Y-at.Y, at.Y-r.Max.Y+1, 0), max(r.Min.X-at.X, at.X-r.Max.X+1, 0)}
			if distance[0] < least[0] || distance[0] == least[0] && distance[1] < least[1] {
				nearest, least = v, distance
			}
		}
		for _, child := range v.children {
			search(child)
		}
	}
	if v != nil {
		search(v)
	}
	return nearest
}

// pointIn returns the byte of a text's view that the pointer is at.
func (s *Scene) pointIn(v *view) (offset int) {
	return min(v.blocks.items[0].layout.PositionAt(v.inContent(s.pointer.at)).Offset, len(s.nodes[v.node].text))
}

// unitIn returns what the present clicks select in a text's view, with the text's owner.
func (s *Scene) unitIn(v *view) (owner layout.Node, unit ipc.Selection) {
	owner, start := s.startOf(v.node)
	content, from := s.nodes[v.node].text, s.pointIn(v)
	to := from
	if s.pointer.clicks == 2 {
		from, to = text.WordAround(content, from)
	} else if s.pointer.clicks > 2 {
		from, to = 0, len(content)
	}
	unit = ipc.Selection{Anchor: start, Caret: start}
	unit.Anchor.Offset += uint32(from)
	unit.Caret.Offset += uint32(to)
	return owner, unit
}

// extendTo selects from what was grabbed to a unit.
func (s *Scene) extendTo(owner layout.Node, unit ipc.Selection) {
	sel := &s.selection
	next := ipc.Selection{Anchor: ipc.TextPoint{Row: sel.Anchor.Row, Offset: sel.grabbed[0]}, Caret: unit.Caret}
	if first, _ := (ipc.Selection{Anchor: next.Anchor, Caret: unit.Anchor}).Ordered(); first != next.Anchor {
		next.Anchor.Offset, next.Caret = sel.grabbed[1], unit.Anchor
	}
	s.selectIn(owner, next)
}

// pressSelection starts to select what was pressed, if that can be.
func (s *Scene) pressSelection(hit *view) bool {
	sel, p := &s.selection, &s.pointer
	extend := p.mods&input.Shift != 0
	if hit.node != 0 && s.nodes[hit.node].kind == ipc.KindEditor {
		s.selectIn(0, ipc.Selection{})
		s.nodes[hit.node].extra.field.Press(hit.inContent(p.at), p.clicks, extend)
		s.edited(hit.node)
		sel.owner, sel.dragging = s.ref(hit.node), true
		return true
	}
	var v *view
	if hit.style.Input.UserSelect == style.SelectText {
		v = s.nearestText(hit)
	}
	if v == nil {
		s.selectIn(0, ipc.Selection{})
		return false
	}
	if owner, unit := s.unitIn(v); extend && sel.owner == s.ref(owner) {
		sel.grabbed = [...]uint32{sel.Anchor.Offset, sel.Anchor.Offset}
		s.extendTo(owner, unit)
	} else {
		sel.grabbed = [...]uint32{unit.Anchor.Offset, unit.Caret.Offset}
		s.selectIn(owner, unit)
	}
	sel.dragging = true
	return true
}

// dragSelection brings the moving end of the selection to the pointer.
func (s *Scene) dragSelection() {
	owner := s.deref(s.selection.owner)
	if owner == 0 || s.nodes[owner].view == nil {
		return
	}
	nd := s.nodes[owner]
	if nd.kind == ipc.KindEditor {
		nd.extra.field.Drag(nd.view.inContent(s.pointer.at))
		s.edited(owner)
		nd.extra.field.chaseCaret = false // continueSelecting scrolls, at its own pace
	} else if v := s.nearestText(nd.view); v != nil {
		if in, unit := s.unitIn(v); in == owner {
			s.extendTo(owner, unit)
		}
	}
}

// continueSelecting scrolls towards a pointer that is dragged past an edge.
func (s *Scene) continueSelecting() {
	sel := &s.selection
	wasPulling := sel.pulling
	sel.pulling = false
	owner := s.deref(sel.owner)
	if !sel.dragging || owner == 0 {
		return
	}
	if wasPulling {
		s.dragSelection()
	}
	for v := range s.nodes[owner].view.lineage() {
		if v.node == 0 || v.clip == nil || s.nodes[v.node].peek().scroller == nil {
			continue
		}
		sc, port, at := s.nodes[v.node].extra.scroller, v.clip.Clip.Rect.Bounds(), pixelIn(v.own(), s.pointer.at)
		pull := func(at, low, high int) int64 { return int64(min(at-low, 0)-1)/2 + int64(max(at-high+1, 0)+1)/2 }
		if by := (scroll.Vector{pull(at.X, port.Min.X, port.Max.X), pull(at.Y, port.Min.Y, port.Max.Y)}); sc.CanMove(by) {
			sc.MoveTo(sc.Position().Add(by), time.Time{})
			s.scrollMoved(v.node)
			sel.pulling = true
			return
		}
	}
}

func (s *Scene) selectingDue() time.Time {
	if s.selection.pulling {
		return s.now
	}
	return time.Time{}
}

func (s *Scene) endSelecting() {
	s.selection.pressed, s.selection.dragging, s.selection.pulling = false, false, false
}

// copySelection puts the selected plain text on the clipboard, if key asks for that.
func (s *Scene) copySelection(key input.Key) bool {
	sel := &s.selection
	owner := s.deref(sel.owner)
	if key.Mods != input.Ctrl || key.Name != "c" && key.Name != "insert" || owner == 0 || sel.Anchor == sel.Caret {
		return false
	}
	if selected, known := s.selectedText(owner); known {
		s.options.Host.SetClipboard(selected)
	} else {
		s.options.Host.Send(ipc.CopyWanted{Surface: s.options.Surface, Serial: s.serial, Node: s.nodes[owner].id, Selection: sel.Selection})
	}
	return true
}

// selectedText returns the selected plain text, unless some of its rows are not here.
func (s *Scene) selectedText(owner layout.Node) (selected string, known bool) {
	start, end := s.selection.Ordered()
	rows := []layout.Node{owner}
	if nd := s.nodes[owner]; nd.kind == ipc.KindList {
		first, children := nd.extra.list.First, s.tree.Children(owner)
		if start.Row < first || end.Row >= first+uint64(len(children)) {
			return "", false
		}
		rows = children[start.Row-first : end.Row-first+1]
	}
	lines := make([]ipc.RowText, len(rows))
	for i, row := range rows {
		var parts []string
		for n := range s.texts(row) {
			if parts = append(parts, s.nodes[n].text); len(parts) == 1 {
				lines[i].RunsOn = s.nodes[n].traits&ipc.RunsOn != 0
			}
		}
		lines[i].Text = strings.Join(parts, "\t")
	}
	return s.selection.Cut(lines), true
}
