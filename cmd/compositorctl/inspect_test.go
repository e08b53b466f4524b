package main

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/compositord/compositord/internal/ctl"
	"github.com/compositord/compositord/internal/doctor"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
)

// startLamp shows a window with a lamp of 20×10 pixels.
func startLamp(t *testing.T) (*testenv.Daemon, *script) {
	daemon := startDaemon(t, nil)
	s := startScript(t, daemon, sceneFile(t, `{"title": "Lamp\u001b[2J", "width": 200, "height": 100,
		"root": {"children": [{"id": "lamp\u0007", "style": {"margin": 5, "width": 20, "height": 10, "background": "red"}}]}}`))
	s.expect(`{"event":"ready","window":1}`)
	return daemon, s
}

// light paints one frame, in which the lamp has the nth colour.
func (s *script) light(n int) {
	s.t.Helper()
	s.send(fmt.Sprintf(`{"id": "lamp\u0007", "style": {"background": "#0000%02x"}}`+"\n"+`{"sync": %[1]d}`+"\n", n))
	s.expect(fmt.Sprintf(`{"event":"synced","sync":%d}`, n))
}

// follow runs a command until its daemon goes, and returns its lines and its exit status.
func follow(t *testing.T, args ...string) (next func() string, status <-chan int) {
	r, w, err := os.Pipe()
	testenv.Must(t, err)
	t.Cleanup(func() { r.Close() })
	exited := make(chan int, 1)
	go func() {
		defer w.Close()
		exited <- execute(args, nil, w, io.Discard)
	}()
	lines := bufio.NewScanner(r)
	return func() string {
		if !lines.Scan() {
			t.Fatalf("%v has ended", args)
		}
		return lines.Text()
	}, exited
}

func expectMatch(t *testing.T, text, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(text) {
		t.Errorf("want %s in:\n%s", pattern, text)
	}
}

func TestDamageExplainsEachFrameOnce(t *testing.T) {
	daemon, s := startLamp(t)
	s.light(1)
	expectMatch(t, succeed(t, "damage", "1"), `^frame 1, .* for commit: .*\n  200×100 at 0,0.*\nframe 2, .*paint [\d.]+ ms\n  20×10 at 5,5 #lamp\\u0007 \(changed\)\n$`)
	if frames := decode[[]ipc.Frame](t, succeed(t, "damage", "1", "--json")); len(frames) != 2 || frames[1].Damage[0].Width != 20 {
		t.Errorf("got %+v", frames)
	}
	next, status := follow(t, "damage", "1", "--follow", "--json")
	for number := 1; number <= 5; number++ {
		if number > 2 {
			s.light(number)
		}
		if frame := decode[ipc.Frame](t, next()); frame.Number != uint64(number) {
			t.Fatalf("got %+v, want frame %d", frame, number)
		}
	}
	if daemon.Stop(); <-status != failed {
		t.Error("it did not fail without its daemon")
	}
}

func TestTopsRatesAddUpToTheWorkDone(t *testing.T) {
	daemon, s := startLamp(t)
	next, status := follow(t, "top", "--json", "--interval", "30ms")
	if c := decode[ctl.Activity](t, next()).Clients; len(c) != 1 || c[0].PID != uint32(s.PID()) || c[0].PerSecond != (ctl.Rates{}) || c[0].Busy != 0 {
		t.Errorf("at rest, %+v", c)
	}
	const frames = 7
	for n := range frames {
		s.light(n)
	}
	var commits, painted, pixels, busy float64
	for pixels < frames*200-0.5 || painted < frames-0.5 {
		activity := decode[ctl.Activity](t, next())
		c := activity.Clients[0]
		commits, painted = commits+c.PerSecond.Commits*activity.Seconds, painted+c.PerSecond.FramesPainted*activity.Seconds
		pixels, busy = pixels+c.PerSecond.PixelsDamaged*activity.Seconds, busy+c.Busy
	}
	if math.Round(commits) != frames || math.Round(painted) != frames || math.Round(pixels) != frames*200 || busy <= 0 {
		t.Errorf("%d frames add up to %g commits, %g frames and %g pixels, at a load of %g", frames, commits, painted, pixels, busy)
	}
	expectMatch(t, succeed(t, "top", "-n2", "-i10ms"), `^(CLIENT .*\n1 +\d+ +compositorctl +1 Lamp\\u001b\[2J +0\.0% .*\n\n){2}$`)
	if daemon.Stop(); <-status != failed {
		t.Error("it did not fail without its daemon")
	}
}

