package ctl

import (
	"context"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/ipc"
)

// Node is an [ipc.TreeNode] as a script would have it: a widget's text and value are
// on the node that has its id, whichever of its parts holds them.
type Node struct {
	ID     string  `json:"id,omitempty"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Text   string  `json:"text,omitempty"`
	// Value is a string, a number or a bool. A secret editor has none.
	Value    any        `json:"value,omitempty"`
	Role     ipc.Role   `json:"role,omitempty"`
	States   ipc.States `json:"states,omitempty"`
	Focused  bool       `json:"focused,omitempty"`
	Children []Node     `json:"children"`
}

// Tree returns the root of a window.
func Tree(ctx context.Context, app *ui.App, window ipc.WindowID) (Node, error) {
	root, err := query[ipc.TreeNode](ctx, app, ipc.TopicTree, window)
	return nodeOf(&root), err
}

func nodeOf(from *ipc.TreeNode) Node {
	n := Node{
		ID: from.ID, X: from.X, Y: from.Y, Width: from.Width, Height: from.Height, Text: from.Text, Value: from.ControlValue(),
		Role: from.Role, States: from.States, Focused: from.Focused, Children: make([]Node, len(from.Children)),
	}
	for i := range from.Children {
		n.Children[i] = nodeOf(&from.Children[i])
	}
	if n.ID == "" {
		return n
	}
	var values []any
	n.visitParts(func(part *Node) {
		if part.Value != nil {
			values = append(values, part.Value)
		}
		if n.Text == "" && n.Role.NamedByContent() && part.Text == from.Label {
			n.Text = part.Text
		}
	})
	if n.Value == nil && len(values) == 1 {
		n.Value = values[0]
	}
	return n
}

// visitParts visits the descendants that have no id, and are within none that has. What a tab shows is no part of it.
func (n *Node) visitParts(visit func(*Node)) {
	for i := range n.Children {
		if part := &n.Children[i]; part.ID == "" && part.Role != ipc.RoleTabPanel {
			visit(part)
			part.visitParts(visit)
		}
	}
}
