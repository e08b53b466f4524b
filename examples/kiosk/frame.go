package main

import (
	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
	"github.com/compositord/compositord/clientlib/widget"
)

// frame decides where the parts go, and knows nothing of what they show.
func frame(exit func()) ui.Child {
	return widget.Page(
		ui.Row(
			ui.Text("Harbour Street").Apply(theme.Display), ui.Spacer(),
			widget.Button{Label: "Exit", Icon: icon.Close, Kind: widget.Flat, OnClick: exit},
		).Align(ui.Center),
		ui.Row(
			panel(departuresSlot, "Departures will be back in a moment").Flex(3),
			panel(ticketsSlot, "Tickets will be back in a moment").Flex(2),
		).Gap(theme.Section).Flex(1),
	).Background(theme.Sunken).Padding(32).Gap(theme.Section)
}

func panel(slot, absent string) ui.Element {
	return ui.Slot(slot, widget.Spinner{}, ui.Text(absent)).Apply(theme.Card).Center().Gap(theme.Snug).Color(theme.Muted)
}
