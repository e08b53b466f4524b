package scene

import (
	"image"
	"strings"

	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/scene/access"
	"github.com/compositord/compositord/scene/scroll"
)

// Places are in the window's pixels, and offsets are bytes of an object's Text.

// Origin returns where the window's corner is on the screen.
func (a *Access) Origin() image.Point { return a.scene.origin }

// Bounds returns an object's box. One that is out of sight has the place that layout and scrolling give it.
func (a *Access) Bounds(id access.ID) image.Rectangle {
	s, n := a.scene, a.node(id)
	if n == 0 {
		return image.Rectangle{Max: s.pixels}
	}
	r := s.boundsOf(n)
	if id.Row != 0 {
		sc, row := s.nodes[n].extra.scroller, int64(id.Row-1)
		r.Min.Y += int(sc.RowTop(row) - sc.Position()[scroll.Y])
		r.Max.Y = r.Min.Y + int(sc.RowHeight(row))
	}
	return r
}

func (s *Scene) boundsOf(n layout.Node) image.Rectangle {
	if v := s.nodes[n].view; v != nil {
		return v.own().Bounds(v.shape.Rect.Bounds())
	}
	parent := s.tree.Parent(n)
	if parent == 0 || !s.isOpen(n) {
		return image.Rectangle{}
	}
	box, px := s.tree.Box(n), s.scale.Pixels
	corner := s.boundsOf(parent).Min.Add(image.Pt(px(box.X), px(box.Y)))
	if sc := s.nodes[parent].peek().scroller; sc != nil {
		corner = corner.Sub(image.Pt(int(sc.Position()[scroll.X]), int(sc.Position()[scroll.Y])))
		if s.nodes[parent].kind == ipc.KindList {
			corner.Y += int(sc.RowTop(s.rowIndex(n)))
		}
	}
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(px(box.W), px(box.H)))}
}

// At returns what the pointer would find below an object, or nil.
func (a *Access) At(within access.ID, at image.Point) *access.Object {
	s := a.scene
	hit := s.views.top.hit(at)
	if hit == nil || hit.node == 0 || within != access.Window && !s.isWithin(s.tree.Parent(hit.node), a.node(within)) {
		return nil
	}
	return a.Object(s.accessID(hit.node))
}

// passage is a part of an object's text that is laid out by itself.
type passage struct {
	*text.Layout
	top   geom.Unit
	start int
}

// passageAt returns the passage that holds an offset.
func (a *Access) passageAt(o *access.Object, offset int) passage {
	s, n := a.scene, a.node(o.ID)
	nd := s.nodes[n]
	if nd.kind == ipc.KindText {
		return passage{Layout: nd.paragraph.Layout(&nd.style.Text.Flow, s.contentBox(n).W)}
	}
	before := o.Text[:offset]
	block := nd.extra.field.Block(strings.Count(before, "\n"))
	return passage{block.Layout, block.Top, strings.LastIndexByte(before, '\n') + 1}
}

// LineAround returns the line of a text, as it is wrapped, that holds an offset. The newline belongs to it.
func (a *Access) LineAround(o *access.Object, offset int) (start, end int) {
	p := a.passageAt(o, offset)
	line := &p.Lines[p.LineOf(text.Position{Offset: offset - p.start})]
	// An empty editor is laid out as its placeholder.
	start, end = min(p.start+line.Start, len(o.Text)), min(p.start+line.End, len(o.Text))
	if strings.HasPrefix(o.Text[end:], "\n") {
		end++
	}
	return start, end
}

// TextBounds returns the box around a part of a text. It is empty while the text is out of sight.
func (a *Access) TextBounds(o *access.Object, start, end int) image.Rectangle {
	v := a.scene.nodes[a.node(o.ID)].view
	if v == nil {
		return image.Rectangle{}
	}
	covered := nowhere
	for i, offset := range [...]int{start, end} {
		p := a.passageAt(o, offset)
		at := text.Position{Offset: offset - p.start}
		if i == 1 && end > start {
			at.Affinity = text.Upstream
		}
		for _, r := range p.AppendRangeRects([]geom.Rect{p.Caret(at)}, p.LineOf(at), max(start-p.start, 0), end-p.start) {
			covered = covered.union(boundsOf(r).moved(0, p.top))
		}
	}
	grid := v.grid.At(v.contentCorner.X, v.contentCorner.Y)
	r := grid.Snap(geom.Rect{X: covered.x0, Y: covered.y0, W: covered.x1.Sub(covered.x0), H: covered.y1.Sub(covered.y0)})
	r.Max.X = max(r.Max.X, r.Min.X+1)
	return v.inner().Bounds(r)
}

// OffsetAt returns the character of a text that is at a point.
func (a *Access) OffsetAt(o *access.Object, at image.Point) (offset int, ok bool) {
	nd := a.scene.nodes[a.node(o.ID)]
	if !at.In(a.scene.seen(nd.view)) {
		return 0, false
	}
	point := nd.view.inContent(at)
	if field := nd.peek().field; field != nil {
		for skip, _ := field.BlockRange(point.Y, point.Y); skip > 0; skip-- {
			offset += strings.IndexByte(o.Text[offset:], '\n') + 1
		}
	}
	p := a.passageAt(o, offset)
	point.Y = point.Y.Sub(p.top)
	position := p.PositionAt(point)
	if offset = min(p.start+position.Offset, len(o.Text)); position.Affinity == text.Upstream && offset > p.start {
		offset = text.PreviousGrapheme(o.Text, offset)
	}
	return offset, true
}
