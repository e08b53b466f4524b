// Watchlist is the on-screen workload on which compositord is compared with other
// toolkits: 40 rows of 20 px in Inter 13 px, updated 60 times a second.
//
//	watchlist idle|tick-one|tick-all|scroll|spinner
//
// If PEER_CTR names a file of 16 bytes, the program keeps two native uint64
// counters in it: the updates applied, and the frames presented.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"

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
	counts, err := openCounters(os.Getenv("PEER_CTR"))
	if err != nil {
		return err
	}
	app, err := ui.Connect(ctx, ui.Options{})
	if err != nil {
		return err
	}
	root := w.content.Background(ui.RGB(0x14161a)).Color(ui.RGB(0xe6e8eb)).FontFamily("Inter").FontSize(13).NoWrap()
	window := app.Open(ui.Window{Title: "watchlist", Width: 1280, Height: 800}, root)

	// Frames are counted by the library, and copied out after the first and then at each tick.
	publish := func() { counts.frames.Store(app.Metrics().Frames) }
	window.WhenPresented(func(error) { publish() })
	if w.tick != nil {
		tick := func() {
			publish()
			w.tick(int(counts.updates.Add(1)))
		}
		go func() {
			for range time.Tick(time.Second / 60) {
				app.Update(tick)
			}
		}()
	}
	return app.Run(ctx)
}

type counters struct{ updates, frames atomic.Uint64 }

func openCounters(path string) (*counters, error) {
	if path == "" {
		return new(counters), nil
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	size := int(unsafe.Sizeof(counters{}))
	if err := file.Truncate(int64(size)); err != nil {
		return nil, err
	}
	shared, err := syscall.Mmap(int(file.Fd()), 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED)
	if err != nil {
		return nil, fmt.Errorf("mapping %s: %w", path, err)
	}
	return (*counters)(unsafe.Pointer(&shared[0])), nil
}
