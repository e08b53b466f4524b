// Watchlist shows 40 simulated stocks with ticking prices. Click a row to chart
// it, or a heading to sort by it.
package main

import (
	"context"
	"log"
	"math/rand/v2"
	"time"

	ui "github.com/compositord/compositord/clientlib"
)

var window = ui.Window{Title: "Watchlist", Width: 1200, Height: 800, Scheme: ui.SchemeDark}

func main() {
	log.SetFlags(0)
	if err := run(context.Background()); err != nil {
		log.Fatal("watchlist: ", err)
	}
}

func run(ctx context.Context) error {
	app, err := ui.Connect(ctx, ui.Options{})
	if err != nil {
		return err
	}
	r := rand.New(rand.NewPCG(3, 1))
	list := newWatchlist(newMarket(r))
	app.Open(window, list)
	go func() {
		for range time.Tick(time.Second / 20) {
			app.Update(func() { list.tick(r) })
		}
	}()
	return app.Run(ctx)
}

// tick trades a few stocks, and often the one that is charted.
func (w *watchlist) tick(r *rand.Rand) {
	for i := range 4 {
		row := w.rows[r.IntN(len(w.rows))]
		if i == 0 && r.IntN(4) == 0 {
			row = w.detail.row
		}
		row.trade(r)
		w.traded(row)
	}
}
