package stress

import (
	"context"
	"flag"
	"fmt"
	"image"
	"log/slog"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/daemon"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/present/gpu"
)

var soak = flag.Bool("soak", false, "run 10,000 rounds on each painter, and churn for ten minutes")

const mib = 1 << 20

// serve runs a daemon in this process, where its goroutines, heap and GPU objects can be counted.
func serve(t *testing.T, config daemon.Config) (socket string) {
	config.Bus, config.Socket = "none", filepath.Join(testenv.SocketDir(t), "socket")
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- daemon.Run(ctx, config, slog.New(slog.DiscardHandler)) }()
	t.Cleanup(func() {
		stop()
		testenv.Must(t, <-stopped)
	})
	testenv.Eventually(t, func() error {
		p := connect(config.Socket)
		defer p.close()
		return p.err
	})
	return config.Socket
}

// onDaemons runs test for each painter, with a daemon on an X server.
func onDaemons(t *testing.T, test func(t *testing.T, x *testenv.Display, socket string)) {
	for _, painter := range pixeltest.Choices {
		t.Run(painter.String(), func(t *testing.T) {
			config, x := daemon.DefaultConfig(), testenv.StartDisplay(t)
			t.Setenv("DISPLAY", x.Name)
			config.Renderer = painter
			test(t, x, serve(t, config))
		})
	}
}

// holdings is what the process has.
type holdings struct {
	counts
	heap, resident int // in bytes; resident memory includes that of the native libraries
}

type counts struct{ descriptors, goroutines, gpuObjects int }

func held(t *testing.T) (h holdings) {
	runtime.GC() // pools keep their contents for one collection
	debug.FreeOSMemory()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	descriptors, err := os.ReadDir("/proc/self/fd")
	testenv.Must(t, err)
	status, err := os.ReadFile("/proc/self/status")
	testenv.Must(t, err)
	_, anonymous, _ := strings.Cut(string(status), "RssAnon:")
	_, err = fmt.Sscan(anonymous, &h.resident)
	testenv.Must(t, err)
	return holdings{counts{len(descriptors), runtime.NumGoroutine(), gpu.LiveObjects()}, int(memory.HeapAlloc), h.resident << 10}
}

// atRest returns the holdings once the daemon has no clients.
func atRest(t *testing.T, watcher *peer) (h holdings) {
	testenv.Eventually(t, func() error {
		stats, before := watcher.stats(), h
		if h = held(t); len(stats.Clients)+len(stats.Windows) > 0 || h.counts != before.counts {
			return fmt.Errorf("%d clients are left, and the process holds %+v", len(stats.Clients), h)
		}
		return watcher.err
	})
	return h
}

func wantBaseline(t *testing.T, watcher *peer, baseline holdings) (now holdings) {
	testenv.Eventually(t, func() error {
		if now = atRest(t, watcher); now.counts != baseline.counts || now.heap > baseline.heap+mib {
			return fmt.Errorf("the process holds %+v, and held %+v", now, baseline)
		}
		return nil
	})
	t.Logf("from %+v to %+v", baseline, now)
	return now
}

// draw adds a window with text, a rounded translucent group and a scaled image.
func (p *peer) draw() {
	const group, picture, side = firstFree, firstFree + 1, 64
	p.begin(120, 80)
	p.style(2, "opacity", "0.8", "border-radius", "6px", "background", "#2b5fd9", "padding", "4px")
	p.style(3, "width", "20px", "height", "20px")
	p.note(p.ops.Create(group, ipc.KindBox, 2, root), p.ops.Create(picture, ipc.KindImage, 3, group), p.ops.DefineImage(1, image.Pt(side, side)),
		p.ops.WriteImage(1, image.Rect(0, 0, side, side), slices.Repeat([]byte{0xff}, 4*side*side)), p.ops.SetImage(picture, 1))
}

// vanish draws and then drops the connection, at a different stage in each round.
func vanish(socket string, round int) error {
	p := connect(socket)
	defer p.close()
	p.draw()
	p.show()
	p.note(p.ops.SetText(label, fmt.Sprint(round%100), nil))
	switch next := p.encode(1, false); round % 4 {
	case 1:
		p.write(next)
	case 2:
		p.write(next[:len(next)/2])
	case 3:
		p.send(ipc.Query{Topic: ipc.TopicColdScreenshot, Window: p.window})
	}
	return p.err
}

// killer returns a function that starts a real app, and kills it once its window
// is shown. That leaves nothing on the test's own heap, as testenv.Start would.
func killer(t *testing.T, x *testenv.Display, socket string) func() {
	scene := filepath.Join(t.TempDir(), "victim.json")
	testenv.Must(t, os.WriteFile(scene, []byte(`{"width": 120, "height": 80, "root": {"text": "0.00", "style": {"font-family": "Inter"}}}`), 0o600))
	cmd := testenv.Command(t, testenv.Program(t, "cmd/compositorctl"), "--socket", socket, "run", "--keep", scene)
	return func() {
		app := &exec.Cmd{Path: cmd.Path, Args: cmd.Args, Env: cmd.Env, SysProcAttr: cmd.SysProcAttr}
		testenv.Must(t, app.Start())
		x.Find("victim")
		testenv.Must(t, app.Process.Kill())
		_ = app.Wait() // it was killed
	}
}

func TestClientsThatComeAndGoLeaveNothing(t *testing.T) {
	onDaemons(t, func(t *testing.T, x *testenv.Display, socket string) {
		kill := killer(t, x, socket)
		run := func(rounds int) {
			for round := range rounds {
				if testenv.Must(t, vanish(socket, round)); round%100 == 0 {
					kill()
				}
			}
		}
		warmUp, rounds := 8, 40
		if *soak {
			warmUp, rounds = 500, 10_000
		}
		watcher := connect(socket)
		defer watcher.close()
		run(warmUp)
		baseline := atRest(t, watcher)
		run(rounds)
		if now := wantBaseline(t, watcher, baseline); *soak && now.resident > baseline.resident+16*mib {
			t.Errorf("resident memory went from %d to %d bytes", baseline.resident, now.resident)
		}
	})
}

