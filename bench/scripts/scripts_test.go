package scripts

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc/bus"
)

// table returns a scene of about so many nodes, in rows of three cells with ids.
func table(nodes int) string {
	var scene strings.Builder
	scene.WriteString(`{"width": 800, "height": 600, "root": {"style": {"flex-direction": "column", "overflow": "auto", "font": "13px Inter"}, "children": [`)
	for i := range nodes / 4 {
		fmt.Fprintf(&scene, `{"style": {"flex": "none", "gap": 8, "padding": "2px 8px", "border-bottom": "1px solid #ddd"}, "children": [
 {"id": "n%d", "text": "host-%[1]d", "style": {"width": 120}},
 {"id": "s%[1]d", "text": "up %d days", "style": {"flex": 1, "color": "gray"}},
 {"id": "v%[1]d", "text": %.2[3]f, "style": {"width": 80, "text-align": "end"}}]},
`, i, i%365, float64(i)/7)
	}
	return scene.String() + "{}]}}"
}

func sceneFile(b *testing.B, scene string) string {
	path := filepath.Join(b.TempDir(), "scene.json")
	testenv.Must(b, os.WriteFile(path, []byte(scene), 0o600))
	return path
}

// update changes one of the rows in view.
func update(i int) string {
	return fmt.Sprintf(`{"id": "v%d", "text": "%d.%02d"}`+"\n", i%25, i/100, i%100)
}

func updates(from, to int) []byte {
	var lines bytes.Buffer
	for i := from; i < to; i++ {
		lines.WriteString(update(i))
	}
	return lines.Bytes()
}

// meter reports the rate of some updates, and the CPU time that each took in some processes.
func meter(b *testing.B, processes ...*testenv.Process) (report func(updates int)) {
	used := func() (sum time.Duration) {
		for _, p := range processes {
			sum += p.CPUTime()
		}
		return sum
	}
	before, start := used(), time.Now()
	return func(updates int) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(updates)/time.Since(start).Seconds(), "updates/s")
		b.ReportMetric((used()-before).Seconds()*1e6/float64(updates), "cpu-µs/update")
	}
}

// run is compositorctl run and its daemon.
type run struct {
	b         *testing.B
	processes []*testenv.Process
	updates   io.Writer
	events    *bufio.Scanner
}

func startRun(b *testing.B, nodes int) *run {
	daemon := testenv.StartDaemon(b, testenv.DaemonOptions{})
	cmd := daemon.Client("cmd/compositorctl", "run", sceneFile(b, table(nodes)))
	updates, err := cmd.StdinPipe()
	testenv.Must(b, err)
	events, err := cmd.StdoutPipe()
	testenv.Must(b, err)
	r := &run{b, []*testenv.Process{daemon.Process, testenv.Start(b, cmd)}, updates, bufio.NewScanner(events)}
	r.expect("ready")
	return r
}

func (r *run) expect(kind string) {
	if r.events.Scan(); !strings.Contains(r.events.Text(), `"event":"`+kind) {
		r.b.Fatalf("got %q, want %s", r.events.Text(), kind)
	}
}

func (r *run) write(lines []byte) {
	_, err := r.updates.Write(lines)
	testenv.Must(r.b, err)
}

// sync returns how long it takes until all that was written is presented.
func (r *run) sync() time.Duration {
	start := time.Now()
	r.write([]byte(`{"sync": 1}` + "\n"))
	r.expect("synced")
	return time.Since(start)
}

func atEachSize(b *testing.B, measure func(b *testing.B, nodes int)) {
	for _, nodes := range []int{100, 100_000} {
		b.Run(fmt.Sprint("nodes=", nodes), func(b *testing.B) { measure(b, nodes) })
	}
}

// BenchmarkPipeFlat writes a million updates as fast as they are taken.
func BenchmarkPipeFlat(b *testing.B) {
	atEachSize(b, func(b *testing.B, nodes int) {
		const count = 1_000_000
		r, lines := startRun(b, nodes), updates(0, count)
		report := meter(b, r.processes...)
		for b.Loop() {
			r.write(lines)
			r.sync()
		}
		report(b.N * count)
	})
}

