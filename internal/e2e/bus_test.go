package e2e

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc/bus"
)

// dictionary is a{sv} as busctl prints it.
type dictionary map[string]struct{ Data any }

// debugCall calls a method of Debug1 through busctl, and returns its one result.
func debugCall[T any](t *testing.T, b *testenv.Bus, words string) (result T) {
	t.Helper()
	out := b.Busctl(append([]string{"--json=short", "call", bus.Name, bus.Path, bus.DebugInterface}, strings.Fields(words)...)...)
	if out != "" {
		testenv.Must(t, json.Unmarshal([]byte(out), &struct{ Data [1]*T }{[1]*T{&result}}))
	}
	return result
}

func expectEntries(t *testing.T, got dictionary, want map[string]any) {
	t.Helper()
	for key, value := range want {
		if fmt.Sprint(got[key].Data) != fmt.Sprint(value) {
			t.Errorf("%s is %v, want %v", key, got[key].Data, value)
		}
	}
}

func TestDebugInterfaceCountsKnownWork(t *testing.T) {
	onPainters(t, func(t *testing.T, painter string) {
		b := testenv.StartBus(t)
		d := testenv.StartDaemon(t, testenv.DaemonOptions{Bus: b, Flags: []string{painter}})
		w := connect(t, d, "app").open("panel")
		id := w.State().ID
		listed := func() dictionary { return debugCall[[]dictionary](t, b, "ListWindows")[0] }
		whole := panelSize.X * panelSize.Y
		expectEntries(t, listed(), map[string]any{
			"id": id, "title": "panel", "width": panelSize.X, "height": panelSize.Y, "scale": 1,
			"frames_painted": 1, "frames_reused": 0, "pixels_damaged": whole,
		})

		w.set(&w.view.bottom, "1.25")
		damage := debugCall[[][4]int](t, b, fmt.Sprint("GetDamage u ", id))
		if len(damage) != 1 {
			t.Fatalf("one label damaged %v", damage)
		}
		r := image.Rect(0, 0, damage[0][2], damage[0][3]).Add(image.Pt(damage[0][0], damage[0][1]))
		if corner := (image.Rectangle{Min: panelSize.Sub(image.Pt(50, 30)), Max: panelSize}); r.Empty() || !r.In(corner) {
			t.Errorf("the damage is %v, and the label is in %v", r, corner)
		}
		for range 3 {
			debugCall[any](t, b, fmt.Sprint("Expose u ", id))
		}
		expectEntries(t, listed(), map[string]any{"frames_painted": 2, "frames_reused": 3, "pixels_damaged": whole + r.Dx()*r.Dy()})

		expectEntries(t, debugCall[[]dictionary](t, b, "ListClients")[0], map[string]any{
			"name": "app", "pid": float64(os.Getpid()), "uid": os.Getuid(), "commits": 2, "nodes": 5, "bytes_received": w.Metrics().BytesSent,
		})
		testenv.Eventually(t, func() error { // on a busy machine, the app's answer may miss a reading
			app, _ := debugCall[[]dictionary](t, b, "ListClients")[0]["app"].Data.(map[string]any)
			if got, want := fmt.Sprint(app["frames"], app["renders"]), fmt.Sprintf("map[data:2 type:t] map[data:%d type:t]", w.Metrics().Renders); got != want {
				return fmt.Errorf("the app's own frames and renders are %s, want %s", got, want)
			}
			return nil
		})
		stats := debugCall[dictionary](t, b, "GetStats")
		expectEntries(t, stats, map[string]any{"renderer": strings.TrimPrefix(painter, "--renderer=")})
		for _, cache := range []string{"glyph_metrics", "words", "strings"} {
			if caches, _ := stats["caches"].Data.(map[string]any); caches[cache] == nil {
				t.Errorf("no cache %s in %v", cache, stats["caches"])
			}
		}

		unknown := testenv.Start(t, testenv.Command(t, "busctl", "--address", b.Address, "call", bus.Name, bus.Path, bus.DebugInterface, "Expose", "u", "99"))
		if unknown.Wait() == 0 || !strings.Contains(unknown.Stderr(), "99") {
			t.Errorf("an unknown window gives %q", unknown.Stderr())
		}
	})
}

func TestAutoTriesSessionThenSystemThenNoBus(t *testing.T) {
	t.Parallel()
	session, system := testenv.StartBus(t), testenv.StartBus(t)
	// Each daemon keeps the name, so that the next must look further.
	for _, want := range []string{"session", "system", "none"} {
		d := testenv.StartDaemon(t, testenv.DaemonOptions{Flags: []string{"--bus=auto"}, Env: []string{session.AsSession(), system.AsSystem()}})
		connect(t, d, "app").open(want)
		if !strings.Contains(d.Stderr(), "bus="+want) {
			t.Errorf("the log does not name bus %s", want)
		}
	}
	for want, b := range map[string]*testenv.Bus{"session": session, "system": system} {
		expectEntries(t, debugCall[[]dictionary](t, b, "ListWindows")[0], map[string]any{"title": want})
	}
}

func TestOnlyADaemonThatMayJoinTheSessionBusLooksForTheDesktop(t *testing.T) {
	t.Parallel()
	x := testenv.StartDisplay(t)
	for choice, looks := range map[string]bool{"auto": true, "system": false, "none": false} {
		d := testenv.StartDaemon(t, testenv.DaemonOptions{Display: x, Flags: []string{"--bus=" + choice}, Env: []string{testenv.StartBus(t).AsSystem()}})
		const looked = "there is no desktop session"
		if connect(t, d, "app").open(choice); looks {
			d.AwaitLog(looked, 1)
		} else if strings.Contains(d.Stderr(), looked) {
			t.Errorf("with --bus %s the daemon dialled the session bus", choice)
		}
	}
}

func TestDaemonPaintsWithoutItsBusAndReturnsToIt(t *testing.T) {
	t.Parallel()
	b := testenv.StartBus(t)
	d := testenv.StartDaemon(t, testenv.DaemonOptions{Bus: b})
	w := connect(t, d, "app").open("panel")
	logged := func(what string) func() int { return func() int { return strings.Count(d.Stderr(), what) } }
	for outage := 1; outage <= 2; outage++ {
		b.Stop()
		await(t, "the number of warnings", outage, logged("the bus has gone"))
		w.set(&w.view.top, fmt.Sprint("outage ", outage))
		b.Restart()
		await(t, "the number of returns", outage, logged("the bus is back"))
		expectEntries(t, debugCall[[]dictionary](t, b, "ListWindows")[0], map[string]any{"frames_painted": 1 + outage})
	}
	b.Stop()
	await(t, "the number of warnings", 3, logged("the bus has gone"))
	w.App.Close()
	if status := d.Stop(); status != 0 {
		t.Errorf("stopped while it waited for the bus, the daemon exited %d", status)
	}
}
