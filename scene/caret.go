package scene

import (
	"image"
	"time"

	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/scene/draft"
)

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
