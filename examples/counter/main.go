// Counter is the smallest compositord app: a label that counts its clicks.
package main

import (
	"context"
	"log"

	ui "github.com/compositord/compositord/clientlib"
)

type counter struct {
	ui.Base
	clicks int
}

func (c *counter) Render() ui.Child {
	return ui.Box(ui.Textf("%d clicks", c.clicks)).Center().FontSize(32).OnClick(func() { c.clicks++ })
}

func main() {
	if err := ui.Run(context.Background(), ui.Window{Title: "Counter", Width: 320, Height: 160}, &counter{}); err != nil {
		log.Fatal(err)
	}
}
