package testenv

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
)

// Root returns the module's folder.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := root()
	Must(t, err)
	return dir
}

var root = sync.OnceValues(func() (string, error) {
	out, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", err
	}
	dir := filepath.Dir(strings.TrimSpace(string(out)))
	// go test replays a result unless a file that the test looked at has changed,
	// and it cannot see what a child process reads. So look at every source.
	return dir, filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", "bin", "dist", "out", "node_modules"}, entry.Name()) {
			return fs.SkipDir
		}
		return err
	})
})

var builds sync.Map // of func() error, by program

// Program returns the executable of a main package such as "cmd/compositord",
// built with any further flags and environment variables. It is built once in a
// test binary, and kept under out/ so that the next one need not link it again.
func Program(t testing.TB, pkg string, settings ...string) string {
	t.Helper()
	dir := Root(t)
	program := filepath.Join(dir, "out", "test", filepath.Join(settings...), path.Base(pkg))
	once, _ := builds.LoadOrStore(program, sync.OnceValue(func() error { return build(dir, pkg, program, settings) }))
	Must(t, once.(func() error)())
	return program
}

func build(dir, pkg, program string, settings []string) error {
	if err := os.MkdirAll(filepath.Dir(program), 0o755); err != nil {
		return err
	}
	// Packages are tested side by side, and may want the same program.
	lock, err := os.Create(program + ".lock")
	if err != nil {
		return err
	}
	defer lock.Close()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return err
	}
	cmd := exec.Command("go", "build", "-o", program)
	cmd.Dir, cmd.Env = dir, os.Environ()
	for _, setting := range settings {
		if strings.HasPrefix(setting, "-") {
			cmd.Args = append(cmd.Args, setting)
		} else {
			cmd.Env = append(cmd.Env, setting)
		}
	}
	cmd.Args = append(cmd.Args, "./"+pkg)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", pkg, err, out)
	}
	return nil
}

// Daemon is a running compositord.
type Daemon struct {
	*Process
	Socket string
}

// DaemonOptions describes a daemon. The zero value is headless, on no bus.
type DaemonOptions struct {
	Display *Display
	Weston  *Weston  // for the Wayland build
	Bus     *Bus     // its session bus
	Flags   []string // these come last, and so win
	Env     []string
	Program string // if not the ordinary build
	Socket  string // if not a new one
}

// DaemonCommand returns the command for a daemon, and its socket.
func DaemonCommand(t testing.TB, o DaemonOptions) (cmd *exec.Cmd, socket string) {
	t.Helper()
	if o.Program == "" && o.Weston != nil {
		o.Program = Program(t, "cmd/compositord", "-tags=wayland")
	} else if o.Program == "" {
		o.Program = Program(t, "cmd/compositord")
	}
	if o.Socket == "" {
		o.Socket = filepath.Join(SocketDir(t), "socket")
	}
	cmd = Command(t, o.Program, "--socket", o.Socket, "--config", os.DevNull)
	if o.Display != nil {
		cmd.Env = append(cmd.Env, o.Display.Env())
	} else if o.Weston != nil {
		cmd.Env = append(cmd.Env, o.Weston.Env())
	} else {
		cmd.Args = append(cmd.Args, "--headless")
	}
	if o.Bus != nil {
		cmd.Args, cmd.Env = append(cmd.Args, "--bus=session"), append(cmd.Env, o.Bus.AsSession())
	} else {
		cmd.Args = append(cmd.Args, "--bus=none")
	}
	cmd.Args, cmd.Env = append(cmd.Args, o.Flags...), append(cmd.Env, o.Env...)
	return cmd, o.Socket
}

// StartDaemon starts a daemon, and waits until it serves.
func StartDaemon(t testing.TB, o DaemonOptions) *Daemon {
	t.Helper()
	cmd, socket := DaemonCommand(t, o)
	d := &Daemon{Start(t, cmd), socket}
	Eventually(t, func() error {
		if d.Exited() {
			t.Fatalf("the daemon exited with status %d", d.Wait())
		}
		if !strings.Contains(d.Stderr(), "msg=serving") {
			return errors.New("the daemon is not serving")
		}
		return nil
	})
	return d
}

// Client returns a command for a main package of the module, aimed at the daemon.
func (d *Daemon) Client(pkg string, args ...string) *exec.Cmd {
	d.t.Helper()
	cmd := Command(d.t, Program(d.t, pkg), args...)
	cmd.Env = append(cmd.Env, "COMPOSITORD_SOCKET="+d.Socket)
	return cmd
}
