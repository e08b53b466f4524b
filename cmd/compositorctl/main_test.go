package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/compositord/compositord/internal/ctl"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
)

const examples = "../../examples/scenes/"

func invoke(args ...string) (status int, stdout, stderr string) {
	var out, errors strings.Builder
	status = execute(args, strings.NewReader(""), &out, &errors)
	return status, out.String(), errors.String()
}

// succeed runs a command that must succeed quietly, and returns its output.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	status, stdout, stderr := invoke(args...)
	if status != done || stderr != "" {
		t.Fatalf("%v exited %d: %s", args, status, stderr)
	}
	return stdout
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	testenv.Must(t, json.Unmarshal([]byte(text), &value))
	return value
}

func picture(t *testing.T, args ...string) *image.RGBA {
	t.Helper()
	decoded, err := png.Decode(strings.NewReader(succeed(t, append(args, "-o", "-")...)))
	testenv.Must(t, err)
	pixels := image.NewRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	return pixels
}

func sceneFile(t *testing.T, source string) string {
	path := filepath.Join(t.TempDir(), "scene.json")
	testenv.Must(t, os.WriteFile(path, []byte(source), 0o600))
	return path
}

func TestExitStatuses(t *testing.T) {
	absent, good := filepath.Join(t.TempDir(), "absent"), sceneFile(t, `{"root": {}}`)
	bad := sceneFile(t, `{"root": {"style": {"pading": 1}}}`)
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{}, wrongUsage, "a command is needed"},
		{[]string{"rendr"}, wrongUsage, "render"},
		{[]string{"completion"}, wrongUsage, "a shell is needed"},
		{[]string{"completion", "csh"}, wrongUsage, "csh"},
		{[]string{"help", "rendr"}, wrongUsage, "render"},
		{[]string{"doctor", "gpus"}, wrongUsage, "gpus"},
		{[]string{"run", good, "--json", "--socket", absent}, failed, "compositord is not running"},
		{[]string{"layout"}, wrongUsage, "Usage: compositorctl layout SCENE"},
		{[]string{"stats", "--jsno"}, wrongUsage, "unknown flag"},
		{[]string{"render", good}, wrongUsage, `"output" not set`},
		{[]string{"render", good, "-o", absent, "--scale", "NaN"}, wrongUsage, `"NaN" for "--scale"`},
		{[]string{"render", good, "-o", absent, "--renderer", "metal"}, wrongUsage, "metal"},
		{[]string{"render", bad, "-o", absent}, failed, `scene.json:1:21: root.style: unknown property "pading"`},
		{[]string{"render", good, "-o", absent + "/a.png", "--renderer", "cpu"}, failed, "no such file"},
		{[]string{"layout", absent}, failed, "no such file"},
		{[]string{"run", bad, "--socket", absent}, failed, "pading"},
		{[]string{"run", good, "--socket", absent}, failed, "compositord is not running"},
		{[]string{"--socket", absent, "stats"}, failed, "compositord is not running"},
	} {
		if status, stdout, stderr := invoke(c.args...); status != c.status || stdout != "" || !strings.Contains(stderr, c.want) {
			t.Errorf("%v exited %d with %q and %q", c.args, status, stdout, stderr)
		}
	}
	if _, err := os.Stat(absent); err == nil {
		t.Error("a failed render left a file")
	}
}

// boxes lists a tree's ids and boxes.
func boxes(n ctl.Node) string {
	text := fmt.Sprintf("%s%s(%g %g %g %g)", n.ID, n.Text, n.X, n.Y, n.Width, n.Height)
	for _, child := range n.Children {
		text += " " + boxes(child)
	}
	return text
}

