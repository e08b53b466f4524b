package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
)

// Session is a private desktop session: a bus that starts some of the system's
// real services on demand, and a home for their settings.
type Session struct {
	*Bus
	env []string
}

// The services of a session, as their files in /usr/share/dbus-1/services are named.
var (
	Accessibility = []string{"org.a11y.Bus"}
	InputMethods  = []string{"org.freedesktop.portal.IBus"}
	Portal        = []string{"org.freedesktop.portal.Desktop", "org.freedesktop.impl.portal.desktop.gtk"}
)

// StartSession starts a session. x may be nil if no service needs a display.
// The services end with the bus.
func StartSession(t testing.TB, x *Display, services ...string) *Session {
	t.Helper()
	dir := SocketDir(t)
	Must(t, os.Mkdir(filepath.Join(dir, "services"), 0o700))
	for _, service := range services {
		file, err := os.ReadFile("/usr/share/dbus-1/services/" + service + ".service")
		if err != nil {
			t.Fatalf("%v; run packaging/setup.sh desktop", err)
		}
		Must(t, os.WriteFile(filepath.Join(dir, "services", service+".service"), file, 0o600))
	}
	env := []string{
		"HOME=" + dir, "XDG_RUNTIME_DIR=" + dir, "XDG_CONFIG_HOME=" + dir, "XDG_CACHE_HOME=" + dir, "XDG_DATA_HOME=" + dir,
		"XDG_CURRENT_DESKTOP=GNOME", "GSETTINGS_BACKEND=keyfile", "GIO_USE_VFS=local", "LC_ALL=C.UTF-8",
		"AT_SPI_BUS_ADDRESS=", "IBUS_ADDRESS=unix:path=" + filepath.Join(dir, "ibus.sock"), "NO_AT_BRIDGE=1",
	}
	if x != nil {
		env = append(env, x.Env())
	}
	bus := startBus(t, dir, env...)
	return &Session{bus, append(env, bus.AsSession())}
}

// Command is like the function [Command], within the session.
func (s *Session) Command(program string, args ...string) *exec.Cmd {
	s.t.Helper()
	cmd := Command(s.t, program, args...)
	cmd.Env = append(cmd.Env, s.env...)
	return cmd
}

// Set changes one of the user's settings.
func (s *Session) Set(schema, key, value string) {
	s.t.Helper()
	Output(s.t, s.Command("gsettings", "set", schema, key, value))
}

// SetAccessibility throws the switch that a screen reader does as it starts.
func (s *Session) SetAccessibility(on bool) {
	s.t.Helper()
	s.Busctl("set-property", "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Status", "IsEnabled", "b", strconv.FormatBool(on))
}

// Python returns a command for a script. Debian's modules are for Debian's interpreter.
func (s *Session) Python(args ...string) *exec.Cmd {
	s.t.Helper()
	return s.Command("/usr/bin/python3", append([]string{"-B"}, args...)...)
}

// StartIBus starts ibus-daemon, with its panel and one engine.
func (s *Session) StartIBus(engine string) *Process {
	s.t.Helper()
	s.Set("org.freedesktop.ibus.general", "preload-engines", "['"+engine+"']")
	s.Set("org.freedesktop.ibus.general", "use-system-keyboard-layout", "true")
	socket := filepath.Join(s.dir, "ibus.sock")
	Must(s.t, os.RemoveAll(socket))
	daemon := Start(s.t, s.Command("ibus-daemon", "--address", "unix:path="+socket, "--config", "/usr/libexec/ibus-memconf", "--emoji-extension", "disable"))
	Eventually(s.t, func() error {
		if said, err := s.Command("ibus", "engine").CombinedOutput(); err != nil || string(said) != engine+"\n" {
			return fmt.Errorf("the engine is not %s: %s", engine, said)
		}
		return nil
	})
	return daemon
}
