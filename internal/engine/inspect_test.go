package engine_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"log/slog"
	"net"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/present/cpu"
)

// subject is a window to look into, which shows what it is given.
type subject struct {
	ui.Base
	content ui.Element

	t       testing.TB
	engine  *engine.Engine
	user    engine.Peer
	surface *ui.Surface
	id      ipc.WindowID
}

func (s *subject) Render() ui.Child { return s.content }

func openSubject(t testing.TB, e *engine.Engine, user engine.Peer, content ui.Element) *subject {
	t.Helper()
	ours, theirs := net.Pipe()
	go e.Serve(theirs, user)
	app, err := ui.Connect(t.Context(), ui.Options{Name: "subject", Conn: ours})
	testenv.Must(t, err)
	go func() { _ = app.Run(t.Context()) }() // a failure shows in Presented
	s := &subject{content: content, t: t, engine: e, user: user}
	theme := ui.Theme{"ink": {Light: ui.RGB(0xff0000), Dark: ui.RGB(0x800000)}}
	s.surface = app.Open(ui.Window{Title: fmt.Sprint("of ", user.UID), Width: 200, Height: 120, Theme: theme}, s)
	testenv.Must(t, s.surface.Presented(t.Context()))
	s.id = s.surface.State().ID
	return s
}

func (s *subject) show(content ui.Element) {
	s.t.Helper()
	s.Update(func() { s.content = content })
	testenv.Must(s.t, s.surface.Presented(s.t.Context()))
}

// deliver gives the window events, and the fake clock time for a frame.
func (s *subject) deliver(events ...input.Event) {
	s.t.Helper()
	for _, event := range events {
		testenv.Must(s.t, s.engine.Deliver(s.user, s.id, event))
	}
	pass(20 * time.Millisecond)
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (s *subject) stats() ipc.WindowStats {
	windows := s.engine.Stats(s.user).Windows
	return windows[slices.IndexFunc(windows, func(w ipc.WindowStats) bool { return w.ID == s.id })]
}

func (s *subject) frames() []ipc.Frame {
	frames, err := s.engine.Frames(s.user, s.id)
	testenv.Must(s.t, err)
	return frames
}

// lastFrame sums up why the last frame was painted.
func (s *subject) lastFrame() string {
	frames := s.frames()
	frame := frames[len(frames)-1]
	summary := strings.Join(frame.Causes, "+")
	for _, d := range frame.Damage {
		summary += fmt.Sprintf(" %dx%d@%d,%d", d.Width, d.Height, d.X, d.Y)
		for _, n := range d.Nodes {
			summary += " " + n.ID + ":" + n.Why
		}
	}
	return summary
}

func tile(name string, x, y float32, color uint32) ui.Element {
	return ui.Box().Name(name).Absolute().Left(x).Top(y).Size(20, 10).Background(ui.RGB(color))
}

func pulsing(e ui.Element) ui.Element {
	toBlue := ui.NewKeyframes(ui.Keyframe{At: 1, Style: ui.Style{}.Background(ui.RGB(0x0000ff))})
	return e.Animate(ui.Animation{Keyframes: toBlue, Duration: time.Second, Easing: ui.Linear, Repeat: ui.Forever})
}

// stripes is a scroller whose top left corner is at 100,60.
func stripes() ui.Element {
	rows := make([]ui.Child, 40)
	for i := range rows {
		rows[i] = ui.Box().Size(40, 10).CSS("flex", "none").Background(ui.RGB(uint32(i) * 0x060301))
	}
	return ui.Column(rows...).Name("stripes").Absolute().Left(100).Top(60).Size(60, 50).ScrollY()
}

func TestEachFrameNamesItsCauseAndItsNodes(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		near := tile("near", 10, 10, 0).Background(ui.Token("ink")).Hover(ui.Style{}.Background(ui.RGB(0x00ff00)))
		s := openSubject(t, e, owner, ui.Box(near, stripes(), tile("far", 170, 5, 0)))
		expect := func(want string) {
			t.Helper()
			if got := s.lastFrame(); !strings.HasPrefix(got+";", want) {
				t.Errorf("the last frame is %q, want %q", got, want)
			}
			pass(5 * time.Second)
		}
		expect("commit 200x120@0,0")
		s.show(ui.Box(near, stripes(), tile("far", 170, 5, 0x808080)))
		expect("commit 20x10@170,5 far:changed;")
		s.show(ui.Box(near, stripes()))
		expect("commit 20x10@170,5 far:removed;")
		s.deliver(input.PointerMove{At: image.Pt(15, 15)})
		expect("input 20x10@10,10 near:changed;")
		s.deliver(input.PointerLeave{})
		s.deliver(input.Resize{Size: image.Pt(210, 120), Scale: 1})
		expect("resize 210x120@0,0")
		e.SetSettings(engine.Settings{Dark: true})
		s.deliver()
		expect("settings 20x10@10,10 near:changed;")

		s.deliver(input.PointerMove{At: image.Pt(110, 70)}, input.Wheel{At: image.Pt(110, 70), Y: 1})
		pass(40 * time.Millisecond)
		if got := s.stats().Animators; len(got) != 1 || got[0].ID != "stripes" || got[0].Why != "scroll" {
			t.Errorf("a scroll is kept going by %+v", got)
		}
		expect("animation+scroll ")
		if stats := s.stats(); stats.Animating != 0 || len(stats.Animators) != 0 {
			t.Errorf("at rest, %+v", stats)
		}

		s.show(ui.Box(near, stripes(), pulsing(tile("lamp", 50, 10, 0xff0000))))
		pass(time.Second / 2)
		stats, frames := s.stats(), s.frames()
		if got := stats.Animators; stats.Animating != 1 || len(got) != 1 || got[0].ID != "lamp" || got[0].Why != "animation" {
			t.Errorf("an animation is kept going by %+v", got)
		}
		if len(frames) != 16 || frames[0].Number != stats.FramesPainted-15 || frames[15].Number != stats.FramesPainted || frames[0].Age < 249 {
			t.Errorf("after %d frames, these are kept: %+v", stats.FramesPainted, frames)
		}
		expect("animation 20x10@50,10 lamp:changed;")
	})
}

