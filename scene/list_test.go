package scene_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
)

// feed plays the client of a virtual list that fills the window. The row at
// index i has the key i+base, which is also its colour.
type feed struct {
	*rig
	id     ipc.NodeID
	list   ipc.List
	base   int
	build  func(key int) ipc.NodeID
	keys   []int
	nodeOf map[ipc.NodeID]int
}

func newFeed(r *rig, list ipc.List, css func(key int) string) *feed {
	f := &feed{rig: r, id: r.node(ipc.KindList, root, "flex:1"), list: list, nodeOf: map[ipc.NodeID]int{}}
	f.build = func(key int) ipc.NodeID {
		return r.button(0, fmt.Sprintf("background:#%06x;%s", key&0xffffff, css(key)))
	}
	f.supply(0, 0)
	return f
}

func fixedRows(count uint64) ipc.List {
	return ipc.List{Count: count, RowHeight: 20 * geom.Px, Fixed: true}
}
func plain(int) string { return "" }

// supply makes the list's children the rows from first up to end.
func (f *feed) supply(first, end int) {
	var keys []int
	var children []ipc.Children
	for key := first + f.base; key < min(end, int(f.list.Count))+f.base; key++ {
		child := ipc.Children{First: uint32(slices.Index(f.keys, key)), Count: 1}
		if !slices.Contains(f.keys, key) {
			child = ipc.Children{Node: f.build(key)}
			f.nodeOf[child.Node] = key
		}
		keys, children = append(keys, key), append(children, child)
	}
	f.keys, f.list.First = keys, uint64(first)
	f.must(f.SetChildren(f.id, children))
	f.must(f.SetList(f.id, f.list))
}

// answer paints and supplies rows until the list wants no more.
func (f *feed) answer(paint func() work) {
	f.t.Helper()
	for range 50 {
		paint()
		wanted := latest[ipc.RowsWanted](f.rig)
		if wanted.Node == 0 {
			return
		}
		f.supply(int(wanted.First), int(wanted.End))
	}
	f.t.Fatal("the list keeps asking for rows")
}

func (f *feed) serve() { f.answer(f.frame) }

// renumber gives the list a new count and first key, and keeps the rows that exist.
func (f *feed) renumber(count uint64, base int) {
	first, end := max(f.keys[0]-base, 0), f.keys[len(f.keys)-1]+1-base
	f.list.Count, f.base = count, base
	f.supply(first, end)
}

func (f *feed) keyAt(y int) int {
	c := f.pixels().RGBAAt(2, y)
	return int(c.R)<<16 | int(c.G)<<8 | int(c.B)
}

func (f *feed) goTo(mode ipc.ScrollMode, row uint64) {
	f.must(f.Scroll(f.id, ipc.ScrollTarget{Mode: mode, Row: row}))
	f.serve()
}

func TestAHundredMillionRowsScrollByExactlyOnePixel(t *testing.T) {
	const near = 99_999_990
	f := newFeed(newRig(t, setup{width: 60, height: 100}), fixedRows(100_000_000), plain)
	f.goTo(ipc.ScrollTo, near)
	for step := 1; step <= 45; step++ {
		f.scrollBy(f.id, 1)
		f.serve()
		edge := 20 - step%20
		if above, below := f.keyAt(edge-1), f.keyAt(edge); above != (near+step/20)&0xffffff || below != above+1 {
			t.Fatalf("step %d: rows %d and %d meet at %d", step, above, below, edge)
		}
		if clicked := f.nodeOf[f.click(2, edge)]; clicked != near+step/20+1 {
			t.Fatalf("step %d: a click reached row %d", step, clicked)
		}
	}
	if nodes := f.scene.Nodes(); nodes > 20 {
		t.Errorf("%d nodes exist", nodes)
	}
}

func TestRowsPrependedAndScrolledToKeepTheirHeight(t *testing.T) {
	f := newFeed(newRig(t, setup{width: 60, height: 100}), fixedRows(100), func(int) string { return "border-bottom:1px solid white" })
	f.base = 50
	f.serve()
	f.renumber(110, 40)
	f.serve()
	f.scrollBy(f.id, -60)
	f.serve()
	for row := range 5 {
		f.wantPixel(2, 20*row+18, uint32(47+row))
		f.wantPixel(2, 20*row+19, 0xffffff)
	}
}

func TestAnUnanchoredListKeepsItsRowNumber(t *testing.T) {
	f := newFeed(newRig(t, setup{width: 60, height: 100}), fixedRows(100), plain)
	f.must(f.SetTraits(f.id, ipc.Unanchored))
	f.base = 50
	f.goTo(ipc.ScrollTo, 20)
	f.scrollBy(f.id, 5)
	f.serve()
	f.renumber(103, 47)
	f.serve()
	f.wantPixel(2, 14, 67)
	f.wantPixel(2, 15, 68)
}

