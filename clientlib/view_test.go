package clientlib

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
	"unsafe"
	"weak"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/present"
)

type quote struct {
	Base
	symbol string
	cents  int
}

func (q *quote) String() string { return q.symbol }

func (q *quote) Render() Child {
	return Row(
		Box().Size(12, 12).Background(RGB(0x4363d8)),
		Text(q.symbol).Grow(1),
		Textf("%d.%02d", q.cents/100, q.cents%100).Width(100).TextAlign(TextRight),
		Box(Text("+1.25%")).Size(80, 16).Radius(8).Center().Background(RGB(0x1b6e3c)),
	).Height(20).Shrink(0).Gap(8).Align(Center)
}

func quotes(n int) []*quote {
	all := make([]*quote, n)
	for i := range all {
		all[i] = &quote{symbol: fmt.Sprint("S", i), cents: 10000 + i}
	}
	return all
}

func TestOnePriceCostsTheSameAmongAnyNumberOfRows(t *testing.T) {
	type cost struct {
		Metrics
		laidOut, damaged, uploaded uint64
	}
	pixeltest.Painters(t, func(t *testing.T, painter present.Painter) {
		var costs []cost
		for _, n := range []int{40, 10_000} {
			withEngine(t, engine.Options{Painter: painter}, func(r *rig) {
				rows := quotes(n)
				s := r.app.Open(Window{Width: 640, Height: 800}, Column(Children(rows)...).FontSize(13))
				r.must(s.Presented(r.Context()))
				r.rest() // so that the change waits for no frame
				before := r.engine.Stats(engine.Peer{})
				work := r.do(func() { rows[7].cents = 23051; rows[7].Notify() })
				after := r.engine.Stats(engine.Peer{})
				if row := outline(r.tree(s).Children[7]); row != "[[] S7 230.51 [+1.25%]]" {
					r.Errorf("the row shows %s", row)
				}
				costs = append(costs, cost{
					work, after.Clients[0].NodesLaidOut - before.Clients[0].NodesLaidOut,
					after.Windows[0].PixelsDamaged - before.Windows[0].PixelsDamaged,
					after.Windows[0].BytesUploaded - before.Windows[0].BytesUploaded,
				})
			})
		}
		c := costs[0]
		t.Logf("%+v", c)
		if c != costs[1] || c.Renders != 1 || c.Frames != 1 || c.BytesSent >= 64 ||
			c.laidOut > 10 || c.damaged == 0 || c.damaged > 2000 || c.uploaded >= 2000 {
			t.Errorf("one price among 40 and 10,000 rows cost %+v", costs)
		}
	})
}

func TestAThousandNotifiesInAHandlerGiveOneRender(t *testing.T) {
	withRig(t, func(r *rig) {
		count, label := 0, &live{}
		label.render = func() Child { return Textf("%d", count) }
		s := r.open(Box(label).OnClick(func() {
			for range 1000 {
				count++
				label.Notify()
			}
		}))
		before := r.app.Metrics()
		r.click(s, 5, 5)
		r.shows(s, "[1000]")
		if work := r.app.Metrics().Since(before); work.Renders != 1 || work.Commits != 1 {
			r.Errorf("cost %+v", work)
		}
	})
}

func TestNotifiesFromAnotherGoroutineGiveOneRenderAFrame(t *testing.T) {
	for _, visible := range []bool{true, false} { // an unchanged render gets no Ack to pace it
		withRig(t, func(r *rig) {
			var count atomic.Int64
			var notifiedAt []time.Time
			var renderedAt []time.Time
			view := &live{render: func() Child {
				renderedAt = append(renderedAt, time.Now())
				return If(visible, Textf("%d", count.Load()))
			}}
			r.open(view)
			for range 1000 {
				count.Add(1)
				notifiedAt = append(notifiedAt, time.Now())
				view.Notify()
				time.Sleep(time.Millisecond)
			}
			r.rest()
			if renders := len(renderedAt) - 1; renders < 60 || renders > 62 {
				r.Errorf("visible=%v: %d renders in a second", visible, renders)
			}
			for _, at := range notifiedAt {
				next, _ := slices.BinarySearchFunc(renderedAt, at, time.Time.Compare)
				if next == len(renderedAt) || renderedAt[next].Sub(at) > idleFrame {
					r.Fatalf("visible=%v: the notify at %v waited past the next frame", visible, at)
				}
			}
		})
	}
}

