package scene

import (
	"image"
	"time"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene/draft"
	"github.com/compositord/compositord/scene/editor"
	"github.com/compositord/compositord/scene/scroll"
)

// field is an editor's place in the scene.
type field struct {
	*editor.Editor
	weight int // of its text, when the client last changed it
	// font is the style that brought the font. An equal font of another would have the text shaped again.
	font *computed
	// chaseCaret asks for the caret to be scrolled into view after the next layout.
	chaseCaret bool
	reported   ipc.Selection
}

func (f *field) restyle(c *computed, styles *styleCache) {
	if f.font == nil || f.font.Text.Font != c.Text.Font {
		f.font = c
	}
	f.SetStyle(styles.font(f.font), c.Layout.Direction, c.Text.Flow)
}

// flow lays the text out in a content box, and returns its bounds.
func (f *field) flow(content geom.Rect, direction style.Direction) bounds {
	f.SetWidth(content.W)
	size := f.Size()
	if !f.Config().Multiline {
		size.H = 0
	}
	if direction == style.RTL {
		content.X = content.X.Add(content.W).Sub(size.W)
	}
	return boundsOf(geom.Rect{X: content.X, Y: content.Y, W: size.W, H: size.H})
}

// arrange centres a single line in its box, and keeps it out of the padding.
func (f *field) arrange(box *draft.Box, clip *display.RoundRect) {
	if f.Config().Multiline {
		return
	}
	content := box.Grid.Snap(box.Content)
	box.Content.Y += (box.Content.H - f.Size().H) / 2
	room := box.Grid.Scale.Line(geom.Px) // for a caret at either end
	*clip = display.RoundRect{Rect: clip.Rect}
	clip.Rect.X0, clip.Rect.X1 = max(clip.Rect.X0, int32(content.Min.X-room)), min(clip.Rect.X1, int32(content.Max.X+room))
}

func (s *Scene) focusedField() (layout.Node, *field) {
	n := s.deref(s.focus.node)
	if n == 0 {
		return 0, nil
	}
	return n, s.nodes[n].peek().field
}

func (s *Scene) editKey(n layout.Node, key input.Key) bool {
	field := s.nodes[n].extra.field
	s.Confirm(s.now)
	before := field.Selection()
	outcome := field.Key(key, s.contentBox(n).H)
	if field.Selection() != before {
		s.offerPrimary(n)
	}
	if outcome.Copy != "" {
		s.options.Host.SetClipboard(outcome.Copy)
	}
	if outcome.WantsPaste {
		s.focus.pasteTo = s.ref(n)
		s.options.Host.RequestPaste()
	}
	if outcome.Submit {
		return s.bubble(ipc.Event{Kind: ipc.Submit, Mods: uint8(key.Mods)})
	}
	if outcome.Used {
		s.edited(n)
	}
	return outcome.Used
}

// edited follows something that the user did in an editor.
func (s *Scene) edited(n layout.Node) {
	s.nodes[n].extra.field.chaseCaret = true
	s.touch(n, contentChanged)
	s.restartCaret()
	s.reportEdits(n)
}

func (s *Scene) reportEdits(n layout.Node) {
	f := s.nodes[n].peek().field
	if f == nil {
		return
	}
	for _, change := range f.TakeChanges() {
		s.options.Host.Send(ipc.Edited{Surface: s.options.Surface, Serial: s.serial, Node: s.nodes[n].id, Edit: change.Edit, ByClient: change.ByClient})
	}
	if selection := f.Selection(); selection != f.reported {
		f.reported = selection
		s.reportSelection(n, selection)
	}
}

// revealCaret scrolls an editor to the caret, and then its ancestors if it has the focus.
func (s *Scene) revealCaret(n layout.Node) {
	extra, content, padding := s.nodes[n].extra, s.contentBox(n), s.tree.Padding(n)
	caret := extra.field.Caret()
	pixels := func(x, y geom.Unit) scroll.Vector {
		return scroll.Vector{int64(s.scale.Pixels(x)), int64(s.scale.Pixels(y))}
	}
	low, high := pixels(caret.X, caret.Y), pixels(caret.X.Add(padding.Left).Add(padding.Right), caret.Y.Add(caret.H).Add(padding.Top).Add(padding.Bottom))
	extra.scroller.MoveTo(extra.scroller.Show(low, high), time.Time{})
	if s.scrollMoved(n); s.focus.node != s.ref(n) {
		return
	}
	if !extra.field.Config().Multiline {
		s.reveal(n, false)
		return
	}
	at := extra.scroller.Offset()
	caret.X, caret.Y = caret.X.Add(content.X).Sub(s.scale.Length(at.X)), caret.Y.Add(content.Y).Sub(s.scale.Length(at.Y))
	s.revealRect(n, caret, false)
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

// The caret blinks for a while after each use, and then stays lit, so that a window at rest is at rest.
const (
	blinkTime = 530 * time.Millisecond
	blinks    = 16 // halves
)

// caret is the blinking of the focused editor's caret.
type caret struct {
	since time.Time
	dark  bool
}

func (s *Scene) restartCaret() {
	s.focus.caret = caret{since: s.now}
	if n, field := s.focusedField(); field != nil {
		s.nodes[n].view.invalidate()
	}
}

// blink returns how many times the caret has changed since it was last used.
func (s *Scene) blink() int {
	if s.settings.ReducedMotion {
		return blinks
	}
	return int(min(s.now.Sub(s.focus.caret.since)/blinkTime, blinks))
}

func (s *Scene) advanceCaret() {
	if n, field := s.focusedField(); field != nil && s.focus.caret.dark != (s.blink()%2 == 1) {
		s.focus.caret.dark = !s.focus.caret.dark
		s.nodes[n].view.invalidate()
	}
}

// caretIn returns the pixels of the caret in a view's content, if it has one.
func (s *Scene) caretIn(v *view) (image.Rectangle, bool) {
	n, field := s.focusedField()
	if field == nil || v == nil || v.node != n || s.focus.inactive || field.Config().ReadOnly {
		return image.Rectangle{}, false
	}
	grid := v.grid.At(v.contentCorner.X, v.contentCorner.Y)
	r := grid.Snap(field.Caret())
	r.Max.X = r.Min.X + grid.Scale.Line(geom.Px)
	return r, true
}

func (s *Scene) drawCaret(v *view, box *draft.Box) {
	if r, ok := s.caretIn(v); ok && !s.focus.caret.dark {
		d := &s.views.draft
		color := d.Theme.Tint(box.Style.Input.CaretColor, box.Style.Text.Color, 1)
		d.Fill(r, d.Theme.Resolve(color, color))
	}
}

func (s *Scene) caretDue() time.Time {
	n, field := s.focusedField()
	if field == nil || s.blink() == blinks {
		return time.Time{}
	}
	v := s.nodes[n].view
	if r, ok := s.caretIn(v); !ok || !v.inner().ToWindow(r).Overlaps(s.views.draft.Window) {
		return time.Time{}
	}
	return s.focus.caret.since.Add(time.Duration(s.blink()+1) * blinkTime)
}
