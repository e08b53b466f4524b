package layout_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

var effort = flag.Uint64("effort", 1, "multiplies the number of seeds in the property tests")

// history is a document that is edited at random.
type history struct {
	*document
	*generator
	width, height layout.Constraint
	edited        []layout.Node // since the last layout
}

func newHistory(tb testing.TB, seed uint64) *history {
	h := &history{generator: newGenerator(seed)}
	root := div("flex-direction:column", h.subtree(), h.subtree())
	h.document = newDocument(tb, root)
	return h
}

// subtree returns a random tree. Half are plain, like most of a real interface,
// so that the short paths and the edits that stop early get their share.
func (g *generator) subtree() *element {
	tree := g.tree()
	plain := g.chance(50)
	for _, e := range tree.all() {
		if plain {
			e.CSS = g.plainStyle()
		}
		e.CSS = "direction:ltr;" + e.CSS // so that a move changes no style
	}
	return tree
}

func (g *generator) plainStyle() string {
	g.css = nil
	g.maybe(45, "flex-direction", "column")
	g.maybe(15, "width", g.px(200))
	g.maybe(15, "height", g.px(100))
	g.maybe(5, g.pick("min-width|min-height"), g.pick("0px|"+g.px(80)))
	g.maybe(5, g.pick("max-width|max-height"), g.px(150))
	g.maybe(8, "width", g.px(40)+";height:"+g.px(40)+g.pick("|;aspect-ratio:1.5"))
	g.maybe(25, "padding", g.px(8))
	g.maybe(20, "margin", g.px(8)+" "+g.pick("|||-")+g.px(8))
	g.maybe(25, "gap", g.px(8))
	g.maybe(25, "flex-grow", g.pick("1|1|2|0.5"))
	g.maybe(10, "flex-shrink", "0")
	g.maybe(10, "flex-basis", g.pick("0px|0%|30px"))
	g.maybe(30, "align-items", g.pick("center|center|start|end"))
	g.maybe(10, "justify-content", g.pick("center|end|space-between"))
	g.maybe(10, "overflow", "hidden")
	g.maybe(5, "direction", "rtl")
	return strings.Join(g.css, ";")
}

func (h *history) constraint() layout.Constraint {
	size := geom.Unit(h.IntN(5)) * 150 * geom.Px
	return [...]layout.Constraint{layout.Exactly(size), layout.Exactly(size), layout.AtMost(size), layout.MaxContent, layout.MinContent}[h.IntN(5)]
}

func (h *history) setChildren(e *element, children []*element) {
	var nodes []layout.Node
	for _, c := range children {
		nodes = append(nodes, c.node)
	}
	e.Children = children
	h.SetChildren(e.node, nodes)
	h.edited = append(h.edited, e.node)
}

func (h *history) restyle(e *element, css string) {
	e.CSS = css
	h.SetStyle(e.node, e.compile(h.tb, style.LTR))
	h.edited = append(h.edited, e.node)
}

func (h *history) edit() {
	all := h.root.all()
	e := all[h.IntN(len(all))]
	switch n := h.IntN(100); {
	case n < 10:
		h.width = h.constraint()
	case n < 16:
		h.height = h.constraint()
	case n < 22:
		h.restyle(e, "direction:ltr;"+h.style(h.chance(40), true, h.chance(30), 2))
	case n < 30:
		h.restyle(e, e.CSS+";"+h.pick(strings.ReplaceAll(h.plainStyle(), ";", "|")+"|display:flex|display:none"))
	case e.Text != "":
		e.Text = h.text()
		h.Invalidate(e.node)
		h.edited = append(h.edited, e.node)
	case e.isLeaf():
	case n < 45 && len(all) < 80:
		added := h.subtree()
		h.build(added, style.LTR)
		h.setChildren(e, slices.Insert(slices.Clone(e.Children), h.IntN(len(e.Children)+1), added))
	case len(e.Children) == 0:
	case n < 60:
		shuffled := slices.Clone(e.Children)
		h.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
		h.setChildren(e, shuffled)
	case n < 80:
		h.moveOrRemoveChild(e)
	}
}

