package scene

import (
	"slices"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/style"
)

// under returns the view that the pointer is on, or nil.
func (s *Scene) under() *view {
	if !s.pointer.inside {
		return nil
	}
	return s.views.top.hit(s.pointer.at)
}

// hover finds what the pointer is on, and reports whether that changes the picture.
func (s *Scene) hover() (changed bool) {
	p := &s.pointer
	if !p.inside && len(p.hovered) == 0 && p.tip.under == (ref{}) && p.bar.node == (ref{}) {
		return false
	}
	hit := s.under()
	if p.captured != nil && p.captured.node != 0 {
		hit = p.captured
	}
	changed = s.hoverTooltip(hit)
	changed = s.hoverBar(hit) || changed
	if p.bar.node != (ref{}) {
		hit = nil
		if n := s.deref(p.bar.node); n != 0 {
			hit = s.nodes[n].view
		}
	}
	s.showCursor(hit)

	was := p.hovered
	p.hovered, p.spare = s.chain(p.spare[:0], hit), was
	for _, r := range was {
		if n := s.deref(r); n != 0 && !slices.Contains(p.hovered, r) {
			changed = s.setState(n, style.Hover, false) || changed
			if s.nodes[n].events&ipc.Leave.Mask() != 0 {
				s.notify(n, ipc.Event{Kind: ipc.Leave})
			}
		}
	}
	for _, r := range slices.Backward(p.hovered) {
		if n := r.node; s.nodes[n].state&style.Hover == 0 {
			changed = s.setState(n, style.Hover, true) || changed
			if v := s.nodes[n].view; v.events&ipc.Enter.Mask() != 0 {
				s.emit(v, ipc.Event{Kind: ipc.Enter})
			}
		}
	}
	return changed
}

// chain appends the nodes of v and its ancestors, without those that are disabled.
func (s *Scene) chain(nodes []ref, v *view) []ref {
	for up := range v.lineage() {
		if up.disabled {
			nodes = nodes[:0]
		} else if up.node != 0 {
			nodes = append(nodes, s.ref(up.node))
		}
	}
	return nodes
}

func (s *Scene) showCursor(hit *view) {
	cursor := style.CursorDefault
	if hit = hit.enabled(); hit != nil && s.pointer.bar.node == (ref{}) {
		if port := s.portOf(hit.node); port != nil {
			cursor = port.Cursor()
		} else if cursor = hit.style.Input.Cursor; cursor == style.CursorAuto {
			if cursor = style.CursorDefault; hit.node != 0 && (s.nodes[hit.node].kind == ipc.KindEditor || s.nodes[hit.node].selectable()) {
				cursor = style.CursorText
			}
		}
	}
	if cursor != s.pointer.cursor {
		s.pointer.cursor = cursor
		s.options.Host.SetCursor(cursor)
	}
}
