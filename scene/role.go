package scene

import (
	"cmp"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// role is what a node is for, as far as that overrules its declared style.
type role struct {
	kind  ipc.NodeKind
	place place
	// focusRing says that the keyboard has put the focus here, and the style has no look for that.
	focusRing bool
	multiline bool
	// ratio is the natural aspect ratio of an image or a view box.
	ratio float32
	// size is the window's for a popup. For a row, H is a fixed height or 0.
	size geom.Size
	// left and right are the padding of a row's list.
	left, right style.Length
}

// place says who decides where a node goes.
type place uint8

const (
	inFlow place = iota
	inList
	anchored
	tooltip
	hiddenTooltip
	overWindow
)

func (s *Scene) roleOf(n layout.Node) role {
	nd := s.nodes[n]
	r := role{focusRing: s.focus.visible && s.focus.node == ref{n, nd.born} && !s.focus.inactive && nd.kind != ipc.KindSlot && nd.declared.states&style.Focus == 0}
	if parent := s.tree.Parent(n); parent != 0 && s.nodes[parent].kind == ipc.KindList {
		list := s.nodes[parent]
		r.place, r.left, r.right = inList, list.style.Layout.Padding.Left, list.style.Layout.Padding.Right
		if list.extra.list.Fixed {
			r.size.H = list.extra.list.RowHeight
		}
	}
	e := nd.extra
	if e == nil {
		return r
	}
	r.kind, r.multiline = nd.kind, e.field != nil && e.field.Config().Multiline
	if size := nd.naturalSize(); size.W > 0 && size.H > 0 && (e.picture != nil || e.path.view.W > 0) {
		r.ratio = float32(size.W) / float32(size.H)
	}
	if e.popup != nil && s.canFloat(n) {
		r.place, r.size = e.popup.place(), s.size
		if tip := &s.pointer.tip; r.place == tooltip && (!tip.shown || tip.node != s.ref(n)) {
			r.place, r.size = hiddenTooltip, geom.Size{}
		}
	}
	return r
}

// focusRingColor is the theme's focus colour, or a blue that shows on light and dark.
var focusRingColor = style.Color{R: 0x3b, G: 0x82, B: 0xf6, A: 0xff, Token: "focus"}

func (r *role) apply(s *style.Style) {
	box := &s.Layout
	box.AspectRatio = cmp.Or(box.AspectRatio, r.ratio)
	switch {
	case r.kind == ipc.KindList:
		box.OverflowX, box.OverflowY = style.OverflowAuto, style.OverflowAuto
	case r.kind == ipc.KindEditor && r.multiline:
		box.OverflowX, box.OverflowY = style.OverflowHidden, style.OverflowAuto
	case r.kind == ipc.KindEditor || r.kind == ipc.KindSlot:
		box.OverflowX, box.OverflowY = style.OverflowHidden, style.OverflowHidden
	}
	if r.focusRing && s.Paint.OutlineWidth == 0 {
		s.Paint.OutlineWidth, s.Paint.OutlineOffset, s.Paint.OutlineColor = 2, cmp.Or(s.Paint.OutlineOffset, 1), focusRingColor
		if r.place == inList || r.kind == ipc.KindList {
			s.Paint.OutlineOffset = -2 // these reach the edge of a clip
		}
	}
	if r.place == inFlow {
		return
	}
	// Out of the flow, such a node never changes the size of its parent.
	px := func(u geom.Unit) style.Length { return style.Px(float32(u.Pixels())) }
	box.Position, box.Inset = style.Absolute, geom.Sides[style.Length]{Top: px(0), Left: px(0)}
	if r.place == inList {
		box.Inset.Left, box.Inset.Right = r.left, r.right
		if r.size.H > 0 {
			box.BoxSizing, box.Height = style.BorderBox, style.Px(max(px(r.size.H).Value-box.Margin.Top.Value-box.Margin.Bottom.Value, 0))
		}
		return
	}
	s.Paint.ZIndex = style.ZIndex{Set: true}
	box.Width = cmp.Or(box.Width, style.MaxContent)
	box.MaxWidth, box.MaxHeight = cmp.Or(box.MaxWidth, px(r.size.W)), cmp.Or(box.MaxHeight, px(r.size.H))
	switch r.place {
	case overWindow:
		box.BoxSizing, box.Width, box.Height = style.BorderBox, px(r.size.W), px(r.size.H)
	case tooltip:
		s.Input.PointerEvents = style.PointerNone
	case hiddenTooltip:
		box.Display = style.DisplayNone
	default:
	}
}

// stateOf returns the states that a node is in.
func (s *Scene) stateOf(n layout.Node) style.State {
	nd := s.nodes[n]
	if nd.traits&ipc.Disabled != 0 {
		return style.Disabled
	}
	return nd.state
}

// setState puts a node in a state, or takes it out.
func (s *Scene) setState(n layout.Node, state style.State, on bool) (restyled bool) {
	if n == 0 || s.nodes[n].state&state != 0 == on {
		return false
	}
	nd := s.nodes[n]
	nd.state ^= state
	if restyled = nd.declared.states&state != 0; restyled {
		s.touch(n, 0)
	}
	return restyled
}