// BenchmarkPipePaced writes bursts at 100,000 updates a second, and times the wait for the last of each.
func BenchmarkPipePaced(b *testing.B) {
	atEachSize(b, func(b *testing.B, nodes int) {
		const bursts, perTick = 20, 100
		r, sent := startRun(b, nodes), 0
		report := meter(b, r.processes...)
		var waits []time.Duration
		var writing time.Duration
		for b.Loop() {
			for burst := range bursts {
				start := time.Now()
				for tick := range 200 + burst { // so that bursts end all over a frame
					time.Sleep(time.Until(start.Add(time.Duration(tick+1) * time.Millisecond)))
					r.write(updates(sent, sent+perTick))
					sent += perTick
				}
				writing += time.Since(start)
				waits = append(waits, r.sync())
			}
		}
		report(sent)
		slices.Sort(waits)
		b.ReportMetric(float64(sent)/writing.Seconds(), "updates/s")
		b.ReportMetric(waits[len(waits)/2].Seconds()*1e3, "last-shown-ms-median")
		b.ReportMetric(waits[len(waits)-1].Seconds()*1e3, "last-shown-ms-worst")
	})
}

// BenchmarkPipeLone gives each update a frame of its own.
func BenchmarkPipeLone(b *testing.B) {
	atEachSize(b, func(b *testing.B, nodes int) {
		const count = 120
		r := startRun(b, nodes)
		time.Sleep(2 * time.Second) // for the garbage of loading to be collected
		report := meter(b, r.processes...)
		for b.Loop() {
			for i := range count {
				r.write([]byte(update(i)))
				r.sync()
			}
		}
		report(b.N * count)
	})
}

// heatMap returns a scene in which no two nodes have the same style.
func heatMap(nodes int) string {
	colored := 0
	return regexp.MustCompile(`"style": {`).ReplaceAllStringFunc(table(nodes), func(start string) string {
		colored++
		return fmt.Sprintf(`%s"background": "#%06x", `, start, colored)
	})
}

// BenchmarkCommand times a whole process that needs no daemon.
func BenchmarkCommand(b *testing.B) {
	render := []string{"render", "-o", "-"}
	for _, c := range []struct {
		name  string
		args  []string
		scene func(nodes int) string
	}{{"render", render, table}, {"render-all-styles-differ", render, heatMap}, {"layout", []string{"layout"}, table}} {
		b.Run(c.name, func(b *testing.B) {
			atEachSize(b, func(b *testing.B, nodes int) {
				program, scene := testenv.Program(b, "cmd/compositorctl"), sceneFile(b, c.scene(nodes))
				var used time.Duration
				for b.Loop() {
					cmd := testenv.Command(b, program, append(c.args, scene)...)
					testenv.Output(b, cmd)
					used += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(b.Elapsed().Seconds()*1e3/float64(b.N), "ms")
				b.ReportMetric(used.Seconds()*1e3/float64(b.N), "cpu-ms")
			})
		})
	}
}

// BenchmarkBusUpdate counts the CPU time of the daemon and of the bus.
func BenchmarkBusUpdate(b *testing.B) {
	for _, mode := range []struct {
		name           string
		flags          dbus.Flags
		calls, perCall int
	}{{"awaited", 0, 10_000, 1}, {"no-reply", dbus.FlagNoReplyExpected, 20_000, 1}, {"100-a-call", 0, 2_000, 100}} {
		b.Run(mode.name, func(b *testing.B) {
			atEachSize(b, func(b *testing.B, nodes int) {
				server := testenv.StartBus(b)
				daemon := testenv.StartDaemon(b, testenv.DaemonOptions{Bus: server})
				conn, err := dbus.Connect(server.Address)
				testenv.Must(b, err)
				defer conn.Close()
				object, signals := conn.Object(bus.Name, bus.Path), make(chan *dbus.Signal, 8)
				conn.Signal(signals)
				var window uint32
				testenv.Must(b, object.Call(bus.CompositorInterface+".Show", 0, table(nodes)).Store(&window))
				send := func(lines string) {
					testenv.Must(b, object.Call(bus.CompositorInterface+".Update", mode.flags, window, lines).Err)
				}
				report := meter(b, daemon.Process, server.Process)
				for b.Loop() {
					for i := range mode.calls {
						send(string(updates(i*mode.perCall, (i+1)*mode.perCall)))
					}
					send(`{"sync": 1}`)
					for event := ""; !strings.Contains(event, "synced"); {
						if event = fmt.Sprint((<-signals).Body); strings.Contains(event, "error") {
							b.Fatal(event)
						}
					}
				}
				report(b.N * mode.calls * mode.perCall)
			})
		})
	}
}
