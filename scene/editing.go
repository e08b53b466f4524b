package scene

import (
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene/draft"
	"github.com/compositord/compositord/scene/editor"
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
