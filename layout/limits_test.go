package layout_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

func wantLimit(t *testing.T, err error, node layout.Node, limit, text string) {
	t.Helper()
	got, ok := errors.AsType[*layout.LimitError](err)
	if !ok || got.Node != node || got.Limit != limit || !strings.Contains(got.Error(), text) {
		t.Fatalf("got %v, want the %s limit at node %d, about %q", err, limit, node, text)
	}
}

func (d *document) try() error { return d.Layout(d.root.node, layout.MaxContent, layout.MaxContent) }

func (d *document) wantFresh() {
	d.tb.Helper()
	fresh := newDocument(d.tb, d.root.clone()).layOut(layout.MaxContent, layout.MaxContent)
	compare(d.tb, "after the error", d.root, d.layOut(layout.MaxContent, layout.MaxContent), fresh)
}

func TestDepthLimitCountsSubtreesThatAreAlreadyLaidOut(t *testing.T) {
	d := newDocument(t, nestOf(layout.MaxDepth, ""))
	d.wantFresh()
	deep := d.root
	d.root = div("")
	d.Append(d.build(d.root, style.LTR), deep.node)
	for range 2 {
		wantLimit(t, d.try(), deep.node, "depth", "reaches 1025; the limit is 1024")
	}
	d.SetChildren(d.root.node, nil)
	d.root = deep
	d.wantFresh()
}

func TestAnEndlessChainIsRefusedAndFreed(t *testing.T) {
	tree, s := layout.NewTree(layout.Options{}), layout.NewStyle(style.DefaultLayout())
	root := tree.NewBox(s)
	for parent, i := root, 0; i < 200_000; i++ {
		child := tree.NewBox(s)
		tree.Append(parent, child)
		parent = child
	}
	wantLimit(t, tree.Layout(root, layout.MaxContent, layout.MaxContent), layout.MaxDepth+1, "depth", "node 1025")
	tree.Free(root)
}

func TestStylesPastTheTrackLimitAreRefusedByName(t *testing.T) {
	for css, name := range map[string]string{
		"display:grid;grid-template-columns:repeat(2000000000,1px 1px)": "grid-template-columns",
		"display:grid;grid-template-rows:repeat(100000,1px) 1px":        "grid-template-rows",
		"grid-row-end:span 100001":                                      "grid-row-end",
		"grid-column-start:-2000000000":                                 "grid-column-start",
	} {
		bad := text(css, "HH")
		d := newDocument(t, div("display:grid", text("", "H"), bad))
		wantLimit(t, bad.compiled.style.Check(), 0, "tracks", name)
		wantLimit(t, d.try(), bad.node, "tracks", name)
		bad.CSS = "grid-row-end:span 100000"
		d.SetStyle(bad.node, bad.compile(t, style.LTR))
		d.wantFresh()
	}
}

func TestEveryGridWithTooManyHugeSpansIsRefused(t *testing.T) {
	huge := func() *element {
		g := div("display:grid")
		for range 100 {
			g.Children = append(g.Children, div("grid-row:span 100000;grid-column:span 100000"))
		}
		return g
	}
	d := newDocument(t, div("flex-direction:column", huge(), huge()))
	for _, g := range d.root.Children {
		wantLimit(t, d.try(), g.node, "tracks", "items cross")
		g.Children = g.Children[:1]
		d.SetChildren(g.node, []layout.Node{g.Children[0].node})
	}
	d.wantFresh()
}

func TestManyHugeGridsAreRefusedTogether(t *testing.T) {
	root, huge := div("flex-direction:column"), div("display:grid;grid-template:repeat(100000,1px) / repeat(100000,1px)")
	huge.compile(t, style.LTR)
	for range 10_000 {
		root.Children = append(root.Children, huge.clone())
	}
	d := newDocument(t, root)
	if err := d.try(); err == nil || !strings.Contains(err.Error(), "tracks in outsize grids") {
		t.Fatalf("got %v", err)
	}
	root.Children = root.Children[len(root.Children)-1:]
	d.SetChildren(root.node, []layout.Node{root.Children[0].node})
	d.wantFresh()
}

