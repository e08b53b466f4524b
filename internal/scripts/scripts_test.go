package scripts

import (
	"fmt"
	"image"
	"image/png"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
	"go.uber.org/goleak"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/bus"
)

func label(title string, keep bool) string {
	return fmt.Sprintf(`{"title": %q, "keep": %t, "width": 100, "height": 40, "root": {"id": "a", "text": "first"}}`, title, keep)
}

func refused(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want %s", err, cause)
	}
}

func TestTheInterfaceIsIntrospectable(t *testing.T) {
	d := start(t, engine.Options{})
	got := strings.Join(strings.Fields(d.bus.Busctl("introspect", "--xml-interface", bus.Name, bus.Path)), "")
	for _, want := range []string{
		`<methodname="Connect"><argname="socket"type="h"direction="out">`,
		`<methodname="Show"><argname="scene"type="s"direction="in"></arg><argname="window"type="u"direction="out">`,
		`<methodname="Update"><argname="window"type="u"direction="in"></arg><argname="updates"type="s"direction="in">`,
		`<methodname="Close"><argname="window"type="u"direction="in">`,
		`<signalname="Event"><argname="window"type="u"></arg><argname="event"type="s">`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
	refused(t, d.dial().call("Update", "1", 2).Err, `Update takes "us", not "si"`)
}

func TestAKeptWindowOutlivesEachBusctlAndItsBus(t *testing.T) {
	d, user := start(t, engine.Options{}), ordinaryUser()
	succeed := func(want string, args ...string) {
		t.Helper()
		if got, err := d.busctl(user, args...); err != nil || got != want {
			t.Fatalf("%v gives %q (%v)", args, got, err)
		}
	}
	succeed("u 1\n", "Show", "s", label("kept", true))
	succeed("u 2\n", "Show", "s", label("brief", false))
	d.await(1, "kept")
	if client := d.engine.Stats(root).Clients[0]; client.UID != user || client.PID == uint32(os.Getpid()) {
		t.Errorf("the window belongs to %+v", client)
	}

	d.dial().show(label("of the old bus", false))
	d.bus.Restart()
	d.await(1, "kept")
	d.serve()
	succeed("", "Update", "us", "1", `{"id": "a", "text": "second"}`)
	testenv.Eventually(t, func() error {
		if text := d.tree(1).Text; text != "second" {
			return fmt.Errorf("the text is %q", text)
		}
		return nil
	})
	succeed("", "Close", "u", "1")
	if windows := d.engine.Stats(root).Windows; len(windows) != 0 {
		t.Errorf("Close returned with %+v open", windows)
	}
	d.await(0)
}

func TestASecondUserIsRefused(t *testing.T) {
	d, user := start(t, engine.Options{}), ordinaryUser()
	// An ordinary user can start no process as another, so the window is given its owner here.
	owner := d.host.Attend(bus.Caller{UID: user - 1}, func(ipc.WindowID, string) {})
	_, err := owner.Show(label("theirs", true))
	testenv.Must(t, err)
	for _, args := range [][]string{{"Update", "us", "1", `{"id": "a", "text": "forged"}`}, {"Close", "u", "1"}} {
		if got, err := d.busctl(user, args...); err == nil || !strings.Contains(got, "no window that your user opened") {
			t.Errorf("%v gives %q (%v)", args, got, err)
		}
	}
	administrator := d.host.Attend(bus.Caller{}, func(ipc.WindowID, string) {})
	refused(t, administrator.Update(1, `{"id": "a", "text": "forged"}`), "no window")
	if text := d.tree(1).Text; text != "first" {
		t.Errorf("the text is %q", text)
	}
	testenv.Must(t, administrator.Close(1))
	d.await(0)

	d.refused.Store(user)
	for _, args := range [][]string{{"Show", "s", label("mine", true)}, {"Connect"}} {
		if got, err := d.busctl(user, args...); err == nil || !strings.Contains(got, "not admitted") {
			t.Errorf("%v gives %q (%v)", args, got, err)
		}
	}
}

func TestUpdatesApplyInTheOrderSent(t *testing.T) {
	d := start(t, engine.Options{})
	c := d.dial()
	window := c.show(`{"root": {"id": "top", "children": [{"id": 0}]}}`)
	// Each names the node that the one before it made, so any other order is an error.
	const count = 2000
	for i := range count {
		c.send("Update", window, fmt.Sprintf(`[{"id": %d, "text": "x"}, {"id": "top", "children": [{"id": %d}]}]`, i, i+1))
	}
	c.update(window, "")
	if last := d.tree(window).Children[0].ID; last != fmt.Sprint(count) {
		t.Errorf("the last node is %s", last)
	}
}

func TestUpdatesAsPeopleWriteThem(t *testing.T) {
	d := start(t, engine.Options{})
	c := d.dial()
	window := c.show("\ufeff" + strings.ReplaceAll(label("a", false), ", ", ",\r\n") + "\r\n")
	for i, format := range []string{
		"\ufeff" + `{"id": "a", "text": %d}` + "\r\n",
		"\n[\n  {\n    \"id\": \"a\",\r\n    \"text\": \"%d\"\n  }\n]\n",
		`{"id": "a", "text": "x"}` + "\r\n\r\n" + ` {"id": " a ", "text": "%d"} `,
	} {
		if c.update(window, fmt.Sprintf(format, i)); d.tree(window).Text != fmt.Sprint(i) {
			t.Errorf("%q gives %q", format, d.tree(window).Text)
		}
	}
	// The third line is a whole update, but part of an array that is not.
	refused(t, c.call("Update", window, "[\n{\"id\": \"a\", \"txet\": 1},\n{\"id\": \"a\", \"text\": \"torn\"}\n]").Err, `line 2, column 13: [0]: unknown key "txet"`)
	c.expect(window, `{"event":"error","line":2,"message":"line 2, column 13: [0]: unknown key \"txet\"; did you mean \"text\"?"}`)
	if c.update(window, " "); d.tree(window).Text != "2" {
		t.Errorf("a bad update left %q", d.tree(window).Text)
	}
	refused(t, c.call("Show", "{\n\"root\": {\"style\": {\"pading\": 1}}}").Err, `scene:2:20: root.style: unknown property "pading"`)
}

func TestEventsAndSecretsReachTheOwnerAlone(t *testing.T) {
	d := start(t, engine.Options{})
	owner, other := d.dial(), d.dial()
	window := owner.show(`{"width": 100, "height": 40, "root": {"id": "pin", "type": "editor", "secret": true, "focus": true}}`)
	testenv.Must(t, d.engine.Deliver(root, ipc.WindowID(window), input.Text{Text: "1234"}))
	owner.expect(window, `{"event":"change","id":"pin","value":"1234"}`)

	testenv.Must(t, other.call("Update", window, `{"id": "pin", "secret": false}`).Err)
	owner.update(window, "")
	if value := d.tree(window).Value; value == nil || *value != "" {
		t.Errorf("unveiling the field shows %v", value)
	}
	testenv.Must(t, d.engine.Deliver(root, ipc.WindowID(window), input.CloseRequest{}))
	owner.expect(window, `{"event":"close"}`)
	d.await(0)
	refused(t, owner.call("Update", window, "").Err, "no window")
	other.show(label("whose first event is its own", false))
}

func TestTheDaemonReadsNoFileThatASceneNames(t *testing.T) {
	path := filepath.Join(t.TempDir(), "real.png")
	file, err := os.Create(path)
	testenv.Must(t, err)
	defer file.Close()
	testenv.Must(t, png.Encode(file, image.NewGray(image.Rect(0, 0, 1, 1))))
	c := start(t, engine.Options{}).dial()
	const cause = "image files cannot be used here"
	refused(t, c.call("Show", fmt.Sprintf(`{"root": {"type": "image", "src": %q}}`, path)).Err, cause)
	refused(t, c.call("Show", fmt.Sprintf(`{"icon": %q, "root": {}}`, path)).Err, cause)
	window := c.show(`{"root": {"id": "a", "type": "image"}}`)
	refused(t, c.call("Update", window, fmt.Sprintf(`{"id": "a", "src": %q}`, path)).Err, cause)
	refused(t, c.call("Update", window, fmt.Sprintf(`{"window": {"icon": %q}}`, path)).Err, cause)
}

func TestCallersHaveTheDaemonsLimits(t *testing.T) {
	limits := ipc.DefaultLimits()
	limits.Windows, limits.Nodes = 1, 2
	d := start(t, engine.Options{Limits: limits})
	c := d.dial()
	refused(t, c.call("Show", `{"root": {"children": [{}, {}]}}`).Err, "limits.nodes")
	window := c.show(label("first", false))
	refused(t, c.call("Show", label("second", false)).Err, "limits.windows")
	c.update(window, `{"window": {"title": "still there"}}`)
	d.await(1, "still there")
}

// A list's items stay in the daemon without ever reaching the engine.
func TestWhatScenesHoldCountsTowardsTheUsersMemory(t *testing.T) {
	totals := engine.DefaultTotals()
	totals.UserMemoryBytes = 8 << 20
	d := start(t, engine.Options{Totals: totals})
	list := func(id, count int) string {
		return fmt.Sprintf(`{"id": %d, "type": "list", "items": [%s0]}`, id, strings.Repeat("0,", count))
	}
	for range 3 { // each round finds the memory of the last given back
		c := d.dial()
		refused(t, c.call("Show", `{"root": `+list(0, 100000)+`}`).Err, "limits.user_memory_bytes")
		window := c.show(`{"width": 99, "height": 99, "root": {"children": [{"id": 0}, {"id": 1}, {"id": 2}]}}`)
		for _, id := range []int{0, 1} {
			c.update(window, list(id, 6000))
		}
		refused(t, c.call("Update", window, list(2, 6000)).Err, "limits.user_memory_bytes")
		testenv.Must(t, c.call("Update", window, list(0, 1)).Err)
		testenv.Must(t, c.call("Update", window, list(2, 6000)).Err)
		c.Close()
		d.await(0)
	}
}

func TestCallersWhoLeaveLeaveNothingBehind(t *testing.T) {
	d := start(t, engine.Options{})
	before := goleak.IgnoreCurrent()
	for range 20 {
		c := d.dial()
		window := c.show(label("shown", false))
		refused(t, c.call("Show", "{}").Err, "root")
		// It leaves with calls under way.
		c.send("Update", window, `{"id": "a", "text": "last"}`)
		c.send("Show", label("never seen", false))
		c.Close()
	}
	d.await(0)
	testenv.Eventually(t, func() error { return goleak.Find(before) })
	d.host.mu.Lock()
	defer d.host.mu.Unlock()
	if len(d.host.windows) != 0 {
		t.Errorf("the host holds %v", d.host.windows)
	}
}

func TestConnectGivesASocketThatOutlivesTheCall(t *testing.T) {
	d := start(t, engine.Options{})
	c := d.dial()
	var fd dbus.UnixFD
	testenv.Must(t, c.call("Connect").Store(&fd))
	c.Close()
	file := os.NewFile(uintptr(fd), "socket")
	conn, err := net.FileConn(file)
	file.Close()
	testenv.Must(t, err)
	app, err := ui.Connect(t.Context(), ui.Options{Conn: conn})
	testenv.Must(t, err)
	go func() { _ = app.Run(t.Context()) }() // a failure shows in Presented
	testenv.Must(t, app.Open(ui.Window{Title: "by socket"}, ui.Text("hello")).Presented(t.Context()))
	d.await(1, "by socket")
	app.Close()
	d.await(0)

	// busctl drops the socket at once.
	if got, err := d.busctl(ordinaryUser(), "Connect"); err != nil || !strings.HasPrefix(got, "h ") {
		t.Errorf("Connect gives %q (%v)", got, err)
	}
}
