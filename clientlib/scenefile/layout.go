package scenefile

import (
	"context"

	ui "github.com/compositord/compositord/clientlib"
)

// Box is a node as it is laid out, in unscrolled logical pixels from its parent's border box.
type Box struct {
	ID       string  `json:"id,omitempty"`
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	Width    float64 `json:"width"`
	Height   float64 `json:"height"`
	Children []Box   `json:"children"`
}

// Layout returns the root's box. It has only the nodes that were written, and none of a widget's parts.
func (w *Window) Layout(ctx context.Context) (Box, error) {
	root, err := w.surface.Tree(ctx)
	if err != nil {
		return Box{}, err
	}
	return written(nil, &root, 0, 0)[0], nil
}

// written appends to boxes the outermost written nodes in element, whose parent lies at x and y.
func written(boxes []Box, element *ui.Node, x, y float64) []Box {
	x, y = x+element.X, y+element.Y
	n := nodeOf(element.Key)
	if n == nil {
		for i := range element.Children {
			boxes = written(boxes, &element.Children[i], x, y)
		}
		return boxes
	}
	box := Box{n.id, x, y, element.Width, element.Height, make([]Box, 0, len(element.Children))}
	for i := range element.Children {
		box.Children = written(box.Children, &element.Children[i], 0, 0)
	}
	return append(boxes, box)
}
