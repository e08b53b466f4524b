package scene

import (
	"math"

	"github.com/compositord/compositord/internal/bulk"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
)

// assign sets one field of a node, journals it and marks the change.
func assign[T any](t *transaction, n layout.Node, field func(*node) *T, value T, what flags) {
	nd := t.nodes[n]
	if nd.flags&fresh == 0 {
		old := *field(nd)
		t.undo = bulk.Append(t.undo, func() {
			t.reweigh(t.nodes[n], func() { *field(t.nodes[n]) = old })
			t.nodes[n].flags |= what
		})
	}
	t.reweigh(nd, func() { *field(nd) = value })
	t.touch(n, what)
}

// SetStyle implements [ipc.Operations].
func (t *transaction) SetStyle(id ipc.NodeID, styleID ipc.StyleID) error {
	n, err := t.find(id)
	if err != nil {
		return err
	}
	style, err := t.findStyle(id, styleID)
	if err == nil {
		assign(t, n, func(nd *node) **declared { return &nd.declared }, style, 0)
	}
	return err
}

const maxNameBytes = 1024

// SetName implements [ipc.Operations].
func (t *transaction) SetName(id ipc.NodeID, name string) error {
	n, err := t.find(id)
	if err != nil {
		return err
	}
	if len(name) > maxNameBytes {
		return refusal(id, "name is %d bytes; the limit is %d", len(name), maxNameBytes)
	}
	assign(t, n, func(nd *node) *string { return &nd.name }, name, 0)
	return nil
}

// Listen implements [ipc.Operations].
func (t *transaction) Listen(id ipc.NodeID, events ipc.EventMask) error {
	n, err := t.find(id)
	if err != nil {
		return err
	}
	if unknown := events &^ ipc.AllEvents; unknown != 0 {
		return refusal(id, "unknown events %#x", uint32(unknown))
	}
	assign(t, n, func(nd *node) *ipc.EventMask { return &nd.events }, events, 0)
	if events&ipc.Resize.Mask() != 0 {
		t.nodes[n].more()
	}
	return nil
}

func (t *transaction) checkText(id ipc.NodeID, text string) error {
	if limit := t.options.Limits.TextBytes; len(text) > int(limit) {
		return refusal(id, "text is %d bytes; the limit is %d (limits.text_bytes)", len(text), limit)
	}
	return nil
}

// SetText implements [ipc.Operations].
func (t *transaction) SetText(id ipc.NodeID, text string, spans []ipc.Span) error {
	n, err := t.findKind(id, ipc.KindText)
	if err != nil {
		return err
	}
	if err := t.checkText(id, text); err != nil {
		return err
	}
	assign(t, n, func(nd *node) *string { return &nd.text }, text, contentChanged)
	if len(spans) == 0 && len(t.nodes[n].peek().spans) == 0 {
		return nil
	}
	resolved, end := make([]span, len(spans)), uint32(0)
	for i, s := range spans {
		if s.Start < end || s.End < s.Start || int(s.End) > len(text) {
			return refusal(id, "span %d (bytes %d to %d) is out of order or outside the %d bytes of text", i, s.Start, s.End, len(text))
		}
		declared, err := t.findStyle(id, s.Style)
		if err != nil {
			return err
		}
		resolved[i], end = span{s.Start, s.End, declared}, s.End
	}
	assign(t, n, func(nd *node) *[]span { return &nd.more().spans }, resolved, contentChanged)
	return nil
}

// SetImage implements [ipc.Operations].
func (t *transaction) SetImage(id ipc.NodeID, imageID ipc.ImageID) error {
	n, err := t.findKind(id, ipc.KindImage)
	if err != nil {
		return err
	}
	var next *picture
	if imageID != 0 {
		if next, err = t.findImage(imageID); err != nil {
			return blame(id, err)
		}
	}
	old := t.nodes[n].peek().picture
	t.images.ref(next)
	t.nodes[n].more().picture = next
	t.touch(n, contentChanged)
	t.finish = append(t.finish, func() { t.images.unref(old) })
	t.undo = append(t.undo, func() {
		t.images.unref(next)
		t.nodes[n].extra.picture = old
		t.nodes[n].flags |= contentChanged
	})
	return nil
}

// SetPath implements [ipc.Operations].
func (t *transaction) SetPath(id ipc.NodeID, outline geom.Path, view geom.ViewBox) error {
	n, err := t.findKind(id, ipc.KindPath)
	if err != nil {
		return err
	}
	if limit, points := t.options.Limits.PathPoints, max(len(outline.Points), len(outline.Verbs)); points > int(limit) {
		return refusal(id, "path has %d points; the limit is %d (limits.path_points)", points, limit)
	}
	if err := outline.Check(); err != nil {
		return blame(id, err)
	}
	if !finite(view.X, view.Y, view.W, view.H) || view.W < 0 || view.H < 0 {
		return refusal(id, "view box %v is not finite, or has a negative size", view)
	}
	next := path{shape: glyphatlas.NewShape(outline), view: view, points: max(len(outline.Points), len(outline.Verbs))}
	next.low, next.high = outline.Bounds()
	assign(t, n, func(nd *node) *path { return &nd.more().path }, next, contentChanged)
	return nil
}

func finite(values ...float32) bool {
	for _, v := range values {
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return false
		}
	}
	return true
}
