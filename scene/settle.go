package scene

import (
	"errors"

	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/style"
)

// settle brings styles, layout and extents up to date with the touched nodes.
// fit, if not nil, may choose a new size once the styles are known.
func (s *Scene) settle(fit func() error) error {
	for _, n := range s.touched {
		s.markPath(n)
	}
	s.touched = s.touched[:0]
	if s.root == 0 {
		return nil
	}
	var err error
	if s.nodes[s.root].flags&dirty != 0 {
		err = s.restyle(s.root, s.styles.root, 1, false)
	}
	if err == nil && fit != nil {
		err = fit()
	}
	if err == nil {
		err = s.layOut(layout.Exactly(s.size.W), layout.Exactly(s.size.H))
	}
	if err != nil {
		return err
	}
	s.refresh(s.root)
	return nil
}

func (s *Scene) layOut(width, height layout.Constraint) error {
	err := s.tree.Layout(s.root, width, height)
	if limit, ok := errors.AsType[*layout.LimitError](err); ok {
		return s.refuse(limit.Node, "%v", err)
	}
	return err
}

// markPath makes n affected, and it and its ancestors dirty, each in its parent's list.
func (s *Scene) markPath(n layout.Node) {
	s.nodes[n].flags |= affected
	for n != 0 && s.nodes[n].flags&dirty == 0 {
		nd, parent := s.nodes[n], s.tree.Parent(n)
		nd.flags |= dirty
		if parent != 0 {
			nd.nextDirty, s.nodes[parent].firstDirty = s.nodes[parent].firstDirty, n
		}
		n = parent
	}
}

// restyle recomputes a dirty node and those below it that it affects, which is
// all of them below a node that has moved.
func (s *Scene) restyle(n layout.Node, heritage *computed, depth uint32, moved bool) error {
	if limit := s.options.Limits.Depth; depth > limit {
		return s.refuseDepth(n)
	}
	nd := s.nodes[n]
	var effect property.Effect
	rows := nd.kind == ipc.KindList && nd.flags&contentChanged != 0
	moved = moved || nd.flags&attached != 0
	if nd.flags&affected != 0 {
		if err := s.spend(nd); err != nil {
			return err
		}
		effect = s.setComputed(n, heritage)
	}
	rows = rows || nd.kind == ipc.KindList && effect&property.AffectsLayout != 0 // they take their roles from it
	heritage = nd.style.heritage
	if moved || rows || effect&property.AffectsChildren != 0 {
		nd.flags |= scanChildren
		for _, child := range s.tree.Children(n) {
			s.nodes[child].flags |= dirty | affected
			if err := s.restyle(child, heritage, depth+1, moved); err != nil {
				return err
			}
		}
		return nil
	}
	for child := nd.firstDirty; child != 0; child = s.nodes[child].nextDirty {
		if err := s.restyle(child, heritage, depth+1, false); err != nil {
			return err
		}
	}
	return nil
}

// setComputed gives a node its style, and tells layout what that changes.
func (s *Scene) setComputed(n layout.Node, heritage *computed) property.Effect {
	nd := s.nodes[n]
	next := s.styles.get(styleKey{declared: nd.declared, heritage: heritage, state: s.stateOf(n) & nd.declared.states, role: s.roleOf(n)})
	if next.Motion.Any() || nd.peek().motion != nil {
		next = s.animate(n, next, heritage)
	}
	effect := s.styles.compare(nd.style, next)
	nd.style = next
	if effect&property.AffectsLayout != 0 {
		s.tree.SetStyle(n, next.layout)
		if parent := s.tree.Parent(n); parent != 0 {
			s.nodes[parent].flags |= affected // it reads its children's order, margins and insets
		}
	}
	changed := nd.flags&contentChanged != 0
	switch nd.kind {
	case ipc.KindText:
		if changed || effect&property.AffectsShaping != 0 || len(nd.peek().spans) > 0 && effect&property.AffectsChildren != 0 {
			s.shape(nd)
			changed = true
		}
		changed = changed || effect&property.AffectsFlow != 0
	case ipc.KindEditor:
		if changed = changed || effect&(property.AffectsShaping|property.AffectsFlow) != 0; changed {
			nd.extra.field.restyle(next, &s.styles)
		}
	default:
	}
	if changed && !nd.holdsChildren() {
		s.tree.Invalidate(n)
	}
	nd.flags &^= contentChanged | attached
	return effect
}

func (s *Scene) shape(nd *node) {
	var spans []text.Span
	if extra := nd.extra; extra != nil {
		spans, extra.spanStyles = make([]text.Span, len(extra.spans)), make([]*style.Style, len(extra.spans))
		for i, span := range extra.spans {
			c := s.styles.get(styleKey{declared: span.declared, heritage: nd.style.heritage})
			spans[i], extra.spanStyles[i] = text.Span{Start: int(span.start), End: int(span.end), Font: s.styles.font(c)}, &c.Style
		}
	}
	nd.paragraph = s.shaper.Shape(nd.text, s.styles.font(nd.style), nd.style.Layout.Direction, spans)
}

// unsettle forgets the paths of a settle that failed, and marks every node
// below n instead. A refusal is rare enough to cost a walk.
func (s *Scene) unsettle(n layout.Node) {
	nd := s.nodes[n]
	nd.flags, nd.firstDirty, nd.nextDirty = nd.flags&^dirty|scanChildren, 0, 0
	for _, child := range s.tree.Children(n) {
		s.unsettle(child)
	}
}
