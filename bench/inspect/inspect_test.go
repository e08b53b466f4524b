package inspect

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/ctl"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/bus"
)

var period = flag.Duration("measure", 0, "measure each case for this long, and print the table")

// stage is a window of so many nodes, with a square that either side turns.
type stage struct {
	ui.Base
	filler ui.Child
	byApp  bool
	angle  int
}

var turn = ui.NewKeyframes(ui.Keyframe{At: 1, Style: ui.Style{}.CSS("rotate", "360deg")})

func (s *stage) Render() ui.Child {
	square := ui.Box().Absolute().Left(300).Top(100).Size(24, 24).Background(ui.RGB(0x4da3ff))
	if s.byApp {
		return ui.Box(s.filler, square.CSS("rotate", fmt.Sprintf("%ddeg", s.angle%360)))
	}
	return ui.Box(s.filler, square.Animate(ui.Animation{Keyframes: turn, Duration: time.Second, Easing: ui.Linear, Repeat: ui.Forever}))
}

// filler is a view of its own, so that the stage renders without it.
type filler struct {
	ui.Base
	nodes int
}

func (f *filler) Render() ui.Child {
	rows := make([]ui.Child, f.nodes/2)
	for i := range rows {
		rows[i] = ui.Row(ui.Textf("row %d", i))
	}
	return ui.Column(rows...).Width(200).ScrollY()
}

type rig struct {
	*testing.T
	daemon *testenv.Daemon
	socket *ui.App
	bus    *bus.Client
	window ipc.WindowID
}

func (r *rig) connect() *ui.App {
	app, err := ctl.Connect(r.Context(), r.daemon.Socket)
	testenv.Must(r, err)
	r.Cleanup(app.Close)
	return app
}

func (r *rig) show(root ui.Child, width, height float32) *ui.Surface {
	app := r.connect()
	go func() { _ = app.Run(r.Context()) }() // a failure shows in Presented
	surface := app.Open(ui.Window{Width: width, Height: height}, root)
	testenv.Must(r, surface.Presented(r.Context()))
	return surface
}

func start(t *testing.T, clients, nodes int, byApp bool) *rig {
	b := testenv.StartBus(t)
	r := &rig{T: t, daemon: testenv.StartDaemon(t, testenv.DaemonOptions{Bus: b, Flags: []string{"--renderer", "cpu"}})}
	for range clients - 1 {
		r.show(&filler{nodes: 20}, 200, 100)
	}
	view := &stage{filler: &filler{nodes: nodes}, byApp: byApp}
	surface := r.show(view, 400, 240)
	if byApp {
		go func() {
			for surface.Presented(t.Context()) == nil {
				view.Update(func() { view.angle += 7 })
			}
		}()
	}
	var err error
	r.bus, err = bus.DialAddress(t.Context(), b.Address)
	testenv.Must(t, err)
	t.Cleanup(func() { r.bus.Close() })
	r.socket, r.window = r.connect(), surface.State().ID
	return r
}

// every calls read at an interval until ctx ends, and returns the times that it took, sorted.
func (r *rig) every(ctx context.Context, interval time.Duration, read func() error) (took []time.Duration) {
	for tick := time.Tick(interval); ctx.Err() == nil; <-tick {
		began := time.Now()
		if err := read(); err != nil {
			r.Error(err)
		}
		took = append(took, time.Since(began))
	}
	slices.Sort(took)
	return took
}

// gaps returns the milliseconds between the window's frames until ctx ends, sorted.
func (r *rig) gaps(ctx context.Context) (gaps []float64) {
	observer, last := r.connect(), uint64(0)
	r.every(ctx, 100*time.Millisecond, func() error {
		frames, err := ctl.Frames(r.Context(), observer, r.window)
		for i, frame := range frames {
			if i > 0 && last > 0 && frame.Number > last {
				gaps = append(gaps, frames[i-1].Age-frame.Age)
			}
		}
		if err == nil {
			last = frames[len(frames)-1].Number
		}
		return err
	})
	slices.Sort(gaps)
	return gaps
}

type reader struct {
	name     string
	interval time.Duration
	read     func(*rig) error
}

var (
	nobody      = reader{"nobody", 100 * time.Millisecond, func(*rig) error { return nil }}
	socketStats = reader{"stats, 10 a second", 100 * time.Millisecond, func(r *rig) error {
		_, err := r.socket.Query(r.Context(), ipc.TopicStats, 0)
		return err
	}}
	busStats = reader{"GetStats, 10 a second", 100 * time.Millisecond, func(r *rig) error {
		_, err := r.bus.Stats(r.Context())
		return err
	}}
	tree = reader{"tree, 1 a second", time.Second, func(r *rig) error {
		_, err := r.socket.Query(r.Context(), ipc.TopicTree, r.window)
		return err
	}}
)

func TestReadersOfAnAnimation(t *testing.T) {
	if *period == 0 {
		r := start(t, 2, 10, true)
		for _, reader := range []reader{socketStats, busStats, tree} {
			testenv.Must(t, reader.read(r))
		}
		return
	}
	fmt.Print("Times are in ms. A read is the median, as its caller sees it.\n\n",
		"| Clients | Nodes | Animated by | Reader | A read | Frames a second | Gap, p99 | Longest gap | Daemon CPU |\n|--:|--:|---|---|--:|--:|--:|--:|--:|\n")
	for _, c := range []struct {
		clients, nodes int
		byApp          bool
		readers        []reader
	}{
		{1, 100, false, []reader{nobody, socketStats, busStats}},
		{1, 100, true, []reader{nobody, socketStats, busStats}},
		{20, 100, false, []reader{socketStats, busStats}},
		{200, 100, false, []reader{nobody, socketStats, busStats}},
		{1, 10_000, false, []reader{tree}},
		{1, 100_000, false, []reader{nobody, socketStats, tree}},
		{1, 100_000, true, []reader{nobody, socketStats, tree}},
	} {
		t.Run("", func(t *testing.T) {
			r := start(t, c.clients, c.nodes, c.byApp)
			time.Sleep(time.Second) // for the collector to finish with the start
			for _, reader := range c.readers {
				fmt.Printf("| %d | %d | %s | %s | %s |\n", c.clients, c.nodes, map[bool]string{false: "daemon", true: "app"}[c.byApp], reader.name, r.measure(reader))
			}
		})
	}
}

func (r *rig) measure(reader reader) string {
	ctx, cancel := context.WithTimeout(r.Context(), *period)
	defer cancel()
	var (
		reading sync.WaitGroup
		reads   []time.Duration
	)
	began, cpu := time.Now(), r.daemon.CPUTime()
	reading.Go(func() { reads = r.every(ctx, reader.interval, func() error { return reader.read(r) }) })
	gaps := r.gaps(ctx)
	share := (r.daemon.CPUTime() - cpu).Seconds() / time.Since(began).Seconds()
	if reading.Wait(); len(gaps) == 0 {
		r.Fatal("the window painted nothing")
	}
	var total float64
	for _, gap := range gaps {
		total += gap
	}
	return fmt.Sprintf("%.2f | %.1f | %.1f | %.1f | %.1f%%",
		reads[len(reads)/2].Seconds()*1000, 1000*float64(len(gaps))/total, gaps[len(gaps)*99/100], gaps[len(gaps)-1], 100*share)
}
