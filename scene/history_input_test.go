package scene_test

import (
	"bytes"
	"image"
	"slices"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene"
)

// wantRest checks that, with the pointer away and the clock still, a frame costs nothing.
func (h *history) wantRest() {
	h.input(input.PointerButton{})
	h.input(input.PointerLeave{})
	h.frame()
	if again := h.paint(); again != (work{}) {
		h.t.Fatalf("a frame with no change cost %+v", again)
	}
}

func (h *history) interact() {
	at := image.Pt(h.IntN(h.size.X), h.IntN(h.size.Y))
	for _, event := range oneOf(h.dice,
		[]input.Event{input.PointerMove{At: at}},
		[]input.Event{input.Wheel{At: at, Y: oneOf(h.dice, 1, 1, -1, 0.2)}},
		[]input.Event{input.Wheel{At: at, X: oneOf(h.dice, 0, 0.3), Y: oneOf(h.dice, 0.1, 3)}},
		[]input.Event{input.PointerButton{At: at, Down: true}, input.PointerMove{At: at.Add(image.Pt(h.IntN(60)-20, h.IntN(60)-20))}},
		[]input.Event{input.PointerButton{At: at}},
		[]input.Event{input.PointerButton{At: at, Down: true}, input.PointerButton{At: at}, input.PointerButton{At: at, Down: true}},
		[]input.Event{input.Activation{Active: h.chance(70)}},
		[]input.Event{input.Key{Name: "v", Mods: input.Ctrl}, input.Paste{Text: h.text()}},
		[]input.Event{input.Key{Name: "tab"}},
		[]input.Event{input.Key{Name: "tab"}, input.Text{Text: h.text()}},
		[]input.Event{input.Compose{Text: oneOf(h.dice, "", "ni hao")}},
		[]input.Event{input.Key{
			Name: oneOf(h.dice, "left", "up", "down", "end", "pagedown", "backspace", "enter", "escape", "a", "z"),
			Mods: oneOf(h.dice, 0, 0, input.Shift, input.Ctrl),
		}},
	) {
		h.input(event)
	}
}

func (h *history) command() {
	m := h.pick(func(*model) bool { return true })
	if scroller := h.pick(func(m *model) bool { return m.kind == ipc.KindList }); scroller != nil && h.chance(50) {
		m = scroller
	}
	switch h.IntN(5) {
	case 0:
		h.must(h.Focus(m.id))
	case 1:
		h.must(h.Reveal(m.id, h.chance(50)))
	case 2:
		h.must(h.Select(m.id, ipc.Selection{Anchor: ipc.TextPoint{Row: m.list.First, Offset: 1}, Caret: ipc.TextPoint{Row: m.list.First + 3, Offset: 6}}))
	default:
		h.must(h.Scroll(m.id, ipc.ScrollTarget{
			Mode: ipc.ScrollMode(h.IntN(5)), Row: m.list.First + 2, Offset: geom.Point{Y: geom.Unit(h.IntN(20)) * geom.Px}, Smooth: h.chance(30),
		}))
	}
}

func (h *history) changeTraits() {
	if m := h.pick(hasParent); m != nil {
		h.must(h.SetTraits(m.id, oneOf(h.dice, ipc.Focusable, ipc.Focusable, ipc.Disabled, ipc.FollowEnd, ipc.Unanchored, ipc.KeepsFocus, 0)))
		h.must(h.Listen(m.id, ipc.EventMask(h.Uint32())&ipc.AllEvents&^ipc.Wheel.Mask()))
	}
}

func (h *history) makePopup() {
	if m := h.pick(func(m *model) bool { return hasParent(m) && isBox(m) }); m != nil {
		h.must(h.SetPopup(m.id, ipc.Popup{
			Side: ipc.Side(h.IntN(6)), Align: ipc.PopupAlign(h.IntN(3)), Gap: 3 * geom.Px,
			Tooltip: h.chance(25), Dismissible: h.chance(70), TrapsFocus: h.chance(30),
		}))
	}
}

func (h *history) defineKeyframes() {
	for _, a := range [][2]string{
		{"spin", "rotate:360deg"}, {"pulse", "opacity:0.2;background-color:" + h.color()}, {"slide", "translate:300px 0;scale:1.5"}, {"grow", "padding:12px"},
	} {
		h.must(h.DefineKeyframes(a[0], []ipc.Keyframe{{Offset: 1, Style: h.rig.style(a[1])}}))
	}
}

// fillList drops, adds and renumbers a list's rows.
func (h *history) fillList(m *model) {
	h.setChildren(m, slices.Clone(m.children[min(h.IntN(4), len(m.children)):]))
	for len(m.children) < 8 {
		h.create(m, h.dice.style())
	}
	if h.chance(40) || m.list.Count == 0 {
		m.list = ipc.List{Count: oneOf[uint64](h.dice, 100, 100, 100_000_000), RowHeight: geom.FromPx(oneOf(h.dice, 20, 13.3)), Fixed: h.chance(40)}
	}
	m.list.First = oneOf(h.dice, 0, 0, 2, m.list.Count-8)
	h.must(h.SetList(m.id, m.list))
}

func (h *history) hang() { h.scene.SetUnresponsive(h.chance(40)) }

// port is the end of a slot whose guest draws noise, or is absent.
type port struct {
	user    ipc.NodeID
	frame   *display.Texture
	changed []image.Rectangle
}

func (p *port) scribble(d dice) {
	if p.frame == nil {
		p.frame = display.NewTexture(display.RGBA, image.Pt(40, 30))
	}
	r := image.Rect(0, 0, 20, 15).Add(image.Pt(d.IntN(20), d.IntN(15)))
	p.frame.Write(r, bytes.Repeat([]byte{byte(d.Uint32()), 0, 99, 0xff}, 20), 0)
	p.changed = append(p.changed, r)
}

func (p *port) Frame() (*display.Texture, []image.Rectangle) {
	changed := p.changed
	p.changed = nil
	return p.frame, changed
}

func (p *port) Show(scene.Showing)   {}
func (p *port) Deliver(input.Event)  {}
func (p *port) Cursor() style.Cursor { return style.CursorDefault }

// Close leaves the frame, which the other slots of a history share.
func (p *port) Close() {}

func (p *port) release() {
	if p.frame != nil {
		p.frame.Release()
	}
}
