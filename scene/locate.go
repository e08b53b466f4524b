package scene

import (
	"errors"
	"image"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/style"
)

// Locate is [Scene.Tree] with each node's place on screen.
func (s *Scene) Locate() ipc.TreeNode {
	root := s.Tree()
	s.locate(s.root, &root, false)
	return root
}

func (s *Scene) locate(n layout.Node, described *ipc.TreeNode, closed bool) {
	nd := s.nodes[n]
	closed = closed || nd.style.Layout.Display == style.DisplayNone || nd.floats() && nd.extra.popup.dismissed
	place := &ipc.Place{Birth: nd.born, Hidden: closed || nd.style.Paint.Visibility == style.Hidden}
	if seen := s.seen(nd.view); !place.Hidden && !seen.Empty() {
		place.Bounds, place.Seen = s.logicalRect(nd.view.own().Bounds(nd.view.shape.Rect.Bounds())), s.logicalRect(seen)
	}
	described.Place = place
	for i, child := range s.tree.Children(n) {
		s.locate(child, &described.Children[i], closed)
	}
}

// seen returns the pixels of the window that a view's box may touch. v may be nil.
func (s *Scene) seen(v *view) image.Rectangle {
	if v == nil {
		return image.Rectangle{}
	}
	return v.own().ToWindow(v.shape.Rect.Bounds()).Intersect(s.views.draft.Window)
}

func (s *Scene) logicalRect(r image.Rectangle) ipc.Rect {
	logical := func(pixels int) float64 { return float64(pixels) / s.Scale() }
	return ipc.Rect{X: logical(r.Min.X), Y: logical(r.Min.Y), Width: logical(r.Dx()), Height: logical(r.Dy())}
}

// Target is how the pointer can reach a node.
type Target struct {
	// At is a pixel of the window, as near the middle of the node as can be.
	At image.Point
	// Cover is what the pointer finds there instead, if it reaches the node nowhere.
	Cover ipc.NodeID
	// Transparent says that the node or one around it has an opacity of 0.
	Transparent bool
}

// ErrOutOfSight says that no part of a node is on screen.
var ErrOutOfSight = errors.New("no part of it is on screen")

// Aim finds where the pointer would be on a node in the last frame.
func (s *Scene) Aim(id ipc.NodeID) (Target, error) {
	v := s.nodes[s.names.nodes.get(id)].view
	seen := s.seen(v)
	if seen.Empty() {
		return Target{}, ErrOutOfSight
	}
	var target Target
	for up := range v.lineage() {
		target.Transparent = target.Transparent || up.Transparency == 1
	}
	// In sixteenths of the box, from its middle outwards.
	offsets := [...]int{8, 6, 10, 4, 12, 2, 14, 1, 15}
	for _, y := range offsets {
		for _, x := range offsets {
			target.At = seen.Min.Add(image.Pt(seen.Dx()*x/16, seen.Dy()*y/16))
			hit := s.views.top.hit(target.At)
			if v.holds(hit) || v.style.Input.PointerEvents == style.PointerNone && hit.holds(v) {
				target.Cover = 0
				return target, nil
			}
			if target.Cover == 0 && hit != nil {
				target.Cover = hit.id
			}
		}
	}
	if target.Cover == 0 {
		return target, errors.New("the pointer passes through it")
	}
	return target, nil
}

// holds reports whether inner is v or lies below it, with no popup between. Either may be nil.
func (v *view) holds(inner *view) bool {
	for up := range inner.lineage() {
		if up == v {
			return true
		}
	}
	return false
}

// Reveal scrolls a node's ancestors as little as brings it into view, at the next update.
func (s *Scene) Reveal(id ipc.NodeID) {
	if n := s.names.nodes.get(id); n != 0 {
		s.reveal(n, false)
	}
}
