package main

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/uitest"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
)

func TestATicketIsPaidFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := uitest.New(t, newTickets())
		h.Find("Old Town").Click()
		h.Find("Return journey").Click()
		h.Find("Card PIN").Type("1234\n")
		h.Find("Paid €7.60 to Old Town. Take your ticket.")
		if !h.Find("Pay").Disabled() {
			t.Error("the PIN is kept for the next customer")
		}
	})
}

func TestTheBoardRendersOnceAMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := uitest.New(t, &board{})
		h.Find("4 min")
		if work := h.Measure(func() { h.Advance(3 * time.Minute) }); work.Renders != 3 {
			t.Errorf("three minutes cost %+v", work)
		}
		h.Find("1 min")
	})
}

// kiosk is the real program on a real screen.
type kiosk struct {
	t      *testing.T
	viewer *ui.App
}

// part waits for the window whose tree holds a text, and returns its process.
func (k kiosk) part(title, text string) (pid int) {
	k.t.Helper()
	testenv.Eventually(k.t, func() error {
		stats, err := k.viewer.Stats(k.t.Context())
		i := slices.IndexFunc(stats.Windows, func(w ipc.WindowStats) bool { return w.Title == title && w.FramesPainted > 0 })
		if i < 0 {
			return fmt.Errorf("no %s is shown (%v)", title, err) //nolint:errorlint // it may be nil
		}
		if tree, err := k.viewer.Query(k.t.Context(), ipc.TopicTree, stats.Windows[i].ID); !strings.Contains(string(tree), text) {
			return fmt.Errorf("%s does not say %q (%v)", title, text, err) //nolint:errorlint // it may be nil
		}
		pid = int(stats.Clients[slices.IndexFunc(stats.Clients, func(c ipc.ClientStats) bool { return c.ID == stats.Windows[i].Client })].PID)
		return nil
	})
	return pid
}

func TestThreeProcessesShareTheScreen(t *testing.T) {
	x := testenv.StartDisplay(t)
	d := testenv.StartDaemon(t, testenv.DaemonOptions{Display: x, Flags: []string{"--renderer=cpu"}})
	program := testenv.Start(t, d.Client("examples/kiosk"))
	viewer, err := ui.Connect(t.Context(), ui.Options{Socket: d.Socket})
	testenv.Must(t, err)
	defer viewer.Close()
	k := kiosk{t, viewer}

	departures, tickets := k.part(departuresSlot, "Platform"), k.part(ticketsSlot, "Pay")
	if departures == tickets || k.part("Kiosk", "Harbour") != program.PID() {
		t.Errorf("the parts are processes %d and %d, and the frame %d", departures, tickets, program.PID())
	}
	testenv.Eventually(t, func() error {
		screen, err := x.Find("Kiosk").Pixels()
		if testenv.Must(t, err); screen.Rect.Max != image.Pt(1400, 900) || len(x.Shown()) != 1 {
			return fmt.Errorf("the kiosk measures %v, among %v", screen.Rect.Max, x.Shown())
		}
		stats, err := viewer.Stats(t.Context())
		if testenv.Must(t, err); slices.ContainsFunc(stats.Windows, func(w ipc.WindowStats) bool { return w.Animating > 0 }) {
			return errors.New("a fallback's spinner still turns")
		}
		return nil
	})

	testenv.Must(t, syscall.Kill(departures, syscall.SIGKILL))
	x.Xdotool("windowfocus %v key shift+Tab 1 2 3 4 Return", x.Find("Kiosk"))
	k.part(ticketsSlot, "Paid €2.40 to Airport")
	if k.part(departuresSlot, "Platform") == departures {
		t.Error("the board was not started again")
	}
}
