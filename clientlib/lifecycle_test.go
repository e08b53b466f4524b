package clientlib

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/compositord/compositord/internal/engine"
)

// lodger writes its comings and goings in a diary.
type lodger struct {
	Base
	name    string
	diary   *[]string
	content Child
	ended   func() error
}

func (l *lodger) note(what string) { *l.diary = append(*l.diary, what+" "+l.name) }

func (l *lodger) Mount(ctx context.Context) {
	l.ended = ctx.Err
	l.note("mount")
	l.Notify()
}

func (l *lodger) Unmount() {
	if l.note("unmount"); l.ended() == nil {
		l.note("with a live context:")
	}
}

func (l *lodger) Render() Child {
	l.note("render")
	return Box(l.content)
}

func TestAViewIsMountedForAsLongAsItIsInAWindow(t *testing.T) {
	withRig(t, func(r *rig) {
		var diary []string
		outer := &lodger{name: "outer", diary: &diary, content: &lodger{name: "inner", diary: &diary}}
		first, second := staged(nil), staged(nil)
		r.open(first)
		window := r.open(second)
		const arrive, leave = "mount outer, render outer, mount inner, render inner", "unmount outer, unmount inner"
		for _, step := range []struct {
			name, want string
			change     func()
		}{
			{"showing", arrive, func() { first.set(Row(outer)) }},
			{"moving", "", func() { first.set(Row(Column(outer))) }},
			{"removing", leave, func() { first.set(nil) }},
			{"showing again", arrive, func() { first.set(outer) }},
			{"changing windows", "unmount outer, mount outer, render outer, unmount inner, mount inner, render inner", func() { second.set(outer); first.set(nil) }},
			{"closing", leave, window.Close},
		} {
			diary = nil
			r.do(step.change)
			if got := strings.Join(diary, ", "); got != step.want {
				r.Errorf("%s: %s; want %s", step.name, got, step.want)
			}
		}
		r.do(func() { first.set(outer) })
		r.app.Close()
		if r.must(<-r.result); outer.ended() == nil {
			r.Error("the context outlives the app")
		}
	})
}

func TestSetRendersOnlyTheChildAndOnlyForANewValue(t *testing.T) {
	withRig(t, func(r *rig) {
		child := &quote{symbol: "A"}
		parent := staged(Row(child))
		s := r.open(parent)
		for _, want := range []uint64{1, 0} {
			if work := r.do(func() { Set(child, &child.symbol, "B") }); work.Renders != want || parent.renders != 1 {
				r.Errorf("cost %+v, with %d renders of the parent", work, parent.renders)
			}
		}
		r.shows(s, "[[[] B 0.00 [+1.25%]]]")
	})
}

func TestRepaintPresentsAgainAndRendersNothing(t *testing.T) {
	withRig(t, func(r *rig) {
		s := r.open(staged(Text("a")))
		before := r.engine.Stats(engine.Peer{})
		work := r.do(s.Repaint)
		after := r.engine.Stats(engine.Peer{})
		was, now := before.Windows[0], after.Windows[0]
		if work.Renders != 0 || work.Commits != 0 || now.FramesReused != was.FramesReused+1 || now.FramesPainted != was.FramesPainted ||
			after.Clients[0].NodesLaidOut != before.Clients[0].NodesLaidOut {
			r.Errorf("cost %+v, and the window went from %+v to %+v", work, was, now)
		}
	})
}

// fuse is a widget that panics while it is lit.
type fuse struct{ lit *bool }

var errBang = errors.New("bang")

func (f fuse) Render() Child {
	if *f.lit {
		panic(errBang)
	}
	return Text("safe")
}

