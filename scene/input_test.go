package scene_test

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// wantEvents checks the kinds of the events sent since the last call, and returns them.
func (r *rig) wantEvents(kinds ...ipc.EventKind) []ipc.Event {
	r.t.Helper()
	events := r.events()
	if !slices.EqualFunc(events, kinds, func(e ipc.Event, kind ipc.EventKind) bool { return e.Kind == kind }) {
		r.t.Fatalf("got %+v, want the kinds %v", events, kinds)
	}
	return events
}

func (r *rig) focusable(parent ipc.NodeID, css string) ipc.NodeID {
	id := r.button(parent, css)
	r.must(r.SetTraits(id, ipc.Focusable))
	return id
}

func (r *rig) wantFocus(want ipc.NodeID) {
	r.t.Helper()
	r.frame()
	if got := take[ipc.Focused](r); len(got) == 0 || got[len(got)-1].Node != want {
		r.t.Fatalf("the focus went %+v, want node %d", got, want)
	}
}

func TestStatesAreStyledWithNoClient(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100})
	const css = "background:black;cursor:pointer;hover/background:red;focus/background:lime;pressed/background:blue;disabled/background:gray"
	button := r.focusable(root, at(10, 10, 40, 40)+css)
	r.frame()
	if r.point(80, 80) {
		t.Error("a move over nothing asked for a frame")
	}
	r.point(20, 20)
	if w := r.frame(); w.damaged != 40*40 || w.laidOut != 0 || r.cursor != style.CursorPointer {
		t.Errorf("hover cost %+v, with cursor %d", w, r.cursor)
	}
	r.wantPixel(20, 20, 0xff0000)
	r.press(20, 20, true)
	r.frame()
	r.wantPixel(20, 20, 0x0000ff)
	r.press(20, 20, false)
	r.frame()
	r.wantPixel(20, 20, 0x00ff00)
	r.wantEvents(ipc.Click)

	r.must(r.SetTraits(button, ipc.Focusable|ipc.Disabled))
	r.wantFocus(0)
	r.wantPixel(20, 20, 0x808080)
	if r.click(20, 20) != 0 || r.cursor != style.CursorDefault {
		t.Error("a disabled node took input")
	}
}

func TestPointerEvents(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100})
	pad := r.box(root, at(10, 10, 40, 40))
	r.box(pad, "flex:1")
	r.must(r.Listen(pad, ipc.AllEvents&^ipc.Resize.Mask()))
	r.frame()

	r.point(20, 20)
	r.wantEvents(ipc.Enter)
	for _, kinds := range [][]ipc.EventKind{{ipc.DragStart, ipc.DragEnd, ipc.Click}, {ipc.DragStart, ipc.DragEnd, ipc.Click, ipc.DoubleClick}} {
		r.press(20, 20, true)
		r.press(20, 20, false)
		r.wantEvents(kinds...)
	}
	r.input(input.PointerButton{At: image.Pt(20, 20), Button: input.Secondary, Down: true})
	r.wheel(20, 20, 1)
	r.wantEvents(ipc.ContextClick, ipc.Wheel)

	r.press(20, 20, true)
	r.point(-30, 90)
	r.press(-30, 90, false)
	drag := r.wantEvents(ipc.DragStart, ipc.DragMove, ipc.DragEnd, ipc.Leave)[1]
	if px := geom.Px; drag.At != (geom.Point{X: -40 * px, Y: 80 * px}) || drag.Delta != (geom.Point{X: -50 * px, Y: 70 * px}) || drag.Size.W != 40*px {
		t.Errorf("the drag is %+v", drag)
	}
}

func (r *rig) popup(anchor ipc.NodeID, css string, config ipc.Popup) ipc.NodeID {
	id := r.box(anchor, css)
	r.must(r.SetPopup(id, config))
	return id
}

func TestHoverCursorAndTooltipFollowWhatIsNowThere(t *testing.T) {
	r := newRig(t, setup{width: 200, height: 200})
	list := r.box(root, "width:100px;flex-direction:column;overflow:auto")
	for i := range 20 {
		row := r.box(list, fmt.Sprintf("height:48px;flex:none;hover/background:#%06x;cursor:%s", i, []string{"pointer", "crosshair"}[i%2]))
		r.popup(row, fmt.Sprintf("width:50px;height:20px;background:#%06x", 0xff0000+i), ipc.Popup{Side: ipc.RightOf, Tooltip: true})
	}
	r.frame()
	want := func(row uint32, cursor style.Cursor) {
		t.Helper()
		r.run(300 * time.Millisecond)
		r.wantPixel(10, 10, row)
		r.wantPixel(110, 10, 0xffffff)
		r.rest()
		if r.wantPixel(110, 10, 0xff0000+row); r.cursor != cursor {
			t.Errorf("the cursor is %d", r.cursor)
		}
	}
	r.point(10, 10)
	want(0, style.CursorPointer)
	r.wheel(10, 10, 1)
	want(1, style.CursorCrosshair)
	r.must(r.SetChildren(list, []ipc.Children{{Count: 1}, {First: 2, Count: 18}}))
	want(2, style.CursorPointer)
}

