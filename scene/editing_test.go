package scene_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/style"
)

func (r *rig) editor(css string, config ipc.Editor, value string) ipc.NodeID {
	id := r.node(ipc.KindEditor, root, css)
	r.must(r.SetEditor(id, config))
	r.must(r.EditText(id, ipc.Edit{Text: value}))
	r.must(r.Focus(id))
	return id
}

// mirror applies the edits that the client has been told of to its copy.
func (r *rig) mirror(value *string) (version uint64) {
	for _, e := range take[ipc.Edited](r) {
		*value, version = (*value)[:e.Edit.Start]+e.Edit.Text+(*value)[e.Edit.End:], e.Edit.Version
	}
	return version
}

func TestTypingSurvivesALateEdit(t *testing.T) {
	r := newRig(t, setup{width: 300, height: 40})
	field := r.editor("flex:1", ipc.Editor{}, "[]")
	r.frame()
	var value string
	seen := r.mirror(&value)
	r.keys("home", "right")
	typed := strings.Repeat("abcd", 10)
	r.typeText(typed[:20])
	r.must(r.EditText(field, ipc.Edit{Version: seen, End: 1, Text: "<<"}))
	r.frame()
	r.typeText(typed[20:])
	r.frame()
	if r.mirror(&value); value != "<<"+typed+"]" || *r.scene.Tree().Children[0].Value != value {
		t.Errorf("the client has %q and the daemon %q", value, *r.scene.Tree().Children[0].Value)
	}
}

func TestTheMouseSelectsAndTheClipboardCarriesText(t *testing.T) {
	r := newRig(t, setup{width: 300, height: 40})
	field := r.editor("flex:1", ipc.Editor{}, "first second")
	r.must(r.Listen(field, ipc.Submit.Mask()))
	r.frame()
	for range 2 {
		r.press(60, 20, true)
		r.press(60, 20, false)
	}
	r.change()
	if r.keys("ctrl+x", "home", "ctrl+v"); r.clipboard != "second" || r.pastes != 1 || r.cursor != style.CursorText {
		t.Fatalf("the clipboard has %q, after %d requests, with cursor %d", r.clipboard, r.pastes, r.cursor)
	}
	r.typeText("!") // the clipboard's owner is slow
	r.input(input.Paste{Text: r.clipboard})
	r.keys("enter")
	r.wantEvents(ipc.Submit)
	var value string
	if r.mirror(&value); value != "!secondfirst " {
		t.Errorf("the value is %q", value)
	}
}

func TestASecretShowsOnlyItsLength(t *testing.T) {
	draw := func(secret string) *rig {
		r := newRig(t, setup{width: 100, height: 30})
		r.editor("flex:1", ipc.Editor{Secret: true}, secret)
		r.frame()
		r.keys("ctrl+a", "ctrl+c")
		r.frame()
		return r
	}
	a, b := draw("iiii"), draw("W WW")
	if pixeltest.Equal(t, a.pixels(), b.pixels()); a.clipboard != "" || a.scene.Tree().Children[0].Value != nil {
		t.Error("the secret got out")
	}
}

func TestAnEditorScrollsToItsCaret(t *testing.T) {
	for _, config := range []ipc.Editor{{}, {Multiline: true}} {
		r := newRig(t, setup{width: 80, height: 60})
		r.editor("flex:1;padding:4px;caret-color:red", config, "")
		r.frame()
		r.typeText(strings.Repeat("word ", 30))
		for _, key := range []string{"left", "ctrl+home", "ctrl+end"} {
			r.keys(key)
			if r.frame(); !strings.Contains(string(r.pixels().Pix), "\xff\x00\x00\xff") {
				t.Errorf("%+v: after %s the caret is out of view", config, key)
			}
		}
	}
}

