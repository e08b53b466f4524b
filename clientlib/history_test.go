package clientlib

import (
	"fmt"
	"image"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/ipc"
)

// part is a piece of a random interface: a view, which shows its first child, or an element.
type part struct {
	view     *live
	renders  int
	parent   *part
	children []*part
	key      any
	look     int // decides the kind, the style and the content
}

// history edits a random interface as an app would, notifying only the views whose output changes.
type history struct {
	*rand.Rand
	root     *part
	spare    []*part // removed, and likely to return
	keys     int
	notified map[*part]bool
	pictures []*Picture
}

func (h *history) newPart(view bool) *part {
	p := &part{look: h.IntN(1000)}
	if h.keys++; h.IntN(2) == 0 {
		p.key = h.keys
	}
	if view {
		p.view = &live{render: func() Child {
			p.renders++
			return h.content(p, true)
		}}
	}
	return p
}

// content describes p, with its views as views or, for the fresh mount, written out.
func (h *history) content(p *part, views bool) Child {
	var children []Child
	for _, child := range p.children {
		if child.view != nil && views {
			children = append(children, child.view)
		} else {
			children = append(children, h.content(child, views))
		}
		if child.look%5 == 0 {
			children = append(children, nil)
		}
	}
	if p.view != nil {
		if len(children) > 0 {
			return children[0]
		}
		return If(!views, nothing)
	}
	kinds := []Element{
		Textf("t%d", p.look%3),
		Rich(Text("a"), Textf("b%d", p.look%4).Color(RGB(uint32(p.look%3)<<22))),
		Image(h.pictures[p.look%len(h.pictures)]),
		Path(Polyline([]Vec{{}, {X: 9, Y: float32(p.look % 9)}, {Y: 9}}), ViewBox{}).Size(9, 9),
		Row(children...), Column(children...), Box(children...).Wrap(),
	}
	e := kinds[p.look%7]
	if len(children) > 0 {
		e = kinds[4+p.look%3]
	}
	if p.look%4 > 0 {
		e = e.Padding(float32(p.look % 3)).Background(RGBA(uint32(p.look%11)*0x17395b00 | 0x80))
	}
	if p.look%6 == 0 {
		e = e.OnClick(func() {}).Name(fmt.Sprint(p.look % 4))
	}
	return e.Key(p.key)
}

func (h *history) touch(p *part) {
	for p != nil && p.view == nil {
		p = p.parent
	}
	if p != nil {
		h.notified[p] = true
		p.view.Notify()
	}
}

// walk lists p and all below it.
func (p *part) walk(all []*part) []*part {
	all = append(all, p)
	for _, child := range p.children {
		all = child.walk(all)
	}
	return all
}

func (h *history) pick() *part {
	all := h.root.walk(nil)
	return all[h.IntN(len(all))]
}

func (h *history) detach(p *part) {
	h.touch(p.parent)
	p.parent.children = slices.DeleteFunc(p.parent.children, func(c *part) bool { return c == p })
	p.parent = nil
}

func (h *history) attach(p, parent *part) {
	if parent.view != nil && len(parent.children) > 0 { // p wraps or displaces what the view showed
		old := parent.children[0]
		if h.detach(old); p.view == nil || len(p.children) == 0 {
			h.attach(old, p)
		} else {
			h.spare = append(h.spare, old)
		}
	}
	p.parent = parent
	parent.children = slices.Insert(parent.children, h.IntN(len(parent.children)+1), p)
	h.touch(parent)
}

func (h *history) edit() {
	switch p, choice := h.pick(), h.IntN(12); {
	case choice < 3 || p == h.root:
		h.attach(h.newPart(h.IntN(2) == 0), p)
	case choice < 5:
		p.look = h.IntN(1000)
		h.touch(p.parent)
	case choice < 6:
		h.Shuffle(len(p.children), func(i, j int) { p.children[i], p.children[j] = p.children[j], p.children[i] })
		h.touch(p)
	case choice < 9:
		h.detach(p)
		h.attach(p, h.pick())
	case choice < 10 || len(h.spare) == 0:
		h.detach(p)
		h.spare = append(h.spare, p)
	default:
		last := h.spare[len(h.spare)-1]
		h.spare = h.spare[:len(h.spare)-1]
		h.attach(last, p)
	}
}

func TestRandomHistoriesEqualAFreshMount(t *testing.T) {
	for seed := range uint64(24) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { withRig(t, func(r *rig) { runHistory(r, seed) }) })
	}
}

func runHistory(r *rig, seed uint64) {
	h := &history{Rand: rand.New(rand.NewPCG(seed, 0)), notified: map[*part]bool{}}
	h.pictures = []*Picture{nil, NewPicture(filled(6, 4, 200)), NewPicture(filled(3, 8, 90))}
	h.root = h.newPart(true)
	s := r.open(h.root.view)
	for step := range 50 {
		before := map[*part]int{}
		for _, p := range h.root.walk(nil) {
			before[p] = p.renders
		}
		clear(h.notified)
		r.do(func() {
			for range 1 + h.IntN(6) {
				h.edit()
			}
			if h.IntN(4) == 0 {
				h.pictures[1].Draw(image.Pt(h.IntN(8)-2, h.IntN(4)), filled(3, 2, uint8(step*5)))
			}
			if h.IntN(15) == 0 { // removing a token forces a replay
				s.Configure(func(w *Window) { w.Theme = Theme{fmt.Sprint("t", step): {}} })
			}
		})
		for _, p := range h.root.walk(nil) {
			renders, wasShown := before[p]
			if wasShown && (p.renders != renders) != h.notified[p] || wasShown && p.renders > renders+1 {
				r.Fatalf("step %d: a view with notified=%v rendered %d times", step, h.notified[p], p.renders-renders)
			}
		}
		fresh := r.open(h.content(h.root, false))
		if got, want := withoutIDs(r.tree(s)), withoutIDs(r.tree(fresh)); !reflect.DeepEqual(got, want) {
			r.Fatalf("step %d: the tree is\n%+v\nand a fresh mount's is\n%+v", step, got, want)
		}
		pixeltest.Equal(r, r.frame(s), r.frame(fresh))
		if got, want := s.tree.census(), fresh.tree.census(); got != want {
			r.Fatalf("step %d: holds %v nodes, styles and images; a fresh mount holds %v", step, got, want)
		}
		fresh.Close()
	}
}

func withoutIDs(n ipc.TreeNode) ipc.TreeNode {
	n.Node = 0
	for i, child := range n.Children {
		n.Children[i] = withoutIDs(child)
	}
	return n
}

func (t *tree) census() [3]int {
	return [...]int{len(slices.Collect(t.nodes.all())), len(t.styles.byKey), len(t.images.byKey)}
}

func filled(width, height int, level uint8) *image.Gray {
	img := image.NewGray(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		img.Pix[i] = level
	}
	return img
}
