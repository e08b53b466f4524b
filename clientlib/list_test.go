package clientlib_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/uitest"
)

// feed is a list of numbers, each its own key.
type feed struct {
	*trial
	keys []int
	next int
	ref  ui.Ref
	list *uitest.Node
}

func tryFeed(t *testing.T, count int, row func(f *feed, key int) ui.Child, dress func(ui.Element) ui.Element, test func(*feed)) {
	t.Helper()
	try(t, func(r *trial) {
		f := &feed{trial: r}
		f.keys = f.fresh(count)
		r.show(func() ui.Child {
			return dress(ui.List(len(f.keys), func(i int) ui.Child { return row(f, f.keys[i]) }).RowKeys(func(i int) any { return f.keys[i] }).Ref(&f.ref).Name("list"))
		})
		f.list = r.FindName("list")
		test(f)
	})
}

func (f *feed) fresh(count int) (keys []int) {
	for range count {
		keys, f.next = append(keys, f.next), f.next+1
	}
	return keys
}

func asIs(e ui.Element) ui.Element { return e }

func even(f *feed, key int) ui.Child {
	return ui.Textf("%d", key).Role(ui.RoleListItem).Height(20).Selectable().OnClick(func() { f.note("%d", key) })
}

func uneven(f *feed, key int) ui.Child {
	return even(f, key).(ui.Element).Height(float32(20 + key%7*key%5*15))
}

// top returns the first row in view and its place. It checks that the rows in view
// are consecutive ones of the data, and leave no gap.
func (f *feed) top() (key int, y float64) {
	f.t.Helper()
	index, bottom := -1, 0.0
	for _, row := range f.All(ui.RoleListItem) {
		if !row.Visible() {
			continue
		}
		shown, _ := strconv.Atoi(row.Text())
		if index++; index == 0 {
			key, y, index = shown, row.Bounds().Y, slices.Index(f.keys, shown)
		}
		if index < 0 || index >= len(f.keys) || f.keys[index] != shown || y > 0 {
			f.t.Fatalf("row %d is out of place, from %g:\n%s", shown, y, f.Tree())
		}
		bottom = row.Bounds().Y + row.Bounds().Height
	}
	if all := index == len(f.keys)-1 && (index < 0 || key == f.keys[0] && y == 0); bottom < f.list.Bounds().Height && !all {
		f.t.Fatalf("the rows end at %g, with number %d of %d:\n%s", bottom, index, len(f.keys), f.Tree())
	}
	return key, y
}

func (f *feed) wantTop(key int, y float64) {
	f.t.Helper()
	if gotKey, gotY := f.top(); gotKey != key || gotY != y {
		f.t.Errorf("row %d is at %g, want row %d at %g", gotKey, gotY, key, y)
	}
}

func (f *feed) endsFlush() bool {
	f.top()
	last := strconv.Itoa(f.keys[len(f.keys)-1])
	return f.Has(last) && f.Find(last).Bounds().Y+f.Find(last).Bounds().Height == f.list.Bounds().Height
}

func TestSortingPrependingAndTrimmingKeepTheRowBeingRead(t *testing.T) {
	tryFeed(t, 30_000, uneven, asIs, func(f *feed) {
		f.ref.ScrollToRow(20_000, ui.Jump)
		f.list.Scroll(0, 7)
		f.wantTop(20_000, -7)
		row := f.Find("20000")
		for _, edit := range []func(){
			func() { f.keys = append(f.fresh(500), f.keys...) },
			func() { f.keys = f.keys[10_000:] },
			func() { slices.Reverse(f.keys) },
			func() { f.Resize(100, 200) },
		} {
			if work := f.change(edit); work.BytesSent > 2000 || !row.Exists() {
				t.Errorf("the change cost %+v, or the row its node", work)
			}
			f.wantTop(20_000, -7)
		}
	})
}

func TestScrollingToARow(t *testing.T) {
	tryFeed(t, 10_000, uneven, asIs, func(f *feed) {
		for _, how := range []ui.Glide{ui.Jump, ui.Smooth} {
			f.ref.ScrollToRow(5000, how)
			f.wantTop(5000, 0)
			f.ref.CenterRow(70, how)
			f.equal("the centred row's top", f.Find("70").Bounds().Y, 90)
			f.ref.RevealRow(7000, how)
			f.equal("the revealed row's top", f.Find("7000").Bounds().Y, 180)
			f.ref.ScrollToRow(1<<40, how)
			f.equal("whether it ends flush", f.endsFlush(), true)
			f.ref.ScrollToRow(-3, how)
			f.wantTop(0, 0)
		}
		f.Press("end")
		f.Settle()
		f.equal("whether End ends flush", f.endsFlush(), true)
	})
}

