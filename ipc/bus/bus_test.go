package bus_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/bus"
)

// inspector has one window, 7, and panics about window 13.
type inspector struct{ stats ipc.Stats }

var damage = []image.Rectangle{image.Rect(1, 2, 4, 6), image.Rect(10, 20, 40, 60)}

func (i inspector) Stats(bus.Caller) ipc.Stats { return i.stats }

func (i inspector) Damage(caller bus.Caller, id ipc.WindowID) ([]image.Rectangle, error) {
	return damage, i.Expose(caller, id)
}

func (inspector) Expose(caller bus.Caller, id ipc.WindowID) error {
	switch id {
	case 7:
		return nil
	case 13:
		panic("unlucky")
	}
	return fmt.Errorf("no window %d for %+v\xff", id, caller)
}

var frames = []ipc.Frame{{Number: 3, Causes: []string{"commit", "input"}, Damage: []ipc.Damage{
	{X: -1, Width: 4, Nodes: []ipc.Culprit{{Node: 2, ID: "load", Why: "changed"}}},
}}}

func (inspector) Admit(uint32, []uint32) error { return nil }

func (i inspector) Frames(caller bus.Caller, id ipc.WindowID) ([]ipc.Frame, error) {
	return frames, i.Expose(caller, id)
}

// Query says what it was asked, except that window 32 has an answer of 32 MiB.
func (i inspector) Query(caller bus.Caller, query ipc.Query) ([]byte, error) {
	if query.Window == 32 {
		return bytes.Repeat([]byte(" "), 32<<20), nil
	}
	return fmt.Appendf(nil, `{"node": %d}`, query.Topic), i.Expose(caller, query.Window)
}

// startBus makes a private bus both of this process's buses.
func startBus(t testing.TB) *testenv.Bus {
	b := testenv.StartBus(t)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", b.Address)
	t.Setenv("DBUS_SYSTEM_BUS_ADDRESS", b.Address)
	return b
}

var quiet = slog.New(slog.DiscardHandler)

func serve(t testing.TB, stats ipc.Stats) (*testenv.Bus, *bus.Server, *bus.Client) {
	b := startBus(t)
	server, err := bus.Serve(t.Context(), bus.Session, inspector{stats}, nil, quiet)
	testenv.Must(t, err)
	t.Cleanup(func() { server.Close() })
	client, err := bus.Dial(t.Context(), bus.System)
	testenv.Must(t, err)
	t.Cleanup(func() { client.Close() })
	return b, server, client
}

func same[T any](t *testing.T, want T, get func(context.Context) (T, error)) {
	t.Helper()
	got, err := get(t.Context())
	testenv.Must(t, err)
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestRepliesArriveWhole(t *testing.T) {
	cache := ipc.CacheStats{Hits: 1<<63 + 1, Misses: 2, Evictions: 3, Bytes: 4, Budget: 5}
	stats := ipc.Stats{
		Renderer: "gpu", Adapter: "test", Caches: map[string]ipc.CacheStats{"words": cache},
		Clients: []ipc.ClientStats{{ID: 1, Name: "é", Atlas: ipc.AtlasStats{Glyphs: 9, CacheStats: cache}}, {ID: 2}},
		Windows: []ipc.WindowStats{{ID: 7, Scale: 1.25, Latency: ipc.Latency{P99: 0.5}, Overlays: []string{"layout"}}},
	}
	b, _, client := serve(t, stats)
	same(t, stats, client.Stats)
	same(t, stats.Clients, client.Clients)
	same(t, stats.Windows, client.Windows)
	same(t, damage, func(ctx context.Context) ([]image.Rectangle, error) { return client.Damage(ctx, 7) })
	same(t, frames, func(ctx context.Context) ([]ipc.Frame, error) { return client.Frames(ctx, 7) })
	same(t, ipc.TreeNode{Node: ipc.NodeID(ipc.TopicTree)}, func(ctx context.Context) (ipc.TreeNode, error) { return client.Tree(ctx, 7) })
	testenv.Must(t, client.Expose(t.Context(), 7))

	for call, wants := range map[string][]string{
		"ListWindows":   {`aa{sv} 1 `, `"id" u 7`, `"scale" d 1.25`, `"frames_painted" t 0`, `"latency_ms" a{sv} 2 `},
		"ListClients":   {`"atlas" a{sv} 6 `, `"hits" t 9223372036854775809`},
		"GetDamage u 7": {"a(iiii) 2 1 2 3 4 10 20 30 40"},
	} {
		got := b.Busctl(append([]string{"call", bus.Name, bus.Path, bus.DebugInterface}, strings.Fields(call)...)...)
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %s: %s", call, want, got)
			}
		}
	}
}

