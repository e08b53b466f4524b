package scene

import (
	"math"
	"time"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/scene/scroll"
)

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