func TestAPanicInRenderKeepsTheLastGoodSnapshot(t *testing.T) {
	lit := false
	for name, last := range map[string]func() Child{
		"view":   func() Child { return fuse{&lit}.Render() },
		"widget": func() Child { return fuse{&lit} },
		"span":   func() Child { return Rich(fuse{&lit}) },
	} {
		withRig(t, func(r *rig) {
			r.tolerant, lit = true, false
			count, clicks := 0, 0
			view := &live{render: func() Child { return Row(Textf("%d", count), last()).OnClick(func() { clicks++ }) }}
			sibling := staged(Text("a"))
			s := r.open(staged(Column(view, sibling)))
			r.do(func() { count, lit = 1, true; view.Notify(); sibling.set(Text("b")) })
			r.click(s, 2, 2)
			r.shows(s, "[[0 safe] b]")
			if len(r.faults) != 1 || clicks != 1 {
				r.Fatalf("%s: %d clicks, and reported %v", name, clicks, r.faults)
			}
			crash, _ := errors.AsType[*PanicError](r.faults[0])
			if crash.Path != "stage > live" || !errors.Is(crash, errBang) || !bytes.Contains(crash.Stack, []byte("fuse.Render")) {
				r.Errorf("%s: reported %v", name, crash)
			}
			r.do(func() { lit = false; view.Notify() })
			r.shows(s, "[[1 safe] b]")
		})
	}
}

func TestAPanicInAStatefulBoxKeepsItsChildren(t *testing.T) {
	withRig(t, func(r *rig) {
		r.tolerant = true
		lit := false
		view := staged(Stateful(func(*int) []Child { return []Child{Textf("%v", lit), fuse{&lit}} }))
		s := r.open(view)
		r.do(func() { lit = true; view.Notify() })
		r.do(view.Notify)
		if r.shows(s, "[false safe]"); len(r.faults) != 1 || !errors.Is(r.faults[0], errBang) {
			r.Errorf("reported %v", r.faults)
		}
	})
}

// logged returns what is written to the standard logger until the test ends.
func logged(t *testing.T) *bytes.Buffer {
	var out bytes.Buffer
	before := log.Writer()
	log.SetOutput(&out)
	t.Cleanup(func() { log.SetOutput(before) })
	return &out
}

func TestByDefaultAPanicIsLoggedAndTheAppGoesOn(t *testing.T) {
	out := logged(t)
	withRig(t, func(r *rig) {
		r.do(func() { r.app.options.OnError = nil })
		s := r.open(Row(Text("a"), staged(fuse{new(true)})))
		if r.shows(s, "[a []]"); !strings.Contains(out.String(), "stage: panic in Render: bang") {
			r.Errorf("logged %q", out)
		}
	})
}

func TestAFeedBatchesByTheFrameAndLosesNothing(t *testing.T) {
	withRig(t, func(r *rig) {
		var got []int
		var firstAt time.Time
		batches, source := 0, make(chan int)
		view := &live{render: func() Child { return Textf("%d", len(got)) }}
		s := r.open(view)
		began := time.Now()
		go func() {
			defer close(source)
			for i := range 1000 {
				source <- i
				time.Sleep(time.Millisecond)
			}
		}()
		Feed(r.Context(), view, source, func(batch []int) bool {
			if batches++; batches == 1 {
				firstAt = time.Now()
			}
			got = append(got, batch...)
			return true
		})
		if len(got) != 1000 || !slices.IsSorted(got) || batches < 55 || batches > 62 || !firstAt.Equal(began) {
			r.Errorf("%d items in %d batches, the first after %v", len(got), batches, firstAt.Sub(began))
		}
		r.rest()
		r.shows(s, "1000")
	})
}

func TestAFeedHoldsBackItsSenderWhileTheAppIsBusy(t *testing.T) {
	withRig(t, func(r *rig) {
		view, source, busy := staged(nil), make(chan int), make(chan struct{})
		r.open(view)
		r.app.Update(func() { <-busy })
		var sent atomic.Int64
		go func() {
			for i := range 10 * maxBatch {
				source <- i
				sent.Add(1)
			}
		}()
		ctx, cancel := context.WithCancel(r.Context())
		applied, done := 0, make(chan struct{})
		go func() {
			defer close(done)
			Feed(ctx, view, source, func(batch []int) bool { applied += len(batch); return false })
		}()
		if r.rest(); sent.Load() == 0 || sent.Load() > maxBatch {
			r.Errorf("a busy app took %d items", sent.Load())
		}
		close(busy)
		r.rest()
		source <- 0
		synctest.Wait()
		source <- 0 // waits in the feed for its frame
		cancel()
		<-done
		if r.rest(); applied != 10*maxBatch+2 || view.renders != 1 {
			r.Errorf("applied %d items, with %d renders", applied, view.renders)
		}
	})
}

