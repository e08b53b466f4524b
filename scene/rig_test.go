package scene_test

import (
	"fmt"
	"image"
	"image/color"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/cpu"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene"
)

var fonts = sync.OnceValue(func() *text.Library { return text.NewLibrary(text.Options{SystemFonts: true}) })

// rig drives a scene as the engine does, with styles written in CSS. Node 1 is the root.
type rig struct {
	ipc.Encoder
	t       testing.TB
	scene   *scene.Scene
	atlas   *glyphatlas.Atlas
	painter present.Painter
	canvas  present.Canvas
	size    image.Point
	plan    display.Plan
	host
	now  time.Time
	last scene.Frame

	serial   ipc.Serial
	lastNode ipc.NodeID
	styles   map[string]ipc.StyleID
	unsent   []string // styles of the commit being written
}

const root ipc.NodeID = 1

// host records what a scene does to the world.
type host struct {
	sent      []ipc.Message
	cursor    style.Cursor
	clipboard string
	pastes    int
	port      port
}

func (h *host) Send(m ipc.Message)       { h.sent = append(h.sent, m) }
func (h *host) SetCursor(c style.Cursor) { h.cursor = c }
func (h *host) SetClipboard(text string) { h.clipboard = text }
func (h *host) RequestPaste()            { h.pastes++ }

func (h *host) SetPrimary(string)   {}
func (h *host) RequestPrimary()     {}
func (h *host) SetIcon(*image.RGBA) {}

func (h *host) OpenSlot(ipc.Slot) scene.Port { return &h.port }
func (h *host) TabOut(bool) bool             { return false }

// take removes the messages of one type from those sent, and returns them.
func take[M ipc.Message](r *rig) (taken []M) {
	r.sent = slices.DeleteFunc(r.sent, func(m ipc.Message) bool {
		wanted, ok := m.(M)
		if ok {
			taken = append(taken, wanted)
		}
		return ok
	})
	return taken
}

// latest is take for a mirror, of which only the last message counts.
func latest[M ipc.Message](r *rig) (last M) {
	if taken := take[M](r); len(taken) > 0 {
		last = taken[len(taken)-1]
	}
	return last
}

type setup struct {
	painter       present.Painter // nil for the CPU's
	width, height float32
	scale         float64 // 0 for 1
	css           string
	atlas         glyphatlas.Options
	limits        ipc.Limits
}

