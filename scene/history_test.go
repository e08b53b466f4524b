package scene_test

import (
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene"
)

var seeds = flag.Uint64("seeds", 10, "random histories for each painter")

func TestEveryFrameOfARandomHistoryEqualsTheColdFrame(t *testing.T) {
	const steps = 60
	pixeltest.Painters(t, func(t *testing.T, painter present.Painter) {
		var frames, changed, pixels, damaged, nodes, laidOut int
		for seed := range *seeds {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				h := newHistory(t, painter, seed)
				for range steps {
					h.step()
					h.now = h.now.Add(time.Duration(oneOf(h.dice, 0, 16, 16, 50, 600)) * time.Millisecond)
					w := h.frame()
					pixels, damaged = pixels+display.Area(image.Rectangle{Max: h.size}), damaged+w.damaged
					nodes, laidOut = nodes+h.scene.Nodes(), laidOut+int(w.laidOut)
					frames, changed = frames+1, changed+min(w.damaged, 1)
					if got, want := h.scene.Nodes(), len(h.all()); got != want {
						t.Fatalf("the scene holds %d nodes, want %d", got, want)
					}
					if h.chance(15) {
						h.wantRest()
					}
				}
			})
		}
		if changed < frames/3 {
			t.Errorf("only %d of %d steps could be seen", changed, frames)
		}
		if damaged > pixels/3 || laidOut > nodes/3 {
			t.Errorf("too little reuse: %d of %d pixels painted, %d of %d nodes laid out", damaged, pixels, laidOut, nodes)
		}
	})
}

// model is the test's own copy of a node.
type model struct {
	id       ipc.NodeID
	kind     ipc.NodeKind
	css      []string
	parent   *model
	children []*model
	list     ipc.List
}

// history makes random edits of every kind that a scene supports.
type history struct {
	*rig
	dice
	top    *model
	images []image.Point // by id - 1
}

func newHistory(t *testing.T, painter present.Painter, seed uint64) *history {
	h := newBlankHistory(t, painter, seed)
	for range 25 {
		h.add()
	}
	h.frame()
	return h
}

func newBlankHistory(t *testing.T, painter present.Painter, seed uint64) *history {
	d := dice{rand.New(rand.NewPCG(seed, 1))}
	h := &history{dice: d, top: &model{id: root, css: make([]string, len(rules))}}
	h.rig = newRig(t, setup{
		painter: painter, width: 241, height: 181, scale: oneOf(d, 1, 1.25, 1.5, 2), css: "flex-wrap:wrap;font-size:13px",
		atlas: glyphatlas.Options{Budget: oneOf(d, 0, 1)},
	})
	t.Cleanup(h.port.release)
	for range 3 {
		h.addImage()
	}
	h.defineKeyframes()
	return h
}

func (h *history) all() []*model {
	all := []*model{h.top}
	for i := 0; i < len(all); i++ {
		all = append(all, all[i].children...)
	}
	return all
}

// pick returns a random node that suits, or nil. It favours the shallow ones, which are seen more.
func (h *history) pick(suits func(*model) bool) *model {
	found := slices.DeleteFunc(h.all(), func(m *model) bool { return !suits(m) })
	if len(found) == 0 {
		return nil
	}
	return found[h.IntN(1+h.IntN(len(found)))]
}

func isBox(m *model) bool     { return m.kind == ipc.KindBox }
func hasParent(m *model) bool { return m.parent != nil }

func (h *history) css(m *model) ipc.StyleID { return h.rig.style(strings.Join(m.css, ";")) }

func (h *history) step() {
	h.scene.Shrink()
	if h.chance(4) {
		h.refused()
		return
	}
	if h.chance(45) {
		h.interact()
		return
	}
	for range oneOf(h.dice, 1, 1, 1, 3) {
		oneOf(h.dice,
			h.add, h.add, h.remove, h.reorder, h.move, h.changeRule, h.changeRule, h.changeRule, h.changeRule, h.changeRule,
			h.changeContent, h.changeContent, h.changeContent, h.writeImage, h.rare, h.command, h.changeTraits,
		)()
	}
}

func (h *history) rare() {
	oneOf(h.dice, h.addMany, h.addMany, h.retheme, h.resize, h.changeRoot, h.defineKeyframes, h.makePopup, h.makePopup, h.hang)()
}

