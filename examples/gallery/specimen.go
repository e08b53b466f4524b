package main

import (
	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
	"github.com/compositord/compositord/clientlib/widget"
)

// specimen shows the theme's type scale and colours, and the icons.
type specimen struct{}

var colors = []ui.Color{
	theme.Background, theme.Sunken, theme.Surface, theme.Raised, theme.Control,
	theme.Text, theme.Muted, theme.Outline, theme.Border, theme.Selected,
	theme.Accent, theme.Success, theme.Warning, theme.Danger, theme.OnAccent,
}

func (specimen) Render() ui.Child {
	scale := ui.Column(
		ui.Text("Display").Apply(theme.Display), ui.Text("Title").Apply(theme.Title), ui.Text("Heading").Apply(theme.Heading),
		ui.Text("Strong").Apply(theme.Strong), ui.Text("Body").Apply(theme.Body), ui.Text("Code").Apply(theme.Code), widget.Caption("Caption"),
	).Gap(6)
	swatches := ui.Each(colors, func(c ui.Color) ui.Element {
		return ui.Column(ui.Box().Height(40).Radius(theme.ControlRadius).Background(c).Border(1, theme.Border), widget.Caption(c.Token)).Gap(theme.Tight)
	})
	icons := ui.Each(icon.All(), func(i *icon.Icon) ui.Element {
		return ui.Row(i, ui.Text(i.String()).Color(theme.Muted).Ellipsis()).Align(ui.Center).Gap(10)
	})
	return columns(
		stack(card("Type", scale), card("Colours", ui.Grid(swatches...).Columns("repeat(5, minmax(0, 1fr))").RowGap(12).ColumnGap(theme.Snug)).Grow(1)),
		stack(card("Icons", ui.Grid(icons...).Columns("repeat(auto-fill, minmax(124px, 1fr))").RowGap(16)).Grow(1)),
	)
}
