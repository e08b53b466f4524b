package scene_test

import (
	"testing"
	"time"

	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/scene"
)

func (r *rig) spinner(parent ipc.NodeID, css string) {
	r.must(r.DefineKeyframes("spin", []ipc.Keyframe{{Offset: 1, Style: r.style("rotate:360deg")}}))
	r.box(parent, "width:24px;height:24px;border-radius:4px;background:#4da3ff;animation:spin 1s linear infinite;"+css)
}

func TestASpinnerDamagesOnlyItselfAndUploadsNoPrimitive(t *testing.T) {
	pixeltest.Painters(t, func(t *testing.T, painter present.Painter) {
		r := newRig(t, setup{painter: painter, width: 200, height: 200})
		r.spinner(root, "margin:auto")
		frames := r.run(250 * time.Millisecond)
		if len(frames) != 15 || r.last.Animating != 1 {
			t.Errorf("%d frames, with %d nodes animating", len(frames), r.last.Animating)
		}
		for _, w := range frames {
			if w.damaged == 0 || w.damaged > 42*42 || w.laidOut != 0 || w.BytesUploaded > 1000 {
				t.Fatalf("a frame cost %+v", w)
			}
		}
	})
}

func TestAnAnimationRunsOnlyWhileItCanBeSeen(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100, css: "flex-direction:column;overflow:auto"})
	holder := r.box(root, "flex:none")
	r.spinner(holder, "")
	r.box(root, "flex:none;height:900px")
	running := func() {
		t.Helper()
		if frames := r.run(100 * time.Millisecond); len(frames) < 5 {
			t.Errorf("%d frames while it shows", len(frames))
		}
	}
	for _, css := range []string{"display:none", "opacity:0", "visibility:hidden"} {
		running()
		r.restyle(holder, css)
		r.rest()
		r.restyle(holder, "flex:none")
	}
	r.scrollBy(root, 200)
	r.rest()
	r.scrollBy(root, -200)
	running()
	r.scene.SetSettings(scene.Settings{ReducedMotion: true})
	r.rest()
}

func TestAnAnimationThatLeavesTheWindowComesBack(t *testing.T) {
	r := newRig(t, setup{width: 50, height: 20})
	r.must(r.DefineKeyframes("away", []ipc.Keyframe{{Offset: 0.5, Style: r.style("translate:500px 0")}}))
	r.box(root, "width:20px;background:red;animation:away 1s linear")
	r.run(500 * time.Millisecond)
	r.wantPixel(5, 5, 0xffffff)
	r.rest()
	r.wantPixel(5, 5, 0xff0000)
}

func TestATransitionIsInterruptedFromTheValueOnScreen(t *testing.T) {
	r := newRig(t, setup{width: 200, height: 20})
	const moving = "background:black;transition:width 1s linear;"
	bar := r.box(root, moving+"width:0")
	width := func() float64 {
		r.frame()
		return r.scene.Tree().Children[0].Width
	}
	r.frame()
	r.restyle(bar, moving+"width:200px")
	r.run(500 * time.Millisecond)
	half := width()
	r.restyle(bar, moving+"width:120px")
	turned := width()
	r.run(500 * time.Millisecond)
	later := width()
	if r.rest(); half != 100 || turned != 100 || later != 110 || width() != 120 {
		t.Errorf("the width went %g, %g, %g, %g", half, turned, later, width())
	}
}

func TestAZeroDurationJumps(t *testing.T) {
	r := newRig(t, setup{width: 20, height: 20, css: "background:red;transition:all 0s"})
	r.frame()
	r.restyle(root, "background:blue;transition:all 0s")
	if frames := r.rest(); len(frames) != 0 {
		t.Errorf("%d more frames", len(frames))
	}
	r.wantPixel(5, 5, 0x0000ff)
}
