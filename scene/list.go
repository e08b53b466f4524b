package scene

import (
	"image"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/scene/draft"
	"github.com/compositord/compositord/scene/scroll"
)

// A list's rows are laid out at its top, each by itself. Where they really lie
// is up to the scroller, in whole pixels.

// rowIndex returns the index of a list's child.
func (s *Scene) rowIndex(row layout.Node) int64 {
	return int64(s.nodes[s.tree.Parent(row)].extra.list.First) + int64(s.nodes[row].index)
}

// rowHeight returns the height of a row with its margins.
func (s *Scene) rowHeight(row layout.Node) geom.Unit {
	margin := s.tree.Margin(row)
	return min(s.tree.Box(row).H.Add(margin.Top).Add(margin.Bottom), maxRowHeight)
}

// fitRows tells a list's scroller of its rows, and returns where the last one ends.
func (s *Scene) fitRows(n layout.Node, width geom.Unit) int64 {
	extra, children := s.nodes[n].extra, s.tree.Children(n)
	rows := make([]scroll.Row, len(children))
	for i, child := range children {
		rows[i] = scroll.Row{ID: s.nodes[child].born, Height: s.rowHeight(child)}
	}
	height, moved := extra.scroller.SetRows(scroll.Layout{
		List: extra.list, Rows: rows, Width: width, PaddingTop: s.tree.Padding(n).Top, Scale: s.scale,
		Unanchored: s.nodes[n].traits&ipc.Unanchored != 0,
	})
	s.followRows(n, moved)
	return height
}

// slot returns where a row starts below the top of its list's padding box, and its height.
func (s *Scene) slot(sc *scroller, row int64, grid *draft.Grid) (top int64, height int) {
	y := sc.InLayer(sc.RowTop(row))
	top = scroll.Rescale(y, s.scale, grid.Scale)
	return top, int(scroll.Rescale(y+sc.RowHeight(row), s.scale, grid.Scale) - top)
}

// rowsTouching returns the rows whose slots touch a rectangle of the list's content.
func (s *Scene) rowsTouching(sc *scroller, box *draft.Box, r image.Rectangle) scroll.Span {
	if r.Empty() {
		return scroll.Span{}
	}
	y := func(pixel int) int {
		return int(scroll.Rescale(int64(pixel)-int64(box.Padding.Rect.Y0), box.Grid.Scale, s.scale))
	}
	return sc.RowsBetween(y(r.Min.Y-snapSlack), y(r.Max.Y+snapSlack))
}

// visitRows gives v the views of the rows that can be seen.
func (s *Scene) visitRows(v *view, box *draft.Box, inner placement, seen sight) {
	extra, children := s.nodes[v.node].extra, s.tree.Children(v.node)
	sc, border := extra.scroller, s.tree.Border(v.node)
	v.whole = false

	// Ink may leave its row by as much as it leaves the top of the list, where all are laid out.
	ink := extra.index.total(s, children).ink
	reach := seen.cull
	if !ink.empty() && !reach.Empty() {
		reach.Min.Y -= box.Grid.Scale.Pixels(max(ink.y1, 0))
		reach.Max.Y += box.Grid.Scale.Pixels(max(border.Top.Sub(ink.y0), 0))
	}
	near, resident := s.rowsTouching(sc, box, reach), sc.Resident()
	portTop := inner.grid.At(0, border.Top)
	for row := max(near.First, resident.First); row < min(near.End, resident.End); row++ {
		n := children[row-resident.First]
		top, height := s.slot(sc, row, &box.Grid)
		rect, at := s.tree.Box(n), inner
		at.grid = portTop.Down(top, height, s.rowHeight(n)).At(rect.X, rect.Y.Sub(border.Top))
		if ink := s.nodes[n].extent.ink; !ink.empty() && ink.touches(logical(&at.grid, seen.cull)) {
			v.adopt(s.visit(n, at, seen))
		}
	}
}

// drawPlaceholders draws a faint bar for each visible row that does not exist.
func (s *Scene) drawPlaceholders(sc *scroller, box *draft.Box, cull image.Rectangle) {
	const (
		height = 8 * geom.Px
		indent = 8 * geom.Px
	)
	d, pixels := &s.views.draft, box.Grid.Scale.Pixels
	tint := d.Theme.Plain(box.Style.Text.Color, box.Style.Text.Color)
	tint.A /= 12
	visible, resident, content := s.rowsTouching(sc, box, cull), sc.Resident(), box.Grid.Snap(box.Content)
	for row := visible.First; row < visible.End; row++ {
		if row < resident.First || row >= resident.End {
			top, room := s.slot(sc, row, &box.Grid)
			thickness := min(pixels(height), room/2)
			y, left := int(box.Padding.Rect.Y0)+int(top)+(room-thickness)/2, content.Min.X+pixels(indent)
			// Lengths differ, so that the bars can be seen to move.
			d.Pill(image.Rect(left, y, left+content.Dx()*int(3+row*7%5)/10, y+thickness), d.Theme.Resolve(tint, tint))
		}
	}
}

// requestRows asks the client for rows that a list will soon need.
func (s *Scene) requestRows(n layout.Node) {
	nd := s.nodes[n]
	if nd.kind != ipc.KindList {
		return
	}
	if wanted, ask := nd.extra.scroller.Wanted(); ask {
		top, _ := nd.extra.scroller.TopRow()
		s.options.Host.Send(ipc.RowsWanted{
			Surface: s.options.Surface, Serial: s.serial, Node: nd.id, First: uint64(wanted.First), End: uint64(wanted.End), Top: uint64(top),
		})
	}
}
