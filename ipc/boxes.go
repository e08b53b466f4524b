package ipc

import "fmt"

// Box is the part of a [TreeNode] that layout decides, with its text. A list of boxes
// is a tree in which each is followed by its children, and is several times as
// quick to write and read as JSON.
type Box struct {
	Node                NodeID
	X, Y, Width, Height float64
	Text                string
	Children            uint32
}

func (c *coder) box(b *Box) {
	unsigned(c, &b.Node)
	for _, length := range [...]*float64{&b.X, &b.Y, &b.Width, &b.Height} {
		c.double(length)
	}
	c.string(&b.Text)
	unsigned(c, &b.Children)
}

// EncodeBoxes returns the answer to [TopicBoxes] for a tree.
func EncodeBoxes(root *TreeNode) []byte {
	var c coder
	c.boxes(root)
	return c.buf
}

func (c *coder) boxes(n *TreeNode) {
	c.reserve(len(c.buf) / 64)
	c.box(&Box{n.Node, n.X, n.Y, n.Width, n.Height, n.Text, uint32(len(n.Children))})
	for i := range n.Children {
		c.boxes(&n.Children[i])
	}
}

// BoxDecoder reads the answer to [TopicBoxes].
type BoxDecoder struct{ c coder }

// NewBoxDecoder returns a decoder that is at the root.
func NewBoxDecoder(body []byte) *BoxDecoder { return &BoxDecoder{coder{buf: body, reading: true}} }

// Next returns the next box. It has no more children than the input has room for.
func (d *BoxDecoder) Next() (b Box, err error) {
	if d.c.box(&b); uint64(b.Children) > uint64(len(d.c.buf)) {
		d.c.fail(errCutShort)
	}
	if d.c.err != nil {
		return Box{}, fmt.Errorf("%w: boxes: %w", ErrMalformed, d.c.err)
	}
	return b, nil
}
