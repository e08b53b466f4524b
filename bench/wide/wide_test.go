package wide

import (
	"bytes"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
)

var (
	rounds   = flag.Int("rounds", 0, "time each step this often, and print the table")
	renderer = flag.String("renderer", "cpu", "the daemon's painter")
)

// A route shows one scene. Each step returns the time until its frame was presented.
type route interface {
	open(windows int) time.Duration
	// These change the last window.
	setLabel(text string) time.Duration
	setWidth(width int) time.Duration
	close()
}

// routes are in the order of the table's cells. One that cannot show a scene returns nil.
var routes = []func(rig, scene) route{throughClientlib, throughPipe, overBus}

// timed first lets the window's next frame fall due, so that pacing is not timed.
func timed(step func()) time.Duration {
	time.Sleep(20 * time.Millisecond)
	start := time.Now()
	step()
	return time.Since(start)
}

// rig is a daemon on a bus, and an app that is connected to it.
type rig struct {
	*testing.T
	bus    *testenv.Bus
	daemon *testenv.Daemon
	app    *ui.App
}

func startRig(t *testing.T) rig {
	bus := testenv.StartBus(t)
	daemon := testenv.StartDaemon(t, testenv.DaemonOptions{Bus: bus, Flags: []string{"--renderer", *renderer}})
	app, err := ui.Connect(t.Context(), ui.Options{Socket: daemon.Socket, KeepRunning: true})
	testenv.Must(t, err)
	t.Cleanup(app.Close)
	go func() { _ = app.Run(t.Context()) }() // a failure shows when a window is awaited
	return rig{t, bus, daemon, app}
}

// windows waits until the daemon has so many windows, and returns them.
func (r rig) windows(count int) (windows []ipc.WindowStats) {
	testenv.Eventually(r, func() error {
		stats, err := r.app.Stats(r.Context())
		if windows = stats.Windows; err == nil && len(windows) != count {
			err = fmt.Errorf("%d windows are open, not %d", len(windows), count)
		}
		return err
	})
	return windows
}

// TestEveryRouteDrawsTheSame holds the table's cells to the same work, and each step to having an effect.
func TestEveryRouteDrawsTheSame(t *testing.T) {
	if *rounds > 0 {
		t.Skip("the table is being printed")
	}
	r := startRig(t)
	for _, f := range features {
		s, _ := f.show(3)
		s.Width, s.Height = 320, 200
		var want [][]byte
		for i, start := range routes {
			way := start(r, s)
			if way == nil {
				continue
			}
			var got [][]byte
			for _, step := range []func(){func() { way.open(1) }, func() { way.setLabel("other") }, func() { way.setWidth(310) }} {
				step()
				png, err := r.app.Query(t.Context(), ipc.TopicScreenshot, r.windows(1)[0].ID)
				testenv.Must(t, err)
				got = append(got, png)
			}
			way.close()
			r.windows(0)
			if i == 0 {
				want = got
			}
			if !slices.EqualFunc(got, want, bytes.Equal) || bytes.Equal(got[0], got[1]) || bytes.Equal(got[1], got[2]) {
				t.Errorf("%s: route %d draws other pictures than the first, or a step changes nothing", f.name, i)
			}
		}
	}
}

func TestTable(t *testing.T) {
	if *rounds == 0 {
		t.Skip("make bench-wide runs this")
	}
	fmt.Printf("Median ms on the %s painter, through clientlib; compositorctl run; D-Bus.\n\n", *renderer)
	fmt.Print("| Content | Size | First frame | One label | A step of a resize |\n|---|--:|--:|--:|--:|\n")
	for _, f := range features {
		for _, n := range []int{f.usual, 10 * f.usual} {
			t.Run(fmt.Sprint(f.name, " ", n), func(t *testing.T) {
				s, windows := f.show(n)
				first, change, resize := measure(startRig(t), s, windows)
				fmt.Printf("| %s | %d | %s | %s | %s |\n", f.name, n, first, change, resize)
			})
		}
	}
}

// measure has the routes take turns, so that they meet the same caches and the same noise.
func measure(r rig, s scene, windows int) (first, change, resize cell) {
	var ways []route
	for _, start := range routes {
		ways = append(ways, start(r, s))
	}
	first, change, resize = make(cell, len(ways)), make(cell, len(ways)), make(cell, len(ways))
	for round := range *rounds {
		for i, way := range ways {
			if way == nil {
				continue
			}
			first[i] = append(first[i], way.open(windows))
			r.windows(windows)
			change[i] = append(change[i], way.setLabel(fmt.Sprint("label ", round)))
			resize[i] = append(resize[i], way.setWidth(s.Width-10))
			way.close()
			r.windows(0)
		}
	}
	return first, change, resize
}

// cell holds the times of one step, for each route.
type cell [][]time.Duration

func (c cell) String() string {
	medians := slices.Repeat([]string{"–"}, len(c))
	for i, times := range c {
		if len(times) == 0 {
			continue
		}
		median, decimals := slices.Sorted(slices.Values(times))[len(times)/2].Seconds()*1000, 0
		if median < 10 {
			decimals = 1
		}
		medians[i] = fmt.Sprintf("%.*f", decimals, median)
	}
	return strings.Join(medians, "; ")
}
