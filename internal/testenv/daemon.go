package testenv

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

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

// AwaitLog waits until the daemon has logged a message some number of times.
func (d *Daemon) AwaitLog(message string, times int) {
	d.t.Helper()
	Eventually(d.t, func() error {
		if got := strings.Count(d.Stderr(), message); got < times {
			return fmt.Errorf("the daemon has said %q %d times, want %d", message, got, times)
		}
		return nil
	})
}