func TestLongGridsAreWithinTheLimits(t *testing.T) {
	for _, flow := range []string{"row", "row dense"} {
		g := div("display:grid;grid-template-columns:repeat(3,10px);grid-auto-rows:10px;grid-auto-flow:" + flow)
		item := div("grid-column:span 2") // leaves a hole in every row
		item.compile(t, style.LTR)
		for range layout.MaxTracks + 5 {
			g.Children = append(g.Children, item.clone())
		}
		d := newDocument(t, g)
		if err := d.try(); err != nil || d.Box(g.node).H != (layout.MaxTracks+5)*10*geom.Px {
			t.Errorf("%s: got %v and %v", flow, inPixels(d.Box(g.node)), err)
		}
	}
}

// corrupt overwrites some of the numbers and keywords in v, including those that no parser would give.
func (g *generator) corrupt(v reflect.Value) {
	floats := []float64{math.NaN(), math.Inf(1), math.Inf(-1), -5, 3e38, -3e38, 1e-40, 3e7}
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			g.corrupt(field)
		}
	case kind == reflect.Slice:
		for i := range v.Len() {
			g.corrupt(v.Index(i))
		}
	case kind == reflect.Float32 && g.chance(25):
		v.SetFloat(floats[g.IntN(len(floats))])
	case kind == reflect.Int32 && g.chance(4):
		v.SetInt([]int64{0, -1, -2, -7, 300}[g.IntN(5)])
	case kind == reflect.Int32 && g.IntN(2000) == 0:
		v.SetInt([]int64{math.MinInt32, math.MaxInt32}[g.IntN(2)])
	case kind == reflect.Uint8 && g.chance(4):
		v.SetUint([]uint64{g.Uint64N(12), g.Uint64N(256)}[g.IntN(2)])
	}
}

func TestAbsurdValuesGiveBoxesOrALimit(t *testing.T) {
	sizes := []geom.Unit{math.MinInt32, -1, 0, 300 * geom.Px, math.MaxInt32}
	for seed := range 400 * *effort {
		g := newGenerator(seed)
		root := g.tree()
		for _, e := range root.all() {
			e.adjust = func(l *style.Layout) { g.corrupt(reflect.ValueOf(l).Elem()) }
			if e.Image != nil {
				e.Image[g.IntN(2)] = int(sizes[g.IntN(len(sizes))] / geom.Px)
			}
		}
		d := newDocument(t, root)
		err := d.Layout(root.node, layout.AtMost(sizes[g.IntN(len(sizes))]), layout.Exactly(sizes[g.IntN(len(sizes))]))
		if _, limit := errors.AsType[*layout.LimitError](err); err != nil && !limit {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if slices.ContainsFunc(root.all(), func(e *element) bool { return d.Box(e.node).W < 0 || d.Box(e.node).H < 0 }) {
			t.Fatalf("seed %d gives a negative size", seed)
		}
	}
}

func TestMisusePanicsWithTheCause(t *testing.T) {
	for cause, misuse := range map[string]func(d *document, box, leaf layout.Node){
		"has a parent":       func(d *document, box, leaf layout.Node) { d.SetChildren(box, []layout.Node{leaf, leaf}) },
		"its own descendant": func(d *document, box, _ layout.Node) { d.Append(box, d.root.node) },
		"is a leaf":          func(d *document, _, leaf layout.Node) { d.Append(leaf, d.build(div(""), style.LTR)) },
		"does not exist":     func(d *document, box, _ layout.Node) { d.Free(d.root.node); d.Box(box) },
	} {
		t.Run(cause, func(t *testing.T) {
			leaf := text("", "H")
			box := div("", leaf)
			defer func() {
				if message := fmt.Sprint(recover()); !strings.Contains(message, cause) {
					t.Errorf("got the panic %q", message)
				}
			}()
			misuse(newDocument(t, div("", box)), box.node, leaf.node)
		})
	}
}