func TestAListStepCostsTheSameAtAnyLength(t *testing.T) {
	var costs []work
	for _, count := range []uint64{1000, 100_000, 100_000_000} {
		f := newFeed(newRig(t, setup{width: 300, height: 400}), fixedRows(count), plain)
		f.goTo(ipc.ScrollTo, count/2)
		f.scrollBy(f.id, 7)
		costs = append(costs, f.frame())
	}
	if want := (work{damaged: 300 * 7}); slices.ContainsFunc(costs, func(w work) bool { return w != want }) {
		t.Errorf("steps cost %+v, want %+v", costs, want)
	}
}

func clustered(key int) string {
	if key/40%5 == 3 {
		return "height:400px"
	}
	return fmt.Sprintf("height:%dpx", 20+key%3*9)
}

func TestTheThumbStaysUnderThePointerAsEstimatesAreCorrected(t *testing.T) {
	const count = 1000
	f := newFeed(newRig(t, setup{width: 60, height: 300, css: "color:red"}), ipc.List{Count: count, RowHeight: 20 * geom.Px}, clustered)
	f.serve()
	f.press(54, 14, true) // the middle of the thumb
	top := 0
	for y := 15; y <= 286; y++ {
		f.point(54, y)
		f.answer(f.paint)
		picture := f.pixels()
		if picture.RGBAAt(54, y-11).R == 0 || picture.RGBAAt(54, y+10).R == 0 || picture.RGBAAt(54, y-13).R != 0 {
			t.Fatalf("the thumb has left the pointer at %d", y)
		}
		if f.keyAt(0) < top {
			t.Fatalf("the top row went back from %d to %d", top, f.keyAt(0))
		}
		top = f.keyAt(0)
	}
	if f.frame(); f.keyAt(299) != count-1 || f.keyAt(280) != count-1 || f.keyAt(279) != count-2 {
		t.Errorf("the last row does not end flush: %d, %d, %d", f.keyAt(279), f.keyAt(280), f.keyAt(299))
	}
}

func TestARegionSeenOnceIsExact(t *testing.T) {
	f := newFeed(newRig(t, setup{width: 60, height: 300}), ipc.List{Count: 1000, RowHeight: 50 * geom.Px}, clustered)
	f.serve()
	for range 30 {
		f.scrollBy(f.id, 250)
		f.answer(f.paint)
	}
	f.scrollBy(f.id, -30*250+1)
	if f.serve(); f.keyAt(18) != 0 || f.keyAt(19) != 1 {
		t.Errorf("the way back ended with rows %d and %d", f.keyAt(18), f.keyAt(19))
	}
}

func TestADifferenceUnderAQuarterPixelMovesNoRow(t *testing.T) {
	f := newFeed(newRig(t, setup{width: 60, height: 100}), ipc.List{Count: 9, RowHeight: 20 * geom.Px}, func(int) string { return "height:20.4px" })
	f.serve()
	f.restyle(f.id+1, "background:#000000;height:20.6px")
	if w := f.frame(); w.damaged != 0 {
		t.Errorf("damaged %d pixels", w.damaged)
	}
	f.restyle(f.id+1, "background:#000000;height:20.7px")
	if f.frame(); f.keyAt(20) != 0 {
		t.Error("a larger difference was ignored")
	}
}

func TestTheRowBeingReadStaysInItsPlace(t *testing.T) {
	r := newRig(t, setup{width: 200, height: 200})
	f := newFeed(r, ipc.List{Count: 20_000, RowHeight: 30 * geom.Px}, func(int) string { return "padding-left:9px" })
	row := f.build
	f.base, f.build = 1000, func(key int) ipc.NodeID {
		id := row(key)
		r.label(id, "", strings.Repeat("word ", 2+key%7))
		return id
	}
	f.must(f.Scroll(f.id, ipc.ScrollTarget{Row: 15_000, Offset: geom.Point{Y: 5 * geom.Px}}))
	f.serve()
	for name, change := range map[string]func(){
		"prepend": func() { f.renumber(f.list.Count+500, f.base-500) },
		"trim":    func() { f.renumber(f.list.Count-10_000, f.base+10_000) },
		"narrow":  func() { f.restyle(f.id, "width:100px") },
	} {
		change()
		f.must(f.Listen(f.id, ipc.Scroll.Mask()))
		f.serve()
		f.scrollBy(f.id, 1)
		f.scrollBy(f.id, -1)
		if f.frame(); f.keyAt(0) != 16_000 {
			t.Errorf("%s: the top row is %d", name, f.keyAt(0))
		}
		if at := latest[ipc.Scrolled](r); at.Node != 0 && at.Offset.Y != 5*geom.Px {
			t.Errorf("%s: the position is %+v", name, at)
		}
	}
}

