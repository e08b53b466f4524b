package daemon

import (
	"fmt"
	"log/slog"
	"net"
	"os"
	"strings"
	"syscall"
	"testing"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc/bus"
	"github.com/compositord/compositord/present/cpu"
)

// The callers are real processes, whom a real bus identifies. An ordinary user
// can start no process as another, so the windows are given their owners here.
func TestTheBusShowsAUserOnlyTheirOwnWindows(t *testing.T) {
	user := uint32(os.Getuid())
	if user == 0 {
		user = 65534 // nobody, whom the bus can look up
	}
	e := engine.New(engine.Options{Painter: cpu.New(), Fonts: text.NewLibrary(text.Options{})})
	t.Cleanup(e.Close)
	for i, owner := range []uint32{user, user - 1} {
		ours, theirs := net.Pipe()
		go e.Serve(theirs, engine.Peer{UID: owner})
		words := []string{"public", "private"}[i]
		app, err := ui.Connect(t.Context(), ui.Options{Name: words, Conn: ours})
		testenv.Must(t, err)
		go func() { _ = app.Run(t.Context()) }() // a failure shows in Presented
		testenv.Must(t, app.Open(ui.Window{Title: words}, ui.Text(words)).Presented(t.Context()))
	}
	b := testenv.StartBus(t)
	t.Setenv("DBUS_SYSTEM_BUS_ADDRESS", b.Address)
	_, leave, err := joinBus(t.Context(), "system", inspector{engine: e, admission: admission{owner: user}}, slog.New(slog.DiscardHandler))
	testenv.Must(t, err)
	defer leave()

	call := func(as uint32, words string) (string, error) {
		cmd := testenv.Command(t, "busctl", append([]string{"--address", b.Address, "call", bus.Name, bus.Path, bus.DebugInterface}, strings.Fields(words)...)...)
		if as != uint32(os.Getuid()) {
			cmd.SysProcAttr.Credential = &syscall.Credential{Uid: as, Gid: as}
		}
		output, err := cmd.CombinedOutput()
		return string(output), err
	}
	for _, words := range []string{"GetStats", "ListClients", "ListWindows"} {
		if got, err := call(user, words); err != nil || !strings.Contains(got, "public") || strings.Contains(got, "private") {
			t.Errorf("%s gives %s (%v)", words, got, err)
		}
	}
	for _, words := range []string{"GetTree u %d", "Screenshot u %d", "GetDamage u %d", "GetFrames u %d", "Expose u %d", "SetWindowOverlay usb %d layout true"} {
		if got, err := call(user, fmt.Sprintf(words, 1)); err != nil {
			t.Errorf("of the user's own window, %s gives %s", words, got)
		}
		if got, err := call(user, fmt.Sprintf(words, 2)); err == nil || !strings.Contains(got, "no window has id 2") {
			t.Errorf("of another's window, %s gives %s", words, got)
		}
	}
	if got, err := call(uint32(os.Getuid()), "GetTree u 2"); strings.Contains(got, "private") != (os.Getuid() == 0) {
		t.Errorf("user %d gets %s (%v)", os.Getuid(), got, err)
	}
}
