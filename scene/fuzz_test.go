package scene_test

import (
	"bytes"
	"image"
	"reflect"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// The nodes of a specimen, after its root.
const (
	aBox ipc.NodeID = 2 + iota
	aText
	anImage
	aPath
	anEditor
	aList
	aRow
	aSlot
)

// specimen shows a node of each kind, under limits that keep any commit quick.
func specimen(t testing.TB) *rig {
	limits := ipc.DefaultLimits()
	limits.Nodes, limits.Depth, limits.WindowSize, limits.ImageBytes, limits.TextBytes = 200, 20, 200, 1<<16, 1<<10
	r := newRig(t, setup{width: 64, height: 48, scale: 1.25, css: "flex-wrap:wrap;font-size:9px", limits: limits})
	r.label(r.box(root, "width:30px;height:14px;overflow:auto;background:gold"), "user-select:text", "one two three")
	r.must(r.DefineImage(1, image.Pt(4, 4)))
	r.must(r.SetImage(r.node(ipc.KindImage, root, ""), 1))
	r.must(r.SetPath(r.node(ipc.KindPath, root, "width:9px;height:9px"), geom.Polyline([]geom.Vec{{}, {X: 9}, {Y: 9}}), geom.ViewBox{}))
	r.must(r.EditText(r.node(ipc.KindEditor, root, "width:20px"), ipc.Edit{Text: "é a"}))
	r.label(r.node(ipc.KindList, root, "width:30px;height:20px"), "", "row")
	r.must(r.SetList(aList, ipc.List{Count: 50, RowHeight: 8 * geom.Px}))
	r.node(ipc.KindSlot, root, "width:9px;height:9px")
	r.paint()
	return r
}

// commitSeeds holds each operation, as the specimen accepts it.
var commitSeeds = []func(r *rig) error{
	func(r *rig) error { return r.Configure(ipc.Window{Title: "a", Width: 70, Scheme: style.SchemeDark}) },
	func(r *rig) error { return r.DefineToken("focus", style.RGB(1), style.RGB(2)) },
	func(r *rig) error { return r.DropStyle(2) },
	func(r *rig) error { return r.DefineImage(2, image.Pt(9, 3)) },
	func(r *rig) error { return r.WriteImage(1, image.Rect(1, 1, 3, 2), bytes.Repeat([]byte{99}, 8)) },
	func(r *rig) error { return r.DropImage(1) },
	func(r *rig) error { return r.Encoder.SetIcon(image.Pt(1, 1), []byte{1, 2, 3, 4}) },
	func(r *rig) error { return r.SetRoot(r.label(0, "", "new")) },
	func(r *rig) error {
		return r.SetChildren(root, []ipc.Children{{First: 2, Count: 4}, {Node: r.box(0, "")}, {Count: 1}})
	},
	func(r *rig) error {
		return r.SetText(aText, "a שלום\nb", []ipc.Span{{Start: 1, End: 4, Style: 2}})
	},
	func(r *rig) error {
		return r.SetPath(aPath, geom.Polyline([]geom.Vec{{X: 1}, {X: 9, Y: 3}, {Y: 20}}), geom.ViewBox{W: 24, H: 24})
	},
	func(r *rig) error { return r.SetName(aBox, "name") },
	func(r *rig) error { return r.SetSemantics(aBox, ipc.Semantics{Role: 1, Label: "label"}) },
	func(r *rig) error { return r.Listen(aBox, ipc.AllEvents) },
	func(r *rig) error { return r.SetTraits(aList, ipc.Focusable|ipc.FollowEnd) },
	func(r *rig) error { return r.SetShortcuts(aBox, []ipc.Chord{{Key: "end", Global: true}}) },
	func(r *rig) error {
		return r.SetPopup(aBox, ipc.Popup{Side: ipc.Below, Dismissible: true, TrapsFocus: true})
	},
	func(r *rig) error {
		return r.SetList(aList, ipc.List{Count: 1 << 30, First: 2, RowHeight: 999, Fixed: true})
	},
	func(r *rig) error { return r.SetEditor(anEditor, ipc.Editor{Multiline: true, Placeholder: "p"}) },
	func(r *rig) error { return r.SetSlot(aSlot, ipc.Slot{Name: "s", Users: []uint32{1}}) },
	func(r *rig) error {
		r.restyle(aBox, "animation:k 1s infinite;transition:all 1s;hover/color:red")
		return r.DefineKeyframes("k", []ipc.Keyframe{{Offset: 1, Style: r.style("rotate:90deg;width:9px;opacity:0.5")}})
	},
	func(r *rig) error { return r.Focus(anEditor) },
	func(r *rig) error { return r.ShowFocusRing() },
	func(r *rig) error { return r.Reveal(aRow, true) },
	func(r *rig) error {
		return r.Scroll(aList, ipc.ScrollTarget{Row: 20, Offset: geom.Point{X: 70, Y: 70}})
	},
	func(r *rig) error { return r.EditText(anEditor, ipc.Edit{Version: 1, Start: 2, End: 3, Text: "b\n"}) },
	func(r *rig) error { return r.Select(aList, ipc.Selection{Caret: ipc.TextPoint{Row: 1, Offset: 2}}) },
	func(r *rig) error { return r.Encoder.SetClipboard("text") },
	restyling(root, "display:grid;grid-template-columns:repeat(2, 1fr) auto;gap:2px;padding:3%;direction:rtl"),
	restyling(aBox, "border:2px solid red;border-radius:5px;box-shadow:1px 2px 3px #000;opacity:0.5;overflow:hidden"),
	restyling(aBox, "position:absolute;inset:2px;scale:1.5;rotate:10deg;z-index:2;background:linear-gradient(red, blue)"),
	restyling(aText, "position:sticky;top:1px;font-size:12px;line-height:2;letter-spacing:1px;text-decoration:underline"),
	restyling(aPath, "flex:1 1 9px;aspect-ratio:2;margin:-2px;stroke:red;stroke-width:2px;outline:1px solid red"),
}

func restyling(id ipc.NodeID, css string) func(*rig) error {
	return func(r *rig) error { return r.SetStyle(id, r.style(css)) }
}

// FuzzCommit checks that any bytes are either refused and change nothing, or give
// a scene that takes input and equals its cold frame.
func FuzzCommit(f *testing.F) {
	for _, write := range commitSeeds {
		r := specimen(f)
		r.must(write(r))
		f.Add(bytes.Clone(r.Bytes()), false)
		r.frame()
	}
	var fresh ipc.Encoder
	_, _ = fresh.Create(1, ipc.KindEditor, 0, 0), fresh.SetRoot(1) // an encoder never fails
	f.Add(fresh.Bytes(), true)

	f.Fuzz(func(t *testing.T, ops []byte, replace bool) {
		r := specimen(t)
		before := r.scene.Tree()
		if err := r.scene.Commit(ipc.Commit{Serial: 2, Replace: replace, Ops: ops}, r.now); err != nil {
			if w := r.paint(); w.damaged != 0 || !reflect.DeepEqual(r.scene.Tree(), before) {
				t.Fatalf("refused with %q, yet %d pixels changed and the tree is %v", err, w.damaged, flatten(r.scene.Tree()))
			}
			return
		}
		r.paint()
		r.press(9, 9, true)
		r.press(9, 9, false)
		r.wheel(9, 30, 1)
		r.keys("tab", "ctrl+a", "ctrl+c", "end")
		r.input(input.Text{Text: "x"})
		r.now = r.now.Add(100 * time.Millisecond)
		r.frame()
	})
}
