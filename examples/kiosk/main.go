// Kiosk fills the screen of a railway station's ticket machine from three
// processes: a frame, and a departure board and a ticket form in its slots. Kill
// either part, and the frame shows a fallback until it has started another.
//
//	kiosk                  the frame, which starts the other two
//	kiosk PART             departures or tickets, in the frame's slot
//	kiosk -window [PART]   any of them in an ordinary window
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"syscall"
	"time"

	ui "github.com/compositord/compositord/clientlib"
)

// The parts, named as their slots are.
const (
	departuresSlot = "departures"
	ticketsSlot    = "tickets"
)

// restartDelay is long enough to see the fallback.
const restartDelay = 2 * time.Second

func main() {
	windowed := flag.Bool("window", false, "use an ordinary window")
	flag.Parse()
	if err := run(context.Background(), flag.Arg(0), *windowed); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, part string, windowed bool) error {
	ctx, exit := context.WithCancel(ctx)
	defer exit()
	window := ui.Window{Title: part, Width: 560, Height: 620, Scheme: ui.SchemeDark}
	if !windowed {
		window.Slot = part
	}
	var root ui.Child
	switch part {
	case departuresSlot:
		root = &board{}
	case ticketsSlot:
		root = newTickets()
	case "":
		window = ui.Window{Title: "Kiosk", Width: 1200, Height: 760, Scheme: ui.SchemeDark, FullScreen: !windowed}
		root = frame(exit)
		go supervise(ctx, departuresSlot)
		go supervise(ctx, ticketsSlot)
	default:
		return fmt.Errorf("unknown part %q; there are %s and %s", part, departuresSlot, ticketsSlot)
	}
	if err := ui.Run(ctx, window, root); ctx.Err() == nil {
		return err
	}
	return nil
}

// supervise keeps a part running, as a service manager would in a real kiosk.
func supervise(ctx context.Context, part string) {
	self, err := os.Executable()
	if err != nil {
		log.Fatal(err)
	}
	for ; ctx.Err() == nil; time.Sleep(restartDelay) {
		cmd := exec.CommandContext(ctx, self, part)
		cmd.Stderr, cmd.SysProcAttr = os.Stderr, &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
		if err := cmd.Run(); ctx.Err() == nil {
			log.Printf("%s ended: %v", part, err)
		}
	}
}