func TestTabVisitsWhatCanTakeInputAndShowsARing(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 60, css: "flex-direction:column;overflow:auto;padding:5px"})
	const row = "height:40px;flex:none;"
	first := r.focusable(root, row)
	r.focusable(root, row+"display:none")
	r.must(r.SetTraits(r.box(root, row), ipc.Focusable|ipc.SkipTab))
	off := r.box(root, row)
	r.must(r.SetTraits(off, ipc.Disabled))
	r.focusable(off, "")
	last := r.focusable(r.box(root, row), "flex:1;background:lime")
	r.frame()

	r.keys("tab")
	r.wantFocus(first)
	r.wantPixel(2, 20, 0x3b82f6)
	r.keys("tab")
	r.wantFocus(last)
	r.wantPixel(20, 50, 0x00ff00)
	r.keys("enter")
	if r.wantEvents(ipc.Click)[0].Node != last {
		t.Error("Enter clicked something else")
	}
	r.keys("tab", "shift+tab")
	r.wantFocus(last)
	r.click(20, 50)
	r.frame()
	r.wantPixel(2, 40, 0xffffff)
}

func TestShortcutsGoToTheMostParticularNode(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 60})
	panel, other := r.box(root, ""), r.box(root, "")
	field := r.node(ipc.KindEditor, panel, "")
	ctrl := uint8(input.Ctrl)
	r.must(r.SetShortcuts(panel, []ipc.Chord{{Key: "s", Mods: ctrl}}))
	r.must(r.SetShortcuts(other, []ipc.Chord{{Key: "s", Mods: ctrl, Global: true}, {Key: "q", Global: true}}))
	r.frame()
	r.keys("ctrl+s", "q")
	r.must(r.Focus(field))
	r.frame()
	r.keys("ctrl+s", "q")
	events := r.wantEvents(ipc.Shortcut, ipc.Shortcut, ipc.Shortcut)
	if events[0].Node != other || events[1].Text != "q" || events[2].Node != panel {
		t.Errorf("got %+v", events)
	}
}

func TestAPopupFlipsAndSlidesToStayInTheWindow(t *testing.T) {
	for _, c := range []struct {
		x, y   float64
		config ipc.Popup
		corner image.Point
	}{
		{10, 10, ipc.Popup{Side: ipc.Below, Gap: 2 * geom.Px}, image.Pt(10, 22)},
		{10, 80, ipc.Popup{Side: ipc.Below}, image.Pt(10, 50)},
		{85, 10, ipc.Popup{Side: ipc.Above}, image.Pt(60, 20)},
		{80, 40, ipc.Popup{Side: ipc.RightOf, Align: ipc.PopupCenter}, image.Pt(40, 30)},
		{10, 10, ipc.Popup{Side: ipc.Below, AtPoint: true, At: geom.Point{X: 3 * geom.Px, Y: 4 * geom.Px}}, image.Pt(13, 14)},
	} {
		r := newRig(t, setup{width: 100, height: 100})
		r.popup(r.box(root, at(c.x, c.y, 10, 10)+"overflow:hidden;opacity:0.5"), "width:40px;height:30px;background:red", c.config)
		r.box(root, "flex:1;z-index:9;background:white")
		r.frame()
		r.wantPixel(c.corner.X, c.corner.Y, 0xff0000)
		r.wantPixel(c.corner.X+39, c.corner.Y+29, 0xff0000)
	}
}

func TestAModalTrapsTheFocusAndGivesItBack(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100})
	opener := r.focusable(root, at(0, 0, 20, 20))
	r.must(r.SetShortcuts(root, []ipc.Chord{{Key: "q", Global: true}}))
	r.must(r.Focus(opener))
	r.wantFocus(opener)
	for _, dismiss := range []func(){func() { r.keys("escape") }, func() { r.press(5, 5, true); r.press(5, 5, false) }} {
		modal := r.popup(root, "background:black;align-items:center;justify-content:center", ipc.Popup{Side: ipc.WholeWindow, TrapsFocus: true, Dismissible: true})
		yes, no := r.focusable(modal, "width:20px;height:20px"), r.focusable(modal, "width:20px;height:20px")
		r.wantFocus(yes)
		r.wantPixel(99, 99, 0)
		r.keys("q", "tab")
		r.wantFocus(no)
		r.keys("tab")
		r.wantFocus(yes)

		dismiss()
		r.wantFocus(opener)
		r.wantPixel(99, 99, 0xffffff)
		r.wantEvents(ipc.Dismiss)
	}
}

