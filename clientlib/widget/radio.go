package widget

import (
	"fmt"
	"slices"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
)

// RadioGroup chooses one of a few options, which are all in view.
type RadioGroup[T comparable] struct {
	Label     string
	HideLabel bool
	Options   []T
	// Name gives an option's text. The default is [fmt.Sprint].
	Name       func(T) string
	Value      *T
	Horizontal bool
	Disabled   bool
	OnChange   func(T)
}

func nameOf[T any](name func(T) string, option T) string {
	if name == nil {
		return fmt.Sprint(option)
	}
	return name(option)
}

// Render implements [ui.Child].
func (g RadioGroup[T]) Render() ui.Child {
	return ui.Stateful(func(current *ui.Ref) []ui.Child {
		value := bind(g.Value, g.OnChange)
		cursor := roving{
			count: len(g.Options), wraps: true,
			at:     func() int { return max(slices.Index(g.Options, value.get()), 0) },
			moveTo: func(index int) { value.set(g.Options[index]); current.Focus() },
		}
		buttons, at := make([]ui.Child, len(g.Options)), cursor.at()
		for i, option := range g.Options {
			on, name := option == value.get(), nameOf(g.Name, option)
			dot := ui.Box().Size(8, 8).Radius(round).Background(theme.OnAccent)
			button := choice(ui.RoleRadio, name, "", indicator(on, dot).Radius(round), ui.Text(name)).
				Is(ui.StateChecked, on).OnClick(func() { value.set(option) })
			buttons[i] = stop(button, i == at, current)
		}
		group := ui.Column(buttons...).Align(ui.Start)
		if g.Horizontal {
			group = ui.Row(buttons...).Wrap()
		}
		group = down.arrows(group, "", cursor.step).OnArrows("", cursor.step)
		return labelled(g.Label, g.HideLabel, nil, group.RowGap(theme.Snug).ColumnGap(theme.Roomy), nil)
	}).Apply(stacked).Gap(theme.Snug).Role(ui.RoleRadioGroup).Label(g.Label).Disable(g.Disabled)
}
