package scenefile_test

import (
	"context"
	"encoding/json"
	"image"
	"net"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/scenefile"
	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/renderer"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
)

// daemon is a real engine with one client.
type daemon struct {
	tb     testing.TB
	engine *engine.Engine
	app    *ui.App
}

var fonts = text.NewLibrary(text.Options{})

func startDaemon(tb testing.TB, limits ipc.Limits) *daemon {
	d := &daemon{tb: tb, engine: engine.New(engine.Options{Painter: pixeltest.Painter(tb, renderer.CPU), Fonts: fonts, Limits: limits})}
	ours, theirs := net.Pipe()
	go d.engine.Serve(theirs, engine.Peer{})
	var err error
	d.app, err = ui.Connect(tb.Context(), ui.Options{Conn: ours, OnError: scenefile.IgnoreRefusals, KeepRunning: true})
	testenv.Must(tb, err)
	ended := make(chan error)
	go func() { ended <- d.app.Run(context.Background()) }()
	tb.Cleanup(func() {
		d.app.Close()
		testenv.Must(tb, <-ended)
		d.engine.Close()
	})
	return d
}

// shown is an open scene.
type shown struct {
	*daemon
	*scenefile.Window
	id ui.WindowID

	mu     sync.Mutex
	events []string
}

// open shows a scene that is read with the default limits, whatever the daemon's.
func (d *daemon) open(source string, options scenefile.Options) (*shown, error) {
	scene, err := scenefile.Read(strings.NewReader(source), options)
	if err != nil {
		return nil, err
	}
	s := &shown{daemon: d}
	s.Window, err = scene.Open(d.tb.Context(), d.app, func(event scenefile.Event) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if line, err := json.Marshal(event); err != nil {
			d.tb.Error(err)
		} else if event.Kind != scenefile.Ready {
			s.events = append(s.events, strings.NewReplacer(`\"`, `'`, `"`, ``).Replace(string(line)))
		}
	})
	if err == nil {
		s.id = s.State().ID
	}
	return s, err
}

// show opens a small window with the given root.
func (d *daemon) show(root string) *shown {
	d.tb.Helper()
	s, err := d.open(`{"width": 200, "height": 100, "root": `+root+`}`, scenefile.Options{})
	testenv.Must(d.tb, err)
	return s
}

func show(tb testing.TB, root string) *shown {
	tb.Helper()
	return startDaemon(tb, ipc.Limits{}).show(root)
}

// feed applies lines and returns the events since the last call, without their double quotes.
func (s *shown) feed(lines ...string) []string {
	s.tb.Helper()
	testenv.Must(s.tb, s.Feed(s.tb.Context(), strings.NewReader(strings.Join(lines, "\n"))))
	s.mu.Lock()
	defer s.mu.Unlock()
	events := s.events
	s.events = nil
	return events
}

// update applies lines, none of which may fail.
func (s *shown) update(lines ...string) {
	s.tb.Helper()
	if events := s.feed(lines...); events != nil {
		s.tb.Fatal(events)
	}
}

func (s *shown) tree() ipc.TreeNode {
	s.tb.Helper()
	tree, err := s.engine.Tree(engine.Peer{}, s.id)
	testenv.Must(s.tb, err)
	return tree
}

func (s *shown) frame() *image.RGBA {
	s.tb.Helper()
	frame, err := s.engine.Screenshot(engine.Peer{}, s.id)
	testenv.Must(s.tb, err)
	return frame
}

// equals asserts that s has the nodes and pixels of a fresh scene with the given root.
func (s *shown) equals(root string) {
	s.tb.Helper()
	fresh := s.show(root)
	if diff := cmp.Diff(fresh.tree(), s.tree(), cmpopts.IgnoreFields(ipc.TreeNode{}, "Node")); diff != "" {
		s.tb.Fatalf("the scene is not %s:\n%s", root, diff)
	}
	pixeltest.Equal(s.tb, s.frame(), fresh.frame())
}

func equalEvents(tb testing.TB, got []string, want ...string) {
	tb.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		tb.Error(diff)
	}
}
