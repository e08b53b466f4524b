package scripts

import (
	"fmt"
	"log/slog"
	"os"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/bus"
	"github.com/compositord/compositord/present/cpu"
)

var (
	fonts = text.NewLibrary(text.Options{})
	quiet = slog.New(slog.DiscardHandler)
	root  engine.Peer
)

// daemon is a real engine and its host, on a real bus.
type daemon struct {
	bus.Inspector
	t       *testing.T
	bus     *testenv.Bus
	engine  *engine.Engine
	host    *Host
	refused atomic.Uint32 // a user who is not admitted, unless it is 0
}

func start(t *testing.T, options engine.Options) *daemon {
	options.Painter, options.Fonts = cpu.New(), fonts
	d := &daemon{t: t, bus: testenv.StartBus(t), engine: engine.New(options)}
	t.Cleanup(d.engine.Close)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", d.bus.Address)
	d.host = NewHost(d.engine, quiet)
	d.serve()
	return d
}

func (d *daemon) serve() {
	server, err := bus.Serve(d.t.Context(), bus.Session, d, d.host, quiet)
	testenv.Must(d.t, err)
	d.t.Cleanup(func() { server.Close() })
}

func (d *daemon) Admit(uid uint32, _ []uint32) error {
	if uid != 0 && uid == d.refused.Load() {
		return fmt.Errorf("user %d is not admitted", uid)
	}
	return nil
}

// ordinaryUser returns a user other than root as whom the test can start a process.
func ordinaryUser() uint32 {
	if os.Getuid() == 0 {
		return 65534
	}
	return uint32(os.Getuid())
}

// busctl makes one call as a user, on a connection of its own.
func (d *daemon) busctl(uid uint32, args ...string) (output string, err error) {
	cmd := testenv.Command(d.t, "busctl", append([]string{"--address", d.bus.Address, "call", bus.Name, bus.Path, bus.CompositorInterface}, args...)...)
	if uid != uint32(os.Getuid()) {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: uid, Gid: uid}
	}
	text, err := cmd.CombinedOutput()
	return string(text), err
}

func (d *daemon) tree(window uint32) ipc.TreeNode {
	d.t.Helper()
	tree, err := d.engine.Tree(root, ipc.WindowID(window))
	testenv.Must(d.t, err)
	return tree
}

// await waits until the windows have these titles, and the daemon so many clients.
func (d *daemon) await(clients int, titles ...string) {
	d.t.Helper()
	testenv.Eventually(d.t, func() error {
		stats := d.engine.Stats(root)
		var got []string
		for _, window := range stats.Windows {
			got = append(got, window.Title)
		}
		if fmt.Sprint(got) != fmt.Sprint(titles) || len(stats.Clients) != clients {
			return fmt.Errorf("%d clients show %q", len(stats.Clients), got)
		}
		return nil
	})
}

// caller is a lasting connection to the bus.
type caller struct {
	*dbus.Conn
	t       *testing.T
	signals chan *dbus.Signal
}

func (d *daemon) dial() *caller {
	conn, err := dbus.Connect(d.bus.Address, dbus.WithSignalHandler(dbus.NewSequentialSignalHandler()))
	testenv.Must(d.t, err)
	d.t.Cleanup(func() { conn.Close() })
	c := &caller{conn, d.t, make(chan *dbus.Signal, 64)}
	conn.Signal(c.signals)
	testenv.Must(d.t, conn.AddMatchSignal(dbus.WithMatchInterface(bus.CompositorInterface)))
	return c
}

func (c *caller) call(method string, args ...any) *dbus.Call {
	return c.Object(bus.Name, bus.Path).Call(bus.CompositorInterface+"."+method, 0, args...)
}

// send makes a call and wants no reply.
func (c *caller) send(method string, args ...any) {
	testenv.Must(c.t, c.Object(bus.Name, bus.Path).Go(bus.CompositorInterface+"."+method, dbus.FlagNoReplyExpected, nil, args...).Err)
}

func (c *caller) show(scene string) (window uint32) {
	c.t.Helper()
	testenv.Must(c.t, c.call("Show", scene).Store(&window))
	c.expect(window, fmt.Sprintf(`{"event":"ready","window":%d}`, window))
	return window
}

// expect asserts the next Event that this connection is sent.
func (c *caller) expect(window uint32, event string) {
	c.t.Helper()
	for {
		select {
		case signal := <-c.signals:
			if signal.Name != bus.CompositorInterface+".Event" {
				continue
			}
			if signal.Body[0] != window || signal.Body[1] != event {
				c.t.Fatalf("got %v, want %d %s", signal.Body, window, event)
			}
			return
		case <-time.After(time.Minute):
			c.t.Fatalf("no event came; want %s", event)
		}
	}
}

// update applies updates, and waits for their frame.
func (c *caller) update(window uint32, updates string) {
	c.t.Helper()
	testenv.Must(c.t, c.call("Update", window, updates).Err)
	c.send("Update", window, `{"sync": 1}`)
	c.expect(window, `{"event":"synced","sync":1}`)
}