func TestIntrospectionNamesEveryArgument(t *testing.T) {
	b, _, _ := serve(t, ipc.Stats{})
	xml := strings.Join(strings.Fields(b.Busctl("introspect", "--xml-interface", bus.Name, bus.Path)), " ")
	for _, want := range []string{
		`"GetStats"><arg name="stats" type="a{sv}" direction="out">`,
		`"ListClients"><arg name="clients" type="aa{sv}" direction="out">`,
		`"ListWindows"><arg name="windows" type="aa{sv}" direction="out">`,
		`"GetDamage"><arg name="window" type="u" direction="in"></arg><arg name="rectangles" type="a(iiii)" direction="out">`,
		`"Expose"><arg name="window" type="u" direction="in"></arg></method>`,
		`"GetTree"><arg name="window" type="u" direction="in"></arg><arg name="tree" type="s" direction="out">`,
		`"Screenshot"><arg name="window" type="u" direction="in"></arg><arg name="png" type="h" direction="out">`,
		`"SetOverlay"><arg name="overlay" type="s" direction="in"></arg><arg name="on" type="b" direction="in"></arg></method>`,
	} {
		if !strings.Contains(xml, want) {
			t.Errorf("no %s in %s", want, xml)
		}
	}
	if tree := b.Busctl("tree", "--list", bus.Name); !strings.Contains(tree, bus.Path) {
		t.Errorf("the object cannot be found from the root: %s", tree)
	}
}

func TestBadCallsAndTitlesSpoilNothing(t *testing.T) {
	b, _, client := serve(t, ipc.Stats{Windows: []ipc.WindowStats{{Title: "a\x00b\xff"}}})
	for id, want := range map[ipc.WindowID]string{
		8:  fmt.Sprintf("no window 8 for {PID:%d UID:%d}", os.Getpid(), os.Getuid()),
		13: "internal error",
	} {
		_, err := client.Damage(t.Context(), id)
		if failure, ok := errors.AsType[dbus.Error](err); !ok || failure.Name != bus.ErrorFailed || !strings.Contains(err.Error(), want) {
			t.Errorf("window %d gives %v, want %s", id, err, want)
		}
	}
	conn, err := bus.Join(t.Context(), b.Address)
	testenv.Must(t, err)
	defer conn.Close()
	for method, want := range map[string]string{
		bus.DebugInterface + ".Expose":     dbus.ErrMsgInvalidArg.Name,
		bus.DebugInterface + ".Hide":       dbus.ErrMsgUnknownMethod.Name,
		bus.CompositorInterface + ".Close": dbus.ErrMsgInvalidArg.Name,
		bus.CompositorInterface + ".Hide":  dbus.ErrMsgUnknownMethod.Name,
	} {
		if failure, _ := errors.AsType[dbus.Error](conn.Object(bus.Name, bus.Path).Call(method, 0, "seven").Err); failure.Name != want {
			t.Errorf("%s gives %q, want %s", method, failure.Name, want)
		}
	}
	if _, err := client.Tree(t.Context(), 32); err == nil || !strings.Contains(err.Error(), "a bus carries") {
		t.Errorf("a huge tree gives %v", err)
	}
	same(t, []ipc.WindowStats{{Title: "a\uFFFDb\uFFFD"}}, client.Windows)
	same(t, []ipc.ClientStats{}, client.Clients)
}

func TestStrayDescriptorsDoNoHarm(t *testing.T) {
	b, _, client := serve(t, ipc.Stats{})
	conn, err := dbus.Connect(b.Address)
	testenv.Must(t, err)
	defer conn.Close()
	r, w, err := os.Pipe()
	testenv.Must(t, err)
	defer r.Close()
	fd := dbus.UnixFD(w.Fd())
	if conn.Object(bus.Name, bus.Path).Call(bus.DebugInterface+".Unknown", 0, fd, []dbus.UnixFD{fd}).Err == nil {
		t.Error("an unknown method succeeded")
	}
	w.Close()
	testenv.Must(t, r.SetReadDeadline(time.Now().Add(10*time.Second)))
	if _, err := io.ReadAll(r); err != nil {
		t.Errorf("the pipe is still open: %v", err)
	}
	testenv.Must(t, client.Expose(t.Context(), 7))
}

