package scene

import (
	"image"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene/draft"
)

func (s *Scene) drawBackground(v *view, box *draft.Box) {
	d := &s.views.draft
	if d.Layer = v.own(); box.Style.Paint.Visibility == style.Visible {
		d.Background(box)
	}
	d.Commit(&v.background)
}

// drawFront draws what lies over a node's content.
func (s *Scene) drawFront(v *view, nd *node, box *draft.Box) {
	d := &s.views.draft
	if v.front == nil {
		if box.Style.Paint.OutlineWidth <= 0 && nd.peek().scroller == nil {
			return
		}
		v.front = &front{Item: display.Item{Primitives: v.Primitives}}
	}
	if box.Style.Paint.Visibility == style.Visible {
		d.Layer = v.own()
		seen := display.Everywhere
		if s.marksFocus(v) {
			seen = v.sight.through(v.transform).cull
		}
		d.Outline(box, seen)
		s.drawScrollbars(v, box)
		d.Layer = v.inner()
		s.drawCaret(v, box)
	}
	d.Commit(&v.front.part)
	v.front.Runs = v.front.part.Runs
}

// marksFocus reports whether a view's outline shows where the keyboard is. No clip may hide
// such a one, so it depends on the sight.
func (s *Scene) marksFocus(v *view) bool {
	return v.style.Paint.OutlineWidth > 0 && s.focus.node == s.ref(v.node)
}

// drawContent draws what a node shows besides its children, and gathers the view's runs.
func (s *Scene) drawContent(v *view, nd *node, box *draft.Box, cull image.Rectangle, changed bool) {
	d, extra := &s.views.draft, nd.peek()
	d.Layer = v.inner()
	v.show(extra.picture)
	switch {
	case nd.style.Paint.Visibility == style.Hidden:
		v.keepBlocks(d, 0, 0)
	case nd.kind == ipc.KindText:
		s.drawText(v, nd, box, cull, changed)
	case nd.kind == ipc.KindEditor:
		s.drawEditor(v, extra.field, box, cull, changed)
	case nd.kind == ipc.KindList:
		s.drawPlaceholders(extra.scroller, box, cull)
	case nd.filled():
		d.Frame(box, extra.slot.frame, extra.slot.changed)
	case extra.picture != nil:
		d.Image(box, extra.picture.pixels(), extra.picture.changed.Rects())
		if extra.picture.bitmap.Overgrew() {
			s.images.overgrown = append(s.images.overgrown, extra.picture)
		}
	case extra.path.shape != nil:
		d.Path(box, extra.path.shape, extra.path.view, cull)
		ink, _ := nd.contentBounds(box.Content)
		v.whole = v.whole && logical(&box.Grid, cull.Inset(2*snapSlack)).holds(ink)
	}
	d.Commit(&v.content)

	v.Runs = append(append(emptied(v.Runs), v.background.Runs...), v.content.Runs...)
	for i := range v.blocks.items {
		for _, line := range v.blocks.items[i].parts.items {
			v.Runs = append(v.Runs, line.Runs...)
		}
	}
}

func (s *Scene) drawText(v *view, nd *node, box *draft.Box, cull image.Rectangle, changed bool) {
	d := &s.views.draft
	v.keepBlocks(d, 0, 1)
	lines := &v.blocks.items[0]
	text := draft.Text{Layout: lines.layOut(nd, box.Content.W), Spans: nd.peek().spanStyles}
	text.Marks.SelectionStart, text.Marks.SelectionEnd = s.selectedIn(v.node)
	v.whole = lines.draw(d, box, &text, cull, changed) && v.whole
}

func (s *Scene) drawEditor(v *view, f *field, box *draft.Box, cull image.Rectangle, changed bool) {
	d := &s.views.draft
	area := logical(&box.Grid, cull).moved(-box.Content.X, -box.Content.Y).grown(f.Overhang())
	first, end := 0, 0
	if !cull.Empty() {
		first, end = f.BlockRange(area.y0, area.y1)
	}
	v.keepBlocks(d, first, end)
	v.whole = false
	for i := first; i < end; i++ {
		block, in := f.Block(i), box
		text := draft.Text{Layout: block.Layout, Top: block.Top, Marks: draft.Marks{ComposeStart: block.ComposeStart, ComposeEnd: block.ComposeEnd}}
		if s.focus.node == s.ref(v.node) {
			text.Marks.SelectionStart, text.Marks.SelectionEnd = block.SelectionStart, block.SelectionEnd
		}
		if block.Placeholder {
			in = new(*box)
			in.Style = new(*box.Style)
			in.Style.Text.Color = d.Theme.Tint(box.Style.Input.PlaceholderColor, box.Style.Text.Color, 0.55)
		}
		v.blocks.items[i-first].draw(d, in, &text, cull, changed)
	}
}