func (h *history) moveOrRemoveChild(e *element) {
	i := h.IntN(len(e.Children))
	child := e.Children[i]
	h.setChildren(e, slices.Delete(slices.Clone(e.Children), i, i+1))
	all := h.root.all()
	to := all[h.IntN(len(all))]
	if to.isLeaf() {
		h.Free(child.node)
		return
	}
	if h.chance(30) { // a spell as a root of its own
		if err := h.Layout(child.node, h.constraint(), h.constraint()); err != nil {
			h.tb.Fatal(err)
		}
		h.edited = append(h.edited, child.node)
	}
	to.Children = append(to.Children, child)
	h.Append(to.node, child.node)
	h.edited = append(h.edited, to.node)
}

// mirror is a caller's copy of the layout, which it updates as Revision promises it may.
type mirror map[layout.Node]*mirrored

type mirrored struct {
	revision uint32
	own      ownGeometry
	children []geom.Rect
}

type ownGeometry struct {
	size            geom.Size
	padding, border geom.Sides[geom.Unit]
}

func look(t *layout.Tree, n layout.Node) *mirrored {
	m := &mirrored{revision: t.Revision(n), own: ownGeometry{t.Box(n).Size(), t.Padding(n), t.Border(n)}}
	for _, child := range t.Children(n) {
		m.children = append(m.children, t.Box(child))
	}
	return m
}

func (m mirror) update(t *layout.Tree, n layout.Node, onPath map[layout.Node]bool) {
	revised := m[n] == nil || m[n].revision != t.Revision(n)
	if revised {
		m[n] = look(t, n)
	}
	for _, child := range t.Children(n) {
		if revised || onPath[child] {
			m.update(t, child, onPath)
		}
	}
}

// check updates m, and fails if that missed anything.
func (m mirror) check(h *history) {
	alive, onPath := map[layout.Node]bool{}, map[layout.Node]bool{}
	for _, e := range h.root.all() {
		alive[e.node] = true
	}
	for _, n := range h.edited {
		for ; alive[n]; n = h.Parent(n) {
			onPath[n] = true
		}
	}
	h.edited = nil
	m.update(h.Tree, h.root.node, onPath)
	for n := range alive {
		if got, want := m[n], look(h.Tree, n); got == nil || got.revision != want.revision || got.own != want.own || !slices.Equal(got.children, want.children) {
			h.tb.Fatalf("following revisions leaves node %d at %v, but it is %v", n, got, want)
		}
	}
}

func compare(tb testing.TB, what string, root *element, got, want []geom.Rect) {
	tb.Helper()
	if !slices.Equal(got, want) {
		tb.Fatalf("%s:\n%s", what, root.outline(func(i int) string {
			if got[i] == want[i] {
				return fmt.Sprint(inPixels(got[i]))
			}
			return fmt.Sprint(inPixels(want[i]), " but got ", inPixels(got[i]))
		}))
	}
}

func TestEveryEditGivesAFreshLayoutAndHonestRevisions(t *testing.T) {
	var warm, cold uint64
	for seed := range 60 * *effort {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			h, seen := newHistory(t, seed), mirror{}
			for step := range 80 {
				got := h.layOut(h.width, h.height)
				fresh := newDocument(t, h.root.clone())
				compare(t, fmt.Sprint("step ", step), h.root, got, fresh.layOut(h.width, h.height))
				seen.check(h)
				if cold += fresh.NodesLaidOut(); step%8 == 0 {
					h.Shrink()
				}
				for h.edit(); h.chance(30); {
					h.edit()
				}
			}
			warm += h.NodesLaidOut()
		})
	}
	if warm*2 > cold {
		t.Errorf("the edits laid out %d nodes, and fresh layouts %d: too little was reused", warm, cold)
	}
}

func TestMinContentNeverExceedsMaxContent(t *testing.T) {
	tree := div("display:grid", div("aspect-ratio:2;align-items:baseline", div("height:66px"), text("", "HHHHH/H")))
	d := newDocument(t, tree)
	narrow, wide := d.layOut(layout.MinContent, layout.MaxContent)[0], d.layOut(layout.MaxContent, layout.MaxContent)[0]
	if narrow.W != 156*geom.Px || wide.W != narrow.W {
		t.Errorf("min-content is %v and max-content %v, want 156 for both", narrow.W.Pixels(), wide.W.Pixels())
	}
}

func TestShortPathsEqualTheGeneralOne(t *testing.T) {
	for seed := range 1500 * *effort {
		h := newHistory(t, seed)
		width, height := h.constraint(), h.constraint()
		general := newDocument(t, h.root.clone())
		general.AvoidShortPaths()
		compare(t, fmt.Sprint("seed ", seed, " in ", width, height), h.root, h.layOut(width, height), general.layOut(width, height))
	}
}
