package motion_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

func randomValues(random *rand.Rand) (css string) {
	for range random.IntN(4) {
		css += pick(random, "opacity: 0", "opacity: .9", "width: 0", "width: 40%", "width: 3e38", "color: var(--accent)", "fill: none",
			"border-color: red", "rotate: 200", "rotate: -30", "translate: 50 0", "translate: -20 9", "scale: 2", "box-shadow: 0 0 9 red",
			"transform: rotate(40)", "transform: rotate(-10) scale(2)", "transform: scale(0)") + ";"
	}
	return css
}

func randomTiming(random *rand.Rand) string {
	return pick(random, "300ms", "1s linear", "700ms steps(3)", "500ms steps(2, jump-both)", "400ms cubic-bezier(.3, -3, .7, 4)",
		"auto spring(300, 9)", "0s") + pick(random, " ", " ", " 200ms ", " -100ms ")
}

// randomHistories restyles nodes at random, and calls check after each change.
func randomHistories(t *testing.T, changes int, check func(*node, *rand.Rand)) {
	t.Helper()
	random, n := rand.New(rand.NewPCG(1, 2)), newNode(t)
	for range changes {
		if random.IntN(3) == 0 {
			n.define(pick(random, "a", "b"), randomValues(random), randomValues(random), randomValues(random), randomValues(random))
		}
		css := randomValues(random) + "transition:" + randomTiming(random) + "; animation: none"
		for range random.IntN(3) {
			css += "," + randomTiming(random) + pick(random, "a ", "b ") + pick(random, "", "2.5 ", "infinite ") +
				pick(random, "", "reverse ", "alternate ") + pick(random, "", "both ", "forwards ", "", "", "paused")
		}
		n.ctx.Reduced = random.IntN(12) == 0
		check(n.wait(time.Duration(random.IntN(20))*50*ms).set(css), random)
		if t.Failed() {
			t.Fatalf("after %q", css)
		}
	}
}

func TestFramesAreValidAndChangeOnlyWhenPromised(t *testing.T) {
	slept := 0
	randomHistories(t, 3000, func(n *node, random *rand.Rand) {
		transforms := slices.Clone(n.own.Paint.Transform)
		for range random.IntN(6) {
			now, shown := n.ctx.Now, n.shown()
			width := float64(shown.Layout.Width.Value)
			if o := shown.Paint.Opacity; !(o >= 0 && o <= 1 && width >= 0 && width <= math.MaxFloat32) ||
				slices.ContainsFunc(shown.Paint.Shadows, func(s style.Shadow) bool { return s.Blur < 0 }) {
				t.Errorf("invalid: %+v", shown)
			}
			if effect := property.Compare(n.own, &shown); effect&^n.Effect() != 0 || effect != 0 && n.Idle(now) {
				t.Errorf("it has the effect %b, but promised %b, and idle is %v", effect, n.Effect(), n.Idle(now))
			}
			quiet := time.Hour
			if next := n.Next(now); !next.IsZero() {
				quiet = next.Sub(now)
			}
			for _, wait := range []time.Duration{quiet / 2, quiet - 1} {
				if n.ctx.Now = now.Add(wait); quiet != 0 && !reflect.DeepEqual(shown, n.shown()) {
					t.Errorf("it changes after %v, but promised %v", wait, quiet)
				}
			}
			if quiet > 0 && quiet < time.Hour {
				slept++
			}
			n.ctx.Now = now.Add(time.Duration(random.IntN(200)) * ms)
		}
		if !slices.Equal(transforms, n.own.Paint.Transform) {
			t.Error("the node's own transforms were written to")
		}
	})
	if slept < 200 {
		t.Errorf("only %d frames were followed by a sleep", slept)
	}
}

func TestSweepBoundsEveryLaterFrame(t *testing.T) {
	numbers := func(p *style.Paint) [3]float32 { return [...]float32{p.Rotate, p.Translate.X.Value, p.Scale.X} }
	swept := 0
	randomHistories(t, 600, func(n *node, random *rand.Rand) {
		var seen [3][]float32
		visit := func(p *style.Paint) {
			for i, number := range numbers(p) {
				seen[i] = append(seen[i], number)
			}
		}
		if n.Sweep(&n.ctx, n.own, visit); seen[0] == nil {
			visit(&n.own.Paint)
		} else {
			swept++
		}
		later := *n
		for range 100 {
			shown := later.shown()
			for i, number := range numbers(&shown.Paint) {
				if low, high := slices.Min(seen[i]), slices.Max(seen[i]); max(low-number, number-high) > (high-low)/50 {
					t.Errorf("number %d is %v after %v, outside %v to %v", i, number, later.ctx.Now.Sub(n.ctx.Now), low, high)
				}
			}
			later.wait(time.Duration(random.IntN(90)) * ms)
		}
	})
	if swept < 200 {
		t.Errorf("only %d states had transforms", swept)
	}
}

func TestSweepOfASpinnerIsOneDenseTurn(t *testing.T) {
	n := newNode(t).set("animation: spin 1s linear infinite")
	sweep := func() (angles []float32) {
		n.Sweep(&n.ctx, n.own, func(p *style.Paint) { angles = append(angles, p.Rotate) })
		return angles
	}
	angles := sweep()
	if turn := angles[:len(angles)-1]; len(turn) < 64 || len(turn) > 70 || !slices.IsSorted(turn) || slices.Max(turn) < 359.9 {
		t.Errorf("the angles are %v", angles)
	}
	if n.wait(123 * ms); !slices.Equal(angles, sweep()) {
		t.Error("the sweep depends on the time")
	}
	if n.set("animation: slide 1s"); sweep() != nil {
		t.Error("there is a sweep without a transform")
	}
	for _, extreme := range []string{"86400s 1e6", ".001ms infinite", ".001ms 1e6 alternate", "86400s -86400s infinite alternate"} {
		if n.set("").set(fmt.Sprintf("animation: spin %s, spin 997ms 3s infinite", extreme)); len(sweep()) > 3*4200 {
			t.Errorf("%s takes %d samples", extreme, len(sweep()))
		}
	}
}
