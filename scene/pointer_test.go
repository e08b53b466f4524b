package scene_test

import (
	"testing"
	"time"

	"github.com/compositord/compositord/ipc"
)

func (r *rig) button(parent ipc.NodeID, css string) ipc.NodeID {
	id := r.box(parent, css)
	r.must(r.Listen(id, ipc.Click.Mask()))
	return id
}

// click returns the node that a click reaches, or 0.
func (r *rig) click(x, y int) ipc.NodeID {
	r.now = r.now.Add(time.Second)
	r.press(x, y, true)
	r.press(x, y, false)
	for _, event := range r.events() {
		if event.Kind == ipc.Click {
			return event.Node
		}
	}
	return 0
}

func TestAClickReachesWhatIsDrawnThere(t *testing.T) {
	r := newRig(t, setup{width: 200, height: 200, scale: 2})
	round := r.button(root, at(0, 0, 40, 40)+"border-radius:50%")
	r.label(round, "margin:auto", "x")
	clipped := r.button(r.box(root, at(50, 0, 20, 20)+"overflow:hidden"), at(0, 0, 40, 40))
	turned := r.button(root, at(100, 20, 60, 10)+"rotate:90deg")
	raised := r.button(r.box(root, at(0, 100, 0, 0)), at(0, 0, 20, 20)+"z-index:1")
	under := r.button(root, at(0, 100, 40, 20))
	r.button(root, at(0, 150, 40, 20)+"visibility:hidden")
	r.frame()

	for _, c := range []struct {
		x, y int
		want ipc.NodeID
	}{
		{20, 20, round}, {2, 2, 0}, {60, 10, clipped}, {80, 10, 0}, {130, 45, turned}, {105, 25, 0},
		{10, 110, raised}, {30, 110, under}, {10, 160, 0},
	} {
		if got := r.click(2*c.x, 2*c.y); got != c.want {
			t.Errorf("a click at (%d, %d) reached node %d, want %d", c.x, c.y, got, c.want)
		}
	}
}

func TestAClickNeedsTheSameNodeUnderPressAndRelease(t *testing.T) {
	r := newRig(t, setup{width: 50, height: 60, css: "flex-direction:column"})
	first := r.button(root, "height:20px")
	r.button(root, "height:20px")
	r.frame()
	swap := func() {
		r.must(r.SetChildren(root, []ipc.Children{{First: 1, Count: 1}, {Count: 1}}))
		r.frame()
	}

	r.press(5, 5, true)
	swap()
	r.press(5, 5, false)
	if events := r.events(); len(events) != 0 {
		t.Errorf("a release on another row gave %v", events)
	}

	r.press(5, 25, true)
	swap()
	r.press(5, 5, false)
	if events := r.events(); len(events) != 1 || events[0].Node != first {
		t.Errorf("a release on the same row gave %v", events)
	}
}

func TestAnEventNamesTheCommitThatWasOnScreen(t *testing.T) {
	r := newRig(t, setup{width: 50, height: 50})
	doomed := r.button(root, "width:50px")
	r.frame()
	r.must(r.SetChildren(root, nil))
	r.must(r.send(false))

	r.press(5, 7, true)
	r.press(5, 7, false)
	events := r.events()
	if len(events) != 1 || events[0].Node != doomed || events[0].Serial != 1 || events[0].At.Y.Pixels() != 7 {
		t.Errorf("got %+v, want a click on node %d of commit 1", events, doomed)
	}
}
