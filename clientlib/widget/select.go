package widget

import (
	"slices"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
)

// Select chooses one of several options from a popup.
type Select[T comparable] struct {
	Label     string
	HideLabel bool
	Options   []T
	// Name gives an option's text. The default is [fmt.Sprint].
	Name  func(T) string
	Value *T
	// Placeholder is shown while Value is none of the options.
	Placeholder string
	Help        string
	Disabled    bool
	OnChange    func(T)
}

// Render implements [ui.Child].
func (s Select[T]) Render() ui.Child {
	return ui.Stateful(func(state *dropdownState) []ui.Child {
		value := bind(s.Value, s.OnChange)
		chosen := func() int { return slices.Index(s.Options, value.get()) }
		d := dropdown{
			dropdownState: state, count: len(s.Options),
			name:   func(index int) string { return nameOf(s.Name, s.Options[index]) },
			choose: func(index int) { value.set(s.Options[index]) },
		}
		shown := ui.Text(s.Placeholder).Color(theme.Muted).Role(ui.RoleLabel)
		if at := chosen(); at >= 0 {
			shown = ui.Text(d.name(at))
		}
		var popup ui.Child
		if d.open = d.open && !s.Disabled; d.open {
			popup = s.options(d, chosen())
		}
		button := ui.Row(shown.Ellipsis().Grow(1), ui.Of(icon.ChevronDown).Color(theme.Muted)).
			Apply(fieldLook).Apply(reactive).Apply(innerRing).Align(ui.Center).Gap(theme.Snug).MinWidth(120).Focusable().
			Role(ui.RoleSelect).Label(s.Label).Description(s.Help).
			OnText(func(e ui.Event) {
				if !d.open && e.Text != " " {
					d.show(max(chosen(), 0), 1)
				}
				d.typed(e)
			})
		button = d.trigger(button, func(int) { d.show(max(chosen(), 0), 1) })
		return labelled(s.Label, s.HideLabel, nil, ui.Column(button, popup), text(s.Help, secondary))
	}).Apply(stacked).Disable(s.Disabled)
}

func (s Select[T]) options(d dropdown, chosen int) ui.Element {
	rows := make([]ui.Child, d.count)
	for i := range rows {
		rows[i] = d.entry(i, ui.Text(d.name(i)).Grow(1), ui.If(i == chosen, ui.Of(icon.Check).Color(theme.Accent))).
			Role(ui.RoleOption).Is(ui.StateSelected, i == chosen)
	}
	return d.float(ui.Popup(rows...)).Place(ui.Below, ui.Start, theme.Tight).CSS("min-width", "100%").MaxHeight(295).
		Role(ui.RoleListBox).Label(s.Label).
		Shortcut("tab", d.pickActive).Shortcut("shift+tab", d.pickActive).Shortcut("alt+up", d.pickActive)
}