func newRig(t testing.TB, s setup) *rig {
	t.Helper()
	r := &rig{t: t, now: time.Unix(1e9, 0), painter: s.painter, atlas: glyphatlas.New(s.atlas), styles: map[string]ipc.StyleID{"": 0}}
	if r.painter == nil {
		r.painter = cpu.New()
	}
	if s.scale == 0 {
		s.scale = 1
	}
	if s.limits == (ipc.Limits{}) {
		s.limits = ipc.DefaultLimits()
	}
	r.scene = scene.New(scene.Options{Fonts: fonts(), Atlas: r.atlas, Limits: s.limits, Scale: s.scale, Surface: 1, Host: &r.host})
	var err error
	r.canvas, err = r.painter.NewCanvas(nil)
	r.must(err)
	t.Cleanup(func() {
		r.canvas.Close()
		r.scene.Close()
		r.atlas.Close()
	})
	r.must(r.Configure(ipc.Window{Width: s.width, Height: s.height}))
	r.must(r.SetRoot(r.box(0, "font-family: Inter;"+s.css)))
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// declarations parses CSS in which a name may follow a state, as in "hover/color:red".
func (r *rig) declarations(css string) []property.Declaration {
	r.t.Helper()
	states := map[string]style.State{"hover": style.Hover, "pressed": style.Pressed, "focus": style.Focus, "disabled": style.Disabled}
	var all []property.Declaration
	for rule := range strings.SplitSeq(css, ";") {
		if name, value, ok := strings.Cut(strings.TrimSpace(rule), ":"); ok {
			state, _ := path.Split(name)
			parsed, err := property.Parse(path.Base(name), value)
			r.must(err)
			for _, d := range parsed {
				d.State = states[path.Clean(state)]
				all = append(all, d)
			}
		}
	}
	return all
}

func (r *rig) style(css string) ipc.StyleID {
	r.t.Helper()
	id, known := r.styles[css]
	if !known {
		id = ipc.StyleID(len(r.styles))
		r.styles[css], r.unsent = id, append(r.unsent, css)
		r.must(r.DefineStyle(id, 0, r.declarations(css)))
	}
	return id
}

func (r *rig) node(kind ipc.NodeKind, parent ipc.NodeID, css string) ipc.NodeID {
	r.t.Helper()
	r.lastNode++
	r.must(r.Create(r.lastNode, kind, r.style(css), parent))
	return r.lastNode
}

func (r *rig) box(parent ipc.NodeID, css string) ipc.NodeID {
	r.t.Helper()
	return r.node(ipc.KindBox, parent, css)
}

func (r *rig) label(parent ipc.NodeID, css, content string) ipc.NodeID {
	r.t.Helper()
	id := r.node(ipc.KindText, parent, css)
	r.retext(id, content)
	return id
}

func (r *rig) retext(id ipc.NodeID, content string) { r.must(r.SetText(id, content, nil)) }

func (r *rig) restyle(id ipc.NodeID, css string) {
	r.t.Helper()
	r.must(r.SetStyle(id, r.style(css)))
}

// send commits what has been written.
func (r *rig) send(replace bool) error {
	r.serial++
	err := r.scene.Commit(ipc.Commit{Serial: r.serial, Replace: replace, Ops: r.Bytes()}, r.now)
	if r.Reset(); err != nil {
		for _, css := range r.unsent {
			delete(r.styles, css)
		}
	}
	r.unsent = nil
	return err
}

// work is what one frame cost.
type work struct {
	present.Work
	laidOut uint64
	damaged int
}

// paint commits what has been written, if anything, and paints the damage.
func (r *rig) paint() work {
	r.t.Helper()
	before := r.scene.NodesLaidOut()
	if len(r.Bytes()) > 0 {
		r.must(r.send(false))
	}
	var err error
	r.last, err = r.scene.Update(r.now)
	r.must(err)
	list := r.last.List
	if _, size := r.scene.Size(); size != r.size {
		r.size = size
		r.must(r.canvas.Resize(size))
		list.DropMoves()
		list.Damage.Add(image.Rectangle{Max: size})
	}
	w := work{laidOut: r.scene.NodesLaidOut() - before, damaged: list.Damage.Area()}
	if list.Changed() {
		r.plan.Build(list, r.size)
		list.Settle()
		w.Work, err = r.canvas.Paint(&r.plan)
		r.must(err)
	}
	return w
}

// frame paints, and checks the result against a cold frame.
func (r *rig) frame() work {
	r.t.Helper()
	w := r.paint()
	cold := r.scene.Cold(glyphatlas.Options{})
	defer cold.Close()
	list, _, err := cold.List(nil)
	r.must(err)
	if got, want := r.scene.Tree(), cold.Tree(); !reflect.DeepEqual(got, want) {
		r.t.Fatalf("the layout differs from the cold one:\n%s", cmp.Diff(flatten(want), flatten(got)))
	}
	want, err := present.Render(r.painter, list, r.size, nil)
	r.must(err)
	pixeltest.Equal(r.t, r.pixels(), want)
	if got, want := r.scene.Unseen(), cold.Unseen(); !reflect.DeepEqual(got, want) {
		r.t.Fatalf("input would act otherwise on the cold frame:\n%s", cmp.Diff(want, got))
	}
	return w
}

func (r *rig) pixels() *image.RGBA {
	r.t.Helper()
	picture, err := r.canvas.Snapshot()
	r.must(err)
	return picture
}

func (r *rig) wantPixel(x, y int, hex uint32) {
	r.t.Helper()
	want := color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
	if got := r.pixels().RGBAAt(x, y); got != want {
		r.t.Errorf("pixel (%d, %d) is %v, want %v", x, y, got, want)
	}
}

// input hands the scene an event, and reports whether it asks for a frame.
func (r *rig) input(event input.Event) bool {
	r.t.Helper()
	stale, err := r.scene.Handle(event, r.now)
	r.must(err)
	return stale
}

func (r *rig) press(x, y int, down bool) {
	r.input(input.PointerButton{At: image.Pt(x, y), Down: down})
}
func (r *rig) point(x, y int) bool { return r.input(input.PointerMove{At: image.Pt(x, y)}) }
func (r *rig) wheel(x, y int, by float64) {
	r.input(input.Wheel{At: image.Pt(x, y), Y: by})
}

// keys presses keys written as "ctrl+shift+a".
func (r *rig) keys(chords ...string) {
	mods := map[string]input.Mods{"shift": input.Shift, "ctrl": input.Ctrl}
	for _, chord := range chords {
		var key input.Key
		for key.Name = range strings.SplitSeq(chord, "+") {
			key.Mods |= mods[key.Name]
		}
		r.input(key)
	}
}

func (r *rig) typeText(text string) {
	for _, c := range text {
		r.input(input.Key{Name: string(c)})
		r.input(input.Text{Text: string(c)})
	}
}

// run paints the frames that the scene asks for in some time, and returns their work.
func (r *rig) run(duration time.Duration) (frames []work) {
	r.t.Helper()
	end := r.now.Add(duration)
	for r.frame(); !r.last.Again.IsZero(); frames = append(frames, r.frame()) {
		if r.now = r.now.Add(max(r.last.Again.Sub(r.now), present.FrameInterval)); r.now.After(end) {
			break
		}
	}
	r.now = end
	return frames
}

// rest runs until the scene asks for no more frames.
func (r *rig) rest() (frames []work) {
	r.t.Helper()
	if frames = r.run(20 * time.Second); !r.last.Again.IsZero() {
		r.t.Fatal("the scene never comes to rest")
	}
	return frames
}

// events returns the events sent since the last call.
func (r *rig) events() []ipc.Event { return take[ipc.Event](r) }

// flatten makes a difference between two trees short.
func flatten(n ipc.TreeNode) []string {
	lines := []string{fmt.Sprint(n.Node, ": ", n.X, n.Y, n.Width, n.Height, " ", n.Text)}
	for _, child := range n.Children {
		lines = append(lines, flatten(child)...)
	}
	return lines
}
