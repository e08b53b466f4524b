package scene

import (
	"cmp"
	"slices"

	"github.com/compositord/compositord/layout/style"
)

// stacking is a view's place in the paint order. As in CSS, a box with a
// z-index is painted by its nearest stacking context, and not by its parent.
type stacking struct {
	level int32
	// hoisted holds the views below this one that a context above it paints.
	hoisted []*view
	// painted holds the views that this one paints, bottom first.
	painted []*view
	// painter paints this view, as number rank.
	painter *view
	rank    int
}

// stack orders what a view paints after itself, and damages whatever changed
// places. context says that the view is a stacking context.
func (s *Scene) stack(v *view, context bool) {
	st := &v.stacking
	st.hoisted, st.painted = emptied(st.hoisted), emptied(st.painted)
	var sticky []*view // their siblings scroll under them
	for _, child := range v.children {
		switch {
		case child.stacking.level != 0:
			st.hoisted = append(st.hoisted, child)
		case child.style != nil && child.style.Layout.Position == style.Sticky:
			sticky = append(sticky, child)
		default:
			st.painted = append(st.painted, child)
			st.hoisted = append(st.hoisted, child.stacking.hoisted...)
		}
	}
	st.painted = append(st.painted, sticky...)
	if len(st.hoisted) > 0 && context {
		st.painted = append(st.painted, st.hoisted...)
		slices.SortStableFunc(st.painted, func(a, b *view) int { return cmp.Compare(a.stacking.level, b.stacking.level) })
		st.hoisted = emptied(st.hoisted)
	}

	// Of two views that have swapped, the one now on top is damaged, which covers
	// where they overlap. A view that is new has damaged itself.
	v.Children = emptied(v.Children)
	highest := -1
	for rank, child := range st.painted {
		switch was := &child.stacking; {
		case was.painter == v && was.rank > highest:
			highest = was.rank
		case was.painter != nil:
			s.views.draft.Damage(child.Layer, child.Reach)
		}
		child.stacking.painter, child.stacking.rank = v, rank
		v.Children = append(v.Children, &child.Item)
	}
	if v.front != nil {
		v.Children = append(v.Children, &v.front.Item)
	}
}