func TestABlinkingCaretAndAnUnseenSpinnerComeToRest(t *testing.T) {
	r := newRig(t, setup{width: 200, height: 100, css: "flex-direction:column;overflow:auto"})
	r.editor("flex:none;height:30px", ipc.Editor{}, "text")
	r.box(root, "flex:none;height:400px")
	r.spinner(root, "flex:none")
	frames := r.rest()
	if len(frames) < 10 || len(frames) > 20 {
		t.Errorf("%d frames before rest", len(frames))
	}
	for _, w := range frames {
		if w.damaged == 0 || w.damaged > 24 || w.laidOut != 0 {
			t.Fatalf("a blink cost %+v", w)
		}
	}
}

func TestPlainTextIsSelectedAcrossRows(t *testing.T) {
	r := newRig(t, setup{width: 200, height: 100, css: "user-select:text;font-size:13px"})
	f := newFeed(r, fixedRows(1000), plain)
	f.build = func(key int) ipc.NodeID {
		row := r.box(0, "")
		r.label(row, "width:60px", fmt.Sprint("row ", key))
		r.label(row, "user-select:none;width:20px", "x")
		r.label(row, "", "text")
		return row
	}
	f.serve()
	r.press(0, 25, true)
	r.point(150, 50)
	r.change()
	if r.keys("ctrl+c"); r.clipboard != "row 1\ttext\nrow 2\ttext" {
		t.Errorf("copied %q", r.clipboard)
	}
	before := r.pixels()
	f.renumber(1005, -5)
	f.serve()
	pixeltest.Equal(t, r.pixels(), before)

	r.point(150, 140) // past the bottom, which scrolls
	for range 20 {
		r.now = r.now.Add(16 * time.Millisecond)
		f.serve()
	}
	r.press(150, 140, false)
	r.keys("ctrl+c")
	if wanted := latest[ipc.CopyWanted](r).Selection; wanted.Anchor != (ipc.TextPoint{Row: 6}) || wanted.Caret.Row < 25 {
		t.Errorf("the client was asked to copy %+v", wanted)
	}
	r.rest()
}

func BenchmarkKeystrokeInAMegabyte(b *testing.B) {
	r := newRig(b, setup{width: 1280, height: 800, css: "font-size:13px"})
	var document strings.Builder
	for i := 0; document.Len() < 1<<20; i++ {
		fmt.Fprintf(&document, "%d: the quick brown fox jumps over the lazy dog, and then over %d more\n", i, i*7919)
	}
	field := r.editor("flex:1", ipc.Editor{Multiline: true}, document.String())
	middle := ipc.TextPoint{Offset: 1 << 19}
	r.must(r.Select(field, ipc.Selection{Anchor: middle, Caret: middle}))
	r.paint()
	for i := 0; b.Loop(); i++ {
		if i%20 < 10 {
			r.typeText("x")
		} else {
			r.keys("backspace")
		}
		r.paint()
		r.sent = r.sent[:0]
	}
}

func TestAWideTextAreaIsAsHighAsItsLines(t *testing.T) {
	r := newRig(t, setup{width: 900, height: 300, css: "align-items:start;line-height:20px"})
	r.editor("flex-grow:1", ipc.Editor{Multiline: true}, strings.Repeat("word ", 15))
	r.frame()
	if got := r.scene.Tree().Children[0].Height; got != 20 {
		t.Errorf("one line is %v px high, want 20", got)
	}
}

func TestADragFromADoubleClickSelectsWords(t *testing.T) {
	r := newRig(t, setup{width: 200, height: 100, css: "flex-direction:column"})
	r.label(root, "user-select:text;white-space:pre;line-height:20px", "alpha\nbeta\ngamma")
	r.frame()
	r.click(12, 30)
	r.press(12, 30, true)
	for y, want := range map[int]string{10: "alpha\nbeta", 31: "beta", 50: "beta\ngamma"} {
		r.point(12, y)
		r.frame()
		if r.keys("ctrl+c"); r.clipboard != want {
			t.Errorf("a drag to %d copied %q", y, r.clipboard)
		}
	}
}
