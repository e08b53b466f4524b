package scene_test

import (
	"errors"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/scene"
)

func TestABadCommitNamesItsCauseAndChangesNothing(t *testing.T) {
	const box, label, next ipc.NodeID = 2, 3, 4
	nan := float32(math.NaN())
	cases := map[string]struct {
		write  func(r *rig) error
		node   ipc.NodeID
		reason string
	}{
		"unknown node":    {func(r *rig) error { return r.SetText(99, "x", nil) }, 99, "no node has id 99"},
		"unknown style":   {func(r *rig) error { return r.SetStyle(box, 99) }, box, "no style has id 99"},
		"unknown kind":    {func(r *rig) error { return r.Create(next, 200, 0, box) }, next, "unknown kind"},
		"unknown event":   {func(r *rig) error { return r.Listen(box, 1<<31) }, box, "unknown events"},
		"id in use":       {func(r *rig) error { return r.Create(box, ipc.KindBox, 0, root) }, box, "in use"},
		"id too high":     {func(r *rig) error { return r.Create(1<<31, ipc.KindBox, 0, root) }, 1 << 31, "limits.nodes"},
		"child of text":   {func(r *rig) error { return r.Create(next, ipc.KindBox, 0, label) }, label, "is text, not a box"},
		"root as a child": {func(r *rig) error { return r.SetChildren(box, []ipc.Children{{Node: root}}) }, root, "cycle"},
		"two parents":     {func(r *rig) error { return r.SetChildren(root, []ipc.Children{{Node: label}}) }, label, "already has a place"},
		"child twice":     {func(r *rig) error { return r.SetChildren(box, []ipc.Children{{Count: 1}, {Count: 1}}) }, box, "listed twice"},
		"missing child":   {func(r *rig) error { return r.SetChildren(box, []ipc.Children{{First: math.MaxUint32, Count: 2}}) }, box, "there are 1"},
		"new child twice": {func(r *rig) error { return r.SetChildren(box, []ipc.Children{{Node: r.box(0, "")}, {Node: next}}) }, next, "already has a place"},
		"detached cycle": {func(r *rig) error {
			return r.SetChildren(r.box(r.box(0, ""), ""), []ipc.Children{{Node: next}})
		}, next, "cycle"},
		"too deep": {func(r *rig) error {
			for parent := box; r.lastNode < 600; {
				parent = r.box(parent, "")
			}
			return nil
		}, 514, "tree is 513 deep; the limit is 512 (limits.depth)"},
		"NaN length": {func(r *rig) error {
			return errors.Join(r.DefineStyle(50, 0, []property.Declaration{{Property: property.Width, Value: property.Number(nan)}}), r.SetStyle(box, 50))
		}, box, "width"},
		"long text":     {func(r *rig) error { return r.SetText(label, strings.Repeat("x", 4<<20+1), nil) }, label, "limits.text_bytes"},
		"span past end": {func(r *rig) error { return r.SetText(label, "ab", []ipc.Span{{End: 3}}) }, label, "span 0"},
		"huge window":   {func(r *rig) error { return r.Configure(ipc.Window{Width: 65536, Height: 1}) }, 0, "limits.window_size"},
		"NaN window":    {func(r *rig) error { return r.Configure(ipc.Window{Width: nan}) }, 0, "not a number"},
		"huge image":    {func(r *rig) error { return r.DefineImage(1, image.Pt(1<<20, 1)) }, 0, "each side"},
		"many images": {func(r *rig) error {
			return errors.Join(r.DefineImage(1, image.Pt(8192, 8192)), r.DefineImage(2, image.Pt(1, 1)))
		}, 0, "limits.image_bytes"},
		"short pixels": {func(r *rig) error {
			return errors.Join(r.DefineImage(1, image.Pt(2, 2)), r.WriteImage(1, image.Rect(0, 0, 2, 2), make([]byte, 15)))
		}, 0, "takes 16 bytes, not 15"},
		"NaN path": {func(r *rig) error {
			return r.SetPath(r.node(ipc.KindPath, box, ""), geom.Polyline([]geom.Vec{{}, {X: nan}}), geom.ViewBox{})
		}, next, "finite"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, setup{width: 80, height: 40})
			r.label(r.box(root, "background:gold"), "", "before")
			r.frame()
			before := r.scene.Tree()

			r.retext(label, "after")
			r.must(c.write(r))
			err := r.send(false)

			refusal, ok := errors.AsType[*scene.RefusalError](err)
			if !ok || refusal.Node != c.node || !strings.Contains(refusal.Reason, c.reason) {
				t.Errorf("got %v, want a refusal of node %d that says %q", err, c.node, c.reason)
			}
			if diff := cmp.Diff(before, r.scene.Tree()); diff != "" || r.scene.Nodes() != 3 {
				t.Errorf("%d nodes, and the tree changed:\n%s", r.scene.Nodes(), diff)
			}
			if w := r.frame(); w.damaged != 0 {
				t.Errorf("damaged %d pixels", w.damaged)
			}
		})
	}
}

func TestReplaceStartsFromNothingOrChangesNothing(t *testing.T) {
	r := newRig(t, setup{width: 20, height: 20, css: "background:red"})
	r.box(root, "")
	r.frame()

	r.must(r.Create(root, ipc.KindBox, 0, 0))
	if err := r.send(true); err == nil || !strings.Contains(err.Error(), "no root") {
		t.Fatalf("got %v, want a refusal for the missing root", err)
	}
	r.restyle(2, "width:5px;background:blue")
	r.frame()
	r.wantPixel(0, 0, 0x0000ff)

	r.lastNode, r.styles = 0, map[string]ipc.StyleID{"": 0}
	r.must(r.SetRoot(r.box(0, "background:lime")))
	r.must(r.send(true))
	r.frame()
	r.wantPixel(0, 0, 0x00ff00)
	if r.scene.Nodes() != 1 {
		t.Errorf("%d nodes remain, want 1", r.scene.Nodes())
	}
}

func TestAWindowWithNoSizeFitsItsContent(t *testing.T) {
	r := newRig(t, setup{scale: 1.25, css: "padding:3px"})
	r.box(root, "width:95px;height:14.5px")
	r.frame()
	if tree := r.scene.Tree(); tree.Width != 101 || tree.Height != 20.5 || r.size != image.Pt(127, 26) {
		t.Errorf("the root is %g×%g in a window of %v", tree.Width, tree.Height, r.size)
	}
}

func TestAWindowKeepsItsSizeThoughTheRootIsNotDisplayed(t *testing.T) {
	r := newRig(t, setup{width: 200, height: 120, css: "display:none"})
	if r.frame(); r.size != image.Pt(200, 120) {
		t.Errorf("the window is %v", r.size)
	}
}
