package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// busConfig lets the bus start no program, but those that a test lists in a folder beside it.
const busConfig = `<busconfig>
  <type>session</type> <servicedir>services</servicedir>
  <listen>unix:tmpdir=/tmp</listen>
  <policy context="default">
    <allow user="*"/> <allow own="*"/> <allow send_destination="*"/> <allow receive_sender="*"/>
  </policy>
</busconfig>`

// Bus is a private message bus.
type Bus struct {
	*Process
	Address string
	dir     string
}

// StartBus starts dbus-daemon.
func StartBus(t testing.TB) *Bus {
	t.Helper()
	dir := SocketDir(t)
	Must(t, os.Chmod(dir, 0o711)) // so that a test can call as another user
	return startBus(t, dir)
}

// Restart stops the bus, unless it has been, and starts another on the same socket.
func (b *Bus) Restart() {
	b.t.Helper()
	b.Stop()
	*b = *startBus(b.t, b.dir)
}

// startBus starts a bus, with any further variables for the services that it starts.
func startBus(t testing.TB, dir string, env ...string) *Bus {
	t.Helper()
	config := filepath.Join(dir, "bus.conf")
	Must(t, os.WriteFile(config, []byte(busConfig), 0o600))
	cmd := Command(t, "dbus-daemon", "--config-file", config, "--nofork", "--print-address", "--address", "unix:path="+filepath.Join(dir, "bus"))
	cmd.Env = append(cmd.Env, env...)
	process, address := startServer(t, cmd)
	return &Bus{process, address, dir}
}

// AsSession returns the variable that makes this a program's session bus.
func (b *Bus) AsSession() string { return "DBUS_SESSION_BUS_ADDRESS=" + b.Address }

// AsSystem returns the variable that makes this a program's system bus.
func (b *Bus) AsSystem() string { return "DBUS_SYSTEM_BUS_ADDRESS=" + b.Address }

// Busctl runs busctl on the bus, which must succeed, and returns its output.
func (b *Bus) Busctl(args ...string) string {
	b.t.Helper()
	return Output(b.t, Command(b.t, "busctl", append([]string{"--address", b.Address}, args...)...))
}
