package scene

import (
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// Tree returns the nodes as they are laid out.
func (s *Scene) Tree() ipc.TreeNode { return s.describe(s.root, true, false) }

func (s *Scene) describe(n layout.Node, displayed, disabled bool) ipc.TreeNode {
	nd, children := &s.nodes[n], s.tree.Children(n)
	var box geom.Rect
	if displayed = displayed && nd.style.Layout.Display != style.DisplayNone; displayed {
		box = s.tree.Box(n)
	}
	described := ipc.TreeNode{
		ID: nd.name, Node: nd.id, X: box.X.Pixels(), Y: box.Y.Pixels(), Width: box.W.Pixels(), Height: box.H.Pixels(),
		Text: nd.text, Children: make([]ipc.TreeNode, len(children)),
		Semantics: s.semanticsOf(n), Focused: s.deref(s.focus.node) == n, Disabled: disabled || nd.traits&ipc.Disabled != 0,
	}
	for i, child := range children {
		described.Children[i] = s.describe(child, displayed, described.Disabled)
	}
	if field := nd.peek().field; field != nil && !field.Config().Secret {
		described.Value = new(field.Value())
	}
	if nd.kind == ipc.KindList {
		for i := range described.Children {
			described.Children[i].Y += float64(nd.extra.scroller.RowTop(int64(nd.extra.list.First)+int64(i))) / s.Scale()
		}
	}
	return described
}
