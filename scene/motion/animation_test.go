package motion_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/compositord/compositord/ipc/property"
)

func TestDirectionsCountsAndFills(t *testing.T) {
	// The values in the delay, a quarter into each of two iterations, and long after.
	for options, want := range map[string][4]string{
		"":                           {"7", "25", "7", "7"},
		"2 both":                     {"0", "25", "25", "100"},
		"2 reverse backwards":        {"100", "75", "75", "7"},
		"2 alternate forwards":       {"7", "25", "75", "0"},
		"1.5 alternate-reverse both": {"100", "75", "25", "50"},
		"0 both":                     {"0", "0", "0", "0"},
		"infinite":                   {"7", "25", "25", "25"},
	} {
		n := newNode(t).set("left: 7; animation: slide 1s 1s linear " + options)
		for i, wait := range []time.Duration{0, 1250 * ms, time.Second, 10000 * time.Hour} {
			n.wait(wait).shows("left:" + want[i])
		}
		if idle := want[3] == "7"; n.Idle(n.ctx.Now) != idle || n.Looping() != (options == "infinite") {
			t.Errorf("%q: idle is %v and looping %v", options, n.Idle(n.ctx.Now), n.Looping())
		}
	}
}

func TestKeyframesFallBackOnTheNodesOwnValues(t *testing.T) {
	n := newNode(t)
	n.define("pulse", "", "opacity: 0; width: 2em; height: auto; display: none", "")
	n.set("font-size: 10; opacity: .8; width: 10; height: 5; animation: pulse 2s linear")
	n.wait(250 * ms).shows("font-size: 10; opacity: .6; width: 12.5; height: 5")
	n.wait(500 * ms).shows("font-size: 10; opacity: .2; width: 17.5")
	if want := property.AffectsLayout | property.AffectsTransform; n.Effect() != want || !n.AnimatesOpacity() {
		t.Errorf("the effect is %b", n.Effect())
	}
	n.wait(time.Hour).refresh()
	if n.Effect() != 0 || n.AnimatesOpacity() {
		t.Errorf("the effect is %b after the end", n.Effect())
	}
}

func TestRestylingKeepsThePhase(t *testing.T) {
	n := newNode(t).set("animation: slide 1s linear").wait(250 * ms)
	n.define("slide", "left: 0", "left: 100")
	n.set("animation: spin 1s linear, slide 1s linear").shows("left: 25")
	n.set("animation: slide 2s linear paused").wakesIn(never).wait(time.Hour).shows("left: 25")
	n.set("animation: slide 2s linear").wait(500 * ms).shows("left: 50")
	n.wait(time.Hour).set("animation: slide 2s linear; top: 1").shows("top: 1").wakesIn(never)

	n.define("slide", "left: 10", "left: 20")
	n.refresh()
	n.wait(time.Second).shows("top: 1; left: 15")
	n.set("").set("animation: slide 1s").shows("left: 10")
}

func TestKeyframesMayComeLateAndGo(t *testing.T) {
	n := newNode(t).set("animation: late 1s linear infinite").wakesIn(never).wait(300 * ms)
	n.define("late", "top: 0", "top: 10")
	n.refresh()
	n.wait(500 * ms).shows("top: 5").wakesIn(0)
	delete(n.keyframes, "late")
	n.refresh()
	n.shows("").wakesIn(never)
}

func TestStepsAndHoldsSleep(t *testing.T) {
	for direction, first := range map[string]int{"normal": 0, "reverse": 99} {
		n := newNode(t).set("animation: slide 1s steps(100) infinite " + direction)
		for i := range 200 {
			n.shows(fmt.Sprint("left:", max(first-i%100, i%100-first))).wakesIn(10 * ms).wait(10 * ms)
		}
	}
	n := newNode(t)
	n.define("late", "top: 0", "top: 0", "top: 9")
	n.define("still", "top: 3", "top: 3")
	n.set("animation: late 2s").wakesIn(time.Second).wait(time.Second).wakesIn(0)
	n.set("animation: still 1s infinite").shows("top: 3").wakesIn(never)
	n.set("").set("animation: still 1s 3").wakesIn(3 * time.Second)
}

func TestReducedMotion(t *testing.T) {
	n := newNode(t).set("top: 0").set("top: 9; transition: 1s; animation: slide 1s forwards, spin 1s linear infinite").wait(250 * ms)
	n.ctx.Reduced = true
	n.refresh()
	n.wait(100 * ms).shows("top: 9; left: 100; rotate: 90").wakesIn(never)
	if n.Looping() {
		t.Error("an animation that is held still loops")
	}
	n.ctx.Reduced = false
	n.refresh()
	n.wait(250 * ms).shows("top: 9; left: 100; rotate: 180").wakesIn(0)
}

func TestASpinnersFrameAllocatesNothing(t *testing.T) {
	n := newNode(t).set("animation: spin 1s linear infinite")
	values := *n.own
	if allocations := testing.AllocsPerRun(100, func() {
		n.wait(ms).Apply(&n.ctx, &values)
		n.Next(n.ctx.Now)
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkFrame(b *testing.B) {
	for _, easing := range []string{"1s linear", "1s ease", "1s steps(12)", "spring(170, 26)"} {
		b.Run(easing, func(b *testing.B) {
			n := newNode(b).set("animation: spin infinite " + easing)
			values := *n.own
			for b.Loop() {
				n.wait(ms).Apply(&n.ctx, &values)
				n.Next(n.ctx.Now)
			}
		})
	}
}

func BenchmarkRetarget(b *testing.B) {
	n := newNode(b)
	from, to := n.set("transition: 1s; background: red").own, n.set("transition: 1s; background: blue").own
	for b.Loop() {
		n.wait(300*ms).Retarget(&n.ctx, from, to, nil)
		from, to = to, from
	}
}