func TestMemoryFollowsWhatAClientHolds(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		s := openSubject(t, e, owner, ui.Box())
		const frame, label = 200 * 120 * 4, 1 << 20
		empty := s.stats().MemoryBytes
		if empty < frame || empty > 2*frame {
			t.Errorf("an empty window holds %d bytes, with a frame of %d", empty, frame)
		}
		s.show(ui.Box(ui.Text(strings.Repeat("x", label)).CSS("display", "none")))
		stats := e.Stats(owner)
		if w, c := stats.Windows[0], stats.Clients[0]; w.MemoryBytes < empty+label || c.MemoryBytes != w.MemoryBytes+c.Atlas.Bytes || c.GPUBytes != 0 {
			t.Errorf("with %d bytes of text, %+v and %+v", label, w, c)
		}
		if s.show(ui.Box()); s.stats().MemoryBytes > 2*frame {
			t.Errorf("without it, the window still holds %d bytes", s.stats().MemoryBytes)
		}
	})
}

// windowTopics returns every topic that concerns a window.
func windowTopics() []ipc.Topic {
	topics := []ipc.Topic{ipc.TopicTree, ipc.TopicScreenshot, ipc.TopicColdScreenshot, ipc.TopicOverlaidScreenshot, ipc.TopicFrames}
	for i := range ipc.OverlayNames() {
		topics = append(topics, ipc.Overlay(i).Topic(true), ipc.Overlay(i).Topic(false))
	}
	return topics
}

func TestToAStrangerAWindowDoesNotExist(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		root, stranger := engine.Peer{}, engine.Peer{PID: owner.PID, UID: owner.UID + 1}
		s := openSubject(t, e, owner, ui.Text("mine"))
		openSubject(t, e, stranger, ui.Text("theirs"))
		asks := []func(engine.Peer) error{
			func(p engine.Peer) error { return e.Expose(p, s.id) },
			func(p engine.Peer) error { _, err := e.Damage(p, s.id); return err },
		}
		for _, topic := range windowTopics() {
			asks = append(asks, func(p engine.Peer) error { _, err := e.Query(p, ipc.Query{Topic: topic, Window: s.id}); return err })
		}
		for i, ask := range asks {
			if mine, roots, theirs := ask(owner), ask(root), ask(stranger); mine != nil || roots != nil || fmt.Sprint(theirs) != "no window has id 1" {
				t.Errorf("question %d: the owner gets %v, root %v and a stranger %v", i, mine, roots, theirs)
			}
		}
		for caller, want := range map[engine.Peer]string{owner: "1000 of 1000 ", stranger: "1001 of 1001 ", root: "1000 of 1000 1001 of 1001 ", {UID: 5}: ""} {
			got, stats := "", e.Stats(caller)
			for i, c := range stats.Clients {
				got += fmt.Sprintf("%d %s ", c.UID, stats.Windows[i].Title)
			}
			if got != want || len(stats.Windows) != len(stats.Clients) {
				t.Errorf("user %d sees %+v", caller.UID, stats)
			}
		}
	})
}

