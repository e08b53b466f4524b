package daemon

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/renderer"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/present/gpu"
)

// frail opens real painters, whose device can be lost or stuck at will.
type frail struct {
	renderer.Record
	lose  atomic.Bool
	stuck sync.RWMutex
}

type frailPainter struct {
	present.Painter
	*frail
}

type frailCanvas struct {
	present.Canvas
	*frail
}

func (f *frail) Open(choice renderer.Choice) (present.Painter, string, error) {
	painter, why, err := f.Record.Open(choice)
	return frailPainter{painter, f}, why, err
}

func (p frailPainter) NewCanvas(shell present.Shell) (present.Canvas, error) {
	canvas, err := p.Painter.NewCanvas(shell)
	return frailCanvas{canvas, p.frail}, err
}

func (c frailCanvas) Paint(plan *display.Plan) (present.Work, error) {
	if c.lose.Swap(false) {
		c.NoteLoss()
		return present.Work{}, fmt.Errorf("%w: reset", gpu.ErrDeviceLost)
	}
	return c.Canvas.Paint(plan)
}

func (c frailCanvas) Close() {
	c.stuck.RLock()
	defer c.stuck.RUnlock()
	c.Canvas.Close()
}

// start runs a headless daemon, and returns where its result arrives.
func (f *frail) start(t *testing.T, socket string, choice renderer.Choice) <-chan error {
	config, ended := DefaultConfig(), make(chan error, 1)
	config.Headless, config.Bus, config.Socket, config.Renderer = true, "none", socket, choice
	f.Record = renderer.Record(socket + ".losses")
	var running sync.WaitGroup
	running.Go(func() {
		ended <- (&daemon{config: config, log: slog.New(slog.DiscardHandler), painters: f}).run(t.Context())
	})
	t.Cleanup(running.Wait)
	testenv.Eventually(t, func() error {
		_, err := os.Stat(socket)
		return err
	})
	return ended
}

type counter struct {
	ui.Base
	n int
}

func (c *counter) Render() ui.Child { return ui.Textf("%d", c.n) }

func TestClientsOutliveALostGPUAndEndOnTheCPU(t *testing.T) {
	socket, painters := socketPath(t), new(frail)
	ended := painters.start(t, socket, renderer.GPU)
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	app, err := ui.Connect(ctx, ui.Options{Socket: socket})
	testenv.Must(t, err)
	view := new(counter)
	window := app.Open(ui.Window{Width: 40, Height: 20}, view)
	go func() { _ = app.Run(ctx) }() // if it ends, so does Presented

	for losses, want := range []string{"gpu", "gpu", "cpu"} {
		if losses > 0 {
			painters.lose.Store(true)
			view.Update(func() { view.n++ })
			if err := <-ended; err == nil || !strings.Contains(err.Error(), "GPU device was lost") {
				t.Fatalf("the daemon ended with %v", err)
			}
			ended = painters.start(t, socket, renderer.GPU)
		}
		testenv.Must(t, window.Presented(ctx))
		if stats, err := app.Stats(ctx); err != nil || stats.Renderer != want || len(stats.Windows) != 1 {
			t.Fatalf("after %d losses: %+v, %v", losses, stats, err)
		}
	}
}

func TestTheWatchdogFallsSilentWhileThePainterIsStuck(t *testing.T) {
	const timeout = 40 * time.Millisecond
	path := socketPath(t)
	systemd, err := net.ListenPacket("unixgram", path)
	testenv.Must(t, err)
	defer systemd.Close()
	t.Setenv("NOTIFY_SOCKET", path)
	t.Setenv("WATCHDOG_USEC", fmt.Sprint(timeout.Microseconds()))
	hears := func(want string, within time.Duration) bool {
		testenv.Must(t, systemd.SetReadDeadline(time.Now().Add(within)))
		for said := make([]byte, 1024); ; {
			if n, _, err := systemd.ReadFrom(said); err != nil || strings.HasPrefix(string(said[:n]), want) {
				return err == nil
			}
		}
	}

	painters := new(frail)
	painters.start(t, socketPath(t), renderer.CPU)
	if !hears("READY=1", time.Minute) || !hears("WATCHDOG=1", time.Minute) {
		t.Fatal("the daemon does not report")
	}
	painters.stuck.Lock()
	// Those that are on their way are as many as the socket queues, at most.
	for reports := 0; hears("WATCHDOG=1", 5*timeout); reports++ {
		if reports > 100 {
			t.Error("a stuck daemon goes on reporting")
			break
		}
	}
	if painters.stuck.Unlock(); !hears("WATCHDOG=1", time.Minute) {
		t.Error("the reports do not resume")
	}
}

// A test may neither suspend the machine nor set its clock, so it makes the timer expire.
func TestTheResumeTimerIsSilentUntilTheKernelEndsIt(t *testing.T) {
	var calls atomic.Int32
	timer, err := onResume(func() { calls.Add(1) })
	testenv.Must(t, err)
	defer timer.Close()
	raw, err := timer.SyscallConn()
	testenv.Must(t, err)
	testenv.Must(t, control(raw, func(fd int) error {
		info, err := os.ReadFile(filepath.Join("/proc/self/fdinfo", fmt.Sprint(fd)))
		if !strings.Contains(string(info), "settime flags: 03") || calls.Load() != 0 {
			t.Errorf("after %d calls the timer is\n%s", calls.Load(), info)
		}
		return errors.Join(err, unix.TimerfdSettime(fd, 0, &unix.ItimerSpec{Value: unix.Timespec{Nsec: 1}}, nil))
	}))
	testenv.Eventually(t, func() error {
		if calls.Load() != 1 {
			return fmt.Errorf("%d calls", calls.Load())
		}
		return nil
	})
}
