package main

import (
	"fmt"
	"slices"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
	"github.com/compositord/compositord/clientlib/widget"
)

const pinLength = 4

// tickets sells a ticket. Neither the frame nor the board is sent the PIN's keys.
type tickets struct {
	ui.Base
	destination string
	andBack     bool
	pin         string
	receipt     string
}

func newTickets() *tickets { return &tickets{destination: destinations[0]} }

func (t *tickets) price() string {
	cents := 240 + 70*slices.Index(destinations, t.destination)
	if t.andBack {
		cents *= 2
	}
	return fmt.Sprintf("€%d.%02d", cents/100, cents%100)
}

func (t *tickets) pay() {
	if len(t.pin) == pinLength {
		t.receipt, t.pin = fmt.Sprintf("Paid %s to %s. Take your ticket.", t.price(), t.destination), ""
	}
}

func (t *tickets) Render() ui.Child {
	return widget.Page(
		widget.Title("Tickets"),
		widget.RadioGroup[string]{Label: "To", Options: destinations, Value: &t.destination},
		widget.Switch{Label: "Return journey", Checked: &t.andBack},
		widget.TextField{Label: "Card PIN", Help: "Any four digits", Secret: true, Value: &t.pin, OnSubmit: func(string) { t.pay() }},
		ui.Spacer(),
		ui.Text(t.receipt).Color(theme.Success).Role(ui.RoleStatus),
		ui.Text(t.price()).Apply(theme.Display),
		ui.Of(widget.Button{Label: "Pay", Kind: widget.Primary, Disabled: len(t.pin) != pinLength, OnClick: t.pay}).Height(48),
	).Background(theme.Surface).Padding(theme.Section).Gap(theme.Roomy).ScrollY()
}
