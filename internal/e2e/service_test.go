package e2e

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"

	"github.com/compositord/compositord/internal/testenv"
)

// expectRefusal checks that the daemon exits with one line, which holds each of says.
func expectRefusal(t *testing.T, options testenv.DaemonOptions, says ...string) {
	t.Helper()
	cmd, _ := testenv.DaemonCommand(t, options)
	p := testenv.Start(t, cmd)
	if status := p.Wait(); status != 1 || strings.Count(p.Stderr(), "\n") != 1 {
		t.Errorf("%v exited with status %d, want 1 and one line", cmd.Args[1:], status)
	}
	for _, want := range says {
		if !strings.Contains(p.Stderr(), want) {
			t.Errorf("%v does not say %q", cmd.Args[1:], want)
		}
	}
}

func TestMissingDependencyGivesOneLine(t *testing.T) {
	t.Parallel()
	nowhere := t.TempDir()
	for name, c := range map[string]struct {
		flag      string
		env, says []string
	}{
		"display":     {"--headless=false", nil, []string{"DISPLAY", "--headless"}},
		"bad display": {"--headless=false", []string{"DISPLAY=nonsense"}, []string{"nonsense", "--headless"}},
		"session bus": {"--bus=session", nil, []string{"session bus", "--bus none"}},
		"system bus":  {"--bus=system", nil, []string{"system bus", "--bus none"}},
		"library":     {"--renderer=gpu", []string{"HOME=" + nowhere}, []string{"libwgpu_native.so", "make setup"}},
		"adapter": {
			"--renderer=gpu", []string{"VK_ICD_FILENAMES=" + nowhere, "VK_DRIVER_FILES=" + nowhere, "__EGL_VENDOR_LIBRARY_DIRS=" + nowhere},
			[]string{"adapter", "--renderer cpu"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			expectRefusal(t, testenv.DaemonOptions{Flags: []string{c.flag}, Env: c.env}, c.says...)
		})
	}
}

func TestWrongUsageExitsWithTwo(t *testing.T) {
	t.Parallel()
	for arg, says := range map[string]string{
		"--scale=0": "from 0.25 to 8", "--scale=NaN": "from 0.25 to 8", "--bus=sesion": "session", "--renderer=metal": "gpu", "--frob": "frob", "extra": "extra",
	} {
		cmd, _ := testenv.DaemonCommand(t, testenv.DaemonOptions{Flags: []string{arg}})
		if p := testenv.Start(t, cmd); p.Wait() != 2 || !strings.Contains(p.Stderr(), says) {
			t.Errorf("%s gives status %d and %q", arg, p.Wait(), p.Stderr())
		}
	}
}

func TestSocketIsNeitherStolenNorBlocked(t *testing.T) {
	t.Parallel()
	first := testenv.StartDaemon(t, testenv.DaemonOptions{})
	same := testenv.DaemonOptions{Socket: first.Socket}
	expectRefusal(t, same, "another daemon", first.Socket)
	testenv.Output(t, first.Client("cmd/compositorctl", "stats"))

	first.Signal(syscall.SIGKILL)
	first.Wait()
	_, err := os.Stat(first.Socket)
	testenv.Must(t, err)
	connect(t, testenv.StartDaemon(t, same), "app").open("panel")
}

// startWatched starts a daemon on a display, and a client that keeps it painting.
func startWatched(t *testing.T, painter string) (*testenv.Display, *testenv.Daemon, *testenv.Process) {
	x, d := startOnScreen(t, false, painter)
	app := testenv.Start(t, d.Client("examples/market"))
	await(t, "the number of windows", 1, func() int { return len(x.Shown()) })
	return x, d, app
}

func TestTerminationIsClean(t *testing.T) {
	onPainters(t, func(t *testing.T, painter string) {
		_, d, app := startWatched(t, painter)
		if status := d.Stop(); status != 0 {
			t.Errorf("the daemon's status is %d", status)
		}
		if left, _ := os.ReadDir(filepath.Dir(d.Socket)); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
		await(t, "the client's saying that it waits", true, func() bool { return strings.Contains(app.Stderr(), "lost compositord") })
	})
}

func TestLostDisplayEndsTheDaemon(t *testing.T) {
	onPainters(t, func(t *testing.T, painter string) {
		x, d, _ := startWatched(t, painter)
		x.Stop()
		if d.Wait() != 1 || !strings.Contains(d.Stderr(), "lost display") || strings.Contains(d.Stderr(), "goroutine") {
			t.Errorf("the daemon's status is %d", d.Wait())
		}
	})
}

func TestPureGoDaemonRunsHeadless(t *testing.T) {
	t.Parallel()
	pure := testenv.DaemonOptions{Program: testenv.Program(t, "cmd/compositord", "CGO_ENABLED=0"), Env: []string{"HOME=" + t.TempDir()}}
	d := testenv.StartDaemon(t, pure)
	w := connect(t, d, "app").open("panel")
	w.set(&w.view.bottom, "pure")
	file := filepath.Join(t.TempDir(), "panel.png")
	testenv.Output(t, d.Client("cmd/compositorctl", "screenshot", "panel", "-o", file))
	if !reflect.DeepEqual(readPNG(t, file), w.cold()) {
		t.Error("the frame differs from the cold one")
	}

	pure.Flags = []string{"--headless=false"}
	expectRefusal(t, pure, "headless only", "CGO_ENABLED=1")
}
