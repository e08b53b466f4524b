// Watchlist is the on-screen workload on which compositord is compared with other
// toolkits: 40 rows of 20 px in Inter 13 px, updated 60 times a second.
//
//	watchlist idle|tick-one|tick-all|scroll|spinner
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	ui "github.com/compositord/compositord/clientlib"
)

func main() {
	log.SetFlags(0)
	build, known := workloads[os.Args[len(os.Args)-1]]
	if len(os.Args) != 2 || !known {
		fmt.Fprintln(os.Stderr, "usage: watchlist idle|tick-one|tick-all|scroll|spinner")
		os.Exit(2)
	}
	if err := run(context.Background(), build()); err != nil {
		log.Fatal("watchlist: ", err)
	}
}

func run(ctx context.Context, w workload) error {
	app, err := ui.Connect(ctx, ui.Options{})
	if err != nil {
		return err
	}
	root := w.content.Background(ui.RGB(0x14161a)).Color(ui.RGB(0xe6e8eb)).FontFamily("Inter").FontSize(13).NoWrap()
	app.Open(ui.Window{Title: "watchlist", Width: 1280, Height: 800}, root)
	if w.tick != nil {
		ticks := 0
		app.Every(ctx, time.Second/60, func() {
			ticks++
			w.tick(ticks)
		})
	}
	return app.Run(ctx)
}