func (h *history) create(parent *model, css []string) {
	h.lastNode++
	m := &model{id: h.lastNode, css: css, parent: parent}
	m.kind = oneOf(h.dice, ipc.KindBox, ipc.KindBox, ipc.KindBox, ipc.KindText, ipc.KindText, ipc.KindText, ipc.KindImage, ipc.KindPath, ipc.KindEditor, ipc.KindList)
	if h.port.user == 0 && h.chance(4) {
		m.kind, h.port.user = ipc.KindSlot, m.id
	}
	if m.kind == ipc.KindList {
		if m.css = append(m.css, "width:90px;height:110px"); parent.kind == ipc.KindList {
			m.kind = ipc.KindBox
		}
	}
	h.must(h.Create(m.id, m.kind, h.css(m), parent.id))
	parent.children = append(parent.children, m)
	h.fill(m)
}

func (h *history) add() { h.create(h.pick(isBox), h.dice.style()) }

// addMany makes a list long enough to be indexed.
func (h *history) addMany() {
	parent, css := h.pick(isBox), h.dice.style()
	for range oneOf(h.dice, 20, 40) {
		h.create(parent, slices.Clone(css))
	}
}

// setChildren sends a new list as stretches of the old one.
func (h *history) setChildren(parent *model, children []*model) {
	stretches := make([]ipc.Children, len(children))
	for i, child := range children {
		if stretches[i].Node = child.id; slices.Contains(parent.children, child) {
			stretches[i] = ipc.Children{First: uint32(slices.Index(parent.children, child)), Count: 1}
		}
		child.parent = parent
	}
	h.must(h.SetChildren(parent.id, stretches))
	parent.children = children
}

func (h *history) detach(m *model) {
	h.setChildren(m.parent, slices.DeleteFunc(slices.Clone(m.parent.children), func(c *model) bool { return c == m }))
	m.parent = nil
}

func (h *history) remove() {
	if m := h.pick(func(m *model) bool { return hasParent(m) && len(m.children) < 4 }); m != nil {
		h.detach(m)
	}
}

func (h *history) reorder() {
	if m := h.pick(func(m *model) bool { return len(m.children) > 1 }); m != nil {
		children := slices.Clone(m.children)
		i, j := h.IntN(len(children)), h.IntN(len(children))
		children[i], children[j] = children[j], children[i]
		h.setChildren(m, children)
	}
}

func (h *history) move() {
	if m := h.pick(hasParent); m != nil {
		h.detach(m)
		parent := h.pick(isBox)
		h.setChildren(parent, slices.Insert(slices.Clone(parent.children), h.IntN(len(parent.children)+1), m))
	}
}

// changeRoot wraps the tree in a new root, or promotes the root's only child.
func (h *history) changeRoot() {
	old := h.top
	if len(old.children) == 1 && isBox(old.children[0]) {
		h.top = old.children[0]
		h.detach(h.top)
		h.must(h.SetRoot(h.top.id))
		return
	}
	h.top = &model{id: h.box(0, "display:grid"), css: make([]string, len(rules))}
	h.must(h.SetRoot(h.top.id))
	h.setChildren(h.top, []*model{old})
}

func (h *history) changeRule() {
	m := h.pick(hasParent)
	if m == nil {
		return
	}
	i := h.IntN(len(rules))
	for m.css[i] == "" && !h.chance(rules[i].percent) {
		i = h.IntN(len(rules))
	}
	if m.css[i] == "" || h.chance(60) {
		m.css[i] = rules[i].draw(h.dice)
	} else {
		m.css[i] = ""
	}
	h.must(h.SetStyle(m.id, h.css(m)))
}

func (h *history) changeContent() {
	if m := h.pick(func(m *model) bool { return !isBox(m) }); m != nil {
		h.fill(m)
	}
}

