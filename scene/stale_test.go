package scene_test

import (
	"strings"
	"testing"
	"time"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
)

// In each of these, a change matters to more than its node although it moves no box.

func TestASelectionFollowsAnEarlierTextOfItsRow(t *testing.T) {
	r := newRig(t, setup{width: 200, height: 100, css: "user-select:text"})
	list := r.node(ipc.KindList, root, "flex:1")
	row := r.box(list, "height:30px")
	first := r.label(row, "width:80px", "a")
	r.label(row, "width:80px", "second")
	r.must(r.SetList(list, ipc.List{Count: 1, RowHeight: 30 * geom.Px}))
	r.must(r.Select(list, ipc.Selection{Caret: ipc.TextPoint{Offset: 6}}))
	r.frame()
	r.retext(first, "abc")
	r.frame()

	// One that runs past the last row must not shrink when the list is next looked at.
	r.must(r.Select(list, ipc.Selection{Caret: ipc.TextPoint{Row: 7}}))
	r.frame()
	r.retext(first, "ab")
	r.frame()
	if r.keys("ctrl+c"); !strings.HasPrefix(r.clipboard, "ab") || !strings.HasSuffix(r.clipboard, "second") {
		t.Errorf("it copied %q", r.clipboard)
	}
}

func TestATransitionThatEndsUnseenIsFoundAtItsEnd(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100, css: "flex-direction:column;overflow:auto"})
	r.box(root, "flex:none;height:300px")
	const card = "flex:none;width:40px;height:40px;background:navy;transition:translate 100ms linear;"
	moving := r.box(root, card+"translate:500px 0")
	badge := r.box(moving, "width:10px;height:10px")
	r.frame()
	r.restyle(moving, card+"translate:0 0")
	r.run(time.Second)
	r.restyle(badge, "width:10px;height:10px;box-shadow:0 0 4px red")
	r.frame()
	r.must(r.Scroll(root, ipc.ScrollTarget{Mode: ipc.ScrollToEnd}))
	r.frame()
	r.wantPixel(30, 90, 0x000080)
}

func TestAPopupThatKeepsItsLayoutReturnsToItsParent(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100})
	box := r.box(r.box(root, "width:50px;height:50px"), "position:absolute;top:0;left:0;width:20px;height:20px;max-width:20px;max-height:20px;background:navy")
	r.must(r.SetPopup(box, ipc.Popup{Side: ipc.Below}))
	r.frame()
	r.must(r.SetPopup(box, ipc.Popup{Side: ipc.NoPopup}))
	r.frame()
	r.wantPixel(10, 10, 0x000080)
}

func TestADialogInheritsFromAnAnimatedOwnerOutOfSight(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100, css: "flex-direction:column"})
	r.box(root, "flex:none;height:300px")
	const button = "flex:none;height:20px;transition:color 100ms linear;"
	owner := r.box(root, button+"color:red")
	r.must(r.SetPopup(r.box(owner, "background:currentcolor"), ipc.Popup{Side: ipc.WholeWindow}))
	r.frame()
	r.restyle(owner, button+"color:navy")
	r.rest()
	r.wantPixel(50, 50, 0x000080)
}

func TestWhatLeavesTheSightWithinAClipCanBeScrolledTo(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100, css: "flex-direction:column;overflow:auto"})
	const card = "width:40px;height:40px;background:navy;"
	moving := r.box(r.box(r.box(root, "flex:none"), "height:300px;overflow:hidden"), card)
	r.frame()
	r.restyle(moving, card+"translate:0 250px")
	r.frame()
	r.must(r.Scroll(root, ipc.ScrollTarget{Mode: ipc.ScrollToEnd}))
	r.frame()
	r.wantPixel(20, 70, 0x000080)
}