func TestEachSmallScrollByTheAppIsOneCommit(t *testing.T) {
	tryFeed(t, 10_000, even, func(e ui.Element) ui.Element { return e.RowHeight(20) }, func(f *feed) {
		for step := 1; step <= 200; step++ {
			y := 7 * min(step, 250-step)
			if work := f.Measure(func() { f.ref.ScrollTo(0, float64(y), ui.Jump) }); work.Commits != 1 {
				t.Fatalf("the step to %d cost %+v", y, work)
			}
			f.wantTop(y/20, float64(-y%20))
		}
	})
}

func TestFollowingStopsForTheUserOrAJumpAndEndResumesIt(t *testing.T) {
	tryFeed(t, 3, uneven, ui.Element.FollowEnd, func(f *feed) {
		follows := func() bool {
			for range 5 {
				f.keys = append(f.keys, f.fresh(17)...)
				f.Notify()
				f.Advance(17 * time.Millisecond)
			}
			f.Settle()
			return f.endsFlush()
		}
		f.equal("following from the start", follows(), true)
		for _, leave := range []func(){func() { f.list.Scroll(0, -50) }, func() { f.ref.ScrollToRow(30, ui.Jump) }} {
			leave()
			key, y := f.top()
			f.equal("following after leaving", follows(), false)
			f.wantTop(key, y)
			f.Press("end")
			f.equal("following after End", follows(), true)
		}
	})
}

func TestNotifyingARowRendersThatRowAlone(t *testing.T) {
	suffix := ""
	tryFeed(t, 10_000, func(_ *feed, key int) ui.Child { return ui.Textf("%d%s", key, map[bool]string{true: suffix}[key == 3]) }, asIs, func(f *feed) {
		before := f.App().Metrics()
		suffix = "!"
		f.ref.NotifyRow(3)
		f.Find("3!")
		if work := f.App().Metrics().Since(before); work.Rows != 1 || work.Renders != 0 {
			t.Errorf("one row cost %+v", work)
		}
		f.equal("the work for an unseen row", f.Measure(func() { f.ref.NotifyRow(9000) }), uitest.Work{})
	})
}

func TestARowKeepsItsEditorAndPopupWhenItMoves(t *testing.T) {
	row := func(f *feed, key int) ui.Child {
		return ui.Row(ui.Editor("").Name(fmt.Sprint("field", key)).Grow(1), ui.If(key == 2, ui.Popup(f.button("menu")))).Height(20)
	}
	tryFeed(t, 100, row, asIs, func(f *feed) {
		f.FindName("field2").Type("ab")
		f.change(func() { f.keys[2], f.keys[6] = f.keys[6], f.keys[2] })
		f.Type("c")
		f.equal("the row's text", f.FindName("field2").Value(), "abc")
		f.equal("the popup's top", f.Find("menu").Bounds().Y, 140)
		f.Find("menu").Click()
		f.heard("menu")
	})
}

func TestAPressOnARowThatIsSortedAwayIsNoClick(t *testing.T) {
	tryFeed(t, 100, even, asIs, func(f *feed) {
		f.MoveTo(150, 50)
		f.Down()
		f.change(func() { f.keys[2], f.keys[4] = f.keys[4], f.keys[2] })
		f.Up()
		f.ClickAt(150, 50)
		f.heard("4")
	})
}

func TestASelectionFollowsItsRowsAndIsCopiedFromUnseenOnes(t *testing.T) {
	tryFeed(t, 1000, even, asIs, func(f *feed) {
		f.ref.ScrollToRow(100, ui.Jump)
		f.ClickAt(0, 10)
		f.ref.ScrollToRow(300, ui.Jump)
		f.Holding(ui.Shift, func() { f.ClickAt(150, 10) })
		var want []string
		for key := 100; key <= 300; key++ {
			want = append(want, strconv.Itoa(key))
		}
		for _, edit := range []func(){func() {}, func() { f.keys = append(f.fresh(40), f.keys...) }, func() { f.keys = f.keys[90:] }} {
			f.change(edit)
			f.SetClipboard("")
			f.Press("ctrl+c")
			f.equal("the clipboard", f.Clipboard(), strings.Join(want, "\n"))
		}
	})
}