func TestNoAnswerOrLogHoldsASecret(t *testing.T) {
	var log bytes.Buffer
	options := engine.Options{Log: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))}
	withEngine(t, options, func(t *testing.T, e *engine.Engine) {
		// The label of a row is made of what is in it.
		form := func(field ui.Element) ui.Element {
			return ui.Box(field.Name("word").Width(150).Autofocus()).Role(ipc.RoleRow)
		}
		answers := func(field ui.Element, typed string) (all string) {
			s := openSubject(t, e, owner, form(field))
			s.deliver(input.Activation{Active: true}, input.Key{Name: "end"}, input.Text{Text: typed}, input.Compose{Text: typed})
			for _, topic := range append(windowTopics(), ipc.TopicStats) {
				body, err := e.Query(engine.Peer{}, ipc.Query{Topic: topic, Window: s.id})
				testenv.Must(t, err)
				if topic != ipc.TopicStats || bytes.Contains(body, []byte(typed)) {
					all += string(body)
				}
			}
			return all
		}
		if plain := answers(ui.Editor("hunter"), "seven"); !strings.Contains(plain, `"value":"hunterseven"`) {
			t.Error("an ordinary editor has no value in the tree")
		}
		// Answers that are the same for two secrets, pixels included, tell neither.
		if answers(ui.Editor("hunter").Secret(), "seven") != answers(ui.Editor("WWWWWW").Secret(), "iiiii") {
			t.Error("the answers depend on the secret")
		}
	})
	if said := log.String(); strings.Contains(said, "WWWWWW") || strings.Contains(said, "iiiii") {
		t.Error(said)
	}
}

// realTimeEngine is for tests in which goroutines race.
func realTimeEngine(t testing.TB) *engine.Engine {
	e := engine.New(engine.Options{Painter: cpu.New(), Fonts: text.NewLibrary(text.Options{})})
	t.Cleanup(e.Close)
	return e
}

func TestALargeTreeIsOfOneCommit(t *testing.T) {
	// Version v has so many rows, each of which is named v.
	count := func(v int) int { return 4000 + v%2*1000 }
	version := func(v int) ui.Element {
		rows := make([]ui.Child, count(v))
		for i := range rows {
			rows[i] = ui.Box(ui.Box().Name(strconv.Itoa(v)))
		}
		return ui.Column(rows...)
	}
	e := realTimeEngine(t)
	s := openSubject(t, e, owner, version(0))
	const last = 12
	go func() {
		for v := 1; v <= last; v++ {
			s.Update(func() { s.content = version(v) })
			_ = s.surface.Presented(t.Context()) // the test ends as soon as it sees the last
		}
	}()
	testenv.Eventually(t, func() error {
		for range 20 {
			root, err := e.Tree(owner, s.id)
			testenv.Must(t, err)
			name := root.Children[0].Children[0].ID
			v, _ := strconv.Atoi(name)
			if len(root.Children) != count(v) || slices.ContainsFunc(root.Children, func(row ipc.TreeNode) bool { return row.Children[0].ID != name }) {
				t.Fatalf("the tree of version %d is mixed with another", v)
			}
			if v == last {
				return nil
			}
		}
		return fmt.Errorf("version %d has not come", last)
	})
}

func TestReadingMovesNoCounter(t *testing.T) {
	run := func(read bool) (stats ipc.Stats) {
		withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
			s := openSubject(t, e, owner, ui.Box(ui.Text("steady"), pulsing(tile("lamp", 50, 50, 0xff0000))))
			for range 10 {
				pass(time.Second / 10)
				for _, topic := range []ipc.Topic{ipc.TopicStats, ipc.TopicTree, ipc.TopicFrames, ipc.TopicScreenshot, ipc.TopicColdScreenshot} {
					if read {
						_, err := e.Query(owner, ipc.Query{Topic: topic, Window: s.id})
						testenv.Must(t, err)
					}
				}
			}
			body, err := e.Query(owner, ipc.Query{Topic: ipc.TopicStats})
			testenv.Must(t, err)
			testenv.Must(t, json.Unmarshal(body, &stats))
		})
		return stats
	}
	alone, watched := run(false), run(true)
	if diff := cmp.Diff(alone, watched); diff != "" || alone.Windows[0].FramesPainted < 60 {
		t.Errorf("%d frames; -alone +watched:\n%s", alone.Windows[0].FramesPainted, diff)
	}
}

func benchmarkQuery(b *testing.B, e *engine.Engine, query ipc.Query) {
	b.ReportAllocs()
	for b.Loop() {
		_, err := e.Query(owner, query)
		testenv.Must(b, err)
	}
}

func BenchmarkStats(b *testing.B) {
	for _, clients := range []int{2, 20, 200} {
		b.Run(fmt.Sprint("clients=", clients), func(b *testing.B) {
			e := realTimeEngine(b)
			for range clients {
				openSubject(b, e, owner, stripes())
			}
			benchmarkQuery(b, e, ipc.Query{Topic: ipc.TopicStats})
		})
	}
}

func BenchmarkTree(b *testing.B) {
	for _, nodes := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint("nodes=", nodes), func(b *testing.B) {
			rows := make([]ui.Child, nodes/2)
			for i := range rows {
				rows[i] = ui.Row(ui.Textf("row %d", i))
			}
			e := realTimeEngine(b)
			benchmarkQuery(b, e, ipc.Query{Topic: ipc.TopicTree, Window: openSubject(b, e, owner, ui.Column(rows...)).id})
		})
	}
}
