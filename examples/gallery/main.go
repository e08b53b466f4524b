// Gallery shows every widget, icon and colour, and text in many scripts, in both themes.
package main

import (
	"context"
	"log"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
	"github.com/compositord/compositord/clientlib/widget"
)

func main() {
	ctx := context.Background()
	app, err := ui.Connect(ctx, ui.Options{})
	if err != nil {
		log.Fatal(err)
	}
	open(app)
	if err := app.Run(ctx); err != nil {
		log.Fatal(err)
	}
}

func open(app *ui.App) {
	g := &gallery{controls: newControls(), data: newData(), overlays: &overlays{}}
	app.Open(ui.Window{Title: "Gallery", Width: 1120, Height: 680}, g)
}

// gallery is the frame. Each page with state is a view, so that using one renders no other.
type gallery struct {
	ui.Base
	scheme   ui.Scheme
	controls *controls
	data     *data
	overlays *overlays
}

func (g *gallery) Render() ui.Child {
	scheme := func(label string, glyph *icon.Icon, scheme ui.Scheme) ui.Child {
		return widget.Button{Label: label, Icon: glyph, HideLabel: true, Kind: widget.Flat, Pressed: new(g.scheme == scheme), OnClick: func() {
			g.scheme = scheme
			g.Surface().Configure(func(w *ui.Window) { w.Scheme = scheme })
		}}
	}
	return widget.Page(
		ui.Row(
			ui.Of(icon.Layers).Size(18, 18).Color(theme.Accent).MarginRight(6), widget.Heading("Gallery"), ui.Spacer(),
			scheme("Follow the desktop", icon.Monitor, ui.SchemeSystem),
			scheme("Light", icon.Sun, ui.SchemeLight),
			scheme("Dark", icon.Moon, ui.SchemeDark),
		).Align(ui.Center).Gap(2).Padding(theme.Snug).PaddingLeft(19).Background(theme.Sunken).BorderBottom(1, theme.Border),
		widget.Tabs{Label: "Pages", Vertical: true, Tabs: []widget.Tab{
			{Label: "Controls", Icon: icon.Settings, Content: g.controls},
			{Label: "Data", Icon: icon.Table, Content: g.data},
			{Label: "Overlays", Icon: icon.Copy, Content: g.overlays},
			{Label: "Scripts", Icon: icon.Globe, Content: scripts{}},
			{Label: "Theme", Icon: icon.Star, Content: specimen{}},
		}},
	)
}

// columns returns a page of cards in as many columns as fit.
func columns(stacks ...[]ui.Child) ui.Element {
	all := ui.Each(stacks, func(cards []ui.Child) ui.Element {
		return ui.Column(cards...).Gap(theme.Roomy).Grow(1).Basis(270).MinWidth(0)
	})
	return ui.Column(ui.Row(all...).Wrap().Gap(theme.Roomy).Padding(theme.Roomy).Grow(1).Shrink(0)).Flex(1).ScrollY()
}

func stack(cards ...ui.Child) []ui.Child { return cards }

func card(title string, content ...ui.Child) ui.Element {
	return widget.Card(append([]ui.Child{widget.Heading(title)}, content...)...).Gap(14).Role(ui.RoleGroup).Label(title)
}

func line(children ...ui.Child) ui.Element {
	return ui.Row(children...).Wrap().Gap(theme.Snug).Align(ui.Center)
}
