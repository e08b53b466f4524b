package scene_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/scene"
)

// stripes fills a column with rows 20 px high, whose colour is their index.
func (r *rig) stripes(parent ipc.NodeID, count int) (rows []ipc.NodeID) {
	for i := range count {
		rows = append(rows, r.box(parent, fmt.Sprintf("height:20px;flex:none;background:#%06x", i)))
	}
	return rows
}

func (r *rig) scrollBy(n ipc.NodeID, pixels float64) {
	r.must(r.Scroll(n, ipc.ScrollTarget{Mode: ipc.ScrollBy, Offset: geom.Point{Y: geom.FromPx(pixels)}}))
}

func TestAScrollStepPaintsOnlyTheStripThatAppears(t *testing.T) {
	pixeltest.Painters(t, func(t *testing.T, painter present.Painter) {
		s := watchlistSetup(painter)
		s.css += ";overflow:auto"
		r := newRig(t, s)
		watchlist(r, 500)
		r.frame()
		for range 6 {
			r.scrollBy(root, 7)
			if w := r.frame(); w.laidOut != 0 || w.damaged != 1280*7 || w.BytesUploaded > 3000 {
				t.Errorf("a step cost %+v", w)
			}
		}
	})
}

func TestTheWheelGlidesAndTheScrollbarFades(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100, css: "flex-direction:column;overflow:auto;color:white"})
	r.stripes(root, 50)
	r.frame()
	r.wheel(10, 10, 1)
	r.wheel(10, 10, 1)
	if frames := r.run(200 * time.Millisecond); len(frames) < 5 {
		t.Errorf("the glide took %d frames", len(frames))
	}
	r.wantPixel(10, 4, 5)
	if mirrors := take[ipc.Scrolled](r); len(mirrors) != 1 || mirrors[0].Offset.Y != 96*geom.Px {
		t.Errorf("the client was told %+v", mirrors)
	}
	if thumb := r.pixels().RGBAAt(95, 20); thumb.R == 0 {
		t.Error("no thumb shows")
	}
	r.rest()
	r.wantPixel(95, 20, 5)

	r.scene.SetSettings(scene.Settings{ReducedMotion: true})
	r.wheel(10, 10, -1)
	r.frame()
	r.wantPixel(10, 0, 2)
}

func TestNestedScrollersHandOverAtTheirEnds(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100, css: "flex-direction:column;overflow:auto"})
	inner := r.box(root, "height:60px;flex:none;flex-direction:column;overflow:auto")
	r.stripes(inner, 4)
	r.box(root, "width:400px;height:400px;flex:none")
	r.frame()
	for _, want := range []ipc.Scrolled{
		{Node: inner, Offset: geom.Point{Y: 20 * geom.Px}, AtEnd: true},
		{Node: root, Offset: geom.Point{Y: 48 * geom.Px}},
	} {
		r.wheel(10, 5, 1)
		r.rest()
		if want.Surface, want.Serial = 1, 1; latest[ipc.Scrolled](r) != want {
			t.Errorf("want %+v", want)
		}
	}
	r.input(input.Wheel{Y: 1, Mods: input.Shift})
	if r.rest(); latest[ipc.Scrolled](r).Offset.X != 48*geom.Px {
		t.Error("shift and the wheel did not scroll sideways")
	}
}

func TestKeysAndTheThumbScroll(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100})
	r.stripes(r.box(root, "flex:1;flex-direction:column;overflow:auto"), 50)
	r.frame()
	for _, c := range []struct {
		key string
		top uint32
	}{{"down", 2}, {"pagedown", 5}, {"end", 45}, {"shift+space", 42}, {"home", 0}} {
		r.keys(c.key)
		r.rest()
		r.wantPixel(10, 0, c.top)
	}
	r.press(95, 10, true)
	r.point(300, 46) // half of the thumb's 72 px of travel
	r.frame()
	r.wantPixel(10, 0, 22)
	r.press(300, 46, false)
	r.rest()
}

func TestStickyHeadersStayUntilTheirSectionEnds(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100, css: "flex-direction:column;overflow:auto"})
	for _, color := range []string{"red", "lime", "blue"} {
		section := r.box(root, "flex-direction:column;flex:none")
		r.box(section, "position:sticky;top:0;height:20px;background:"+color)
		r.stripes(section, 20)
	}
	r.frame()
	r.scrollBy(root, 300)
	r.frame()
	r.wantPixel(5, 19, 0xff0000)
	r.wantPixel(5, 20, 15)
	r.scrollBy(root, 110)
	r.frame()
	r.wantPixel(5, 9, 0xff0000)
	r.wantPixel(5, 10, 0x00ff00)
}

func TestRevealScrollsAsLittleAsItCan(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100, css: "flex-direction:column;overflow:auto"})
	rows := r.stripes(root, 50)
	for _, c := range [][2]int{{30, 26}, {28, 26}, {10, 10}} {
		r.must(r.Reveal(rows[c[0]], false))
		r.frame()
		r.wantPixel(5, 0, uint32(c[1]))
	}
}

func TestARightToLeftScrollerStartsAtItsRight(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 20, css: "direction:rtl;overflow:auto"})
	r.box(root, "width:100px;flex:none;background:red")
	r.box(root, "width:100px;flex:none;background:blue")
	r.frame()
	r.input(input.Wheel{X: -9})
	r.rest()
	r.wantPixel(99, 0, 0x0000ff)
}

func TestRevealKeepsClearOfStickyBoxes(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100, css: "flex-direction:column;overflow:auto"})
	r.box(root, "position:sticky;top:0;height:20px;flex:none;background:red")
	body := r.box(root, "flex:none")
	rows := r.stripes(r.box(body, "flex:1;flex-direction:column"), 50)
	r.box(body, "position:sticky;top:0;height:90px;width:10px") // beside them, so it hides none
	r.box(root, "position:sticky;bottom:0;height:20px;flex:none;background:red")
	for _, c := range [][2]int{{30, 60}, {10, 20}, {11, 40}} {
		r.must(r.Reveal(rows[c[0]], false))
		r.frame()
		r.wantPixel(5, c[1], uint32(c[0]))
		r.wantPixel(5, c[1]+19, uint32(c[0]))
	}
}
