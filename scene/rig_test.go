package scene_test

import (
	"image"
	"image/color"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/property"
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
	sent    []ipc.Message

	serial   ipc.Serial
	lastNode ipc.NodeID
	styles   map[string]ipc.StyleID
	unsent   []string // styles of the commit being written
}

const root ipc.NodeID = 1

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
	r := &rig{t: t, painter: s.painter, atlas: glyphatlas.New(s.atlas), styles: map[string]ipc.StyleID{"": 0}}
	if r.painter == nil {
		r.painter = cpu.New()
	}
	if s.scale == 0 {
		s.scale = 1
	}
	if s.limits == (ipc.Limits{}) {
		s.limits = ipc.DefaultLimits()
	}
	r.scene = scene.New(scene.Options{
		Fonts: fonts(), Atlas: r.atlas, Limits: s.limits, Scale: s.scale, Surface: 1,
		Send: func(m ipc.Message) { r.sent = append(r.sent, m) },
	})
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

func (r *rig) declarations(css string) []property.Declaration {
	r.t.Helper()
	var all []property.Declaration
	for rule := range strings.SplitSeq(css, ";") {
		if name, value, ok := strings.Cut(rule, ":"); ok {
			parsed, err := property.Parse(strings.TrimSpace(name), value)
			r.must(err)
			all = append(all, parsed...)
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
	err := r.scene.Commit(ipc.Commit{Serial: r.serial, Replace: replace, Ops: r.Bytes()})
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
	list, err := r.scene.Update()
	r.must(err)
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
	atlas := glyphatlas.New(glyphatlas.Options{})
	defer atlas.Close()
	cold := r.scene.Cold(atlas)
	defer cold.Close()
	list, err := cold.Update()
	r.must(err)
	if got, want := r.scene.Tree(), cold.Tree(); !reflect.DeepEqual(got, want) {
		r.t.Fatalf("the layout differs from the cold one:\n%s", cmp.Diff(want, got))
	}
	want, err := present.Render(r.painter, list, r.size)
	r.must(err)
	pixeltest.Equal(r.t, r.pixels(), want)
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

func (r *rig) press(x, y int, down bool) {
	r.scene.Handle(input.PointerButton{At: image.Pt(x, y), Down: down})
}

// events returns the events sent since the last call.
func (r *rig) events() []ipc.Event {
	var events []ipc.Event
	for _, m := range r.sent {
		if event, ok := m.(ipc.Event); ok {
			events = append(events, event)
		}
	}
	r.sent = nil
	return events
}
