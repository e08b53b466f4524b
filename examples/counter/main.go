// Counter is the smallest compositord app: a number, and a button that raises it.
package main

import (
	"context"
	"log"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
	"github.com/compositord/compositord/clientlib/widget"
)

type counter struct {
	ui.Base
	clicks int
}

func (c *counter) Render() ui.Child {
	more := widget.Button{Label: "Count", Kind: widget.Primary, OnClick: func() { c.clicks++ }}
	return widget.Page(ui.Textf("%d", c.clicks).Apply(theme.Display), more).Center().Gap(16)
}

func main() {
	if err := ui.Run(context.Background(), ui.Window{Title: "Counter", Width: 320, Height: 200}, &counter{}); err != nil {
		log.Fatal(err)
	}
}