func TestFollowingStopsForTheUserAndEndResumesIt(t *testing.T) {
	f := newFeed(newRig(t, setup{width: 60, height: 100}), ipc.List{Count: 50, RowHeight: 10 * geom.Px}, func(int) string { return "height:20px" })
	f.must(f.SetTraits(f.id, ipc.FollowEnd))
	grow := func(wantFollowing bool) {
		t.Helper()
		f.run(200 * time.Millisecond)
		f.serve()
		bottom := f.keyAt(99)
		for range 5 {
			f.renumber(f.list.Count+17, 0)
			if f.serve(); wantFollowing {
				bottom = int(f.list.Count) - 1
			}
			if f.keyAt(99) != bottom {
				t.Fatalf("the bottom row is %d, want %d", f.keyAt(99), bottom)
			}
		}
	}
	grow(true)
	f.wheel(5, 5, -1)
	grow(false)
	f.rig.keys("end")
	grow(true)
	f.goTo(ipc.ScrollToCenter, 20)
	if f.keyAt(40) != 20 || f.keyAt(59) != 20 {
		t.Errorf("row %d is in the middle", f.keyAt(50))
	}
	grow(false)
}

func TestMissingRowsNeitherBlockNorKeepTheSceneAwake(t *testing.T) {
	f := newFeed(newRig(t, setup{width: 60, height: 100}), fixedRows(1000), plain)
	f.serve()
	f.wheel(5, 5, 20)
	f.rest()
	f.wantPixel(2, 0, 0xffffff)
	wanted := take[ipc.RowsWanted](f.rig)
	if n := len(wanted) - 1; n < 0 || wanted[n].First > 48 || wanted[n].End < 53 {
		t.Fatalf("asked for %+v", wanted)
	}
	f.restyle(root, "")
	if f.rest(); len(take[ipc.RowsWanted](f.rig)) != 0 {
		t.Error("another commit made the list ask again")
	}

	f.supply(5, 12) // late, and no longer what is needed
	f.frame()
	f.wantPixel(2, 0, 0xffffff)
	f.serve()
	f.supply(f.keys[0], f.keys[len(f.keys)-1]+1) // twice
	if w := f.frame(); w.damaged != 0 || f.keyAt(0) != 48 {
		t.Errorf("the top row is %d, after %+v", f.keyAt(0), w)
	}

	f.list.Count = 8
	f.must(f.SetList(f.id, f.list))
	if err := f.send(false); err == nil || !strings.Contains(err.Error(), "do not fit in a list of 8") {
		t.Errorf("rows past the end gave %v", err)
	}
	f.supply(0, 0)
	if f.serve(); f.keyAt(0) != 3 || f.keyAt(99) != 7 {
		t.Errorf("the shrunken list shows rows %d to %d", f.keyAt(0), f.keyAt(99))
	}
	f.rest()
}

func TestEvictedGlyphsReturnWithoutTheClient(t *testing.T) {
	r := newRig(t, setup{width: 300, height: 300, css: "flex-direction:column;overflow:auto;font-size:24px", atlas: glyphatlas.Options{Budget: 128 << 10}})
	for page := range 8 {
		r.label(root, "flex:none;height:300px;overflow:hidden", hanzi(page*100, 96))
	}
	r.frame()
	first := r.pixels()
	for _, key := range []string{"end", "home"} {
		r.keys(key)
		r.rest()
	}
	if r.atlas.Stats().Evictions == 0 || string(first.Pix) != string(r.pixels().Pix) {
		t.Errorf("the text did not return, or nothing was evicted: %+v", r.atlas.Stats())
	}
}

func BenchmarkListStep(b *testing.B) {
	for _, count := range []uint64{1000, 100_000, 100_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			r := newRig(b, watchlistSetup(nil))
			f := newFeed(r, fixedRows(count), plain)
			f.build = func(key int) ipc.NodeID {
				row, _ := watchlistRow(r, 0, key%1000)
				return row
			}
			f.must(f.Scroll(f.id, ipc.ScrollTarget{Row: count / 2}))
			f.answer(f.paint)
			// Up to the display list, to and fro among the rows that exist.
			for i := 0; b.Loop(); i++ {
				f.scrollBy(f.id, float64(7-i/50%2*14))
				f.must(f.send(false))
				frame, err := f.scene.Update(f.now)
				f.must(err)
				frame.List.Settle()
				f.sent = f.sent[:0]
			}
		})
	}
}