func TestNoClipHidesTheFocusRing(t *testing.T) {
	const ring, gap, fill = 0x3b82f6, 0xffffff, 0x00ff00
	r := newRig(t, setup{width: 100, height: 100})
	scroller := r.box(root, at(10, 10, 80, 80)+"flex-direction:column;overflow:auto")
	for range 4 {
		r.focusable(scroller, "height:30px;margin-bottom:10px;flex:none;background:lime")
	}
	r.frame()
	across := func(x, y, dx, dy int, colors ...uint32) {
		t.Helper()
		for i, color := range colors {
			r.wantPixel(x+i*dx, y+i*dy, color)
		}
	}
	r.keys("tab")
	r.frame()
	across(10, 25, 1, 0, ring, ring, gap, fill)
	across(89, 25, -1, 0, ring, ring, gap, fill)
	across(50, 10, 0, 1, ring, ring, gap, fill)
	across(50, 42, 0, -1, ring, ring, gap, fill) // here it has room

	r.keys("tab")
	r.frame()
	across(50, 47, 0, 1, ring, ring, gap, fill)
	r.must(r.Scroll(scroller, ipc.ScrollTarget{Offset: geom.Point{Y: 40 * geom.Px}}))
	r.frame()
	across(50, 10, 0, 1, ring, ring, gap, fill)
}

func TestAKeyShowsTheRingThatAPressDoesNot(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100})
	r.focusable(root, at(10, 10, 50, 50)+"outline-offset:-2px")
	r.frame()
	r.click(20, 20)
	r.keys("ctrl+s")
	r.frame()
	r.wantPixel(10, 30, 0xffffff)
	r.keys("down")
	r.frame()
	r.wantPixel(10, 30, 0x3b82f6)
}

func TestTabShowsATooltipUntilAKeyOrAnotherFocus(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100})
	anchor, other := r.box(root, at(0, 0, 20, 20)), r.focusable(root, at(0, 70, 20, 20))
	r.focusable(anchor, "flex:1")
	r.popup(anchor, "width:30px;height:20px;background:red", ipc.Popup{Side: ipc.RightOf, Tooltip: true})
	r.frame()
	r.point(90, 90)
	for _, hide := range []func(){func() { r.must(r.Focus(other)) }, func() { r.keys("escape") }} {
		r.keys("tab")
		r.rest()
		r.wantPixel(40, 10, 0xff0000)
		hide()
		r.rest()
		r.wantPixel(40, 10, 0xffffff)
	}
}

func TestAMenuCannotBeLostWithTheFocusInside(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100, css: "flex-direction:column;overflow:auto"})
	anchor := r.focusable(root, "height:20px;flex:none")
	r.box(root, "height:500px;flex:none")
	r.must(r.Focus(anchor))
	r.frame()
	menu := r.popup(anchor, "width:30px;height:30px;background:red", ipc.Popup{Side: ipc.Below, TrapsFocus: true, Dismissible: true})
	r.wantFocus(r.focusable(menu, "flex:1"))
	r.wheel(80, 80, 3)
	r.rest()
	r.wantPixel(10, 30, 0xff0000)

	r.scrollBy(root, 200)
	r.frame()
	r.wantPixel(10, 10, 0xffffff)
	r.keys("escape")
	r.wantFocus(anchor)
	r.wantEvents(ipc.Dismiss)
}

func TestAPopupInARowFollowsItAndHidesWithIt(t *testing.T) {
	f := newFeed(newRig(t, setup{width: 100, height: 100}), fixedRows(100), plain)
	f.serve()
	f.popup(f.id+2, "width:30px;height:30px;background:red", ipc.Popup{Side: ipc.Below})
	f.scrollBy(f.id, 5)
	f.frame()
	f.wantPixel(2, 34, 1)
	f.wantPixel(2, 35, 0xff0000)
	f.scrollBy(f.id, 35)
	f.frame()
	f.wantPixel(2, 0, 2)
}

func TestAListenerHearsOfEachNewSize(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 50})
	r.must(r.Listen(r.box(root, "width:50%"), ipc.Resize.Mask()))
	for _, width := range []int{100, 300} {
		r.frame()
		r.input(input.Resize{Size: image.Pt(width, 50), Scale: 1})
		r.frame()
		if got := r.wantEvents(ipc.Resize)[0].Size.W.Pixels(); got != float64(width/2) {
			t.Errorf("the width is %g in a window of %d", got, width)
		}
	}
}

func BenchmarkPointerMove(b *testing.B) {
	r := newRig(b, watchlistSetup(nil))
	watchlist(r, 100_000/6)
	r.paint()
	for i := 0; b.Loop(); i++ {
		r.point(i*37%1280, i*13%800)
	}
}

func TestAColdFrameLeavesAModalsFocusAlone(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100})
	early := r.box(root, "")
	modal := r.popup(root, "", ipc.Popup{Side: ipc.WholeWindow, TrapsFocus: true})
	r.focusable(modal, "width:20px;height:20px")
	second := r.focusable(modal, "width:20px;height:20px")
	r.box(early, "") // the cold copy numbers its nodes in another order
	r.frame()
	r.keys("tab")
	r.frame()
	r.wantFocus(second)
}
