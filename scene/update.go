package scene

import (
	"image"
	"time"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene/draft"
)

// Frame is the result of an update.
type Frame struct {
	List *display.List
	// Again is when the scene next changes by itself, or zero if it will not.
	Again time.Time
	// Animating counts the nodes that keep frames coming.
	Animating int
	// Animators names the first of them, and Charges the first nodes that did
	// damage. Both are valid until the next update.
	Animators []ipc.Culprit
	Charges   []draft.Charge
	// Scrolled says that something has scrolled.
	Scrolled bool
}

// Update brings the display list up to now, and adds to its damage. It fails
// only if what is visible passes a limit.
func (s *Scene) Update(now time.Time) (Frame, error) {
	s.now = now
	t := &s.views
	s.retheme()
	s.images.write((*view).invalidate)
	s.advance()

	// Something else may now lie under the pointer, or have come into view with
	// its animation behind. A hover style may move its own node away, so the
	// pointer is followed only so far.
	const hoverPasses = 2
	for pass, again := 0, true; again; pass++ {
		if err := s.build(); err != nil {
			return Frame{}, err
		}
		t.serial, t.time = s.serial, now
		again = s.sampleAnimations()
		again = pass < hoverPasses && s.hover() || again
	}
	for _, moved := range t.scrolled {
		if moved.view.node != 0 && moved.view.clip != nil {
			t.draft.List.Scroll(moved.view.clip, moved.by, t.draft.Window)
		}
	}
	scrolled := len(t.scrolled) > 0
	t.scrolled = emptied(t.scrolled)

	if err := s.affordFrame(); err != nil {
		return Frame{}, err
	}
	s.images.finishUpdate()
	s.options.Atlas.Trim()
	frame := s.conclude()
	frame.Scrolled = scrolled
	return frame, nil
}

func (s *Scene) retheme() {
	if t, theme := &s.views, s.theme(); t.retheme || theme.Dark != t.draft.Theme.Dark {
		t.draft.Theme, t.retheme = theme, false
		t.theme++
	}
}

// advance moves on whatever depends on the time.
func (s *Scene) advance() {
	s.sampleAnimations()
	s.continueSelecting()
	for v := range s.views.watched {
		if v.node != 0 {
			s.advanceScroller(v)
		}
	}
	s.advanceCaret()
	s.advanceTooltip()
	s.advanceSlots()
}

// build brings the views up to date with the state.
func (s *Scene) build() error {
	if err := s.catchUp(); err != nil {
		return err
	}
	t := &s.views
	t.draft.Window = image.Rectangle{Max: s.pixels}
	t.disown(&t.top)
	if s.root != 0 && !s.nodes[s.root].extent.ink.empty() {
		s.visitTop(s.root, draft.WindowGrid(s.scale, s.size))
	}
	s.visitPopups()
	s.drawNotice()
	s.stack(&t.top, true)
	t.sweep(s)
	return t.draft.Err
}

// conclude tells the client what it must know, and finds when to wake again.
func (s *Scene) conclude() Frame {
	frame := Frame{List: &s.views.draft.List, Animators: s.views.animators[:0], Charges: s.views.draft.Ledger.Take()}
	wake := func(at time.Time, n layout.Node, why string) {
		if !at.IsZero() {
			if frame.Animating++; frame.Animating <= MaxAnimators {
				frame.Animators = append(frame.Animators, s.culprit(n, why))
			}
			if frame.Again.IsZero() || at.Before(frame.Again) {
				frame.Again = at
			}
		}
	}
	for v := range s.views.watched {
		s.reportScroll(v.node)
		s.requestRows(v.node)
		wake(s.scrollerDue(v), v.node, "scroll")
		wake(s.animationDue(v), v.node, "animation")
	}
	for n := range s.motion.reflowing {
		wake(s.reflowDue(n), n, "animation")
	}
	for n := range s.unseenOwners {
		wake(s.nodes[n].extra.motion.Next(s.now), n, "animation")
	}
	wake(s.caretDue(), s.deref(s.focus.node), "caret")
	wake(s.tooltipDue(), s.deref(s.pointer.tip.node), "tooltip")
	wake(s.selectingDue(), s.deref(s.selection.owner), "selection")
	wake(s.noticeDue(), s.root, "notice")
	s.showSlots()
	return frame
}
