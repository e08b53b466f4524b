// Market is a terminal for 2,000 made-up stocks that trade 20,000 times a second.
// Only the rows near the screen exist, so most ticks render nothing and send nothing.
package main

import (
	"context"
	"log"
	"math/rand/v2"

	ui "github.com/compositord/compositord/clientlib"
)

const (
	listed         = 2000
	ticksPerSecond = 20_000
)

var window = ui.Window{Title: "Market", AppID: "org.compositord.Market", Width: 1280, Height: 800, MinWidth: 960, MinHeight: 600}

func main() {
	log.SetFlags(0)
	if err := run(context.Background()); err != nil {
		log.Fatal("market: ", err)
	}
}

func run(ctx context.Context) error {
	app, err := ui.Connect(ctx, ui.Options{})
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	open(ctx, app, window)
	return app.Run(ctx)
}

// open shows a terminal, and trades until ctx ends.
func open(ctx context.Context, app *ui.App, window ui.Window) {
	exchange, stocks := newExchange(rand.New(rand.NewPCG(10, 1)), listed)
	ticks := make(chan tick, 1024)
	t := newTerminal(stocks, ticks)
	app.Open(window, t)
	go exchange.trade(ctx, ticks, ticksPerSecond)
	t.status.watch(ctx, app)
}
