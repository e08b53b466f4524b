package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"net"
	"strings"
	"testing"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/bus"
)

func TestBusctlSaysWhatTheDaemonDoesAndWhy(t *testing.T) {
	onPainters(t, func(t *testing.T, painter string) {
		b := testenv.StartBus(t)
		d := testenv.StartDaemon(t, testenv.DaemonOptions{Bus: b, Flags: []string{painter}})
		c := connect(t, d, "app")
		w := c.open("panel")
		onWindow := func(method string) string { return fmt.Sprint(method, " u ", w.State().ID) }
		began := time.Now()
		w.set(&w.view.bottom, "1.25")
		took := time.Since(began).Seconds() * 1000

		frames := debugCall[[]dictionary](t, b, onWindow("GetFrames"))
		if len(frames) != 2 {
			t.Fatalf("two commits painted %v", frames)
		}
		expectEntries(t, frames[1], map[string]any{"frame": 2, "causes": "[commit]"})
		listed, sum := debugCall[[]dictionary](t, b, "ListWindows")[0], 0.0
		for _, stage := range []string{"commit", "update", "paint"} {
			of := func(d dictionary) float64 { return number(d["stage_ms"].Data, stage) }
			if sum += of(frames[1]); of(frames[1]) <= 0 || of(listed) < 0.999*(of(frames[0])+of(frames[1])) {
				t.Errorf("%s took %g and %g ms, and %g in all", stage, of(frames[0]), of(frames[1]), of(listed))
			}
		}
		if p50 := number(listed["latency_ms"].Data, "p50"); sum > took || p50 < sum {
			t.Errorf("stages of %g ms had a latency of %g, and the client waited %g", sum, p50, took)
		}
		const frameBytes = 400 * 240 * 4
		held := map[string]string{"--renderer=cpu": "memory_bytes", "--renderer=gpu": "gpu_bytes"}[painter]
		if got, _ := debugCall[[]dictionary](t, b, "ListClients")[0][held].Data.(float64); got < frameBytes || got > 10*frameBytes {
			t.Errorf("%s is %g for a frame of %d", held, got, frameBytes)
		}

		var root ipc.TreeNode
		testenv.Must(t, json.Unmarshal([]byte(debugCall[string](t, b, onWindow("GetTree"))), &root))
		if box := root.Children[1]; box.X != float64(button.Min.X) || box.Children[0].Text != "0 clicks" || root.Children[2].Text != "1.25" {
			t.Errorf("the tree is %+v", root)
		}
		expectScreenshot(t, b, w)

		turn := ui.NewKeyframes(ui.Keyframe{At: 1, Style: ui.Style{}.CSS("rotate", "360deg")})
		spinner := ui.Box().Name("spinner").Size(9, 9).Background(ui.RGB(0)).Animate(ui.Animation{Keyframes: turn, Duration: time.Second, Repeat: ui.Forever})
		testenv.Must(t, c.Open(ui.Window{Width: 20, Height: 20}, ui.Box(spinner)).Presented(c.ctx))
		awake := testenv.Output(t, testenv.Command(t, "gdbus", "call", "--address", b.Address, "--dest", bus.Name, "--object-path", bus.Path,
			"--method", bus.DebugInterface+".ListWindows"))
		for _, want := range []string{"'animating': <uint64 0>", "'animating': <uint64 1>", "'id': <'spinner'>", "'why': <'animation'>"} {
			if strings.Count(awake, want) != 1 {
				t.Errorf("want one %s in %s", want, awake)
			}
		}
	})
}

// number returns an entry of a dictionary within one that busctl printed.
func number(inner any, key string) float64 {
	return inner.(map[string]any)[key].(map[string]any)["data"].(float64)
}

// expectScreenshot has Go take the descriptor, which busctl would only close.
func expectScreenshot(t *testing.T, b *testenv.Bus, w *window) {
	client, err := bus.DialAddress(t.Context(), b.Address)
	testenv.Must(t, err)
	defer client.Close()
	got, err := client.Screenshot(t.Context(), w.State().ID)
	testenv.Must(t, err)
	if want, err := w.Query(w.ctx, ipc.TopicColdScreenshot, w.State().ID); err != nil || !bytes.Equal(got, want) {
		t.Errorf("a screenshot of %d bytes differs from the cold one of %d (%v)", len(got), len(want), err)
	}
}

func TestOverlaysComeAndGoOnTheScreen(t *testing.T) {
	onPainters(t, func(t *testing.T, painter string) {
		x, b := testenv.StartDisplay(t), testenv.StartBus(t)
		d := testenv.StartDaemon(t, testenv.DaemonOptions{Display: x, Bus: b, Flags: []string{painter}})
		w := connect(t, d, "app").open("panel")
		shown := x.Find(w.title)
		cost := func() string {
			w.set(&w.view.bottom, "1.25")
			before := w.counters()
			w.set(&w.view.bottom, "0.00")
			after := w.counters()
			return fmt.Sprint(after.FramesPainted-before.FramesPainted, after.PixelsDamaged-before.PixelsDamaged,
				after.DrawCalls-before.DrawCalls, after.BytesUploaded-before.BytesUploaded)
		}
		w.expectOn(x)
		cost() // which fills the atlas
		plain, painted := cost(), w.counters().FramesPainted

		for _, name := range ipc.OverlayNames() {
			debugCall[any](t, b, "SetOverlay sb "+name+" true")
		}
		if got := w.counters(); got.FramesPainted != painted || len(got.Overlays) != 3 {
			t.Errorf("after %d frames, three overlays give %+v", painted, got)
		}
		cost() // which sizes a new canvas's buffers
		if overlaid := cost(); overlaid != plain {
			t.Errorf("frames, pixels, draws and bytes are %s under overlays, and else %s", overlaid, plain)
		}
		overlaid := func() image.Image { return w.picture(ipc.TopicOverlaidScreenshot) }
		testenv.Eventually(t, func() error { return shown.Shows(overlaid()) })
		if shown.Shows(w.cold()) == nil {
			t.Error("the screen shows no overlay")
		}
		shown.Cover(button)()
		testenv.Eventually(t, func() error { return shown.Shows(overlaid()) })

		for _, name := range ipc.OverlayNames() {
			debugCall[any](t, b, fmt.Sprintf("SetWindowOverlay usb %d %s false", w.State().ID, name))
		}
		w.expectOn(x)
		w.set(&w.view.top, "as before")
		w.expectOn(x)
	})
}

func TestAClientsNameReachesTheLogAsText(t *testing.T) {
	t.Parallel()
	d := testenv.StartDaemon(t, testenv.DaemonOptions{})
	conn, err := net.Dial("unix", d.Socket)
	testenv.Must(t, err)
	defer conn.Close()
	// A suspect is logged by name.
	_, err = conn.Write(ipc.AppendMessage(nil, ipc.Hello{Version: ipc.Version, Name: "a\x1b[2J\u009b\u202e\nlevel=ERROR", Suspect: true}))
	testenv.Must(t, err)
	await(t, "the escaped name's being in the log", true, func() bool { return strings.Contains(d.Stderr(), `name="a\x1b[2J\u009b\u202e\nlevel=ERROR"`) })
}