func TestTheCheckNamesWhatChangedWithoutNotify(t *testing.T) {
	row := func(int) Child { return Text("row") }
	line := func(y float32) Element { return Path(Polyline([]Vec{{}, {X: 1, Y: y}}), ViewBox{}) }
	for want, pair := range map[string][2]Child{
		`the text "a" is now "b"`:              {Row(Text("a")), Row(Text("b"))},
		`the style of a Row has changed`:       {Row().Gap(1), Row().Gap(2)},
		`a Row had 0 children, and now has 1`:  {Row(), Row(Box())},
		`a Row had 1 children, and now has 0`:  {Row(Box()), Row(nil)},
		`a Box is now a Text`:                  {Box(), Text("a")},
		`the key of Box "a" has changed`:       {badge{"a"}, badge{"b"}},
		`the spans of the text "a" have`:       {Rich(Text("a")), Rich(Text("a").Bold())},
		`the set of handlers of a Box`:         {Box(), Box().OnClick(func() {})},
		`the role, label or state of a Box`:    {Box(), Box().Is(StateChecked, true)},
		`the behaviour of a Box`:               {Box(), Box().Disable(true)},
		`the content of a Path`:                {line(1), line(2)},
		`the content of an Editor`:             {Editor("a"), Editor("b")},
		`a List had 2 rows, and now has 3`:     {List(2, row), List(3, row)},
		`row 0 of a List had the key 0, and`:   {List(2, row), List(2, row).RowKeys(func(i int) any { return 1 - i })},
		`stage is now another view, quote "A"`: {staged(nil), &quote{symbol: "A"}},
		`rendering it again panics: bang`:      {Box(), fuse{new(true)}},
	} {
		withRig(t, func(r *rig) {
			view := staged(pair[0])
			r.open(staged(Row(view)))
			var clean, missed, again error
			work := r.do(func() {
				clean, view.content = r.app.CheckViews(), pair[1]
				missed, again = r.app.CheckViews(), r.app.CheckViews()
			})
			if clean != nil || again != nil || work != (Metrics{}) {
				r.Errorf("%s: %v before, %v after, at a cost of %+v", want, clean, again, work)
			}
			if !errors.Is(missed, ErrMissedNotify) || !strings.HasPrefix(missed.Error(), "stage > stage: it changed without Notify: "+want) {
				r.Errorf("got %v, want %s", missed, want)
			}
		})
	}
}

func TestTheCheckFollowsStateThatIsPassedDown(t *testing.T) {
	withRig(t, func(r *rig) {
		label, child := "a", staged(nil)
		parent := &live{render: func() Child {
			child.set(Text(label))
			return Row(child)
		}}
		r.open(parent)
		var err error
		if work := r.do(func() { err = r.app.CheckViews() }); err != nil || work != (Metrics{}) {
			r.Errorf("a check of clean views gave %v, and cost %+v", err, work)
		}
		if r.do(func() { label = "b"; parent.Notify(); err = r.app.CheckViews() }); err != nil {
			r.Errorf("a view that waits for its frame gave %v", err)
		}
		if r.do(func() { label = "c"; err = r.app.CheckViews() }); !errors.Is(err, ErrMissedNotify) {
			r.Errorf("a missed notify gave %v", err)
		}
	})
}

func TestTheEnvironmentTurnsOnTheCheck(t *testing.T) {
	for _, setting := range []string{"", "1"} {
		t.Setenv(checkVariable, setting)
		withRig(t, func(r *rig) {
			r.tolerant = true
			prices := []int{1, 2}
			r.open(staged(List(2, func(i int) Child { return Textf("%d", prices[i]) })))
			r.do(func() { prices[1] = 3 })
			want := map[string]string{"": "[]", "1": `[stage > row "1": it changed without Notify: the text "2" is now "3"]`}[setting]
			if got := fmt.Sprint(r.faults); got != want {
				r.Errorf("reported %s, want %s", got, want)
			}
		})
	}
}
