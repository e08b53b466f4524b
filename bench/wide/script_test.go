package wide

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"

	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc/bus"
)

// script makes its changes as lines of JSON, through a pipe or over a bus.
type script struct {
	rig
	send      func(lines string) // to the last window
	nextEvent func() string
}

func (s *script) expect(kind string) {
	if event := s.nextEvent(); !strings.Contains(event, `"event":"`+kind) {
		s.Fatalf("got %q, want %s", event, kind)
	}
}

func (s *script) change(update string) time.Duration {
	return timed(func() {
		s.send(update + "\n" + `{"sync": 1}` + "\n")
		s.expect("synced")
	})
}

func (s *script) setLabel(text string) time.Duration {
	return s.change(fmt.Sprintf(`{"id": %q, "text": %q}`, label.ID, text))
}

func (s *script) setWidth(width int) time.Duration {
	return s.change(fmt.Sprintf(`{"window": {"width": %d}}`, width))
}

func (r rig) marshal(s scene) []byte {
	text, err := json.Marshal(s)
	testenv.Must(r, err)
	return text
}

// pipe starts a compositorctl run for each window.
type pipe struct {
	script
	file      string
	processes []*testenv.Process
}

func throughPipe(r rig, s scene) route {
	dir := r.TempDir()
	for i, n := range imagesIn(s.Root) {
		var file bytes.Buffer
		n.Src = fmt.Sprint(i, ".png")
		testenv.Must(r, png.Encode(&file, n.pixels))
		testenv.Must(r, os.WriteFile(filepath.Join(dir, n.Src), file.Bytes(), 0o600))
	}
	p := &pipe{script: script{rig: r}, file: filepath.Join(dir, "scene.json")}
	testenv.Must(r, os.WriteFile(p.file, r.marshal(s), 0o600))
	return p
}

func imagesIn(n *node) (found []*node) {
	if n.pixels != nil {
		return []*node{n}
	}
	for _, child := range n.Children {
		found = append(found, imagesIn(child)...)
	}
	return found
}

func (p *pipe) open(windows int) time.Duration {
	commands, scripts := make([]*exec.Cmd, windows), make([]script, windows)
	for i := range commands {
		commands[i] = p.daemon.Client("cmd/compositorctl", "run", p.file)
		scripts[i] = p.attach(commands[i])
	}
	p.script = scripts[windows-1]
	return timed(func() {
		for _, cmd := range commands {
			p.processes = append(p.processes, testenv.Start(p, cmd))
		}
		for _, s := range scripts {
			s.expect("ready")
		}
	})
}

func (p *pipe) attach(cmd *exec.Cmd) script {
	updates, err := cmd.StdinPipe()
	testenv.Must(p, err)
	output, err := cmd.StdoutPipe()
	testenv.Must(p, err)
	events := bufio.NewScanner(output)
	return script{
		rig: p.rig,
		send: func(lines string) {
			_, err := io.WriteString(updates, lines)
			testenv.Must(p, err)
		},
		nextEvent: func() string {
			events.Scan()
			return events.Text()
		},
	}
}

func (p *pipe) close() {
	for _, process := range p.processes {
		process.Stop()
	}
	p.processes = nil
}

// caller shows all of its windows from one connection to the bus.
type caller struct {
	script
	compositor dbus.BusObject
	source     string
	windows    []uint32
}

// overBus returns nil for a scene with image files, which the daemon does not open.
func overBus(r rig, s scene) route {
	if imagesIn(s.Root) != nil {
		return nil
	}
	conn, err := bus.Join(r.Context(), r.bus.Address, dbus.WithSignalHandler(dbus.NewSequentialSignalHandler()))
	testenv.Must(r, err)
	r.Cleanup(func() { conn.Close() })
	signals := make(chan *dbus.Signal)
	conn.Signal(signals)
	c := &caller{compositor: conn.Object(bus.Name, bus.Path), source: string(r.marshal(s))}
	c.script = script{
		rig:  r,
		send: func(lines string) { c.call("Update", c.windows[len(c.windows)-1], lines) },
		nextEvent: func() string {
			for signal := range signals {
				if signal.Path == bus.Path {
					return fmt.Sprint(signal.Body)
				}
			}
			return ""
		},
	}
	return c
}

func (c *caller) call(method string, args ...any) []any {
	call := c.compositor.Call(bus.CompositorInterface+"."+method, 0, args...)
	testenv.Must(c, call.Err)
	return call.Body
}

func (c *caller) open(windows int) time.Duration {
	return timed(func() {
		for range windows {
			c.windows = append(c.windows, c.call("Show", c.source)[0].(uint32))
			c.expect("ready")
		}
	})
}

func (c *caller) close() {
	for _, window := range c.windows {
		c.call("Close", window)
	}
	c.windows = nil
}