func TestAMillionRendersHoldWhatTwoHeld(t *testing.T) {
	count := 0
	view := &live{render: func() Child {
		seen := count
		return Row(Text([]string{"odd", "even"}[seen%2]).Key(seen%3), If(seen%5 == 0, Box())).
			Width(float32(seen % 7)).OnClick(func() { count = seen })
	}}
	tr := offline(view)
	heapAfter := func(renders int) uint64 {
		for range renders {
			count++
			tr.rerender(view)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	early, late := heapAfter(2), heapAfter(1_000_000)
	// The slack is for the seven styles and the runtime: a byte a render would be 30 times as much.
	if late > early+32<<10 || len(tr.nodes.values) > 5 || len(tr.styles.ids.values) > 2 {
		t.Errorf("the heap went from %d to %d bytes, with %d node ids and %d style ids",
			early, late, len(tr.nodes.values), len(tr.styles.ids.values))
	}
}

// offline mounts root in a tree with no connection, to be driven by rerender.
func offline(root Child) *tree {
	t := &tree{app: newApp(Options{}), onNotify: func(*mount) {}}
	t.begin()
	t.setRoot(root)
	t.finish(nil)
	t.markShown()
	return t
}

func (t *tree) rerender(v View) {
	v.base().Notify()
	t.begin()
	t.render([]*mount{v.base().mount.Load()})
	t.finish(nil)
	t.markShown()
}

func TestNeitherParentNorChildRendersForTheOther(t *testing.T) {
	withRig(t, func(r *rig) {
		child := staged(Text("a"))
		parent := staged(Row(child))
		s := r.open(parent)
		r.do(func() { child.set(Text("b")) })
		r.do(func() { parent.set(Row(Text("x"), child)) })
		r.shows(s, "[x b]")
		if parent.renders != 2 || child.renders != 2 {
			r.Errorf("%d and %d renders", parent.renders, child.renders)
		}
		if work := r.do(func() { parent.Notify(); child.Notify() }); work != (Metrics{Renders: 2, StructureKept: 2}) {
			r.Errorf("unchanged renders cost %+v", work)
		}
		r.do(func() { child.Notify(); parent.set(Row()) })
		if child.renders != 3 {
			r.Error("a view was rendered while being removed")
		}
	})
}

func TestAChildNotifiedWhileRenderingSharesTheFrame(t *testing.T) {
	withRig(t, func(r *rig) {
		n, child := 0, staged(nil)
		parent := &live{render: func() Child {
			child.set(Textf("%d", n))
			return Row(Textf("%d", n), child)
		}}
		s := r.open(parent)
		if work := r.do(func() { n++; parent.Notify() }); work.Commits != 1 || work.Renders != 2 {
			r.Errorf("cost %+v", work)
		}
		r.shows(s, "[1 1]")
	})
}

func TestEditsToALongListSendFewBytes(t *testing.T) {
	withRig(t, func(r *rig) {
		rows := make([]Child, 2000)
		for i := range rows {
			rows[i] = Textf("r%d", i).Key(i).Padding(1)
		}
		moving, changing := staged(Column(Children(quotes(50))...)), staged(Text("t"))
		rows[5], rows[900] = moving, changing
		left, right := staged(Column(rows...)), staged(Column())
		r.open(Row(left, right))
		for _, edit := range []struct {
			name    string
			renders uint64
			change  func()
		}{
			{"swap", 1, func() { rows[1], rows[1998] = rows[1998], rows[1]; left.Notify() }},
			{"remove", 1, func() { rows = slices.Delete(rows, 700, 701); left.set(Column(rows...)) }},
			{"prepend", 1, func() { rows = slices.Insert(rows, 0, Child(Text("new").Key("new"))); left.set(Column(rows...)) }},
			{"restyle", 1, func() { rows[9] = rows[9].(Element).Opacity(0.5); left.Notify() }},
			{"change a root's kind", 1, func() { changing.set(Box()) }},
			{"move a view", 2, func() { right.set(Column(moving)); rows[6] = nil; left.Notify() }},
			{"clear", 1, func() { left.set(Column()) }},
		} {
			if work := r.do(edit.change); work.Renders != edit.renders || work.Commits != 1 || work.BytesSent > 40 {
				r.Errorf("%s cost %+v", edit.name, work)
			}
		}
	})
}

func TestAClickFindsTheHandlerThatTheUserSaw(t *testing.T) {
	withRig(t, func(r *rig) {
		var clicks []string
		button := func(name string) Element {
			return Text(name).Grow(1).OnClick(func() { clicks = append(clicks, name) })
		}
		view := staged(Row(button("first")))
		s := r.open(view)
		// Changed in place, replaced, and replaced under the first one's id.
		for _, next := range []Element{button("changed"), button("b").Key(1), button("c").Key(2), Text("deaf")} {
			r.holding(func() {
				r.do(func() { view.set(Row(next)) })
				r.click(s, 5, 5)
			})
			r.click(s, 5, 5)
		}
		if got, want := strings.Join(clicks, " "), "first changed changed b b c c"; got != want || len(s.tree.nodes.values) != 3 {
			r.Errorf("clicked %q with %d ids, want %q with 3", got, len(s.tree.nodes.values), want)
		}
	})
}

func TestRemovingAViewFreesBothSnapshots(t *testing.T) {
	withRig(t, func(r *rig) {
		var held []weak.Pointer[[64]byte]
		parent := staged(nil)
		r.open(parent)
		func() {
			child := &live{render: func() Child {
				state := new([64]byte)
				held = append(held, weak.Make(state))
				return Textf("%d", len(held)).OnClick(func() { state[0]++ })
			}}
			r.do(func() { parent.set(Row(child)) })
			r.do(child.Notify)
		}()
		r.do(func() { parent.set(Row()) })
		runtime.GC()
		if len(held) != 2 || held[0].Value() != nil || held[1].Value() != nil {
			r.Errorf("of %d snapshots, some are still held", len(held))
		}
	})
}

func TestARemovedElementHoldsNothingThroughItsNeighbours(t *testing.T) {
	var held []weak.Pointer[[64]byte]
	shown := 200
	view := &live{render: func() Child {
		rows := make([]Child, shown)
		for i := range rows {
			state := new([64]byte)
			held = append(held, weak.Make(state))
			rows[i] = Row(Box(Text(unsafe.String(&state[0], len(state)))).OnClick(func() { state[0]++ }))
		}
		return Column(rows...)
	}}
	tr := offline(view)
	far := weak.Make(tr.nodes.values[len(tr.nodes.values)/2])
	shown = 1
	tr.rerender(view)
	runtime.GC()
	if alive := len(slices.DeleteFunc(held, func(p weak.Pointer[[64]byte]) bool { return p.Value() == nil })); alive != 1 || far.Value() != nil {
		t.Errorf("one row holds the state of %d, and the node of a far one: %v", alive, far.Value() != nil)
	}
	runtime.KeepAlive(tr)
}

func TestANewRowCostsLittleMoreThanItsRender(t *testing.T) {
	rows := fiveNodeRows(1000)
	own := testing.AllocsPerRun(1, func() { Each(rows, (*fiveNodes).Render) })
	all := testing.AllocsPerRun(1, func() { offline(Column(Children(rows)...)).close() })
	if extra := (all - own) / 1000; extra > 1.5 {
		t.Errorf("a row takes %.2f allocations beyond its own %.0f", extra, own/1000)
	}
}

func TestUpdatesRunInOrderAndBeforeTheFirstRender(t *testing.T) {
	withRig(t, func(r *rig) {
		text := ""
		view := &live{render: func() Child { return Text(text) }}
		view.Update(func() { text += "a" })
		s := r.open(view)
		r.shows(s, "a")
		view.Update(func() { text += "b" })
		view.Update(func() { text += "c" })
		r.must(s.Presented(r.Context()))
		r.shows(s, "abc")
	})
}

func TestNothingRunsAtRest(t *testing.T) {
	withRig(t, func(r *rig) {
		view := staged(Text("a"))
		s := r.open(view)
		view.Update(func() { view.content = Text("b") })
		synctest.Wait()
		// The UI goroutine has not heard of the Ack, which found nothing to do.
		if r.app.Metrics().Frames != 2 || !s.inFlight || !r.app.alarmAt.IsZero() {
			r.Errorf("frames %d, in flight %v, alarm at %v", r.app.Metrics().Frames, s.inFlight, r.app.alarmAt)
		}
	})
}

type badge struct{ label string }

func (b badge) Render() Child { return Box(Text(b.label)).Key(b.label) }

func TestMistakesAreReportedWithTheirPath(t *testing.T) {
	twice := &quote{symbol: "AAPL"}
	loop := staged(nil)
	loop.content = Row(loop)
	for want, content := range map[string]Child{
		`stage > Row "list": duplicate key "a"`:                 Row(badge{"a"}, badge{"b"}, badge{"a"}).Key("list"),
		`stage > Column: a view is in two places: quote "AAPL"`: Row(twice, Column(twice)),
		`stage > stage > Row: a view is in two places: stage`:   loop,
		`stage > Row: a key must be comparable, and this []int`: Row(Box().Key([]int{1})),
		`stage > Text: unknown property "pading"; did you mean`: Text("a").CSS("pading", "1px").Bold(),
		`stage > Box: width: `:                                  Box().Width(-1),
		`stage > Rich: a span of Rich must be a Text`:           Rich(Box()),
	} {
		withRig(t, func(r *rig) {
			r.app.Open(Window{Width: 10, Height: 10}, staged(content))
			if err := <-r.result; err == nil || !strings.HasPrefix(err.Error(), want) {
				r.Errorf("got %v, want %s", err, want)
			}
		})
	}
}

func TestAViewTakenWithoutLeaveIsShownOnce(t *testing.T) {
	for _, windows := range []int{1, 2} {
		withRig(t, func(r *rig) {
			r.tolerant = true
			shared := staged(Text("v"))
			keeper, taker := staged(Row(shared)), staged(Row())
			var s *Surface
			if windows == 1 {
				s = r.open(Row(keeper, taker))
			} else {
				s, _ = r.open(Row(keeper)), r.open(taker)
			}
			r.do(func() { taker.set(Row(shared)) })
			r.shows(s, []string{"[[[]] [v]]", "[[[]]]"}[windows-1])
			if len(r.faults) != 1 || !errors.Is(r.faults[0], ErrShownTwice) {
				r.Errorf("reported %v", r.faults)
			}
			r.do(func() { keeper.Notify(); taker.set(Row()); shared.set(Text("w")) })
			r.shows(s, []string{"[[w] []]", "[[w]]"}[windows-1])
			if len(r.faults) != 1 {
				r.Errorf("a proper move reported %v", r.faults[1:])
			}
		})
	}
}

type borrowedBase struct{ *Base }

func (borrowedBase) Render() Child { return nil }

func TestANilPointerShowsNothingAndANilBaseIsNamed(t *testing.T) {
	withRig(t, func(r *rig) {
		r.tolerant = true
		view := staged(Row(Text("a"), (*stage)(nil), (*Element)(nil)))
		s := r.open(view)
		r.shows(s, "[a]")
		r.do(func() { view.set(Row(borrowedBase{})) })
		if r.shows(s, "[a]"); len(r.faults) != 1 || !strings.Contains(r.faults[0].Error(), "borrowedBase embeds a nil *Base") {
			r.Errorf("reported %v", r.faults)
		}
	})
}