func TestACopyReadsUnseenWidgetsAndSurvivesARowThatPanics(t *testing.T) {
	try(t, func(r *trial) {
		var list ui.Ref
		r.show(func() ui.Child {
			return ui.List(300, func(i int) ui.Child {
				if i == 298 {
					panic("bad row")
				}
				return ui.Stateful(func(*int) []ui.Child { return []ui.Child{ui.Textf("%d", i)} })
			}).Selectable().Autofocus().Ref(&list)
		}, uitest.OnError(func(err error) { r.note("%T", err) }))
		list.SelectAll()
		r.Press("ctrl+c")
		r.equal("the last rows copied", strings.Split(r.Clipboard(), "\n")[296:], []string{"296", "297", "", "299"})
		r.heard("*clientlib.PanicError")
	})
}

func TestLateRowsAndAShrinkingCountShowNoWrongRow(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			dress := []func(ui.Element) ui.Element{asIs, ui.Element.FollowEnd}[seed%2]
			tryFeed(t, 2000, uneven, dress, func(f *feed) {
				r := rand.New(rand.NewPCG(seed, 2))
				for range 25 {
					// The user scrolls while the app is busy with a change of its own.
					kind, at, fresh := r.IntN(7), r.IntN(len(f.keys)+1), f.fresh(r.IntN(300))
					f.busy(time.Duration(r.IntN(3)) * 150 * time.Millisecond)
					f.Update(func() { f.edit(kind, at, fresh) })
					f.list.Scroll(0, float64(r.IntN(3)-1)*float64(r.IntN(1<<r.IntN(16))))
					f.Advance(time.Second)
					f.top()
				}
				f.rests()
			})
		})
	}
}

func (f *feed) edit(kind, at int, fresh []int) {
	switch kind {
	case 0:
		f.keys = f.keys[:at]
	case 1:
		f.keys = f.keys[at:]
	case 2:
		slices.Reverse(f.keys)
	case 3:
		f.ref.CenterRow(at, at%2 == 0)
	default:
		f.keys = slices.Insert(f.keys, []int{0, at, len(f.keys)}[kind-4], fresh...)
	}
}

func TestRowsThatNeverComeLeaveTheDaemonAsleep(t *testing.T) {
	tryFeed(t, 10_000, even, func(e ui.Element) ui.Element { return e.RowHeight(20) }, func(f *feed) {
		f.busy(5 * time.Minute)
		f.list.Scroll(0, 4000)
		f.ClickAt(150, 10)
		f.rests()
		f.Advance(5 * time.Minute)
		f.wantTop(200, 0)
		f.heard("")
	})
}

func TestMemoryDoesNotGrowWithRowsNeverSeen(t *testing.T) {
	held := func(count int) (bytes int64) {
		heap := func() int64 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			return int64(stats.HeapAlloc)
		}
		before := heap()
		try(t, func(r *trial) {
			var ref ui.Ref
			r.show(func() ui.Child {
				return ui.List(count, func(i int) ui.Child { return ui.Textf("%d", i).Height(float32(20 + i%3)) }).Ref(&ref)
			})
			for i := range 10 {
				ref.ScrollToRow(count/10*i, ui.Jump)
				r.equal("the row's top", r.Find(strconv.Itoa(count/10*i)).Bounds().Y, 0)
			}
			if rows := r.App().Metrics().Rows; rows > 10*40 {
				t.Errorf("%d rows were rendered", rows)
			}
			bytes = heap() - before
		})
		return bytes
	}
	held(1000) // which fills the caches
	if few, many := held(1000), held(2_000_000_000); many > few+256<<10 {
		t.Errorf("a thousand rows hold %d bytes, and two billion %d", few, many)
	}
}

func TestABoxScrollsBothWaysUnderAStickyHeader(t *testing.T) {
	try(t, func(r *trial) {
		var page, target ui.Ref
		var at ui.ScrollPosition
		r.show(func() ui.Child {
			content := ui.Column(ui.Text("header").Height(20).Sticky(0), ui.Box().Height(700), ui.Text("target").Height(20).Ref(&target))
			return ui.Box(content.Size(900, 900).Shrink(0)).Scroll().Name("page").Ref(&page).OnScroll(func(p ui.ScrollPosition) { at = p })
		})
		work := r.Measure(func() { r.FindName("page").Scroll(30, 100) })
		r.equal("the position, the header's top and the nodes laid out", []any{at.X, at.Y, r.Find("header").Bounds().Y, work.NodesLaidOut}, "[30 100 0 0]")
		target.Reveal(ui.Smooth)
		r.equal("the target's top", r.Find("target").Bounds().Y, 180)
		page.ScrollTo(0, 5, ui.Jump)
		page.ScrollBy(7, 7, ui.Jump)
		r.Settle()
		r.equal("the position", at, ui.ScrollPosition{X: 7, Y: 12})
	})
}
