package widget

import (
	"cmp"
	"slices"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
)

// Toast is a short message that does not take the focus. [Toasts] places and removes them.
type Toast struct {
	Text string
	Tone Tone
	// Action labels a button, which calls OnAction and then OnClose.
	Action   string
	OnAction func()
	// Duration is how long it stays while neither the pointer nor the focus is on it.
	// The default is five seconds, and a negative one is for ever.
	Duration time.Duration
	// OnClose is called when the time is up, or the user closes it.
	OnClose func()
}

type toastState struct{ hovered, focused bool }

// Render implements [ui.Child].
func (t Toast) Render() ui.Child {
	return ui.Stateful(func(state *toastState) []ui.Child {
		holding := func(b Button) ui.Element {
			b.Kind = Flat
			return b.with().MinHeight(28).MinWidth(28).Shortcut("escape", t.OnClose).
				OnFocus(func() { state.focused = true }).OnBlur(func() { state.focused = false })
		}
		color, glyph := t.Tone.look()
		role := ui.RoleStatus
		if t.Tone == Warning || t.Tone == Danger {
			role = ui.RoleAlert
		}
		action := Button{Label: t.Action, OnClick: func() { call(t.OnAction); call(t.OnClose) }}
		card := ui.Row(
			ui.Of(glyph).Color(color),
			ui.Text(t.Text).Grow(1).PaddingY(theme.Tight).PaddingRight(theme.Snug),
			ui.If(t.Action != "", holding(action).PaddingX(theme.Snug).Color(theme.Accent)),
			ui.If(t.OnClose != nil, holding(Button{Label: "Close", Icon: icon.Close, HideLabel: true, OnClick: t.OnClose}).Color(theme.Muted)),
		).Apply(theme.Floating).Align(ui.Center).Gap(theme.Snug).Padding(6).PaddingLeft(14).Apply(fadeIn).
			Role(role).Label(t.Text).OnEnter(func() { state.hovered = true }).OnLeave(func() { state.hovered = false })
		timed := t.OnClose != nil && t.Duration >= 0 && *state == toastState{}
		return []ui.Child{card, ui.If(timed, ui.After(cmp.Or(t.Duration, 5*time.Second), t.OnClose))}
	}).Apply(filled).MaxWidth(520).Shrink(0)
}

// Toasts stacks toasts at the bottom of the box that holds it, usually the [Page],
// as its last child. Keep one in a view and render a pointer to it. The zero value is ready.
type Toasts struct{ queue []*Toast }

// toastsAtOnce is how many are in view. Later ones wait their turn.
const toastsAtOnce = 3

// Show adds a toast. Call it from a handler or an update of the view that renders t.
// One that repeats the last takes its place, unless that offers an action.
func (t *Toasts) Show(toast Toast) {
	acted, closed := toast.OnAction, toast.OnClose
	toast.OnAction = func() {
		if slices.Contains(t.queue, &toast) { // and not closed by the first of two quick clicks
			call(acted)
		}
	}
	toast.OnClose = func() {
		if at := slices.Index(t.queue, &toast); at >= 0 {
			t.queue = slices.Delete(t.queue, at, at+1)
			call(closed)
		}
	}
	if last := len(t.queue) - 1; last >= 0 && t.queue[last].Text == toast.Text && t.queue[last].Action == "" {
		t.queue[last].OnClose()
	}
	t.queue = append(t.queue, &toast)
}

// Render implements [ui.Child].
func (t *Toasts) Render() ui.Child {
	shown := ui.Each(t.queue[:min(len(t.queue), toastsAtOnce)], func(toast *Toast) ui.Element {
		return ui.Of(*toast).Key(toast).CSS("pointer-events", "auto")
	})
	return ui.Column(shown...).Absolute().Left(theme.Roomy).Right(theme.Roomy).Bottom(theme.Section).ZIndex(1).
		Align(ui.Center).Gap(theme.Snug).IgnorePointer()
}
