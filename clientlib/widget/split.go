package widget

import (
	"cmp"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
)

// Split shares its room between two panes, at a divider that the user moves.
type Split struct {
	// Label names the divider.
	Label         string
	First, Second ui.Child
	// Vertical puts the first pane above the second.
	Vertical bool
	// Size is that of the first pane, in logical pixels; the other takes the rest. 0 is
	// half. If it is nil, the widget keeps its own.
	Size *float32
	// SizeSecond makes Size that of the second pane.
	SizeSecond bool
	// Min is the least size of either pane. The default is 80.
	Min      float32
	OnChange func(size float32)
}

type splitState struct {
	size, room, grabbed float32
	// restored is the size that Enter goes back to.
	restored float32
}

// nudge is how far an arrow key moves a divider.
const nudge = 16

// Render implements [ui.Child].
func (s Split) Render() ui.Child {
	s.Min = cmp.Or(s.Min, 80)
	return ui.Stateful(func(state *splitState) []ui.Child {
		size := bindOr(s.Size, &state.size, s.OnChange)
		least := ui.Style{}.MinWidth(s.Min).MinHeight(0)
		if s.Vertical {
			least = ui.Style{}.MinWidth(0).MinHeight(s.Min)
		}
		rest := least.Grow(1).Basis(0)
		first, second := rest, rest
		if size.get() > 0 {
			first = least.Basis(size.get())
		}
		if s.SizeSecond {
			first, second = second, first
		}
		panes := ui.Row(
			ui.Box(s.First).Apply(filled).Clip().Apply(first), s.divider(state, size), ui.Box(s.Second).Apply(filled).Clip().Apply(second),
		).ApplyIf(s.Vertical, ui.Column()).OnResize(func(width, height float64) {
			state.room = float32(s.along(width, height)) - 1
		})
		return []ui.Child{panes}
	}).Apply(filled).Grow(1).MinWidth(0).MinHeight(0)
}

func (s Split) along(x, y float64) float64 {
	if s.Vertical {
		return y
	}
	return x
}

func (s Split) divider(state *splitState, size binding[float32]) ui.Element {
	most, direction := max(state.room-s.Min, s.Min), float32(1)
	if s.SizeSecond {
		direction = -1
	}
	now := func() float32 { return clamp(cmp.Or(size.get(), state.room/2), s.Min, most) }
	resize := func(to float32) { size.set(clamp(to, s.Min, most)) }
	handle := grip(s.Vertical).Focusable().Focus(ui.Style{}.Apply(gripLine(s.Vertical))).
		Role(ui.RoleSplitter).Label(s.Label).Range(float64(now()), float64(s.Min), float64(most), nudge).
		OnDragStart(func(ui.Event) { state.grabbed = now() }).
		OnDrag(func(e ui.Event) { resize(state.grabbed + direction*float32(s.along(e.DX*e.Forward(), e.DY))) }).
		Shortcut("home", func() { resize(s.Min) }).Shortcut("end", func() { resize(most) }).
		Shortcut("enter", func() {
			if now() > s.Min {
				state.restored = now()
				resize(s.Min)
			} else {
				resize(cmp.Or(state.restored, state.room/2))
			}
		})
	handle = axis(s.Vertical).arrows(handle, "", func(by int) { resize(now() + direction*float32(by*nudge)) })
	return ui.Box(handle).Apply(hairline(theme.Border)).ZIndex(1)
}

// grip returns what is dragged to move the hairline that holds it, which is too thin to hit.
func grip(vertical bool) ui.Element {
	const reach = -4
	e := ui.Box().Absolute().Inset(0).Hover(gripLine(vertical))
	if vertical {
		return e.Top(reach - 1).Bottom(reach).Cursor(ui.CursorRowResize)
	}
	return e.Left(reach - 1).Right(reach).Cursor(ui.CursorColumnResize)
}

// gripLine lights the middle third of a grip.
func gripLine(vertical bool) ui.Style {
	const stops = ", transparent 33.3%, var(--focus) 33.3%, var(--focus) 66.7%, transparent 66.7%)"
	if vertical {
		return ui.Style{}.Gradient("linear-gradient(to bottom" + stops)
	}
	return ui.Style{}.Gradient("linear-gradient(to right" + stops)
}