func (h *history) fill(m *model) {
	switch m.kind {
	case ipc.KindText:
		content := h.text()
		var spans []ipc.Span
		if h.chance(25) {
			css := oneOf(h.dice, "font-weight:700", "background-color:gold;color:"+h.color(), "font-size:1.5em;text-decoration:underline")
			spans = append(spans, ipc.Span{Start: uint32(len(content) / 3), End: uint32(len(content) / 2), Style: h.rig.style(css)})
		}
		h.must(h.SetText(m.id, content, spans))
	case ipc.KindImage:
		h.must(h.SetImage(m.id, ipc.ImageID(h.IntN(len(h.images)+1))))
	case ipc.KindPath:
		points := make([]geom.Vec, 2+h.IntN(6))
		for i, span := 0, oneOf[float32](h.dice, 24, 24, 400); i < len(points); i++ {
			points[i] = geom.Vec{X: h.Float32()*span - 4, Y: h.Float32()*span - 4}
		}
		h.must(h.SetPath(m.id, geom.Polyline(points), oneOf(h.dice, geom.ViewBox{}, geom.ViewBox{X: 2, W: 24, H: 20})))
	case ipc.KindEditor:
		h.must(h.SetEditor(m.id, ipc.Editor{Multiline: h.chance(50), Secret: h.chance(10), Placeholder: oneOf(h.dice, "", "Search")}))
		h.must(h.EditText(m.id, ipc.Edit{End: uint32(h.IntN(9)), Text: h.text()}))
	case ipc.KindList:
		h.fillList(m)
	case ipc.KindSlot:
		h.must(h.SetSlot(m.id, ipc.Slot{Name: "guest"}))
		h.port.scribble(h.dice)
	case ipc.KindBox:
	}
}

func (h *history) addImage() {
	size := image.Pt(1+h.IntN(oneOf(h.dice, 8, 150)), 1+h.IntN(oneOf(h.dice, 8, 150)))
	h.images = append(h.images, size)
	h.must(h.DefineImage(ipc.ImageID(len(h.images)), size))
	h.writeRegion(len(h.images), image.Rectangle{Max: size})
}

func (h *history) writeImage() {
	i := h.IntN(len(h.images))
	at := image.Pt(h.IntN(h.images[i].X), h.IntN(h.images[i].Y))
	h.writeRegion(i+1, image.Rectangle{Min: at, Max: at.Add(image.Pt(5, 3))}.Intersect(image.Rectangle{Max: h.images[i]}))
}

func (h *history) writeRegion(id int, region image.Rectangle) {
	pixels := make([]byte, 4*display.Area(region))
	for i := range pixels {
		pixels[i] = byte(h.Uint32())
	}
	h.must(h.WriteImage(ipc.ImageID(id), region, pixels))
}

func (h *history) retheme() {
	if h.chance(50) {
		h.scene.SetSettings(scene.Settings{Dark: h.chance(50), ReducedMotion: h.chance(20)})
	} else {
		h.must(h.DefineToken(oneOf(h.dice, "a", "b"), style.RGB(h.Uint32()), style.RGBA(h.Uint32())))
	}
}

func (h *history) resize() {
	h.input(input.Resize{Size: image.Pt(150+h.IntN(250), 100+h.IntN(200)), Scale: oneOf(h.dice, 1, 1.25, 1.5, 2)})
}

// refused sends good edits and then a bad one, and checks that nothing changes.
func (h *history) refused() {
	h.wantRest()
	before, saved := h.scene.Tree(), h.top.clone(nil)
	for range 6 {
		oneOf(h.dice, h.add, h.remove, h.reorder, h.move, h.changeRule, h.changeContent, h.writeImage, h.changeRoot)()
	}
	guestDrew := len(h.port.changed) > 0
	if h.chance(50) {
		h.retext(h.lastNode+1, "no such node")
	} else { // found only after layout
		parent := h.box(0, "")
		h.must(h.SetRoot(parent))
		h.must(h.SetChildren(parent, []ipc.Children{{Node: h.top.id}}))
		for range display.MaxGroupDepth + 1 {
			parent = h.box(parent, "opacity:0.9")
		}
	}
	if h.send(false) == nil {
		h.t.Fatal("a bad commit was accepted")
	}
	h.top = saved
	if diff := cmp.Diff(flatten(before), flatten(h.scene.Tree())); diff != "" {
		h.t.Fatalf("a refused commit changed the tree:\n%s", diff)
	}
	if w := h.paint(); w.damaged != 0 && !guestDrew {
		h.t.Fatalf("a refused commit damaged %d pixels", w.damaged)
	}
}

func (m *model) clone(parent *model) *model {
	c := &model{id: m.id, kind: m.kind, css: slices.Clone(m.css), list: m.list, parent: parent}
	for _, child := range m.children {
		c.children = append(c.children, child.clone(c))
	}
	return c
}
