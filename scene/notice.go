package scene

import (
	"time"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene/draft"
)

// notice marks a window whose app has stopped answering, since its retained
// frame would otherwise look healthy.
type notice struct {
	noticeState
	front
}

type noticeState struct {
	unresponsive bool
	// refused is when input was last dropped.
	refused time.Time
}

// refusalTime is how long the notice shows that input was dropped.
const refusalTime = 700 * time.Millisecond

// SetUnresponsive marks the window, from the next update on. While it is marked,
// input that needs a handler is refused, and not saved up to fire later.
func (s *Scene) SetUnresponsive(unresponsive bool) { s.notice.unresponsive = unresponsive }

// send sends an event, unless it is a press that nobody would answer.
func (s *Scene) send(event ipc.Event) {
	// These keep the app's idea of the window right.
	const states = ipc.EventMask(1<<ipc.Enter | 1<<ipc.Leave | 1<<ipc.Resize | 1<<ipc.Dismiss | 1<<ipc.DragEnd)
	if !s.notice.unresponsive || event.Kind.Mask()&states != 0 {
		s.options.Host.Send(event)
		return
	}
	s.notice.refused = s.now
	if event.Kind == ipc.DragStart {
		s.pointer.captured = nil
	}
}

// noticeDue returns when the notice stops showing a refusal, if it shows one.
func (s *Scene) noticeDue() time.Time {
	if end := s.notice.refused.Add(refusalTime); s.notice.unresponsive && end.After(s.now) {
		return end
	}
	return time.Time{}
}

func (s *Scene) drawNotice() {
	n, d := &s.notice, &s.views.draft
	if !n.unresponsive && s.views.top.front == nil {
		return
	}
	if s.views.top.front = nil; n.unresponsive {
		s.views.top.front = &n.front
		message, background := "Not responding", style.RGB(0x2b2f36)
		if !s.noticeDue().IsZero() {
			message, background = "Not responding: that input was ignored", style.RGB(0xb3261e)
		}
		d.Layer = nil
		d.Fill(d.Window, display.Color{R: 0x30, G: 0x30, B: 0x30, A: 0x60})
		s.drawBanner(message, background)
	}
	d.Commit(&n.part)
	n.Item = display.Item{Primitives: &d.Primitives, Runs: n.part.Runs, Reach: d.Window}
}

// drawBanner draws a line of text across the top of the window.
func (s *Scene) drawBanner(message string, background style.Color) {
	const padding = 5 * geom.Px
	look := style.Default()
	look.Paint.Background, look.Text.Color = background, style.RGB(0xffffff)
	look.Text.Font.Size, look.Text.Flow.Align, look.Text.Flow.WhiteSpace = 13, style.TextCenter, style.Pre
	lines := s.shaper.Shape(message, s.options.Fonts.Font(look.Text.Font), style.LTR, nil).Layout(&look.Text.Flow, max(s.size.W-2*padding, 0))
	size := geom.Size{W: s.size.W, H: lines.Lines[0].Height + 2*padding}
	box := draft.NewBox(&look, draft.WindowGrid(s.scale, s.size), size, geom.Sides[geom.Unit]{}, geom.AllSides(padding))
	d := &s.views.draft
	d.Background(&box)
	d.Line(&box, &draft.Text{Layout: lines}, 0, 0, s.pixels.X)
}