func TestManyClientsAtOnce(t *testing.T) {
	onDaemons(t, func(t *testing.T, _ *testenv.Display, socket string) {
		clients, frames := 20, 3
		if *soak {
			clients, frames = 200, 30
		}
		watcher := connect(socket)
		defer watcher.close()
		testenv.Must(t, vanish(socket, 0))
		baseline := atRest(t, watcher)

		peers := make([]*peer, clients)
		var all sync.WaitGroup
		for i := range peers {
			all.Go(func() {
				p := connect(socket)
				p.draw()
				for frame := range frames {
					p.note(p.ops.SetText(label, fmt.Sprint(frame), nil))
					p.show()
				}
				peers[i] = p
			})
		}
		all.Wait()
		windows := watcher.stats().Windows
		if len(windows) != clients || slices.ContainsFunc(windows, func(w ipc.WindowStats) bool { return w.FramesPainted < uint64(frames) }) {
			t.Errorf("there are %d windows, want %d with %d frames each", len(windows), clients, frames)
		}
		for _, p := range peers {
			testenv.Must(t, p.err)
			p.close()
		}
		clear(peers)
		wantBaseline(t, watcher, baseline)
	})
}

// churner shows text, styles and images that it has never shown before.
type churner struct {
	*peer
	random *rand.Rand
}

const (
	churnedLabels = 10
	churnedImage  = firstFree + churnedLabels
)

func newChurner(socket string) churner {
	c := churner{connect(socket), rand.New(rand.NewPCG(1, 2))}
	c.begin(320, 400)
	for id := firstFree; id < churnedImage; id++ {
		c.note(c.ops.Create(id, ipc.KindText, 0, root))
	}
	c.note(c.ops.Create(churnedImage, ipc.KindImage, 0, root))
	return c
}

func (c churner) step() {
	scripts := [][2]rune{{'a', 26}, {'0', 10}, {'а', 32}, {'一', 20_000}}
	for id := firstFree; id < churnedImage; id++ {
		script, text := scripts[c.random.IntN(len(scripts))], make([]rune, 12)
		for i := range text {
			text[i] = script[0] + c.random.Int32N(script[1])
		}
		text[c.random.IntN(len(text))] = ' '
		c.style(2, "font-size", fmt.Sprint(10+c.random.IntN(12), "px"), "color", fmt.Sprintf("#%06x", c.random.IntN(1<<24)))
		c.note(c.ops.SetText(id, string(text), nil), c.ops.SetStyle(id, 2), c.ops.DropStyle(2))
	}
	// One image in eight is new. The others are shown at a new size.
	if size := image.Pt(64+c.random.IntN(192), 64+c.random.IntN(192)); c.serial%8 == 0 {
		pixels := slices.Repeat([]byte{byte(c.serial), 0x80, 0x40, 0xff}, size.X*size.Y)
		c.note(c.ops.DefineImage(1, size), c.ops.WriteImage(1, image.Rectangle{Max: size}, pixels), c.ops.SetImage(churnedImage, 1), c.ops.DropImage(1))
	}
	c.style(2, "width", fmt.Sprint(8+c.random.IntN(120), "px"), "height", fmt.Sprint(8+c.random.IntN(120), "px"))
	c.note(c.ops.SetStyle(churnedImage, 2), c.ops.DropStyle(2))
	c.show()
}

// Both painters churn at the same time, so that the wait is paid once.
func TestChurnLevelsOff(t *testing.T) {
	var churners []churner
	for _, painter := range pixeltest.Choices {
		config := daemon.DefaultConfig()
		config.Headless, config.Renderer = true, painter
		churners = append(churners, newChurner(serve(t, config)))
	}
	const periods = 10
	var samples []holdings
	for range periods {
		var all sync.WaitGroup
		for _, c := range churners {
			if !*soak {
				*c.random = *rand.New(rand.NewPCG(1, 2)) // a brief churn could not fill the caches, so its text repeats
			}
			all.Go(func() {
				for steps, began := 0, time.Now(); c.err == nil && (steps < 32 || *soak && time.Since(began) < time.Minute); steps++ {
					c.step()
				}
			})
		}
		all.Wait()
		sample, cached := held(t), 0
		for _, c := range churners {
			stats := c.stats()
			testenv.Must(t, c.err)
			stats.Caches["atlas"] = stats.Clients[0].Atlas.CacheStats
			for name, cache := range stats.Caches {
				if cached += int(cache.Bytes); cache.Bytes > cache.Budget {
					t.Errorf("the cache of %s holds %d bytes, and its budget is %d", name, cache.Bytes, cache.Budget)
				}
			}
		}
		t.Logf("after %d frames: %+v, with %d bytes in caches", churners[0].serial, sample, cached)
		samples = append(samples, sample)
	}
	peak := func(of []holdings) (top holdings) {
		for _, h := range of {
			top.heap, top.resident, top.gpuObjects = max(top.heap, h.heap), max(top.resident, h.resident), max(top.gpuObjects, h.gpuObjects)
		}
		return top
	}
	// Each image's smaller copies come and go, with three objects each.
	const copies = 30
	early, late := peak(samples[:periods*6/10]), peak(samples[periods*6/10:])
	if late.heap > early.heap+4*mib || late.gpuObjects > early.gpuObjects+copies || *soak && late.resident > early.resident+16*mib {
		t.Errorf("the peak went from %+v to %+v", early, late)
	}
}