func TestDescriptorsReachTheirCallersAndNoneStays(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // or finalizers would hide a leak
	b, _, client := serve(t, ipc.Stats{})
	var calls sync.WaitGroup
	for range 20 {
		calls.Go(func() {
			png, err := client.Screenshot(t.Context(), 7)
			if want := fmt.Sprintf(`{"node": %d}`, ipc.TopicScreenshot); err != nil || string(png) != want {
				t.Errorf("got %q and %v, want %s", png, err, want)
			}
		})
	}
	calls.Wait()

	conn, err := bus.Join(t.Context(), b.Address) // which cannot take a descriptor
	testenv.Must(t, err)
	defer conn.Close()
	daemon := conn.Object(bus.Name, bus.Path)
	for _, flags := range []dbus.Flags{dbus.FlagNoReplyExpected, 0} {
		daemon.Go(bus.DebugInterface+".Screenshot", flags, nil, uint32(7))
	}
	for range 10 {
		testenv.Must(t, daemon.Call(bus.DebugInterface+".Expose", 0, uint32(7)).Err)
	}
	testenv.Eventually(t, func() error {
		links, _ := filepath.Glob("/proc/self/fd/*")
		for _, link := range links {
			if target, _ := os.Readlink(link); strings.Contains(target, "screenshot") {
				return fmt.Errorf("%s is still open", target)
			}
		}
		return nil
	})
}

func TestAddressesAreFoundAsOtherProgramsFindThem(t *testing.T) {
	b := startBus(t)
	path, _, _ := strings.Cut(strings.TrimPrefix(b.Address, "unix:path="), ",")
	t.Setenv("XDG_RUNTIME_DIR", filepath.Dir(path))
	for address, found := range map[string]bool{
		"": true,
		"unix:path=" + path + ".gone;unix:guid=0,path=" + strings.ReplaceAll(path, "/", "%2f"): true,
		"autolaunch:":           false,
		"unix:abstract=" + path: false,
	} {
		t.Setenv("DBUS_SESSION_BUS_ADDRESS", address)
		client, err := bus.Dial(t.Context(), bus.Session)
		if (err == nil) != found {
			t.Errorf("%q gives %v", address, err)
		}
		if err == nil {
			client.Close()
		}
	}
}

func TestSecondServerDoesNotTakeTheName(t *testing.T) {
	_, _, client := serve(t, ipc.Stats{Windows: []ipc.WindowStats{{Title: "first"}}})
	if _, err := bus.Serve(t.Context(), bus.Session, inspector{}, nil, quiet); err == nil || !strings.Contains(err.Error(), "another daemon") {
		t.Errorf("got %v", err)
	}
	same(t, []ipc.WindowStats{{Title: "first"}}, client.Windows)
}

func TestLostBusIsReported(t *testing.T) {
	b, server, _ := serve(t, ipc.Stats{})
	b.Stop()
	select {
	case <-server.Done():
	case <-time.After(10 * time.Second):
		t.Error("the server did not notice")
	}
}

func TestHungBusIsGivenUp(t *testing.T) {
	startBus(t).Signal(syscall.SIGSTOP)
	if _, err := bus.Dial(t.Context(), bus.Session); err == nil || !strings.Contains(err.Error(), "session bus: no answer") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkGetStats(b *testing.B) {
	for _, clients := range []int{2, 20, 200} {
		b.Run(fmt.Sprint("clients=", clients), func(b *testing.B) {
			_, _, client := serve(b, ipc.Stats{Clients: make([]ipc.ClientStats, clients), Windows: make([]ipc.WindowStats, clients)})
			b.ReportAllocs()
			for b.Loop() {
				_, err := client.Stats(b.Context())
				testenv.Must(b, err)
			}
		})
	}
}

type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func TestACallerWhoLeavesTooSoonIsLogged(t *testing.T) {
	b, logged := startBus(t), make(logLines, 1)
	server, err := bus.Serve(t.Context(), bus.Session, inspector{}, nil, slog.New(slog.NewTextHandler(logged, nil)))
	testenv.Must(t, err)
	defer server.Close()
	testenv.Eventually(t, func() error {
		conn, err := bus.Join(t.Context(), b.Address)
		testenv.Must(t, err)
		conn.Object(bus.Name, bus.Path).Go(bus.DebugInterface+".Expose", dbus.FlagNoReplyExpected, nil, uint32(7))
		if conn.Close(); len(logged) == 0 {
			return errors.New("nothing is logged")
		}
		return nil
	})
	if line := <-logged; !strings.Contains(line, "--print-reply") {
		t.Error(line)
	}
}
