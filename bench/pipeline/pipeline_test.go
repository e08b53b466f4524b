package pipeline

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/testenv"
)

var (
	sizes    = flag.String("rows", "", "list lengths to time, separated by commas; prints the table")
	rounds   = flag.Int("rounds", 7, "how often each operation is timed")
	renderer = flag.String("renderer", "cpu", "the daemon's painter")
	chromium = flag.Bool("chromium", true, "time Chromium too, for the table")
)

// pause lets the window's next frame fall due, so that pacing is not timed.
const pause = 40 * time.Millisecond

type result struct {
	times []time.Duration
	bytes uint64
}

func (r *result) add(d time.Duration) { r.times = append(r.times, d) }

func (r *result) median() float64 {
	return slices.Sorted(slices.Values(r.times))[len(r.times)/2].Seconds() * 1000
}

// column is every operation's result at one length of the list.
type column struct{ ours, chromium []result }

// chromiumRows bounds the rows of all of Chromium's rounds together, which take it seconds each.
const chromiumRows = 300_000

func TestOperations(t *testing.T) {
	if *sizes == "" {
		measure(t, 30, 1)
		return
	}
	lengths := strings.Split(*sizes, ",")
	columns := make([]column, len(lengths))
	for i, length := range lengths {
		size, err := strconv.Atoi(length)
		if err != nil || size < 10 {
			t.Fatalf("-rows: %q is not a number of at least 10", length)
		}
		t.Run(length, func(t *testing.T) { columns[i].ours = measure(t, size, *rounds) })
		if *chromium {
			t.Run(length+" in Chromium", func(t *testing.T) {
				columns[i].chromium = measureChromium(t, size, max(min(*rounds, chromiumRows/size), 1))
			})
		}
	}
	if !t.Failed() {
		printTable(lengths, columns)
	}
}

func printTable(lengths []string, columns []column) {
	fmt.Printf("Median ms on the %s painter, then Chromium's and the ratio.\n\n| Rows | %s | Bytes sent at %s |\n|---|%s\n",
		*renderer, strings.Join(lengths, " | "), lengths[len(lengths)-1], strings.Repeat("--:|", len(lengths)+1))
	for i, op := range round {
		if op.name == "" {
			continue
		}
		fmt.Printf("| %s |", op.name)
		for _, column := range columns {
			ours := column.ours[i].median()
			fmt.Printf(" %.2f", ours)
			if column.chromium != nil {
				theirs := column.chromium[i].median()
				fmt.Printf(" / %.1f = %.2g×", theirs, ours/theirs)
			}
			fmt.Print(" |")
		}
		fmt.Printf(" %d |\n", columns[len(columns)-1].ours[i].bytes)
	}
}

// measure runs rounds of every operation on a daemon of its own, and checks after
// each that the daemon holds the rows and has acknowledged one frame.
func measure(t *testing.T, size, rounds int) []result {
	app := startSession(t)
	l := new(list)
	window := app.Open(ui.Window{Title: "pipeline", Width: 800, Height: 600}, l)
	testenv.Must(t, window.Presented(t.Context()))

	r, results := rand.New(rand.NewPCG(1, 1)), make([]result, len(round))
	for range rounds {
		for i, op := range round {
			change := op.prepare(l, r, size) // the UI goroutine is at rest
			before := app.Metrics()
			results[i].add(app.time(window, change))
			work := app.Metrics().Since(before)
			results[i].bytes = work.BytesSent
			stats, err := app.Stats(t.Context())
			testenv.Must(t, err)
			if nodes := stats.Clients[0].Nodes; work.Frames != 1 || nodes != uint64(1+5*len(l.rows)) {
				t.Fatalf("%q took %d frames, and left %d nodes for %d rows", op.name, work.Frames, nodes, len(l.rows))
			}
		}
	}
	return results
}