func TestATerminalIsRedrawnWithWhatFits(t *testing.T) {
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	testenv.Must(t, err)
	defer master.Close()
	testenv.Must(t, unix.IoctlSetPointerInt(int(master.Fd()), unix.TIOCSPTLCK, 0))
	testenv.Must(t, unix.IoctlSetWinsize(int(master.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: 3, Col: 80}))
	number, err := unix.IoctlGetInt(int(master.Fd()), unix.TIOCGPTN)
	testenv.Must(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	testenv.Must(t, err)
	defer terminal.Close()

	testenv.Must(t, redraw(terminal, "one\ntwo\nthree\n"))
	got, err := bufio.NewReader(master).ReadString('J')
	if want := "\x1b[H\x1b[?7l\x1b[2Kone\r\n\x1b[2Ktwo\r\n\x1b[?7h\x1b[J"; err != nil || got != want {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestOverlayShowsOnlyInTheScreenshotThatAsksForIt(t *testing.T) {
	startLamp(t)
	plain := picture(t, "screenshot", "1")
	succeed(t, "overlay", "layout", "on")
	succeed(t, "overlay", "damage", "on", "1")
	expectMatch(t, succeed(t, "stats"), "window 1 has overlays: damage, layout\n")
	pixeltest.Equal(t, picture(t, "screenshot", "1"), plain)
	if overlaid := picture(t, "screenshot", "1", "--overlays"); overlaid.At(5, 5) == plain.At(5, 5) || overlaid.At(6, 6) != plain.At(6, 6) {
		t.Error("the lamp is not outlined")
	}
	succeed(t, "overlay", "layout", "off", "1")
	pixeltest.Equal(t, picture(t, "screenshot", "1", "--overlays"), plain)

	for words, want := range map[string]string{
		"overlay boxes on":                     "choose from damage, layout, frame-time",
		"overlay layout yes":                   `on or off, not "yes"`,
		"top --interval 0":                     "at least 10ms",
		"screenshot 1 -o - --cold --overlays ": "none of the others",
	} {
		if status, _, stderr := invoke(strings.Fields(words)...); status != wrongUsage || !strings.Contains(stderr, want) {
			t.Errorf("%s exited %d: %s", words, status, stderr)
		}
	}
}

func TestShellsCompleteOverlaysAndOpenWindows(t *testing.T) {
	startLamp(t)
	const window = "1\tLamp\\u001b[2J\n"
	for words, want := range map[string]string{
		"tree": window, "tree 1": "", "stats": "",
		"overlay": "damage\nlayout\nframe-time\n", "overlay layout": "on\noff\n", "overlay layout on": window,
	} {
		if _, got, _ := invoke(append(strings.Fields("__complete "+words), "")...); got != want+":4\n" {
			t.Errorf("after %s, got %q, want %q", words, got, want)
		}
	}
	bash := testenv.Command(t, "bash", "-n")
	bash.Stdin = strings.NewReader(succeed(t, "completion", "bash"))
	testenv.Output(t, bash)
}

func TestEachCommandHasAManPageWithAnExample(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "man1")
	succeed(t, "manual", dir)
	commands := regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`).FindAllStringSubmatch(succeed(t, "--help"), -1)
	if len(commands) < 12 {
		t.Fatalf("the help lists %v", commands)
	}
	for _, command := range commands {
		if name := command[1]; name != "help" && name != "completion" {
			page, err := os.ReadFile(filepath.Join(dir, "compositorctl-"+name+".1"))
			testenv.Must(t, err)
			expectMatch(t, string(page), `(?s)\.SH EXAMPLE.*compositorctl `+name)
		}
	}
}

func TestDoctorTriesEachThing(t *testing.T) {
	run := func(env []string, args ...string) string {
		cmd := testenv.Command(t, testenv.Program(t, "cmd/compositorctl", "CGO_ENABLED=0"), append([]string{"doctor"}, args...)...)
		cmd.Env = append(cmd.Env, env...)
		return testenv.Output(t, cmd)
	}
	expect := func(env []string, want map[string]string) {
		t.Helper()
		findings := decode[[]doctor.Finding](t, run(env, "--json"))
		if len(findings) != len(want) {
			t.Errorf("got %+v", findings)
		}
		for _, f := range findings {
			expectMatch(t, fmt.Sprintf("%v %s | %s", f.Found, f.Detail, f.Fix), want[f.Name])
		}
	}
	display, bus := testenv.StartDisplay(t), testenv.StartBus(t)
	daemon := testenv.StartDaemon(t, testenv.DaemonOptions{Bus: bus, Flags: []string{"--renderer", "cpu"}})
	all := []string{display.Env(), bus.AsSession(), ipc.SocketEnv + "=" + daemon.Socket, "VK_LOADER_DRIVERS_SELECT=*lvp*"}
	expect(all, map[string]string{
		"daemon":  `^true renderer cpu.*windows: 0 \| $`,
		"display": `^true X11 :\d+, 1400×900 at depth 24`,
		"bus":     `^true the session bus, with a daemon on it \|`,
		"gpu":     `^false the CPU paints.*takes llvmpipe.*\| install`,
		"library": `^true .*libwgpu_native.so`,
		"fonts":   `^true \d+ families`,
	})

	daemon.Stop()
	bus.Stop()
	noLibrary := []string{"COMPOSITORD_WGPU_LIBRARY=" + filepath.Join(t.TempDir(), "absent.so")}
	expect(append([]string{bus.AsSession(), "DISPLAY=nonsense"}, noLibrary...), map[string]string{
		"daemon":  "^false .*not running.*\\| start it with `compositord &`",
		"display": `^false .*nonsense.*\| check DISPLAY`,
		"bus":     `^false session bus: .*; system bus: .*\| install dbus`,
		"gpu":     `^false .*\| install the library first`,
		"library": `^false .*absent.so.*\| run "make setup"`,
		"fonts":   `^true`,
	})
	expectMatch(t, run(noLibrary), `\ndisplay +missing +DISPLAY is not set\n +fix: +set it`)

	dir := testenv.SocketDir(t)
	wayland := append([]string{"XDG_RUNTIME_DIR=" + dir, "WAYLAND_DISPLAY=wayland-1"}, noLibrary...)
	expectMatch(t, run(wayland), `\ndisplay +missing .*wayland-1.*\n +fix: +check WAYLAND_DISPLAY`)
	compositor, err := net.Listen("unix", filepath.Join(dir, "wayland-1"))
	testenv.Must(t, err)
	defer compositor.Close()
	expectMatch(t, run(wayland), `\ndisplay +found +Wayland .*run compositord-wayland`)
}

func TestDoctorFailsForWhatItIsAskedAbout(t *testing.T) {
	status, stdout, stderr := invoke("doctor", "fonts", "daemon", "--socket", filepath.Join(t.TempDir(), "absent"))
	if status != failed || stderr != "compositorctl: missing: daemon\n" || strings.Contains(stdout, "gpu") {
		t.Errorf("exited %d with %q and %q", status, stdout, stderr)
	}
	expectMatch(t, succeed(t, "doctor", "fonts"), `^fonts +found`)
}
