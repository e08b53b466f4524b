package motion_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

func TestHalfWayValues(t *testing.T) {
	for _, c := range [][3]string{
		{"opacity: 0", "opacity: .5", "opacity: 1"},
		{"background: #000", "background: #643200", "background: #c86400"},
		{"background: transparent", "background: #ff000080", "background: red"}, // no grey on the way
		{"fill: #000", "fill: #000064", "fill: var(--accent)"},
		{"color: #000; outline-color: #000", "color: #800000; outline-color: #400000", "color: red"},
		{"width: 10; flex-grow: 1; margin: -4", "width: 20; flex-grow: 2; margin: 0", "width: 30; flex-grow: 3; margin: 4"},
		{"padding: 0", "padding: 5%", "padding: 10%"},
		{"width: 10", "width: 50%", "width: 50%"},
		{"width: auto", "width: 0", "width: 0"},
		{"font-size: 10", "font-size: 20", "font-size: 20"},
		{"translate: none; scale: 1; rotate: 0", "translate: 50% 4; scale: 2 3; rotate: 360", "translate: 100% 8; scale: 3 5; rotate: 720"},
		{"transform: none", "transform: scale(2) rotate(5)", "transform: scale(3) rotate(10)"},
		{"transform: rotate(10) translate(8%)", "transform: rotate(20) translate(4%)", "transform: rotate(30)"},
		{"transform: rotate(10)", "transform: scale(2)", "transform: scale(2)"},
		{"box-shadow: none", "box-shadow: 1 2 3 4 #ff000080", "box-shadow: 2 4 6 8 red"},
	} {
		n := newNode(t).set(c[0]).set("transition: 1s linear;" + c[2])
		n.wait(500 * ms).shows(c[1]).wait(500 * ms).shows(c[2]).wakesIn(never)
		if !n.Idle(n.ctx.Now) {
			t.Errorf("%q is not idle at its end", c)
		}
	}
}

func TestEveryAnimatedPropertyMoves(t *testing.T) {
	ends := [][2]string{{"0", "1"}, {"red", "blue"}, {"scale(2)", "scale(4)"}, {"1 1", "3 3"}}
	for id := range property.Animated() {
		moved := false
		for _, values := range ends {
			if _, err := property.Parse(id.String(), values[0]); err == nil {
				n := newNode(t).set(fmt.Sprint(id, ":", values[0]))
				before := *n.own
				shown := n.set(fmt.Sprint("transition: 1s;", id, ":", values[1])).wait(300 * ms).shown()
				moved = !id.Equal(&shown, &before) && !id.Equal(&shown, n.own) && n.Effect()&id.Effect() == id.Effect()
				break
			}
		}
		if !moved {
			t.Errorf("%v does not move", id)
		}
	}
}

func TestEasings(t *testing.T) {
	for easing, want := range map[string]string{ // a quarter of the way through
		"ease": "40.851", "ease-in": "9.3465", "ease-out": "37.8138", "ease-in-out": "12.9162", "cubic-bezier(0, 0, 1, 1)": "25",
		"steps(4)": "25", "steps(4, start)": "50", "steps(5, jump-none)": "25", "steps(4, jump-both)": "40", "step-end": "0",
	} {
		newNode(t).set("left: 0").set("left: 100; transition: 1s " + easing).wait(250 * ms).shows("left:" + want)
	}
}

func TestWhatStartsNoTransition(t *testing.T) {
	for _, transition := range []string{"none", "0s 1s", "top 1s", "1s, left 0s", "1s -1s"} {
		newNode(t).set("left: 0").set("left: 9; transition:" + transition).shows("left: 9").wakesIn(never)
	}
	newNode(t).set("left: 9; transition: 1s").shows("left: 9").wakesIn(never)
	newNode(t).set("left: 0").set("left: 9; transition: 1s").wait(ms).set("left: 9").shows("left: 9").wakesIn(never)
}

func TestDelays(t *testing.T) {
	n := newNode(t).set("left: 0").set("left: 100; transition: 1s step-start 2s")
	n.shows("left: 0").wakesIn(2 * time.Second).wait(2 * time.Second).shows("left: 100")
	newNode(t).set("left: 0").set("left: 100; transition: 1s linear -250ms").shows("left: 25").wakesIn(0)
}

func TestInterruptionStartsFromTheScreen(t *testing.T) {
	const linear = "transition: 1s linear;"
	n := newNode(t).set("left: 0").set(linear + "left: 100").wait(400 * ms)
	n.set(linear + "left: 100; display: grid").wait(100 * ms).shows("left: 50; display: grid")
	n.set(linear + "left: 250").shows("left: 50").wait(500 * ms).shows("left: 150")

	n = newNode(t).set("left: 0").set(linear + "left: 100").wait(400 * ms)
	n.set(linear + "left: 0").shows("left: 40").wait(200 * ms).shows("left: 20")
	n.set(linear + "left: 100").wait(400 * ms).shows("left: 60").wait(400 * ms).wakesIn(never)
}

// The reference integrates the equation of motion in small steps, through changes of target.
func TestSpringsObeyPhysics(t *testing.T) {
	for _, s := range []style.Spring{{Stiffness: 170, Damping: 8, Mass: 1}, {Stiffness: 100, Damping: 20, Mass: 1}, {Stiffness: 200, Damping: 90, Mass: 2}} {
		n := newNode(t).set("left: 0")
		var x, v, goal float64
		for frame := 0; frame < 30 || !n.Idle(n.ctx.Now); frame++ {
			if frame%7 == 0 && frame < 30 {
				goal = []float64{100, -50, 20, 80, 0}[frame/7]
				n.set(fmt.Sprintf("left: %v; transition: spring(%v, %v, %v)", goal, s.Stiffness, s.Damping, s.Mass))
			}
			for range 1000 {
				v += 1e-5 * (float64(s.Stiffness)*(goal-x) - float64(s.Damping)*v) / float64(s.Mass)
				x += 1e-5 * v
			}
			if got := n.wait(10 * ms).shown().Layout.Inset.Left.Value; math.Abs(float64(got)-x) > 0.06 || frame > 500 {
				t.Fatalf("%v is at %v in frame %d, want %v", s, got, frame, x)
			}
		}
	}
}

func TestColoursFollowTheTheme(t *testing.T) {
	n := newNode(t).set("fill: #000").set("fill: var(--accent); transition: 1s linear").wait(500 * ms)
	n.accent = style.RGB(0xc80000)
	n.shows("fill: #640000")
}

func TestACloneIsIndependent(t *testing.T) {
	n := newNode(t).set("left: 0").set("left: 100; transition: 1s linear").wait(500 * ms)
	clone, own := n.Clone(), n.own
	n.set("left: 7; transition: 1s")
	n.State, n.own = *clone, own
	n.wait(250 * ms).shows("left: 75")
}
