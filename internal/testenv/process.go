package testenv

import (
	"bufio"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// patience bounds every wait. It is long because machines are busy, and only
// failing tests spend it.
const patience = 30 * time.Second

// Eventually retries check until it returns nil, and fails the test with its
// last error if it never does.
func Eventually(t testing.TB, check func() error) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for pause := time.Millisecond; ; pause = min(2*pause, 50*time.Millisecond) {
		err := check()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
		time.Sleep(pause)
	}
}

// Must fails the test if there is an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if errors.Is(err, exec.ErrNotFound) {
		t.Fatalf("%v; run make setup", err)
	} else if err != nil {
		t.Fatal(err)
	}
}

// SocketDir returns a temporary folder whose path leaves room for a socket's name.
func SocketDir(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "compositord") //nolint:usetesting // TempDir includes the test's name
	Must(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	return dir
}

// Command returns a command for which the display, the buses and the daemon's
// socket do not exist. Append to its Env to give it any of them.
func Command(t testing.TB, program string, args ...string) *exec.Cmd {
	t.Helper()
	dir := SocketDir(t)
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=", "XDG_RUNTIME_DIR="+dir,
		"COMPOSITORD_SOCKET="+filepath.Join(dir, "no-daemon"),
		"DBUS_SESSION_BUS_ADDRESS=unix:path="+filepath.Join(dir, "no-session-bus"),
		"DBUS_SYSTEM_BUS_ADDRESS=unix:path="+filepath.Join(dir, "no-system-bus"))
	// It ends even if the test binary crashes.
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	return cmd
}

// Output runs cmd, which must succeed, and returns its standard output.
func Output(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	var out strings.Builder
	cmd.Stdout = &out
	if p := Start(t, cmd); p.Wait() != 0 {
		t.Fatalf("%v: %v", cmd, cmd.ProcessState)
	}
	return out.String()
}

// Process is a running program.
type Process struct {
	t      testing.TB
	cmd    *exec.Cmd
	stderr lockedBuffer
	exited chan struct{}
}

// Start starts cmd, and stops it when the test ends. A failed test logs what it
// wrote to standard error.
func Start(t testing.TB, cmd *exec.Cmd) *Process {
	t.Helper()
	p := &Process{t: t, cmd: cmd, exited: make(chan struct{})}
	cmd.Stderr, cmd.WaitDelay = &p.stderr, time.Second
	Must(t, cmd.Start())
	go func() {
		_ = cmd.Wait() // the status is in ProcessState
		close(p.exited)
	}()
	t.Cleanup(func() {
		p.Stop()
		if said := p.Stderr(); t.Failed() && said != "" {
			t.Logf("%s said:\n%s", filepath.Base(cmd.Path), said)
		}
	})
	return p
}

// startServer starts cmd, and returns the line that it prints once it is ready.
func startServer(t testing.TB, cmd *exec.Cmd) (*Process, string) {
	t.Helper()
	r, w, err := os.Pipe()
	Must(t, err)
	t.Cleanup(func() { r.Close() })
	cmd.Stdout = w
	p := Start(t, cmd)
	w.Close()
	Must(t, r.SetReadDeadline(time.Now().Add(patience)))
	line, err := bufio.NewReader(r).ReadString('\n')
	if err != nil {
		t.Fatalf("%v did not start: %v", cmd, err)
	}
	return p, strings.TrimSpace(line)
}

// PID returns the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// CPUTime returns what all of the process's threads have used.
func (p *Process) CPUTime() time.Duration {
	p.t.Helper()
	const schedulerClock = 2 // as clock_getcpuclockid makes it
	var used unix.Timespec
	Must(p.t, unix.ClockGettime(int32(^p.PID()<<3|schedulerClock), &used))
	if used.Nano() == 0 {
		p.t.Fatal("the process's CPU clock does not run")
	}
	return time.Duration(used.Nano())
}

// Stderr returns what the process has written to standard error.
func (p *Process) Stderr() string { return p.stderr.String() }

// Signal signals the process, unless it has exited.
func (p *Process) Signal(signal os.Signal) { _ = p.cmd.Process.Signal(signal) }

// Stopped reports whether SIGSTOP has taken effect.
func (p *Process) Stopped() bool {
	status, _ := os.ReadFile("/proc/" + strconv.Itoa(p.PID()) + "/status") // one that has gone is not stopped
	return bytes.Contains(status, []byte("State:\tT"))
}

// Exited reports whether the process has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// Wait returns the exit status, which is -1 after a fatal signal. A process
// that does not exit fails the test and is killed.
func (p *Process) Wait() int {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(4 * patience):
		p.t.Errorf("%v did not exit", p.cmd)
		p.Signal(syscall.SIGKILL)
		<-p.exited
	}
	return p.cmd.ProcessState.ExitCode()
}

// Stop sends SIGTERM and returns the exit status.
func (p *Process) Stop() int {
	p.t.Helper()
	p.Signal(syscall.SIGTERM)
	p.Signal(syscall.SIGCONT)
	return p.Wait()
}

type lockedBuffer struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.String()
}