func TestLayout(t *testing.T) {
	for source, want := range map[string]string{
		`{"width": 101, "root": {"id": "row", "style": {"padding": "5 10", "gap": 4, "align-items": "center", "direction": "rtl"}, "children": [
			{"id": "a", "style": {"flex": 1, "height": 30}},
			{"style": {"flex": 3, "aspect-ratio": "21 / 4", "border": "1px solid"}, "children": [{"text": "x", "style": {"display": "none"}}]}
		]}}`: "row(0 0 101 40) a(72.25 5 18.75 30) (10 14.453125 58.25 11.09375) (0 0 0 0)",

		`{"width": 200, "height": 100, "root": {"style": {"display": "grid", "gap": 10,
			"grid-template": "[top] 'head head' 20px 'side main' 1fr / 25% minmax(0, 1fr)"}, "children": [
			{"id": "main", "style": {"grid-area": "main", "display": "grid", "grid-template-columns": "repeat(auto-fill, minmax(40px, 1fr))"},
			 "children": [{"style": {"grid-column": "-2", "place-self": "end center", "width": 10, "height": 10}}]},
			{"id": "head", "style": {"grid-row": "top", "grid-column": "span 2"}}
		]}}`: "(0 0 200 100) main(60 30 140 70) (111.65625 60 10 10) head(0 0 200 20)",

		`{"root": {"style": {"width": 10, "height": 20000}}}`: "(0 0 10 20000)",

		`{"root": {"id": "a\"\u202eb", "style": {"width": 1, "height": 1}}}`: "a\"\u202eb(0 0 1 1)",
	} {
		output := succeed(t, "layout", sceneFile(t, source))
		if got := boxes(decode[ctl.Node](t, output)); got != want || !strings.Contains(output, `"children": []`) || strings.Contains(output, "\u202e") {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestRenderAgreesOnBothPainters(t *testing.T) {
	for _, scene := range []string{"status.json", "dashboard.json"} {
		root := decode[ctl.Node](t, succeed(t, "layout", examples+scene))
		cpu := picture(t, "render", examples+scene, "--renderer", "cpu", "--scale", "1.25")
		if want := image.Pt(int(math.Ceil(root.Width*1.25)), int(math.Ceil(root.Height*1.25))); cpu.Rect.Max != want {
			t.Errorf("%s measures %v, want %v", scene, cpu.Rect.Max, want)
		}
		pixeltest.Close(t, cpu, picture(t, "render", examples+scene, "--renderer", "gpu", "--scale", "1.25"), pixeltest.Tolerance)
	}
}

func TestAPictureMeasuresItsSizeTimesAnyScale(t *testing.T) {
	scene := sceneFile(t, `{"root": {"style": {"width": 1000, "height": 301}}}`)
	for scale, want := range map[string]image.Point{"1.33": {1330, 401}, "0.667": {667, 201}, "1.1": {1100, 332}} {
		if got := picture(t, "render", scene, "--renderer", "cpu", "--scale", scale).Rect.Max; got != want {
			t.Errorf("at scale %s it measures %v, want %v", scale, got, want)
		}
	}
}

func TestRenderSaysWhenContentIsCutOff(t *testing.T) {
	scene := sceneFile(t, `{"root": {"style": {"width": 1, "height": 9000}}}`)
	if status, _, stderr := invoke("render", scene, "-o", "-", "--renderer", "cpu"); status != done || !strings.Contains(stderr, "cut off") {
		t.Errorf("exited %d: %s", status, stderr)
	}
}

// script is a process of compositorctl run.
type script struct {
	*testenv.Process
	t       *testing.T
	updates io.WriteCloser
	events  *bufio.Scanner
}

func startScript(t *testing.T, daemon *testenv.Daemon, args ...string) *script {
	cmd := testenv.Command(t, testenv.Program(t, "cmd/compositorctl", "CGO_ENABLED=0"), append([]string{"run"}, args...)...)
	cmd.Env = append(cmd.Env, ipc.SocketEnv+"="+daemon.Socket)
	updates, err := cmd.StdinPipe()
	testenv.Must(t, err)
	events, stdout, err := os.Pipe()
	testenv.Must(t, err)
	defer stdout.Close()
	t.Cleanup(func() { events.Close() })
	testenv.Must(t, events.SetReadDeadline(time.Now().Add(time.Minute)))
	cmd.Stdout = stdout
	return &script{testenv.Start(t, cmd), t, updates, bufio.NewScanner(events)}
}

func (s *script) send(lines string) {
	_, err := io.WriteString(s.updates, lines)
	testenv.Must(s.t, err)
}

func (s *script) expect(event string) {
	s.t.Helper()
	if s.events.Scan(); s.events.Text() != event {
		s.t.Fatalf("got %s, want %s (%v; %s)", s.events.Text(), event, s.events.Err(), s.Stderr())
	}
}

func startDaemon(t *testing.T, display *testenv.Display) *testenv.Daemon {
	daemon := testenv.StartDaemon(t, testenv.DaemonOptions{Display: display, Flags: []string{"--renderer", "cpu"}})
	t.Setenv(ipc.SocketEnv, daemon.Socket)
	return daemon
}

func TestRunShowsWhatRenderDraws(t *testing.T) {
	s := startScript(t, startDaemon(t, nil), examples+"status.json")
	s.expect(`{"event":"ready","window":1}`)
	pixeltest.Equal(t, picture(t, "screenshot", "Status"), picture(t, "render", examples+"status.json", "--renderer", "cpu"))

	updates, err := os.ReadFile(examples + "status.jsonl")
	testenv.Must(t, err)
	s.send(string(updates))
	s.expect(`{"event":"synced","sync":1}`)
	pixeltest.Equal(t, picture(t, "screenshot", "1"), picture(t, "screenshot", "1", "--cold"))

	var flood strings.Builder
	for i := range 20000 {
		fmt.Fprintf(&flood, `{"id": "load", "text": %d}`+"\n", i+1)
	}
	s.send(flood.String() + `{"sync": [2, "<"]}` + "\n")
	s.expect(`{"event":"synced","sync":[2,"<"]}`)
	if tree := succeed(t, "tree", "Status"); !strings.Contains(tree, `#load "20000"`) {
		t.Error(tree)
	}
	if stats := decode[ipc.Stats](t, succeed(t, "stats", "--json")); len(stats.Clients) != 1 || stats.Clients[0].Commits > 1000 {
		t.Errorf("%+v", stats.Clients)
	}

	s.send(`{"id": "lod"}`)
	s.updates.Close()
	s.expect(`{"event":"error","line":20006,"message":"column 1: unknown id \"lod\"; did you mean \"load\"?"}`)
	if status := s.Wait(); status != done {
		t.Errorf("exited %d: %s", status, s.Stderr())
	}
}

func TestRunReportsClicksUntilTheWindowIsClosed(t *testing.T) {
	display := testenv.StartDisplay(t)
	s := startScript(t, startDaemon(t, display), "--keep", sceneFile(t, `{"title": "Go", "root": {"id": "go", "style": {"padding": 40}}}`))
	s.updates.Close()
	s.expect(`{"event":"ready","window":1}`)
	window := display.Find("Go")
	display.Xdotool("mousemove --window %s 20 20 click 1", window)
	s.expect(`{"event":"click","id":"go"}`)
	window.RequestClose()
	s.expect(`{"event":"close"}`)
	if status := s.Wait(); status != done {
		t.Errorf("exited %d: %s", status, s.Stderr())
	}
}

func TestATreeHasEachWidgetsValueUnderItsID(t *testing.T) {
	startScript(t, startDaemon(t, nil), sceneFile(t, `{"root": {"id": "page", "type": "page", "children": [
		{"id": "go", "type": "button", "text": "Go"}, {"id": "wrap", "type": "checkbox", "text": "Wrap"}, {"id": "power", "type": "switch", "value": true},
		{"id": "level", "type": "slider", "text": "Level", "value": 0}, {"id": "name", "type": "textfield", "text": "Name", "value": "db1"},
		{"id": "word", "type": "textfield", "text": "Password", "secret": true, "value": "hush"},
		{"id": "size", "type": "select", "text": "Size", "options": ["S", "M"], "value": "M"}, {"id": "unset", "type": "select", "placeholder": "Choose", "options": ["S"]},
		{"id": "side", "type": "radiogroup", "text": "Side", "options": ["L", "R"], "value": "R"},
		{"id": "view", "type": "tabs", "options": ["One", "Two"], "value": "Two", "children": [{"text": "1"}, {"type": "checkbox", "text": "Within"}]}]}}`)).expect(`{"event":"ready","window":1}`)
	root := decode[ctl.Node](t, succeed(t, "tree", "1", "--json"))
	got := fmt.Sprint(root.Value)
	for _, n := range root.Children {
		got += fmt.Sprintf(" %s:%s=%#v", n.ID, n.Text, n.Value)
	}
	if want := `<nil> go:Go=<nil> wrap:Wrap=false power:=true level:=0 name:="db1" word:=<nil> size:="M" unset:=<nil> side:="R" view:="Two"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWindowsAreFoundAndTheirTextIsEscaped(t *testing.T) {
	const hostile = `a\u001b[2J\u009b\u007f\u202e\t\nb`
	daemon := startDaemon(t, nil)
	for i, title := range []string{"Twin", "Twin", "1", "40", hostile} {
		s := startScript(t, daemon, sceneFile(t, fmt.Sprintf(`{"title": "%s", "root": {"id": "%s", "text": "%d%[1]s"}}`, title, hostile, i+1)))
		s.expect(fmt.Sprintf(`{"event":"ready","window":%d}`, i+1))
	}
	for name, want := range map[string]string{"1": "1Twin", "2": "2Twin", "40": "440", "5": decode[string](t, `"5`+hostile+`"`)} {
		if diff := cmp.Diff(want, decode[ctl.Node](t, succeed(t, "tree", name, "--json")).Text); diff != "" {
			t.Error(name, diff)
		}
	}
	for name, want := range map[string]string{"Twin": "windows [1 2] all have the title", "twine": `did you mean "Twin"?`, "9": "lists the 5 that"} {
		if status, _, stderr := invoke("tree", name); status != failed || !strings.Contains(stderr, want) {
			t.Errorf("%s exited %d: %s", name, status, stderr)
		}
	}
	for _, command := range []string{"stats", "stats --json", "tree 5", "tree 5 --json"} {
		output := succeed(t, strings.Fields(command)...)
		if strings.ContainsAny(output, "\x1b\u009b\x7f\u202e\t") || strings.Contains(output, "\nb") || !strings.Contains(output, `a\u001b[2J`) {
			t.Errorf("%s prints %q", command, output)
		}
	}
}

func TestCollectionIsUsualAgainAfterTheFirst(t *testing.T) {
	usual := debug.SetMemoryLimit(-1)
	defer collectLate()()
	testenv.Eventually(t, func() error {
		if runtime.GC(); debug.SetMemoryLimit(-1) != usual {
			return errors.New("a vast scene would be collected without end")
		}
		return nil
	})
}
