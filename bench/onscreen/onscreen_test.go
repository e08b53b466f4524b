package onscreen

import (
	"encoding/binary"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/testenv"
)

var period = flag.Duration("measure", 0, "measure each workload for this long, and print the table")

// reading is the counters of a run at one moment.
type reading struct {
	at     time.Time
	frames uint64
	cpu    [3]time.Duration // client, daemon, X server
}

type run struct {
	*testing.T
	counters  string
	processes [3]*testenv.Process
}

func start(t *testing.T, renderer, workload string) *run {
	display := testenv.StartDisplay(t)
	daemon := testenv.StartDaemon(t, testenv.DaemonOptions{Display: display, Flags: []string{"--renderer", renderer}})
	counters := filepath.Join(t.TempDir(), "counters")
	testenv.Must(t, os.WriteFile(counters, make([]byte, 16), 0o600))
	cmd := daemon.Client("bench/watchlist", workload)
	cmd.Env = append(cmd.Env, "PEER_CTR="+counters)
	return &run{t, counters, [...]*testenv.Process{testenv.Start(t, cmd), daemon.Process, display.Process}}
}

func (r *run) read() reading {
	counters, err := os.ReadFile(r.counters)
	testenv.Must(r, err)
	now := reading{at: time.Now(), frames: binary.NativeEndian.Uint64(counters[8:])}
	for i, process := range r.processes {
		now.cpu[i] = process.CPUTime()
	}
	return now
}

func (r *run) awaitFrames(count uint64) {
	testenv.Eventually(r, func() error {
		if frames := r.read().frames; frames < count {
			return fmt.Errorf("%d frames, want %d", frames, count)
		}
		return nil
	})
}

func TestWorkloads(t *testing.T) {
	renderers := []string{"cpu"}
	if *period > 0 {
		renderers = append(renderers, "gpu")
		fmt.Print("CPU time in ms per frame; for idle, per second.\n\n",
			"| Painter | Workload | Frames a second | Client | Daemon | X server | All |\n|---|---|--:|--:|--:|--:|--:|\n")
	}
	for _, renderer := range renderers {
		for _, workload := range []string{"idle", "tick-one", "tick-all"} {
			t.Run(renderer+"/"+workload, func(t *testing.T) {
				r := start(t, renderer, workload)
				if workload == "idle" {
					r.awaitFrames(1)
				} else {
					r.awaitFrames(10)
				}
				if *period > 0 {
					fmt.Printf("| %s | %s |%s\n", renderer, workload, r.measure())
				}
			})
		}
	}
}

func (r *run) measure() string {
	time.Sleep(2 * time.Second) // for caches to fill
	before := r.read()
	time.Sleep(*period)
	after := r.read()
	seconds, frames := after.at.Sub(before.at).Seconds(), float64(after.frames-before.frames)
	per := frames
	if frames == 0 {
		per = seconds
	}
	cells, all := fmt.Sprintf(" %.1f |", frames/seconds), 0.0
	for i := range after.cpu {
		ms := (after.cpu[i] - before.cpu[i]).Seconds() * 1000 / per
		cells, all = cells+fmt.Sprintf(" %.3f |", ms), all+ms
	}
	return cells + fmt.Sprintf(" %.3f |", all)
}
