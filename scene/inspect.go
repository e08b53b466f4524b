package scene

import (
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// Tree returns the nodes as they are laid out.
func (s *Scene) Tree() ipc.TreeNode {
	survey := NewSurvey(s.count)
	for !survey.Step(s) {
	}
	return survey.Root
}

// Survey is [Scene.Tree] a little at a time, so that no frame waits long for it.
// Between its steps the scene may take input and be updated, but take no commit.
type Survey struct {
	Root ipc.TreeNode

	room []ipc.TreeNode
	path []visit // from the root down
}

// visit is a node whose children are being described.
type visit struct {
	node      layout.Node
	described *ipc.TreeNode
	displayed bool
	next      int
}

// NewSurvey makes room for about so many nodes, which costs as much as describing them.
func NewSurvey(nodes int) *Survey {
	room := make([]ipc.TreeNode, nodes)
	// This has the kernel supply the pages now. Unlike clear it can be preempted,
	// so a collection that stops the world need not wait for it.
	for i := range room {
		room[i].Node = 0
	}
	return &Survey{Root: ipc.TreeNode{Children: room[:0:0]}, room: room}
}

// Step describes some more of s, and reports whether Root is complete.
func (v *Survey) Step(s *Scene) (done bool) {
	const nodesAtOnce = 1024
	if v.path == nil {
		v.enter(s, s.root, &v.Root, true, false)
	}
	for left := nodesAtOnce; left > 0 && len(v.path) > 0; {
		parent := &v.path[len(v.path)-1]
		i := parent.next
		if i == len(parent.described.Children) {
			v.path = v.path[:len(v.path)-1]
			continue
		}
		parent.next, left = i+1, left-1
		above, child := s.nodes[parent.node], &parent.described.Children[i]
		v.enter(s, s.tree.Children(parent.node)[i], child, parent.displayed, parent.described.Disabled)
		if above.kind == ipc.KindList {
			child.Y += float64(above.extra.scroller.RowTop(int64(above.extra.list.First)+int64(i))) / s.Scale()
		}
	}
	return len(v.path) == 0
}

// enter describes n, but for its children.
func (v *Survey) enter(s *Scene, n layout.Node, described *ipc.TreeNode, displayed, disabled bool) {
	nd := s.nodes[n]
	var box geom.Rect
	if displayed = displayed && nd.style.Layout.Display != style.DisplayNone; displayed {
		box = s.tree.Box(n)
	}
	*described = ipc.TreeNode{
		ID: nd.name, Node: nd.id, X: box.X.Pixels(), Y: box.Y.Pixels(), Width: box.W.Pixels(), Height: box.H.Pixels(),
		Text: nd.text, Children: v.take(len(s.tree.Children(n))),
		Semantics: s.semanticsOf(n), Focused: s.deref(s.focus.node) == n, Disabled: disabled || nd.traits&ipc.Disabled != 0,
	}
	if field := nd.peek().field; field != nil && !field.Config().Secret {
		described.Value = new(field.Value())
	}
	v.path = append(v.path, visit{node: n, described: described, displayed: displayed})
}

func (v *Survey) take(count int) (nodes []ipc.TreeNode) {
	if count > len(v.room) {
		return make([]ipc.TreeNode, count)
	}
	nodes, v.room = v.room[:count:count], v.room[count:]
	return nodes
}
